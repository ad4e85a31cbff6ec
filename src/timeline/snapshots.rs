//! Cuts the rows into snapshots.

use super::line_count::LineCount;
use super::own_times::OwnTimes;
use super::sample::{InputRow, Packable};
use super::store::Store;
use super::{Snapshot, Timeline, repeats};
use crate::error::Error;
use crate::model::{Block, Line, Sources};
use crate::notice::{Issue, Notice};
use crate::settings::Limit;
use crate::sorting::Sorting;

/// Orders rows in time: the rank of a row's block, then its place in the input.
type Turn = (u32, u32);

/// Two tools' reports this close in time describe the same moment.
const SAME_MOMENT_SECONDS: f64 = 5.0;
/// Stands for the block of an index that no row has.
pub const NO_BLOCK: u32 = u32::MAX;

pub struct InputOrder<'a> {
    pub blocks: &'a [Block],
    /// Each block's rank in time.
    pub ranks: &'a [u32],
    /// By [`InputRow::index`].
    pub block_of_row: &'a [u32],
}

impl InputOrder<'_> {
    fn block_index(&self, row: &InputRow) -> usize {
        self.block_of_row[row.index as usize] as usize
    }

    fn block(&self, row: &InputRow) -> &Block {
        &self.blocks[self.block_index(row)]
    }

    fn turn(&self, row: &InputRow) -> Turn {
        (self.ranks[self.block_index(row)], row.index)
    }
}

/// Gives the timeline its samples, sorted, and its snapshots. Returns the snapshot in which each block starts.
pub fn cut(
    timeline: &mut Timeline,
    mut store: Store<InputRow>,
    order: &InputOrder,
    notices: &mut Vec<Notice>,
) -> Result<Vec<Option<u32>>, Error> {
    let has_repeats = sort(&mut store.rows, order) || !store.packed.is_empty();
    if has_repeats {
        store.unite_series(|row| order.turn(row));
        let mut copies = LineCount::default();
        store.thin(|rows| rows.dedup_by(|row, kept| copies.add_if(is_copy(kept, row, order), row.line)));
        copies.report(Issue::Duplicate, notices);
    }
    let no_repeats = Store::default();
    let starts = find_starts(&timeline.sources, if has_repeats { &store } else { &no_repeats }, order);
    Limit::Snapshots.check(starts.len())?;
    let cuts = Cuts::new(starts, order.ranks);
    timeline.snapshots = open_snapshots(&cuts, order);
    let used = assign_snapshots(timeline, store, &cuts, order);
    if used.len() < timeline.snapshots.len() {
        timeline.keep_snapshots(&used);
    }
    if has_repeats {
        repeats::settle(timeline, notices);
    }
    let nearest_used = |snapshot: &u32| used.partition_point(|used| used <= snapshot).saturating_sub(1) as u32;
    Ok(cuts.first_of_block.iter().map(|snapshot| (!used.is_empty()).then(|| nearest_used(snapshot))).collect())
}

/// In two steps, because a dump of all groups already has each group's rows together. Says whether any key repeats.
#[inline(never)]
fn sort(rows: &mut [InputRow], order: &InputOrder) -> bool {
    if !rows.is_sorted_by_key(|row| row.group) {
        rows.sort_unstable_by_key(|row| row.group);
    }
    rows.chunk_by_mut(|a, b| a.group == b.group)
        .fold(false, |has_repeats, group| sort_group(group, order) | has_repeats)
}

#[inline(never)]
fn sort_group(group: &mut [InputRow], order: &InputOrder) -> bool {
    group.sort_unstable_by_key(|row| (row.topic, row.partition, row.index));
    let mut has_repeats = false;
    for series in group.chunk_by_mut(|a, b| a.key() == b.key()).filter(|series| series.len() > 1) {
        series.sort_unstable_by_key(|row| order.turn(row));
        has_repeats = true;
    }
    has_repeats
}

/// The same row twice running, or again under the same time as when two files overlap.
fn is_copy(first: &InputRow, second: &InputRow, order: &InputOrder) -> bool {
    if first.key() != second.key() || first.offsets != second.offsets {
        return false;
    }
    let is_adjacent = order.block_index(first) == order.block_index(second) && first.index + 1 == second.index;
    let time = order.block(first).time;
    (is_adjacent && first.owner == second.owner) || (time.is_some() && time == order.block(second).time)
}

/// The turn at which each snapshot starts.
fn find_starts(sources: &Sources, store: &Store<InputRow>, order: &InputOrder) -> Vec<Turn> {
    // For each block, the latest earlier row that one of its rows repeats; and the repeats inside a block.
    let mut repeated: Vec<Option<Turn>> = vec![None; order.blocks.len()];
    let mut inner: Vec<(Turn, Turn)> = Vec::new();
    store.for_each_series(|series| {
        for (index, row) in series.iter().enumerate().skip(1) {
            // Only a few kinds of table exist, so a row's own kind is never far back.
            let earlier =
                series[..index].iter().rev().take(8).find(|earlier| is_later_reading(earlier, row, sources, order));
            let Some((earlier, turn)) = earlier.map(|earlier| (order.turn(earlier), order.turn(row))) else {
                continue;
            };
            if earlier.0 == turn.0 {
                inner.push((turn, earlier));
            } else {
                repeated[turn.0 as usize] = repeated[turn.0 as usize].max(Some(earlier));
            }
        }
    });
    inner.order();

    let mut ranked: Vec<(u32, &Block)> = order.ranks.iter().copied().zip(order.blocks).collect();
    ranked.order_by_key(|(rank, _)| *rank);
    let (mut starts, mut start) = (Vec::new(), (0, 0));
    let mut inner = inner.into_iter().peekable();
    let mut first_of_its_time = 0;
    for (rank, block) in &ranked {
        if block.time.is_none() || block.time != ranked[first_of_its_time as usize].1.time {
            first_of_its_time = *rank;
        }
        let repeat = repeated[*rank as usize].filter(|earlier| *earlier >= start);
        if repeat.is_some() || (block.opens_snapshot && *rank > 0) {
            // Groups that are new in this pass may stand before the first repeat.
            let takes_neighbours = repeat.is_some_and(|earlier| earlier.0 < first_of_its_time) && !block.opens_snapshot;
            starts.push(std::mem::replace(&mut start, (if takes_neighbours { first_of_its_time } else { *rank }, 0)));
        }
        while let Some((turn, earlier)) = inner.next_if(|(turn, _)| turn.0 == *rank) {
            if earlier >= start {
                starts.push(std::mem::replace(&mut start, turn));
            }
        }
    }
    starts.push(start);
    starts
}

