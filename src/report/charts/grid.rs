//! What the charts of partitions against time share: their axes, their columns and the reading of a cell.

use std::ops::Range;

use super::bars::elided;
use super::{Axis, Chart, Reading};
use crate::metrics::Trend;
use crate::report::Reporter;

const LABELLED_ROWS: usize = 12;
const DRAWN_COLUMNS: usize = 120;
/// Each snapshot of each row has a reading of its own, up to this many in a chart.
const MOST_READINGS: usize = 7200;

/// The frames of one column, and the seconds that it covers.
pub struct Column {
    pub frames: Range<usize>,
    pub from: f64,
    pub to: f64,
}

impl Reporter<'_> {
    /// The reading for a cell that shows `frame`; `words` gets the frame's name.
    pub(super) fn cell_reading(
        &self,
        group: u32,
        trend: &Trend,
        (column, floor): (&Column, f64),
        frame: usize,
        words: impl FnOnce(String) -> String,
    ) -> Reading {
        let ends = [column.frames.start, column.frames.end - 1].map(|frame| &trend.frames[frame]);
        let at = (ends[0].seconds.midpoint(ends[1].seconds), floor + 0.5);
        Reading {
            at,
            label: words(self.snapshot_name(group, trend.frames[frame].snapshot)),
            period: self.period_of(ends),
        }
    }

    /// `rows` are the series that label the rows, from the top.
    pub(super) fn grid(&self, name: &'static str, title: String, trend: &Trend, rows: &[usize]) -> Chart {
        let row = |series: usize| self.timeline.latest(series);
        let is_one_topic = rows.iter().all(|series| row(*series).topic == row(rows[0]).topic);
        let label = |(place, series): (usize, &usize)| {
            let number = self.partition_number(row(*series).partition);
            let topic = || format!("{} {number}", elided(&self.topic_name(row(*series).topic), 9));
            ((rows.len() - place) as f64 - 0.5, if is_one_topic { number.clone() } else { topic() })
        };
        let ticks = rows.iter().enumerate().step_by(rows.len().div_ceil(LABELLED_ROWS)).map(label).collect();
        let y = Axis { ticks, ..Axis::bare(0.0..rows.len() as f64) };
        Chart { note: self.time_note(trend), is_grid: true, ..Chart::new(name, title, self.time_axis(trend, 0.0), y) }
    }
}

pub fn drawn_columns(trend: &Trend) -> Vec<Column> {
    columns(trend, DRAWN_COLUMNS)
}

pub fn read_columns(trend: &Trend, rows: usize) -> Vec<Column> {
    columns(trend, MOST_READINGS / rows)
}

/// Each column reaches halfway to its neighbours.
fn columns(trend: &Trend, most: usize) -> Vec<Column> {
    let (count, width) = (trend.frames.len(), trend.frames.len().div_ceil(most));
    let seconds = |frame: usize| trend.frames[frame.min(count - 1)].seconds;
    let edge = |frame: usize| (seconds(frame.saturating_sub(1)) + seconds(frame)) / 2.0;
    let column =
        |first: usize| Column { frames: first..count.min(first + width), from: edge(first), to: edge(first + width) };
    (0..count).step_by(width).map(column).collect()
}
