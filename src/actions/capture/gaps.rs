//! What a case lacks about one group.

use foldhash::HashSet;

use crate::actions::Target;
use crate::metrics::thresholds::{CAPTURED_FRAMES, CAPTURED_SPAN, SHARED_COMMIT_LAG};
use crate::metrics::{Trend, Verdict};
use crate::model::{Evidence, Name, Seen, WHOLE_TOPIC, is_topic_name};
use crate::timeline::Sample;

/// Each partition costs a start of Java, and one transaction usually explains them all.
const MOST_PRODUCER_CHECKS: usize = 3;

pub struct Gaps<'a> {
    pub series: bool,
    pub members: bool,
    pub topics: bool,
    pub settings: bool,
    pub log_starts: bool,
    /// Partitions whose producers are to be described.
    pub producers: Vec<(&'a str, u32)>,
}

impl<'a> Gaps<'a> {
    pub const ALL: Gaps<'static> =
        Gaps { series: true, members: true, topics: true, settings: true, log_starts: true, producers: Vec::new() };

    pub fn of(target: Target<'a>) -> Gaps<'a> {
        if target.rows().next().is_none() {
            return Gaps::ALL;
        }
        let (timeline, cluster) = (target.timeline, target.group.cluster);
        let about = |row: &Sample| timeline.log_evidence(cluster, row.topic, Some(row.partition));
        let is_retention = |seen: &Seen| matches!(seen, Seen::Setting { key, .. } if &**key == "retention.ms");
        let series = lacks_series(target);
        let starts_known = target.metrics.retention.as_ref().map_or(0, |retention| retention.checked);
        Gaps {
            series,
            members: !has(timeline.evidence_of(target.group), |seen| matches!(seen, Seen::Member { .. })),
            topics: target.rows().any(|(_, row)| !has(about(row), |seen| matches!(seen, Seen::Replicas { .. }))),
            settings: (target.metrics.live_topics())
                .any(|load| !has(timeline.log_evidence(cluster, load.topic, None), is_retention)),
            // How fast a log start moves shows only beside a series.
            log_starts: series || starts_known < target.rows().filter(|(_, row)| row.offsets.lag().is_some()).count(),
            producers: held_partitions(target),
        }
    }
}

pub fn lacks_series(target: Target) -> bool {
    target.metrics.verdict == Verdict::Unknown || !target.trend().is_some_and(is_enough)
}

/// Partitions that an open transaction may be holding back. This reads the rows of every other group.
pub fn held_partitions<'a>(target: Target<'a>) -> Vec<(&'a str, u32)> {
    let shared = shared_commits(target);
    let suspects = target.rows().filter(|(series, row)| {
        let evidence = target.timeline.log_evidence(target.group.cluster, row.topic, Some(row.partition));
        row.partition != WHOLE_TOPIC
            && is_topic_name(target.topic(row))
            && !has(evidence, |seen| matches!(seen, Seen::OpenTransaction { .. } | Seen::IdleProducer))
            && (target.is_stalled(*series) || shared.contains(&commit_of(row)))
    });
    suspects.take(MOST_PRODUCER_CHECKS).map(|(_, row)| (target.topic(row), row.partition)).collect()
}

fn has(evidence: &[Evidence], wanted: fn(&Seen) -> bool) -> bool {
    evidence.iter().any(|item| wanted(&item.seen))
}

fn commit_of(row: &Sample) -> (Name, u32, Option<i64>) {
    (row.topic, row.partition, row.offsets.committed.get())
}

/// Where other live groups wait with a backlog. Even one snapshot shows when this group waits at the same offset.
fn shared_commits(target: Target) -> HashSet<(Name, u32, Option<i64>)> {
    let timeline = target.timeline;
    let others =
        timeline.groups.iter().filter(|other| other.cluster == target.group.cluster && other.name != target.group.name);
    let rows = others.flat_map(|other| other.series()).map(|series| timeline.latest(series));
    let waits = |row: &&Sample| row.owner.is_member() && row.offsets.computed_lag() > Some(SHARED_COMMIT_LAG);
    rows.filter(waits).map(commit_of).collect()
}

fn is_enough(trend: &Trend) -> bool {
    trend.is_timed
        && !trend.is_lag_only
        && trend.lapse.is_none()
        && trend.frames.len() - trend.since >= CAPTURED_FRAMES
        && trend.seconds_after(trend.since) >= CAPTURED_SPAN
        && !trend.units.iter().any(|unit| unit.is_tentative)
}
