//! Keeps a group's total from being counted on top of the rows that it sums.

use foldhash::{HashMap, HashSet};

use super::Timeline;
use super::line_count::LineCount;
use super::sample::{Packable, SeriesKey};
use crate::model::WHOLE_TOPIC;
use crate::notice::{Issue, Notice};

#[inline(never)]
pub fn drop_repeated(timeline: &mut Timeline, notices: &mut Vec<Notice>) {
    let is_total = |(_, topic, partition): SeriesKey| partition == WHOLE_TOPIC && topic.is_none();
    let store = &mut timeline.store;
    let summed: HashSet<u32> = store.keys().filter(|key| is_total(*key)).map(|(group, ..)| group).collect();
    if summed.is_empty() || !store.keys().any(|key| !is_total(key) && summed.contains(&key.0)) {
        return;
    }
    // For each group, one bit a snapshot.
    let mut detailed: HashMap<(u32, u32), u64> = HashMap::default();
    let details = store.iter().filter(|row| !is_total(row.key()) && row.offsets.lag().is_some());
    for row in details.filter(|row| summed.contains(&row.group)) {
        *detailed.entry((row.group, row.snapshot / 64)).or_default() |= 1 << (row.snapshot % 64);
    }
    let is_detailed = |group, snapshot: u32| {
        detailed.get(&(group, snapshot / 64)).is_some_and(|bits| bits & (1 << (snapshot % 64)) != 0)
    };
    let mut dropped = LineCount::default();
    store.thin(|rows| {
        rows.retain(|row| !dropped.add_if(is_total(row.key()) && is_detailed(row.group, row.snapshot), row.line))
    });
    dropped.report(Issue::TotalReplaced, notices);
}
