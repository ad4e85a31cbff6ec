//! Who held what over time, and which partitions therefore share one capacity.

use foldhash::{HashMap, HashSet};

use super::Trend;
use super::grid::Grid;
use crate::metrics::{GroupMetrics, RESIDUAL_LAG};
use crate::model::{GroupState, OwnerId, Seen};
use crate::timeline::{Group, Sample, Timeline};

/// The rows of each unit: a member's, or one row when owners are unknown.
pub fn units(grid: &Grid, since: usize, member_count: Option<u32>) -> Vec<Vec<usize>> {
    let mut rows: Vec<usize> = (0..grid.rows.len()).collect();
    let owner = |row: &usize| grid.rows[*row].owner;
    let takes_turns = || rows.iter().filter(|row| has_long_turns(grid, **row, since)).count() >= 2;
    if !rows.iter().any(|row| owner(row).is_member()) && (member_count == Some(1) || takes_turns()) {
        return vec![rows];
    }
    rows.sort_by_key(owner);
    rows.chunk_by(|a, b| owner(a) == owner(b) && owner(a).is_member()).map(<[usize]>::to_vec).collect()
}

/// Twice it rested for two steps and then moved for two, while others did not: no commit interval does that.
fn has_long_turns(grid: &Grid, row: usize, since: usize) -> bool {
    let moved = |row: usize, frame: usize| grid.commits(row)[frame] > grid.commits(row)[frame - 1];
    let waited = |frame: usize| !moved(row, frame) && grid.lag(row, frame - 1) > RESIDUAL_LAG as f64;
    let neighbour_moved = |frame: usize| {
        [row.wrapping_sub(1), row + 1, row + 2].into_iter().any(|other| other < grid.rows.len() && moved(other, frame))
    };
    (since + 4..=grid.last()).any(|frame| {
        waited(frame - 3)
            && waited(frame - 2)
            && moved(row, frame - 1)
            && moved(row, frame)
            && neighbour_moved(frame - 2)
    })
}

/// For each present owner, the frame since which its partitions have stayed the same.
pub type Tenures = HashMap<OwnerId, usize>;

/// Fills in reassignments, member ids and added partitions.
pub fn trace(timeline: &Timeline, group: &Group, metrics: &GroupMetrics, trend: &mut Trend) -> Tenures {
    let frame_of =
        |snapshot: u32| trend.frames.partition_point(|frame| frame.snapshot < snapshot).min(trend.frames.len() - 1);
    let (mut tenures, mut members, mut changes, mut added) =
        (Tenures::default(), HashSet::default(), Vec::new(), Vec::new());
    for topic in metrics.live_topics() {
        let first_seen = timeline.series(topic.series.start)[0].snapshot;
        let late = topic.series.clone().rev().take_while(|series| timeline.series(*series)[0].snapshot > first_seen);
        let late: Vec<usize> = late.collect();
        // A paste cut short also lacks rows, but those are as old as their siblings.
        let end = |series: usize| timeline.series(series).iter().find_map(|sample| sample.offsets.end.get());
        let oldest_end = timeline.latest(topic.series.start).offsets.end.get();
        let is_young = |series: &&usize| end(**series).zip(oldest_end).is_some_and(|(end, oldest)| end < oldest / 4);
        added.extend(
            late.iter().rev().filter(is_young).map(|series| (*series, frame_of(timeline.series(*series)[0].snapshot))),
        );

        for samples in topic.series.clone().map(|series| timeline.series(series)) {
            let mut previous: Option<&Sample> = None;
            for sample in samples.iter().filter(|sample| sample.owner != OwnerId::UNKNOWN) {
                if previous.is_none_or(|previous| previous.owner != sample.owner) && sample.owner.is_member() {
                    members.insert(sample.owner);
                }
                if let Some(previous) = previous.replace(sample).filter(|previous| previous.owner != sample.owner) {
                    let frame = frame_of(sample.snapshot);
                    changes.push(frame);
                    for owner in [previous.owner, sample.owner].into_iter().filter(|owner| owner.is_member()) {
                        tenures.entry(owner).and_modify(|since| *since = frame.max(*since)).or_insert(frame);
                    }
                }
            }
        }
    }
    let rebalancing =
        timeline.evidence_of(group).iter().filter(|item| item.seen == Seen::State { state: GroupState::Rebalancing });
    changes.extend(rebalancing.filter_map(|item| item.snapshot).map(frame_of));
    changes.sort_unstable();
    changes.dedup();
    (trend.reassignments, trend.member_ids, trend.added) = (changes, members.len(), added);
    tenures
}
