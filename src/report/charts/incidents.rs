//! Marks incidents on a chart over time.

use std::cmp::Reverse;

use super::axis::MOST_PLACES;
use super::{Band, Chart, Colour, Shape};
use crate::locale::say;
use crate::report::Reporter;
use crate::report::incidents::GroupIncident;

/// Of the time axis. Ten minutes in a fortnight must still be seen.
const NARROWEST: f64 = 0.012;

impl<'a> Reporter<'a> {
    pub(super) fn mark_incidents(&self, chart: &mut Chart, incidents: impl IntoIterator<Item = GroupIncident<'a>>) {
        let mut incidents: Vec<GroupIncident> = incidents.into_iter().collect();
        incidents.sort_by_key(|it| Reverse(it.harm()));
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
            chart.key(Colour::Incident, self.word("Incident", "积压事件"));
            if relieved < until {
                chart.draw(Colour::Recovery, area(relieved, until));
                chart.key(Colour::Recovery, self.word("Its recovery", "恢复阶段"));
            }
            let label =
                self.say(say!("Incident: {causes}.", "积压事件：{causes}。", causes = self.causes_text(it).plain()));
            chart.bands.push(Band { across: from..until, label, zoom: self.zoom(it) });
        }
        // Last, so that one incident's recovery does not hide another's cause.
        causes.into_iter().for_each(|cause| chart.draw(Colour::Incident, cause));
    }
}
