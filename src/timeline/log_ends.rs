//! Lends the packed log ends of one export to the commits of another, as `attach` lends those that are evidence.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::{Sample, Snapshot, Timeline};
use crate::model::{Moment, Offset, PackedEnds, Seen, Side};

pub fn lend(timeline: &mut Timeline, packed: Vec<PackedEnds>) {
    if packed.is_empty() {
        return;
    }
    let Timeline { evidence, snapshots, groups, store, .. } = timeline;
    // A series' last end is also evidence, which has been filtered and given its cluster.
    let ends = evidence.iter().filter_map(|item| match item.seen {
        Seen::LogOffset { side: Side::End, offset } => {
            Some(((item.line, item.topic, item.partition?, offset), item.cluster))
        }
        _ => None,
    });
    let clusters: HashMap<_, _> = ends.collect();
    let mut logs: HashMap<_, Vec<&PackedEnds>> = HashMap::default();
    for log in &packed {
        if let Some(cluster) = clusters.get(&(log.line, log.topic, log.partition, log.last_end())) {
            logs.entry((*cluster, log.topic, log.partition)).or_default().push(log);
        }
    }
    let periods = nearest_periods(snapshots);
    let lend = |sample: &mut Sample| {
        let exports = logs.get(&(groups[sample.group as usize].cluster, sample.topic, sample.partition))?;
        let period = periods[sample.snapshot as usize].as_ref()?;
        let (_, end) = exports.iter().filter_map(|log| log.latest_in(period)).max_by_key(|(time, _)| *time)?;
        sample.offsets.end = Offset::at(Some(end));
        Some(())
    };
    // A printed lag rests on the end of its own moment, which a later end would contradict.
    let lacks_end = |sample: &&mut Sample| !sample.offsets.end.is_known() && !sample.offsets.printed_lag.is_known();
    store.edit(|samples| samples.iter_mut().filter(lacks_end).for_each(|sample| _ = lend(sample)));
}

/// For each snapshot, the times that are nearer to it than to any other.
fn nearest_periods(snapshots: &[Snapshot]) -> Vec<Option<RangeInclusive<Moment>>> {
    let timed: Vec<(usize, Moment)> =
        snapshots.iter().enumerate().filter_map(|(index, snapshot)| Some((index, snapshot.time?))).collect();
    let (mut periods, mut from) = (vec![None; snapshots.len()], i64::MIN);
    for (place, (index, time)) in timed.iter().enumerate() {
        let until = timed.get(place + 1).map_or(i64::MAX - 1, |(_, next)| time.0.midpoint(next.0));
        periods[*index] = Some(Moment(from)..=Moment(until));
        from = until + 1;
    }
    periods
}
