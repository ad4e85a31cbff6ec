//! The pasted settings that sharpen a diagnosis.

use super::thresholds::MOST_GROUPS_SHARING;
use crate::model::{Evidence, Name, Seen};
use crate::timeline::{Group, Timeline};

/// The latest value of a known setting in `own`, or else one that was pasted for no group or topic in particular.
pub fn setting<'a>(timeline: &'a Timeline, own: &'a [Evidence], key: &str) -> Option<&'a str> {
    let cluster = own.first().map(|item| item.cluster).or(timeline.groups.first().map(|group| group.cluster));
    let general = timeline.log_evidence(cluster.unwrap_or_default(), Name::NONE, None);
    // A long client log is general evidence too, and is not worth searching for every group of a cluster.
    general.iter().filter(|_| timeline.groups.len() <= MOST_GROUPS_SHARING).chain(own).rev().find_map(
        |item| match &item.seen {
            Seen::Setting { key: known, value, .. } if **known == *key => Some(&**value),
            _ => None,
        },
    )
}

/// Seconds between automatic commits, when those are in use.
pub fn commit_interval(timeline: &Timeline, group: &Group) -> Option<f64> {
    let value = |key| setting(timeline, timeline.evidence_of(group), key);
    let millis: f64 =
        value("auto.commit.interval.ms").filter(|_| value("enable.auto.commit") != Some("false"))?.parse().ok()?;
    (millis > 0.0).then_some(millis / 1e3)
}

/// A topic's own setting, or else the broker's.
fn topic_setting<'a>(timeline: &'a Timeline, cluster: Name, topic: Name, key: &str) -> Option<&'a str> {
    let own = timeline.log_evidence(cluster, topic, None);
    setting(timeline, own, key).or_else(|| setting(timeline, own, &format!("log.{key}")))
}

/// Compaction moves the log start without losing any key's latest value.
pub fn is_compacted_only(timeline: &Timeline, cluster: Name, topic: Name) -> bool {
    topic_setting(timeline, cluster, topic, "cleanup.policy") == Some("compact")
}

pub fn retention_seconds(timeline: &Timeline, cluster: Name, topic: Name) -> Option<f64> {
    let units = [("retention.ms", 1e-3), ("retention.minutes", 60.0), ("retention.hours", 3600.0)];
    let seconds = units
        .iter()
        .find_map(|(key, unit)| Some(topic_setting(timeline, cluster, topic, key)?.parse::<f64>().ok()? * unit));
    seconds.filter(|seconds| *seconds > 0.0)
}
