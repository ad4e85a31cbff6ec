//! Where a chart's values lie in its drawing. Text is never measured, so that every platform gives the same bytes.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::report::document::chart::{Axis, Chart, Point};

/// Places are whole units, so the drawing is about twice its size on screen.
pub const WIDTH: i32 = 880;
const HEIGHT: i32 = 430;
const ROW_HEIGHT: i32 = 76;
const LETTER_WIDTH: i32 = 18;
const MARGIN: i32 = 2;
/// Above the plot and below it, for the labels of the axes.
const LABEL_ROOM: [i32; 2] = [18, 46];

pub struct ChartLayout {
    pub height: i32,
    /// Left, top, right and bottom of the plotting area.
    pub plot: [i32; 4],
    /// Those whose labels have room.
    pub x_ticks: Vec<(f64, String)>,
    x_range: Range<f64>,
    y_range: Range<f64>,
}

impl ChartLayout {
    pub fn new(chart: &Chart) -> ChartLayout {
        let height = chart.rows.map_or(HEIGHT, |rows| (rows as i32 * ROW_HEIGHT).min(HEIGHT + 100));
        let (x_range, y_range) = (chart.x.range.clone(), chart.y.range.clone());
        if chart.rows.is_some() {
            let plot = [MARGIN, MARGIN, WIDTH - MARGIN - 1, height - MARGIN - 1];
            return ChartLayout { height, plot, x_ticks: Vec::new(), x_range, y_range };
        }
        // The first and last labels of the x axis may overhang by half their width.
        let overhang = (widest_label(&chart.x) / 2).max(12);
        let left = (widest_label(&chart.y) + 16).max(overhang).min(WIDTH / 3);
        let plot = [MARGIN + left, LABEL_ROOM[0], WIDTH - overhang - 1, height - MARGIN - LABEL_ROOM[1] - 1];
        let label_share = f64::from(widest_label(&chart.x) + LETTER_WIDTH / 2) / f64::from(WIDTH - left - overhang);
        let mut x_ticks = chart.x.ticks.clone();
        x_ticks.dedup_by(|next, kept| next.0 - kept.0 < label_share * (x_range.end - x_range.start));
        ChartLayout { height, plot, x_ticks, x_range, y_range }
    }

    pub fn x(&self, value: f64) -> i32 {
        scaled(value, &self.x_range, self.plot[0], self.plot[2])
    }

    pub fn y(&self, value: f64) -> i32 {
        scaled(value, &self.y_range, self.plot[3], self.plot[1])
    }

    pub fn pixel(&self, (x, y): Point) -> (i32, i32) {
        (self.x(x), self.y(y))
    }
}

fn widest_label(axis: &Axis) -> i32 {
    axis.ticks.iter().map(|(_, label)| label.width() as i32).max().unwrap_or(0) * LETTER_WIDTH
}

/// A value outside `range` stays on the edge.
fn scaled(value: f64, range: &Range<f64>, from: i32, to: i32) -> i32 {
    from + (((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0) * f64::from(to - from)).round() as i32
}
