//! Cuts the rows into snapshots, and settles rows that describe one partition twice.

use super::{Sample, Snapshot, Timeline};
use crate::model::{Block, Line, Offset, OwnerId};
use crate::notice::{Issue, Notice};

/// A row's place in time: the rank of its block, then its place in the input.
type Place = (u32, u32);

/// Two tools' reports this close in time describe the same moment.
const SAME_MOMENT_SECONDS: f64 = 5.0;

struct Rows<'a> {
    blocks: &'a [Block],
    ranks: &'a [u32],
    block_of_row: &'a [u32],
}

impl Rows<'_> {
    fn block_index(&self, row: &Sample) -> usize {
        self.block_of_row[row.snapshot as usize] as usize
    }

    fn block(&self, row: &Sample) -> &Block {
        &self.blocks[self.block_index(row)]
    }

    fn place(&self, row: &Sample) -> Place {
        (self.ranks[self.block_index(row)], row.snapshot)
    }
}

/// Sorts the samples and numbers their snapshots. Returns the snapshot in which each block starts.
pub fn cut(
    timeline: &mut Timeline,
    blocks: &[Block],
    ranks: &[u32],
    block_of_row: &[u32],
    notices: &mut Vec<Notice>,
) -> Vec<Option<u32>> {
    let rows = Rows { blocks, ranks, block_of_row };
    if !sort(&mut timeline.samples, &rows) {
        return number(timeline, &rows, &find_starts(timeline, &[], &rows));
    }
    let mut repeats = Tally::default();
    timeline.samples.dedup_by(|row, kept| is_copy(kept, row, &rows) && repeats.count(row.line));
    repeats.report(Issue::Duplicate, notices);

    let starts = find_starts(timeline, &timeline.samples, &rows);
    let snapshot_of_block = number(timeline, &rows, &starts);
    let mut disagreements = Tally::default();
    timeline.samples.dedup_by(|row, kept| {
        let is_same = row.key() == kept.key() && row.snapshot == kept.snapshot;
        if is_same && !merge(kept, row) {
            disagreements.count(row.line);
        }
        is_same
    });
    disagreements.report(Issue::ToolsDisagree, notices);
    report_repeats(timeline, notices);
    snapshot_of_block
}

/// Without a time, nothing tells a table that was pasted twice from a second run in which nothing moved.
fn report_repeats(timeline: &Timeline, notices: &mut Vec<Notice>) {
    let is_untimed = |row: &Sample| timeline.snapshots[row.snapshot as usize].time.is_none();
    if timeline.snapshots.iter().all(|snapshot| snapshot.time.is_some()) {
        return;
    }
    // For each snapshot, whether all its rows that were read before are as they were then.
    let mut is_repeat: Vec<Option<bool>> = vec![None; timeline.snapshots.len()];
    for series in timeline.samples.chunk_by(|a, b| a.key() == b.key()) {
        for (index, row) in series.iter().enumerate().skip(1) {
            let is_same = |earlier: &Sample| {
                (earlier.offsets, earlier.owner) == (row.offsets, row.owner) && (is_untimed(row) || is_untimed(earlier))
            };
            *is_repeat[row.snapshot as usize].get_or_insert(true) &= series[..index].iter().rev().take(8).any(is_same);
        }
    }
    let mut repeats = Tally::default();
    for (snapshot, _) in timeline.snapshots.iter().zip(is_repeat).filter(|(_, is_repeat)| *is_repeat == Some(true)) {
        repeats.count(snapshot.line);
    }
    repeats.report(Issue::SnapshotRepeated, notices);
}

/// In two steps, because a dump of all groups already has each group's rows together. Says whether any key repeats.
fn sort(samples: &mut [Sample], rows: &Rows) -> bool {
    if !samples.is_sorted_by_key(|row| row.group) {
        samples.sort_unstable_by_key(|row| row.group);
    }
    samples
        .chunk_by_mut(|a, b| a.group == b.group)
        .fold(false, |has_repeats, group| sort_group(group, rows) | has_repeats)
}

#[inline(never)]
fn sort_group(group: &mut [Sample], rows: &Rows) -> bool {
    group.sort_unstable_by_key(|row| (row.topic, row.partition, row.snapshot));
    let mut has_repeats = false;
    for series in group.chunk_by_mut(|a, b| a.key() == b.key()).filter(|series| series.len() > 1) {
        series.sort_unstable_by_key(|row| rows.place(row));
        has_repeats = true;
    }
    has_repeats
}

/// The same row twice running, or again under the same time as when two files overlap.
fn is_copy(first: &Sample, second: &Sample, rows: &Rows) -> bool {
    if first.key() != second.key() || first.offsets != second.offsets {
        return false;
    }
    let is_adjacent = rows.block_index(first) == rows.block_index(second) && first.snapshot + 1 == second.snapshot;
    let time = rows.block(first).time;
    (is_adjacent && first.owner == second.owner) || (time.is_some() && time == rows.block(second).time)
}

