//! What each chart shows, as worded marks in the data's own units. `chart` draws them.

mod axis;
mod bars;
mod curve;
mod forecast;
mod grid;
mod heat_map;
mod history;
mod incidents;
mod model;
mod offsets;
mod ownership;
mod rates;

pub use curve::CurvePoint;
pub use model::{Axis, Band, Chart, Colour, Mark, Point, Reading, Shape};

use super::Reporter;
use super::document::{Block, Part};

impl Reporter<'_> {
    pub(super) fn charts_part(&self, charts: impl IntoIterator<Item = Option<Chart>>) -> Part {
        let charts: Vec<Chart> = charts.into_iter().flatten().collect();
        let blocks = if charts.is_empty() { Vec::new() } else { vec![Block::Charts(charts)] };
        Part::new("charts", self.word("Charts", "图表"), blocks)
    }

    /// Each chart that the group's data allows.
    pub(super) fn group_charts(&self, group: u32) -> [Option<Chart>; 7] {
        let series: Vec<usize> = self.series_of(group).collect();
        [
            self.lag_history(group),
            self.rate_history(group),
            self.lag_by_partition(group, &series),
            self.lag_by_member(group),
            self.closest_to_loss(group).and_then(|series| self.offset_history(series)),
            self.heat_map(group, &series),
            self.ownership(group, &series),
        ]
    }
}
