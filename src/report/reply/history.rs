//! The incidents that a reply tells.

use super::Contents;
use crate::locale::{Fact, say};
use crate::metrics::Scope;
use crate::report::cells::group_link;
use crate::report::document::Text;
use crate::report::incidents::{GroupIncident, all_incidents};
use crate::report::{ReportContext, wording};
use crate::sorting::Sorting;

/// The worst incident and the latest other. One that fills the capture adds nothing to the verdict.
pub fn history(cx: &ReportContext, contents: &Contents) -> Vec<String> {
    let names_groups = contents.ranked.len() > 1;
    let mut incidents = all_incidents(cx);
    incidents.retain(|it| contents.tells_of(it.group));
    let all = incidents.len();
    incidents.retain(|it| !(it.incident.began_earlier && it.is_open()));
    let Some(worst) = (0..incidents.len()).max_by_key(|at| incidents[*at].harm()) else { return Vec::new() };
    let mut told: Vec<usize> = (0..incidents.len()).rfind(|at| *at != worst).into_iter().chain([worst]).collect();
    told.order();
    let others = (all > told.len())
        .then(|| say!("There were {count} incidents in all.", "采集期间共有{count}次积压事件。", count = all));
    told.iter().map(|at| tell_incident(cx, &incidents[*at], names_groups)).chain(cx.say_all([others])).collect()
}

fn tell_incident(cx: &ReportContext, it: &GroupIncident, names_group: bool) -> String {
    let (incident, [start, end]) = (it.incident, wording::incident_times(cx, it));
    let period = match (incident.began_earlier, it.is_open()) {
        (_, true) => say!("Since {start}", "{start}至今", start = start),
        (true, _) => say!("Until {end}", "{end}之前", end = end),
        _ => say!("From {start} to {end}", "{start}至{end}", start = start, end = end),
    };
    let zone = cx.clock_of(it.frame(0)).map(|_| cx.say(say!(" ({zone})", "（{zone}）", zone = cx.locale.zone_name())));
    let group = names_group.then(|| group_link(cx, it.group));
    let scope =
        (incident.scope != Scope::Group).then(|| wording::scope_text(cx, it.group, incident.scope, &incident.series));
    let subject = [Text::from(cx.say(period)).then(zone), group.into(), scope.into()];
    let what = say!(
        "{subject}: {causes}.",
        "{subject}：{causes}。",
        subject = Text::join(subject, cx.locale.lang.pick(", ", "，")).plain(),
        causes = wording::causes_text(cx, it).plain()
    );
    let lag = Fact::about(incident.peak_lag);
    let harm = match wording::wait_fact(it) {
        Some(wait) => say!(
            "Lag reached {lag}, and the longest wait was {wait}.",
            "积压最高约{lag}条消息，消息最长等待{wait}。",
            lag = lag,
            wait = wait
        ),
        None => say!("Lag reached {lag}.", "积压最高约{lag}条消息。", lag = lag),
    };
    let was_skipped = cx.findings_of(it.group).any(|finding| finding.code == "offset-skip");
    let recovery = wording::recovery_fact(it).filter(|_| !was_skipped).map(|time| match it.is_open() {
        true => say!("It has been recovering for {time}.", "目前处于恢复阶段，已持续{time}。", time = time),
        false => say!("Recovery took {time}.", "恢复用时{time}。", time = time),
    });
    cx.locale.paragraph(cx.say_all([Some(what), Some(harm), recovery]))
}
