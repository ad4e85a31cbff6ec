//! The incidents that a reply tells.

use crate::locale::{Fact, say};
use crate::metrics::Scope;
use crate::report::Reporter;
use crate::report::document::Text;
use crate::report::incidents::GroupIncident;
use crate::report::sections::{recovery_fact, wait_fact};

impl Reporter<'_> {
    /// The worst incident and the latest other. One that fills the capture adds nothing to the verdict.
    pub(super) fn history(&self, names_groups: bool, is_told: impl Fn(&u32) -> bool) -> Vec<String> {
        let mut incidents = self.incidents();
        incidents.retain(|it| is_told(&it.group));
        let all = incidents.len();
        incidents.retain(|it| !(it.incident.began_earlier && it.is_open()));
        let Some(worst) = (0..incidents.len()).max_by_key(|at| incidents[*at].harm()) else { return Vec::new() };
        let mut told: Vec<usize> = (0..incidents.len()).rfind(|at| *at != worst).into_iter().chain([worst]).collect();
        told.sort_unstable();
        let others = (all > told.len())
            .then(|| say!("There were {count} incidents in all.", "采集期间共有{count}次积压事件。", count = all));
        told.iter().map(|at| self.tell_incident(&incidents[*at], names_groups)).chain(self.say_all([others])).collect()
    }

    fn tell_incident(&self, it: &GroupIncident, names_group: bool) -> String {
        let (incident, [start, end]) = (it.incident, self.incident_times(it));
        let period = match (incident.began_earlier, it.is_open()) {
            (_, true) => say!("Since {start}", "{start}至今", start = start),
            (true, _) => say!("Until {end}", "{end}之前", end = end),
            _ => say!("From {start} to {end}", "{start}至{end}", start = start, end = end),
        };
        let zone = self
            .clock_of(it.frame(0))
            .map(|_| self.say(say!(" ({zone})", "（{zone}）", zone = self.locale.zone_name())));
        let group = names_group.then(|| self.group_link(it.group));
        let scope =
            (incident.scope != Scope::Group).then(|| self.scope_text(it.group, incident.scope, &incident.series));
        let subject = [Text::from(self.say(period)).then(zone), group.into(), scope.into()];
        let what = say!(
            "{subject}: {causes}.",
            "{subject}：{causes}。",
            subject = Text::join(subject, self.locale.lang.pick(", ", "，")).plain(),
            causes = self.causes_text(it).plain()
        );
        let lag = Fact::about(incident.peak_lag);
        let harm = match wait_fact(it) {
            Some(wait) => say!(
                "Lag reached {lag}, and the longest wait was {wait}.",
                "积压最高约{lag}条消息，消息最长等待{wait}。",
                lag = lag,
                wait = wait
            ),
            None => say!("Lag reached {lag}.", "积压最高约{lag}条消息。", lag = lag),
        };
        let was_skipped = self.findings_of(it.group).any(|finding| finding.code == "offset-skip");
        let recovery = recovery_fact(it).filter(|_| !was_skipped).map(|time| match it.is_open() {
            true => say!("It has been recovering for {time}.", "目前处于恢复阶段，已持续{time}。", time = time),
            false => say!("Recovery took {time}.", "恢复用时{time}。", time = time),
        });
        self.locale.paragraph(self.say_all([Some(what), Some(harm), recovery]))
    }
}
