//! Who held what over time, and which partitions therefore share one capacity.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::grid::Grid;
use crate::metrics::GroupMetrics;
use crate::metrics::thresholds::*;
use crate::model::{GroupState, OwnerId, Seen};
use crate::sorting::Sorting;
use crate::timeline::{Group, Timeline};

pub struct Membership {
    /// At each frame: the members that hold a partition, or all members where owners are not named.
    pub counts: Vec<Option<u32>>,
    /// Frames at which an owner or the count had changed, or the group was rebalancing.
    pub changes: Vec<usize>,
    /// No owner is named, and all partitions seem to share one member.
    is_one_member: bool,
    /// For each owner, the last frame at which its partitions changed.
    tenures: HashMap<OwnerId, usize>,
}

impl Membership {
    pub fn trace(timeline: &Timeline, group: &Group, grid: &Grid, member_count: Option<u32>) -> Membership {
        let rows = 0..grid.rows.len();
        let (mut tenures, mut is_changed) = (HashMap::default(), vec![false; grid.times.len()]);
        for row in rows.clone() {
            let handovers = grid.owners(row).array_windows().zip(1..);
            for (owners, frame) in handovers.filter(|([from, to], _)| from != to && *from != OwnerId::UNKNOWN) {
                is_changed[frame] = true;
                for owner in owners.iter().filter(|owner| owner.is_member()) {
                    tenures.entry(*owner).and_modify(|since: &mut usize| *since = frame.max(*since)).or_insert(frame);
                }
            }
        }
        let mut counts: Vec<Option<u32>> = Vec::with_capacity(grid.times.len());
        for (frame, is_changed) in is_changed.iter().enumerate() {
            let owners = || rows.clone().map(|row| grid.owners(row)[frame]);
            let named = || owners().filter(|owner| owner.is_member()).collect::<HashSet<_>>().len() as u32;
            let counted = || (grid.owners(0)[frame] != OwnerId::UNKNOWN).then(named);
            counts.push(counts.last().copied().flatten().filter(|_| !is_changed).or_else(counted));
        }
        for item in timeline.evidence_of(group) {
            let frame = grid.frames.partition_point(|frame| Some(frame.snapshot) < item.snapshot);
            let is_at_frame = grid.frames.get(frame).is_some_and(|frame| Some(frame.snapshot) == item.snapshot);
            match item.seen {
                Seen::State { state: GroupState::Rebalancing } if item.snapshot.is_some() => {
                    is_changed[frame.min(grid.last())] = true
                }
                Seen::State { state: GroupState::Empty } if is_at_frame => _ = counts[frame].get_or_insert(0),
                Seen::MemberCount { members } if is_at_frame && counts[frame].unwrap_or(0) == 0 => {
                    counts[frame] = Some(members)
                }
                _ => {}
            }
        }
        let is_recounted = |frame: usize| counts[frame - 1].zip(counts[frame]).is_some_and(|(from, to)| from != to);
        let changes = (0..=grid.last()).filter(|frame| is_changed[*frame] || (*frame > 0 && is_recounted(*frame)));
        let has_owners = rows.clone().any(|row| grid.owners(row)[grid.last()].is_member());
        let takes_turns = || rows.clone().filter(|row| has_long_turns(grid, *row)).nth(1).is_some();
        let is_one_member = !has_owners && (member_count == Some(1) || takes_turns());
        Membership { changes: changes.collect(), counts, is_one_member, tenures }
    }

    /// The rows of each unit at a frame: a member's, or one row when owners are unknown.
    pub fn units(&self, grid: &Grid, frame: usize) -> Vec<Vec<usize>> {
        let mut rows: Vec<usize> = (0..grid.rows.len()).collect();
        let owner = |row: &usize| grid.owners(*row)[frame];
        if self.is_one_member && !rows.iter().any(|row| owner(row).is_member()) {
            return vec![rows];
        }
        rows.order_by_key(owner);
        rows.chunk_by(|a, b| owner(a) == owner(b) && owner(a).is_member()).map(<[usize]>::to_vec).collect()
    }

    /// The frame since which a present unit has had its partitions.
    pub fn held_since(&self, grid: &Grid, rows: &[usize]) -> usize {
        let arrived = rows.iter().map(|row| grid.rows[*row].first).max();
        let handed = match grid.owners(rows[0])[grid.last()] {
            OwnerId::UNKNOWN => self.changes.last(),
            owner => self.tenures.get(&owner),
        };
        handed.copied().max(arrived).unwrap_or(0)
    }

    pub fn changes_in(&self, frames: Range<usize>) -> &[usize] {
        let place = |frame: usize| self.changes.partition_point(|change| *change < frame);
        &self.changes[place(frames.start)..place(frames.end)]
    }

    /// Runs of changes that follow one another closely.
    pub fn churns<'a>(&'a self, grid: &'a Grid, gap: f64) -> impl DoubleEndedIterator<Item = &'a [usize]> {
        self.changes.chunk_by(move |from, to| grid.seconds(*from, *to) <= LOOP_PAUSE.max(OUT_OF_RHYTHM * gap))
    }
}

/// The member ids that held `rows` within `frames`.
pub fn member_ids(grid: &Grid, rows: impl Iterator<Item = usize>, frames: Range<usize>) -> usize {
    let tenures = rows.flat_map(|row| grid.owners(row)[frames.clone()].chunk_by(|a, b| a == b));
    tenures.map(|tenure| tenure[0]).filter(|owner| owner.is_member()).collect::<HashSet<_>>().len()
}

/// It rested for two steps and then moved for two, while others did not rest: no commit interval does that.
fn has_long_turns(grid: &Grid, row: usize) -> bool {
    let waited = |frame: usize| !grid.moved(row, frame) && grid.is_waiting(row, frame - 1);
    // A partition that was stuck lay beside siblings that had nothing left to read.
    let neighbour_worked = |frame: usize| {
        [row.wrapping_sub(1), row + 1, row + 2].into_iter().any(|other| {
            other < grid.rows.len()
                && grid.moved(other, frame)
                && grid.commits(other)[frame] < grid.ends(other)[frame - 1]
        })
    };
    (4..=grid.last()).any(|frame| {
        waited(frame - 3)
            && waited(frame - 2)
            && grid.moved(row, frame - 1)
            && grid.moved(row, frame)
            && neighbour_worked(frame - 2)
    })
}

/// Series that first appear later on, numbered above the rest of their topic, each with its frame.
pub fn added_partitions(timeline: &Timeline, metrics: &GroupMetrics, grid: &Grid) -> Vec<(usize, usize)> {
    let first_seen = |series: usize| timeline.series(series).first().snapshot;
    let mut added = Vec::new();
    for topic in metrics.live_topics() {
        let oldest = topic.series.start;
        let late = topic.series.clone().rev().take_while(|series| first_seen(*series) > first_seen(oldest)).count();
        // A paste cut short also lacks rows, but those are as old as their siblings.
        let is_young = |series: &usize| {
            let end = timeline.series(*series).iter().find_map(|sample| sample.offsets.end.get());
            let ends = end.zip(timeline.latest(oldest).offsets.end.get());
            ends.is_some_and(|(end, oldest)| (end as f64) < YOUNG_PARTITION * oldest as f64)
        };
        let frame = |series| grid.frames.partition_point(|frame| frame.snapshot < first_seen(series)).min(grid.last());
        added
            .extend((topic.series.end - late..topic.series.end).filter(is_young).map(|series| (series, frame(series))));
    }
    added
}
