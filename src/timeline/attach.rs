//! Ties evidence to its snapshot and its group, and lends log offsets to the rows that lack them.

use foldhash::{HashMap, HashSet};

use super::line_count::LineCount;
use super::{Group, Sample, Timeline};
use crate::model::{Block, Evidence, Moment, Name, Offset, Seen, Side};
use crate::notice::{Issue, Notice};
use crate::settings::Settings;
use crate::sorting::Sorting;

pub fn to_snapshots(timeline: &mut Timeline, blocks: &[Block], snapshot_of_block: &[Option<u32>]) {
    let Timeline { evidence, snapshots, sources, .. } = timeline;
    let timed: Vec<(Moment, u32)> =
        snapshots.iter().zip(0..).filter_map(|(snapshot, index)| Some((snapshot.time?, index))).collect();
    // A kind of evidence that stands before the first table stands before each.
    let leading: HashSet<_> =
        evidence.iter().filter(|item| item.next_block == 0).map(|item| std::mem::discriminant(&item.seen)).collect();
    for item in evidence.iter_mut().filter(|item| item.snapshot.is_none()) {
        let next = Some(item.next_block as usize).filter(|next| *next < blocks.len());
        let previous = (item.next_block as usize).checked_sub(1);
        let is_notice = matches!(item.seen, Seen::State { .. })
            && next.is_some_and(|next| sources.of(blocks[next].line) == sources.of(item.line));
        let neighbours = match is_notice || leading.contains(&std::mem::discriminant(&item.seen)) {
            true => [next, previous],
            false => [previous, next],
        };
        let mut neighbours = neighbours.into_iter().flatten();
        item.snapshot = match item
            .time
            .filter(|time| timed.first().is_some_and(|(first, _)| first.is_dated() == time.is_dated()))
        {
            Some(time) => match neighbours.find(|block| blocks[*block].time == Some(time)) {
                Some(block) => snapshot_of_block[block],
                None => nearest(&timed, time),
            },
            None => neighbours.next().and_then(|block| snapshot_of_block[block]),
        };
    }
}

fn nearest(timed: &[(Moment, u32)], time: Moment) -> Option<u32> {
    let after = timed.partition_point(|(other, _)| *other < time);
    let around = &timed[after.saturating_sub(1)..timed.len().min(after + 1)];
    around.iter().min_by_key(|(other, _)| other.0.abs_diff(time.0)).map(|(_, snapshot)| *snapshot)
}

/// Sorts the evidence, and adds the groups that only it names.
pub fn to_groups(timeline: &mut Timeline) {
    let Timeline { evidence, groups, .. } = timeline;
    let key = |item: &Evidence| match item.group.is_none() {
        true => (true, item.cluster, item.topic, item.partition),
        false => (false, item.cluster, item.group, None),
    };
    evidence.order_by_key(|item| (key(item), item.snapshot, item.time));
    let mut ranges = HashMap::default();
    let mut named = Vec::new();
    let mut start = 0;
    for run in evidence.chunk_by(|a, b| key(a) == key(b)).take_while(|run| !run[0].group.is_none()) {
        named.push((run[0].cluster, run[0].group));
        ranges.insert((run[0].cluster, run[0].group), start..start + run.len() as u32);
        start += run.len() as u32;
    }
    if ranges.is_empty() {
        return;
    }
    for group in groups.iter_mut() {
        group.evidence = ranges.remove(&(group.cluster, group.name)).unwrap_or_default();
    }
    let only_named = named.into_iter().filter_map(|key| Some((key, ranges.remove(&key)?)));
    groups.extend(only_named.map(|((cluster, name), evidence)| Group { evidence, ..Group::new(cluster, name) }));
}

pub fn join_log_offsets(timeline: &mut Timeline, settings: &Settings, notices: &mut Vec<Notice>) {
    if !timeline.evidence.iter().any(|item| matches!(item.seen, Seen::LogOffset { .. })) {
        return;
    }
    decide_sides(timeline, settings, notices);
    let Timeline { evidence, groups, store, .. } = timeline;
    let mut offsets: HashMap<_, [Offset; 2]> = HashMap::default();
    for item in evidence.iter() {
        if let Seen::LogOffset { side: side @ (Side::Start | Side::End), offset } = item.seen {
            let known = offsets.entry((item.cluster, item.topic, item.partition, item.snapshot)).or_default();
            // Log starts may be read long after the commits, so the earliest is the one to hold against them.
            match side {
                Side::Start => known[0] = known[0].or(Offset::at(Some(offset))),
                _ => known[1] = Offset::at(Some(offset)),
            }
        }
    }
    let lend = |sample: &mut Sample| {
        let key = (groups[sample.group as usize].cluster, sample.topic, Some(sample.partition), Some(sample.snapshot));
        if let Some([start, end]) = offsets.get(&key) {
            sample.offsets.start = sample.offsets.start.or(*start);
            // A printed lag rests on the end of its own moment, which a later end would contradict.
            if !sample.offsets.printed_lag.is_known() {
                sample.offsets.end = sample.offsets.end.or(*end);
            }
        }
    };
    store.edit(|samples| samples.iter_mut().for_each(lend));
}

/// Offsets that do not say what they are can only be the log ends that some commits lack.
fn decide_sides(timeline: &mut Timeline, settings: &Settings, notices: &mut Vec<Notice>) {
    let Timeline { evidence, store, .. } = timeline;
    let mut lack_ends: HashSet<Name> = store
        .iter()
        .filter(|row| row.offsets.lag().is_none() && !row.offsets.end.is_known())
        .map(|row| row.topic)
        .collect();
    for item in evidence.iter().filter(|item| matches!(item.seen, Seen::LogOffset { side: Side::End, .. })) {
        lack_ends.remove(&item.topic);
    }
    let (mut assumed, mut unjoined) = (LineCount::default(), LineCount::default());
    for item in evidence {
        let Seen::LogOffset { side: side @ Side::Unstated, .. } = &mut item.seen else { continue };
        *side = settings.bare_offsets;
        if *side == Side::Unstated && lack_ends.contains(&item.topic) {
            *side = Side::End;
            assumed.add(item.line);
        } else if *side == Side::Unstated && !store.is_empty() {
            unjoined.add(item.line);
        }
    }
    assumed.report(Issue::EndsAssumed, notices);
    unjoined.report(Issue::UnjoinedOffsets, notices);
}
