//! Marks incidents on a chart over time.

use std::cmp::Reverse;

use super::axis::MOST_PLACES;
use crate::locale::say;
use crate::report::document::chart::{Band, Chart, Colour, Shape};
use crate::report::incidents::{GroupIncident, zoom};
use crate::report::{ReportContext, wording};
use crate::sorting::Sorting;

/// Of the time axis. Ten minutes in a fortnight must still be seen.
const NARROWEST: f64 = 0.012;

pub fn mark_incidents<'a>(
    cx: &ReportContext<'a>,
    chart: &mut Chart,
    incidents: impl IntoIterator<Item = GroupIncident<'a>>,
) {
    let mut incidents: Vec<GroupIncident> = incidents.into_iter().collect();
    incidents.order_by_key(|it| Reverse(it.harm()));
    incidents.truncate(MOST_PLACES / 2);
    let (top, least) = (chart.y.range.end, NARROWEST * chart.x.range.end);
    let area = |from: f64, until: f64| Shape::Box((from, top), (until, 0.0));
    let mut causes = Vec::new();
    for it in &incidents {
        let at = |frame: usize| it.frame(frame).seconds;
        let (start, end) = (at(it.incident.start), at(it.last_frame()));
        let widening = (least - (end - start)).max(0.0) / 2.0;
        let (from, until) = (start - widening, end + widening);
        let relieved = it.incident.relieved.map_or(until, |frame| at(frame) + 2.0 * widening).min(until);
        causes.push(area(from, relieved));
        chart.key(Colour::Incident, cx.word("Incident", "积压事件"));
        if relieved < until {
            chart.draw(Colour::Recovery, area(relieved, until));
            chart.key(Colour::Recovery, cx.word("Its recovery", "恢复阶段"));
        }
        let label =
            cx.say(say!("Incident: {causes}.", "积压事件：{causes}。", causes = wording::causes_text(cx, it).plain()));
        chart.bands.push(Band { across: from..until, label, zoom: zoom(cx, it) });
    }
    // Last, so that one incident's recovery does not hide another's cause.
    causes.into_iter().for_each(|cause| chart.draw(Colour::Incident, cause));
}
