//! What the charts of partitions against time share: their axes, their columns and the readout of a cell.

use std::ops::Range;

use super::axis::{time_axis, time_note};
use super::bars::elided;
use super::history::period_of;
use crate::metrics::Trend;
use crate::report::ReportContext;
use crate::report::document::chart::{Axis, Chart, Readout};

const LABELLED_ROWS: usize = 12;
const DRAWN_COLUMNS: usize = 120;
/// Each snapshot of each row has a readout of its own, up to this many in a chart.
const MOST_READOUTS: usize = 7200;

/// The frames of one column, and the seconds that it covers.
pub struct TimeSlot {
    pub frames: Range<usize>,
    pub from: f64,
    pub to: f64,
}

/// The readout for a cell that shows `frame`; `words` gets the frame's name.
pub fn cell_readout(
    cx: &ReportContext,
    group: u32,
    trend: &Trend,
    (column, floor): (&TimeSlot, f64),
    frame: usize,
    words: impl FnOnce(String) -> String,
) -> Readout {
    let ends = [column.frames.start, column.frames.end - 1].map(|frame| &trend.frames[frame]);
    let at = (ends[0].seconds.midpoint(ends[1].seconds), floor + 0.5);
    Readout { at, label: words(cx.snapshot_name(group, trend.frames[frame].snapshot)), period: period_of(cx, ends) }
}

/// `rows` are the series that label the rows, from the top.
pub fn grid(cx: &ReportContext, name: &'static str, title: String, trend: &Trend, rows: &[usize]) -> Chart {
    let row = |series: usize| cx.timeline.latest(series);
    let is_one_topic = rows.iter().all(|series| row(*series).topic == row(rows[0]).topic);
    let label = |(place, series): (usize, &usize)| {
        let number = cx.partition_number(row(*series).partition);
        let topic = || format!("{} {number}", elided(&cx.topic_name(row(*series).topic), 9));
        ((rows.len() - place) as f64 - 0.5, if is_one_topic { number.clone() } else { topic() })
    };
    let ticks = rows.iter().enumerate().step_by(rows.len().div_ceil(LABELLED_ROWS)).map(label).collect();
    let y = Axis { ticks, ..Axis::bare(0.0..rows.len() as f64) };
    Chart { note: time_note(cx, trend), is_grid: true, ..Chart::new(name, title, time_axis(cx, trend, 0.0), y) }
}

pub fn drawn_columns(trend: &Trend) -> Vec<TimeSlot> {
    columns(trend, DRAWN_COLUMNS)
}

pub fn read_columns(trend: &Trend, rows: usize) -> Vec<TimeSlot> {
    columns(trend, MOST_READOUTS / rows)
}

/// Each column reaches halfway to its neighbours.
fn columns(trend: &Trend, most: usize) -> Vec<TimeSlot> {
    let (count, width) = (trend.frames.len(), trend.frames.len().div_ceil(most));
    let seconds = |frame: usize| trend.frames[frame.min(count - 1)].seconds;
    let edge = |frame: usize| (seconds(frame.saturating_sub(1)) + seconds(frame)) / 2.0;
    let column =
        |first: usize| TimeSlot { frames: first..count.min(first + width), from: edge(first), to: edge(first + width) };
    (0..count).step_by(width).map(column).collect()
}