/// Whether `row` reads the partition again, rather than adding another tool's view of the same moment.
fn is_later_reading(earlier: &InputRow, row: &InputRow, sources: &Sources, order: &InputOrder) -> bool {
    let (before, after) = (order.block(earlier), order.block(row));
    if before.kind == after.kind {
        return true;
    }
    let is_apart = match before.time.zip(after.time) {
        Some((before, after)) => after.seconds_since(before) > SAME_MOMENT_SECONDS,
        None => sources.of(before.line) != sources.of(after.line) && earlier.offsets.lag() != row.offsets.lag(),
    };
    is_apart && earlier.offsets.lag().is_some() && row.offsets.lag().is_some()
}

/// Where the snapshots start.
struct Cuts {
    starts: Vec<Turn>,
    /// The snapshot in which each block starts.
    first_of_block: Vec<u32>,
}

impl Cuts {
    fn new(starts: Vec<Turn>, ranks: &[u32]) -> Cuts {
        let first = |rank: &u32| starts.partition_point(|start| *start <= (*rank, 0)) as u32 - 1;
        Cuts { first_of_block: ranks.iter().map(first).collect(), starts }
    }

    #[inline(always)]
    fn snapshot(&self, block: usize, turn: Turn) -> u32 {
        let first = self.first_of_block[block];
        match self.starts.get(first as usize + 1) {
            Some(next) if *next <= turn => self.starts.partition_point(|start| *start <= turn) as u32 - 1,
            _ => first,
        }
    }

    /// A second pass under one time stamp was not taken at that time.
    fn is_first_pass(&self, block: usize, snapshot: u32) -> bool {
        self.first_of_block[block] == snapshot
    }
}

/// Each snapshot, with the time and the line of its first row's block.
#[inline(never)]
fn open_snapshots(cuts: &Cuts, order: &InputOrder) -> Vec<Snapshot> {
    let mut firsts: Vec<Option<(Turn, usize)>> = vec![None; cuts.starts.len()];
    for (index, block) in order.block_of_row.iter().enumerate().filter(|(_, block)| **block != NO_BLOCK) {
        let (block, turn) = (*block as usize, (order.ranks[*block as usize], index as u32));
        let first = &mut firsts[cuts.snapshot(block, turn) as usize];
        if first.is_none_or(|(earliest, _)| turn < earliest) {
            *first = Some((turn, block));
        }
    }
    let open = |(first, snapshot): (Option<(Turn, usize)>, u32)| {
        let block = first.map(|(_, block)| block);
        let time = block.filter(|block| cuts.is_first_pass(*block, snapshot)).and_then(|it| order.blocks[it].time);
        let line = block.map_or(Line::default(), |block| order.blocks[block].line);
        Snapshot { time, line, is_spaced: false, number: 0 }
    };
    firsts.into_iter().zip(0..).map(open).collect()
}

/// Turns rows into samples, and notes the groups that have a time of their own. Returns the snapshots that have samples.
#[inline(never)]
fn assign_snapshots(timeline: &mut Timeline, rows: Store<InputRow>, cuts: &Cuts, order: &InputOrder) -> Vec<u32> {
    let Timeline { snapshots, groups, store, .. } = timeline;
    let mut is_used = vec![false; snapshots.len()];
    // Rows come group by group. For each snapshot, the last group that was given a time of its own there.
    let (mut group, mut own_times, mut timed_group) = (0, Vec::new(), vec![None; snapshots.len()]);
    *store = rows.map(|row| {
        let block = order.block_index(&row);
        let snapshot = cuts.snapshot(block, order.turn(&row));
        let (index, shared_time) = (snapshot as usize, &mut snapshots[snapshot as usize].time);
        if let Some(time) = order.blocks[block].time
            && Some(time) != *shared_time
            && cuts.is_first_pass(block, snapshot)
            && timed_group[index].replace(row.group) != Some(row.group)
        {
            if row.group != group {
                groups[group as usize].own_times = OwnTimes::new(std::mem::take(&mut own_times));
                group = row.group;
            }
            own_times.push((snapshot, time));
            shared_time.get_or_insert(time);
        }
        is_used[index] = true;
        row.in_snapshot(snapshot)
    });
    if let Some(last) = groups.get_mut(group as usize) {
        last.own_times = OwnTimes::new(own_times);
    }
    (0..snapshots.len() as u32).filter(|snapshot| is_used[*snapshot as usize]).collect()
}
