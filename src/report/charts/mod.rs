//! What each chart shows, as worded marks in the data's own units. `chart` draws them.

mod axis;
mod bars;
mod curve;
mod forecast;
mod grid;
mod heat_map;
mod history;
mod incidents;
mod offsets;
mod ownership;
mod rates;

pub use bars::{lag_by_group, lag_by_partition, lag_by_reader};
pub use curve::CurvePoint;
pub use heat_map::heat_map;
pub use history::lag_history_of;
pub use offsets::offset_history;

use super::ReportContext;
use super::document::chart::Chart;
use bars::lag_by_member;
use history::lag_history;
use offsets::closest_to_loss;
use ownership::ownership;
use rates::rate_history;

/// Each chart that the group's data allows.
pub fn group_charts(cx: &ReportContext, group: u32) -> [Option<Chart>; 7] {
    let series: Vec<usize> = cx.series_of(group).collect();
    [
        lag_history(cx, group),
        rate_history(cx, group),
        lag_by_partition(cx, group, &series),
        lag_by_member(cx, group),
        closest_to_loss(cx, group).and_then(|series| offset_history(cx, series)),
        heat_map(cx, group, &series),
        ownership(cx, group, &series),
    ]
}
