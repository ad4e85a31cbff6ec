//! The times of groups that were read later in a pass than its first group.

use crate::model::{Integers, Moment};
use crate::sorting::Sorting;

/// One group's. It is packed, since two exports on different grids give one to every sample of the second.
#[derive(Clone, Debug)]
pub struct OwnTimes {
    count: usize,
    snapshots: Integers,
    times: Integers,
}

impl OwnTimes {
    /// From snapshots with their times. Of several times for one snapshot, the first counts.
    pub fn new(mut times: Vec<(u32, Moment)>) -> Option<Box<OwnTimes>> {
        times.order_by_key(|(snapshot, _)| *snapshot);
        times.dedup_by_key(|(snapshot, _)| *snapshot);
        (!times.is_empty()).then(|| {
            Box::new(OwnTimes {
                count: times.len(),
                snapshots: Integers::pack(times.iter().map(|(snapshot, _)| i64::from(*snapshot))),
                times: Integers::pack(times.iter().map(|(_, time)| time.0)),
            })
        })
    }

    pub fn get(&self, snapshot: u32) -> Option<Moment> {
        let index = self.snapshots.count_below(snapshot.into(), self.count);
        (index < self.count && self.snapshots.get(index) == i64::from(snapshot)).then(|| Moment(self.times.get(index)))
    }

    /// Without the snapshots that get no new number.
    pub fn renumbered(&self, renumber: impl Fn(u32) -> Option<u32>) -> Option<Box<OwnTimes>> {
        let entry = |index| Some((renumber(self.snapshots.get(index) as u32)?, Moment(self.times.get(index))));
        OwnTimes::new((0..self.count).filter_map(entry).collect())
    }
}