/// The place at which each snapshot starts.
fn find_starts(timeline: &Timeline, samples: &[Sample], rows: &Rows) -> Vec<Place> {
    // For each block, the latest earlier row that one of its rows repeats; and the repeats inside a block.
    let mut repeated: Vec<Option<Place>> = vec![None; rows.blocks.len()];
    let mut inner: Vec<(Place, Place)> = Vec::new();
    for series in samples.chunk_by(|a, b| a.key() == b.key()) {
        for (index, row) in series.iter().enumerate().skip(1) {
            // Only a few kinds of table exist, so a row's own kind is never far back.
            let earlier =
                series[..index].iter().rev().take(8).find(|earlier| is_later_reading(earlier, row, timeline, rows));
            let Some((earlier, place)) = earlier.map(|earlier| (rows.place(earlier), rows.place(row))) else {
                continue;
            };
            if earlier.0 == place.0 {
                inner.push((place, earlier));
            } else {
                repeated[place.0 as usize] = repeated[place.0 as usize].max(Some(earlier));
            }
        }
    }
    inner.sort_unstable();

    let mut ranked: Vec<(u32, &Block)> = rows.ranks.iter().copied().zip(rows.blocks).collect();
    ranked.sort_unstable_by_key(|(rank, _)| *rank);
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
        while let Some((place, earlier)) = inner.next_if(|(place, _)| place.0 == *rank) {
            if earlier >= start {
                starts.push(std::mem::replace(&mut start, place));
            }
        }
    }
    starts.push(start);
    starts
}

/// Whether `row` reads the partition again, rather than adding another tool's view of the same moment.
fn is_later_reading(earlier: &Sample, row: &Sample, timeline: &Timeline, rows: &Rows) -> bool {
    let (before, after) = (rows.block(earlier), rows.block(row));
    if before.kind == after.kind {
        return true;
    }
    let is_apart = match before.time.zip(after.time) {
        Some((before, after)) => after.seconds_since(before) > SAME_MOMENT_SECONDS,
        None => {
            timeline.sources.of(before.line) != timeline.sources.of(after.line)
                && earlier.offsets.lag() != row.offsets.lag()
        }
    };
    is_apart && earlier.offsets.lag().is_some() && row.offsets.lag().is_some()
}

/// Gives each sample its snapshot and each snapshot its first row's time. Snapshots without rows are dropped.
fn number(timeline: &mut Timeline, rows: &Rows, starts: &[Place]) -> Vec<Option<u32>> {
    let find = |place: Place| if starts.len() == 1 { 0 } else { starts.partition_point(|start| *start <= place) - 1 };
    let mut firsts: Vec<Option<(Place, Snapshot)>> = vec![None; starts.len()];
    let mut last_block = usize::MAX;
    for (row, block) in rows.block_of_row.iter().map(|block| *block as usize).enumerate() {
        let place = (rows.ranks[block], row as u32);
        if std::mem::replace(&mut last_block, block) != block || starts.len() > 1 {
            let first = &mut firsts[find(place)];
            if first.is_none_or(|(earliest, _)| place < earliest) {
                let Block { time, line, .. } = rows.blocks[block];
                // A second pass under one time stamp was not taken at that time.
                let time = time.filter(|_| find((place.0, 0)) == find(place));
                *first = Some((place, Snapshot { time, line, is_spaced: false, number: 0 }));
            }
        }
    }
    let mut is_used = vec![false; starts.len()];
    for sample in &mut timeline.samples {
        let (snapshot, time) = (find(rows.place(sample)), rows.block(sample).time);
        let first_time = firsts[snapshot].and_then(|(_, first)| first.time);
        let is_stamped_pass = || find((rows.place(sample).0, 0)) == snapshot;
        if let Some(time) = time.filter(|time| Some(*time) != first_time && is_stamped_pass()) {
            timeline.own_times.entry((sample.group, snapshot as u32)).or_insert(time);
            if let Some((_, first)) = firsts[snapshot].as_mut() {
                first.time.get_or_insert(time);
            }
        }
        sample.snapshot = snapshot as u32;
        is_used[snapshot] = true;
    }
    let empty = Snapshot { time: None, is_spaced: false, number: 0, line: Line::default() };
    timeline.snapshots = firsts.iter().map(|first| first.map_or(empty, |(_, snapshot)| snapshot)).collect();
    let kept: Vec<u32> = (0..starts.len() as u32).filter(|snapshot| is_used[*snapshot as usize]).collect();
    if kept.len() < starts.len() {
        timeline.keep_snapshots(&kept);
    }
    let nearest_kept =
        |snapshot: usize| kept.partition_point(|kept| *kept as usize <= snapshot).saturating_sub(1) as u32;
    rows.ranks.iter().map(|rank| (!kept.is_empty()).then(|| nearest_kept(find((*rank, 0))))).collect()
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

/// Many lines with one problem make one notice.
#[derive(Default)]
pub(super) struct Tally {
    first: Option<Line>,
    lines: u32,
}

impl Tally {
    pub fn count(&mut self, line: Line) -> bool {
        self.first = Some(self.first.map_or(line, |first| first.min(line)));
        self.lines += 1;
        true
    }

    pub fn report(self, issue: Issue, notices: &mut Vec<Notice>) {
        notices.extend(self.first.map(|line| Notice { lines: self.lines, ..Notice::at(line, issue) }));
    }
}
