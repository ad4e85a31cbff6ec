//! Keeps a group's total from being counted on top of the rows that it sums.

use foldhash::HashSet;

use super::snapshots::Tally;
use super::{Sample, Timeline};
use crate::model::WHOLE_TOPIC;
use crate::notice::{Issue, Notice};

pub fn drop_repeated(timeline: &mut Timeline, notices: &mut Vec<Notice>) {
    let is_total = |row: &Sample| row.partition == WHOLE_TOPIC && row.topic.is_none();
    if !timeline.samples.iter().any(is_total) {
        return;
    }
    let details = timeline.samples.iter().filter(|row| !is_total(row) && row.offsets.lag().is_some());
    let detailed: HashSet<(u32, u32)> = details.map(|row| (row.group, row.snapshot)).collect();
    let mut dropped = Tally::default();
    timeline.samples.retain(|row| {
        let is_repeat = is_total(row) && detailed.contains(&(row.group, row.snapshot));
        if is_repeat {
            dropped.count(row.line);
        }
        !is_repeat
    });
    dropped.report(Issue::TotalReplaced, notices);
}
