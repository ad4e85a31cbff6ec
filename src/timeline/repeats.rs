//! Settles samples that describe one partition twice in one snapshot, and snapshots that may have been pasted twice.

use super::line_count::LineCount;
use super::sample::Packable;
use super::{Sample, Timeline};
use crate::model::{Offset, OwnerId};
use crate::notice::{Issue, Notice};

pub fn settle(timeline: &mut Timeline, notices: &mut Vec<Notice>) {
    let mut disagreements = LineCount::default();
    timeline.store.thin(|samples| {
        samples.dedup_by(|row, kept| {
            let is_same = row.key() == kept.key() && row.snapshot == kept.snapshot;
            disagreements.add_if(is_same && !merge(kept, row), row.line);
            is_same
        })
    });
    disagreements.report(Issue::ToolsDisagree, notices);
    report_repeats(timeline, notices);
}

/// Joins two reports of one partition: the fuller leads, or else the later. Says whether they agree.
fn merge(kept: &mut Sample, later: &Sample) -> bool {
    let fullness = |row: &Sample| (row.offsets.computed_lag().is_some(), row.offsets.lag().is_some());
    let (lead, other) = if fullness(kept) > fullness(later) { (*kept, *later) } else { (*later, *kept) };
    let agree = |a: Offset, b: Offset| a == b || !a.is_known() || !b.is_known();
    let (ours, theirs) = (lead.offsets, other.offsets);
    *kept = lead;
    kept.offsets.committed = ours.committed.or(theirs.committed);
    kept.offsets.end = ours.end.or(theirs.end);
    kept.offsets.start = ours.start.or(theirs.start);
    kept.offsets.printed_lag = ours.printed_lag.or(theirs.printed_lag);
    if lead.owner == OwnerId::UNKNOWN {
        kept.owner = other.owner;
    }
    agree(ours.committed, theirs.committed)
        && agree(ours.end, theirs.end)
        && agree(Offset::signed(ours.lag()), Offset::signed(theirs.lag()))
}

/// Without a time, nothing tells a table that was pasted twice from a second run in which nothing moved.
fn report_repeats(timeline: &Timeline, notices: &mut Vec<Notice>) {
    let is_untimed = |row: &Sample| timeline.snapshots[row.snapshot as usize].time.is_none();
    if timeline.snapshots.iter().all(|snapshot| snapshot.time.is_some()) {
        return;
    }
    // For each snapshot, whether all its rows that were read before are as they were then.
    let mut is_repeat: Vec<Option<bool>> = vec![None; timeline.snapshots.len()];
    timeline.store.for_each_series(|series| {
        for (index, row) in series.iter().enumerate().skip(1) {
            let is_same = |earlier: &Sample| {
                (earlier.offsets, earlier.owner) == (row.offsets, row.owner) && (is_untimed(row) || is_untimed(earlier))
            };
            *is_repeat[row.snapshot as usize].get_or_insert(true) &= series[..index].iter().rev().take(8).any(is_same);
        }
    });
    let mut repeats = LineCount::default();
    for (snapshot, _) in timeline.snapshots.iter().zip(is_repeat).filter(|(_, is_repeat)| *is_repeat == Some(true)) {
        repeats.add(snapshot.line);
    }
    repeats.report(Issue::SnapshotRepeated, notices);
}
