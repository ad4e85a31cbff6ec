//! Where the lag was, by partition and time.

use super::bars::lag_label;
use super::grid::{TimeSlot, cell_readout, drawn_columns, grid, read_columns};
use super::history::{drawn_trend, framed};
use crate::locale::{Fact, say};
use crate::metrics::Trend;
use crate::report::ReportContext;
use crate::report::document::chart::{Chart, Colour, Shape};

const MOST_ROWS: usize = 24;

/// The greatest lag in a cell, with its series and its frame.
type Worst = Option<(i64, usize, usize)>;

pub fn heat_map(cx: &ReportContext, group: u32, series: &[usize]) -> Option<Chart> {
    let trend = drawn_trend(cx, group).filter(|trend| trend.frames.len() > 2 && series.len() > 1)?;
    let rows: Vec<&[usize]> = series.chunks(series.len().div_ceil(MOST_ROWS)).collect();
    let columns = drawn_columns(trend);
    let cells: Vec<_> = rows.iter().map(|row| worst_cells(cx, trend, &columns, row)).collect();
    let most = cells.iter().flatten().flatten().map(|cell| cell.0).max().filter(|most| *most > 0)? as f64;
    let title = cx.word("Lag by partition over time", "各分区积压量热力图");
    let mut chart = grid(cx, "heat-map", title, trend, &rows.iter().map(|row| row[0]).collect::<Vec<_>>());
    for (floor, cells) in cells.iter().rev().enumerate() {
        let floor = floor as f64;
        let shade =
            |cell: &Worst| cell.map(|cell| (cell.0.max(0) as f64 / most * Colour::SHADES as f64).ceil() as usize);
        let shaded: Vec<_> = columns.iter().zip(cells.iter().map(shade)).collect();
        for run in shaded.chunk_by(|a, b| a.1 == b.1) {
            let Some(shade) = run[0].1 else { continue };
            let colour = if shade == 0 { Colour::Blank } else { Colour::Shade(shade) };
            chart.draw(colour, Shape::Box((run[0].0.from, floor + 0.95), (run[run.len() - 1].0.to, floor + 0.05)));
        }
    }
    read_lags(cx, &mut chart, group, trend, &rows);
    for shade in 1..=Colour::SHADES {
        let lag = Fact::about((most * shade as f64 / Colour::SHADES as f64).ceil());
        chart.key(Colour::Shade(shade), cx.say(say!("up to {lag}", "不超过{lag}", lag = lag)));
    }
    if rows[0].len() > 1 {
        let (count, zone) = (rows[0].len(), chart.note);
        chart.note = cx.say(say!(
            "Each row is the worst of {count} partitions · {zone}",
            "每行取{count}个分区中的最大值 · {zone}",
            count = count,
            zone = zone
        ));
    }
    Some(chart)
}

fn worst_cells(cx: &ReportContext, trend: &Trend, columns: &[TimeSlot], row: &[usize]) -> Vec<Worst> {
    let mut cells = vec![None; columns.len()];
    for series in row {
        for (frame, sample) in framed(cx, trend, *series) {
            let cell = &mut cells[frame / columns[0].frames.len()];
            *cell = sample.offsets.lag().map(|lag| (lag, *series, frame)).max(*cell);
        }
    }
    cells
}

fn read_lags(cx: &ReportContext, chart: &mut Chart, group: u32, trend: &Trend, rows: &[&[usize]]) {
    let columns = read_columns(trend, rows.len());
    for (floor, row) in rows.iter().rev().enumerate().rev() {
        for (column, cell) in columns.iter().zip(worst_cells(cx, trend, &columns, row)) {
            let (series, frame) = cell.map_or((row[0], column.frames.start), |(_, series, frame)| (series, frame));
            let lag = cell.map(|(lag, ..)| lag.into());
            let words = |time| lag_label(cx, format!("{time} · {}", cx.partition_name(series)), lag);
            chart.readouts.push(cell_readout(cx, group, trend, (column, floor as f64), frame, words));
        }
    }
}
