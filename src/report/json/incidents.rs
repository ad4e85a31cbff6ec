//! Fills in the incidents of the JSON report, which the CSV and the Rust API give too.

use super::{CauseReport, EventCount, IncidentReport, Reach, ScopeKind, TopicPartitions, rounded};
use crate::locale::rfc3339;
use crate::metrics::{Attribution, Scope};
use crate::model::{OwnerId, WHOLE_TOPIC};
use crate::report::ReportContext;
use crate::report::events::event_counts;
use crate::report::incidents::{GroupIncident, all_incidents};

pub fn incident_reports<'a>(cx: &ReportContext<'a>) -> Vec<IncidentReport<'a>> {
    all_incidents(cx).iter().map(|it| incident_report(cx, it)).collect()
}

fn incident_report<'a>(cx: &ReportContext<'a>, it: &GroupIncident) -> IncidentReport<'a> {
    let (incident, group) = (it.incident, &cx.timeline.groups[it.group as usize]);
    let time = |frame: usize| rfc3339(cx.clock_of(it.frame(frame))?);
    let snapshot = |frame: usize| cx.timeline.snapshots[it.frame(frame).snapshot as usize].number;
    let cause = |cause: &Attribution| CauseReport {
        code: cause.cause.code(),
        share: rounded(cause.share),
        start: time(cause.from),
        end: cause.until.and_then(time),
        open: cause.until.is_none(),
        tentative: cause.is_tentative,
        reach: reach(cx, cause.scope, &cause.series),
    };
    IncidentReport {
        group: cx.timeline.names.given(group.name),
        cluster: cx.timeline.names.given(group.cluster),
        code: incident.main_cause().cause.code(),
        start: time(incident.start),
        end: incident.end.and_then(time),
        began_earlier: incident.began_earlier,
        open: it.is_open(),
        start_snapshot: snapshot(incident.start),
        end_snapshot: incident.end.map(snapshot),
        reach: reach(cx, incident.scope, &incident.series),
        peak_lag: incident.peak_lag.round() as i128,
        peak_at: time(incident.peak),
        peak_age_seconds: it.longest_wait().map(f64::round),
        members_before: incident.members_before,
        members_after: incident.members_after,
        recovery_start: incident.relieved.and_then(time),
        recovery_seconds: it.recovery_seconds().filter(|_| !it.is_open()).map(f64::round),
        causes: incident.causes.iter().map(cause).collect(),
        events: event_counts(cx, it)
            .into_iter()
            .map(|(event, count)| EventCount { event: event.code(), count })
            .collect(),
    }
}

fn reach<'a>(cx: &ReportContext<'a>, scope: Scope, series: &[usize]) -> Reach<'a> {
    let (scope, owner, series) = match scope {
        Scope::Group => (ScopeKind::Group, OwnerId::UNKNOWN, &[][..]),
        Scope::Topic(_) => (ScopeKind::Topic, OwnerId::UNKNOWN, series),
        Scope::Member(owner) => (ScopeKind::Member, owner, series),
        Scope::Partitions => (ScopeKind::Partitions, OwnerId::UNKNOWN, series),
    };
    let (names, owner) = (&cx.timeline.names, cx.timeline.owners.get(owner));
    let rows: Vec<_> = series.iter().map(|series| cx.timeline.latest(*series)).collect();
    let topics = rows.chunk_by(|a, b| a.topic == b.topic).map(|rows| TopicPartitions {
        name: names.given(rows[0].topic),
        partitions: rows.iter().map(|row| row.partition).filter(|number| *number != WHOLE_TOPIC).collect(),
    });
    let topics: Vec<TopicPartitions> = topics.collect();
    let (topic, partitions) = match &topics[..] {
        [only] => (only.name, only.partitions.clone()),
        _ => (None, Vec::new()),
    };
    Reach { scope, topic, partitions, topics, member: names.given(owner.member), host: names.given(owner.host) }
}
