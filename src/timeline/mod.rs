//! Puts records in order: one series of samples for each group and partition, cut into snapshots.

mod attach;
mod calls;
mod clusters;
mod events;
mod exclusion;
mod filter;
mod line_count;
mod log_ends;
mod naming;
mod order;
mod own_times;
mod repeats;
mod sample;
mod series;
mod snapshots;
mod store;
#[cfg(test)]
mod tests;
mod totals;

pub use sample::Sample;
pub use series::Series;

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::error::Error;
use crate::model::{
    Access, Call, ClockZone, Evidence, Line, Moment, Name, Names, Origin, Owners, Records, Seen, Sources,
};
use crate::notice::Notice;
use crate::settings::{Limit, Settings};
use crate::sorting::Sorting;
use own_times::OwnTimes;
use sample::Packable;
use series::SeriesList;
use snapshots::InputOrder;
use store::Store;

#[derive(Clone, Copy, Debug)]
pub struct Snapshot {
    pub time: Option<Moment>,
    /// The time is not from the input: it follows from `--interval`.
    pub is_spaced: bool,
    pub line: Line,
    /// What the `snapshot-time` setting calls it: its place, from 1, before times are corrected or filtered.
    pub number: u32,
}

/// A group with rows, or one that is only named in evidence.
#[derive(Clone, Debug)]
pub struct Group {
    pub cluster: Name,
    pub name: Name,
    series: Range<u32>,
    evidence: Range<u32>,
    own_times: Option<Box<OwnTimes>>,
}

impl Group {
    /// Indexes for [`Timeline::series`], ordered by topic and partition.
    pub fn series(&self) -> Range<usize> {
        self.series.start as usize..self.series.end as usize
    }
}

#[derive(Debug, Default)]
pub struct Timeline {
    pub sources: Sources,
    pub names: Names,
    pub owners: Owners,
    /// Oldest first.
    pub snapshots: Vec<Snapshot>,
    pub groups: Vec<Group>,
    /// The samples while the timeline is built. They end up in `series`.
    store: Store<Sample>,
    /// Ordered by group, topic and partition.
    series: SeriesList,
    /// That of groups first, by group; then the rest by cluster, topic and partition. Oldest first within each.
    pub evidence: Vec<Evidence>,
    pub zone: ClockZone,
    /// How many groups the `exclude` setting set aside.
    pub excluded_groups: usize,
    /// By cluster.
    calls: HashMap<Name, Call>,
    origins: HashSet<(Name, Origin)>,
}

impl Timeline {
    /// Fails past a limit, or when a filter or a time names something that the input does not hold.
    ///
    /// Steps that pass over all rows are not inlined, or a browser would spend its time optimising this whole function.
    pub fn build(mut records: Records, settings: &Settings, notices: &mut Vec<Notice>) -> Result<Timeline, Error> {
        Limit::check_records(&records)?;
        let ranks = order::rank_blocks(&mut records.blocks);
        clusters::separate(&mut records, &ranks, settings, notices);
        naming::name_groups(&mut records)?;
        events::name_groups(&mut records);
        events::drop_echoes(&mut records.evidence);
        let excluded = exclusion::find(&records, settings, notices);
        filter::by_name(&mut records, settings)?;
        let excluded_groups = exclusion::apply(&mut records, &excluded, notices)?;

        let Records { sources, names, owners, blocks, positions, packed, packed_ends, evidence, calls, zone, .. } =
            records;
        let mut timeline = Timeline { sources, names, owners, evidence, zone, excluded_groups, ..Timeline::default() };
        timeline.calls = calls::choose(calls, &blocks);
        let (rows, block_of_row) = naming::gather(&mut timeline, positions, packed, &blocks);
        Limit::Groups.check(timeline.groups.len())?;
        let order = InputOrder { blocks: &blocks, ranks: &ranks, block_of_row: &block_of_row };
        let snapshot_of_block = snapshots::cut(&mut timeline, rows, &order, notices)?;
        log_ends::lend(&mut timeline, packed_ends);
        attach::to_snapshots(&mut timeline, &blocks, &snapshot_of_block);
        order::settle(&mut timeline, settings, notices)?;
        totals::drop_repeated(&mut timeline, notices);
        filter::by_time(&mut timeline, settings)?;
        attach::to_groups(&mut timeline);
        Limit::Groups.check(timeline.groups.len())?;
        attach::join_log_offsets(&mut timeline, settings, notices);
        timeline.index_series();
        timeline.check_histories()?;
        let origin =
            |item: &Evidence| if let Seen::Origin { origin } = item.seen { Some((item.group, origin)) } else { None };
        timeline.origins = timeline.evidence.iter().filter_map(origin).collect();
        Ok(timeline)
    }

    #[inline(never)]
    fn index_series(&mut self) {
        self.series = SeriesList::new(std::mem::take(&mut self.store));
        for index in 0..self.series.count() as u32 {
            let range = &mut self.groups[self.series.latest(index as usize).group as usize].series;
            *range = if range.end == 0 { index } else { range.start }..index + 1;
        }
    }

    fn check_histories(&self) -> Result<(), Error> {
        if self.snapshots.len() < 2 {
            return Ok(());
        }
        let followed = |group: &Group| group.series().filter(|series| self.series(*series).len() > 1).count();
        Limit::FollowedGroups.check(self.groups.iter().filter(|group| followed(group) > 0).count())?;
        Limit::FollowedPartitions.check(self.groups.iter().map(followed).sum())
    }

    pub fn series_count(&self) -> usize {
        self.series.count()
    }

    #[inline]
    pub fn series(&self, index: usize) -> Series<'_> {
        self.series.get(index)
    }

    #[inline(always)]
    pub fn latest(&self, series: usize) -> &Sample {
        self.series.latest(series)
    }

    pub fn all_series(&self) -> Range<usize> {
        0..self.series_count()
    }

    /// The samples of a run of series, such as a group's, one series after another.
    pub fn samples(&self, series: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.series.samples(series)
    }

    pub fn sample_count(&self, series: Range<usize>) -> usize {
        self.series.sample_count(series)
    }

    pub fn has_offsets(&self) -> bool {
        self.series_count() > 0
    }

    /// When `group` was read in `snapshot`.
    pub fn time_of(&self, group: u32, snapshot: u32) -> Option<Moment> {
        let own_times = self.groups[group as usize].own_times.as_ref();
        own_times.and_then(|times| times.get(snapshot)).or(self.snapshots[snapshot as usize].time)
    }

    pub fn evidence_of(&self, group: &Group) -> &[Evidence] {
        &self.evidence[group.evidence.start as usize..group.evidence.end as usize]
    }

    /// The brokers of the group's cluster, if a command line was pasted.
    pub fn server(&self, group: &Group) -> Name {
        self.calls.get(&group.cluster).map(|call| call.server).unwrap_or_default()
    }

    /// How the customer calls the tools for `cluster`, if a command line was pasted.
    pub fn access(&self, cluster: Name) -> Option<&Access> {
        self.calls.get(&cluster).map(|call| &call.access)
    }

    /// Addresses, paths and pods have no pseudonyms that would work in a command.
    pub fn forget_access(&mut self) {
        self.calls.clear();
    }

    /// Whether a group's numbers come from a source that needs special care.
    pub fn has_origin(&self, group: &Group, origin: Origin) -> bool {
        self.origins.contains(&(group.name, origin)) || self.origins.contains(&(Name::NONE, origin))
    }

    /// Evidence about one partition that belongs to no group; with `None`, about its topic as a whole.
    pub fn log_evidence(&self, cluster: Name, topic: Name, partition: Option<u32>) -> &[Evidence] {
        let key = |item: &Evidence| (item.group.is_none(), item.cluster, item.topic, item.partition);
        let wanted = (true, cluster, topic, partition);
        let start = self.evidence.partition_point(|item| key(item) < wanted);
        let length = self.evidence[start..].partition_point(|item| key(item) == wanted);
        &self.evidence[start..start + length]
    }

    /// Keeps the snapshots in `kept`, in that order.
    fn keep_snapshots(&mut self, kept: &[u32]) {
        let mut numbers = vec![None; self.snapshots.len()];
        for (new, old) in kept.iter().enumerate() {
            numbers[*old as usize] = Some(new as u32);
        }
        let renumber = |snapshot: &mut u32| numbers[*snapshot as usize].map(|new| *snapshot = new).is_some();
        self.snapshots = kept.iter().map(|old| self.snapshots[*old as usize]).collect();
        self.store.edit(|samples| {
            samples.retain_mut(|sample| renumber(&mut sample.snapshot));
            for series in samples.chunk_by_mut(|a, b| a.key() == b.key()) {
                series.order_by_key(|sample| sample.snapshot);
            }
        });
        self.evidence.retain_mut(|item| {
            let describes_a_moment = item.seen.describes_a_moment();
            let is_kept = item.snapshot.as_mut().is_none_or(renumber);
            item.snapshot = item.snapshot.filter(|_| is_kept);
            is_kept || !describes_a_moment
        });
        self.renumber_own_times(|old| numbers[old as usize]);
    }

    fn renumber_own_times(&mut self, renumber: impl Fn(u32) -> Option<u32>) {
        for group in &mut self.groups {
            group.own_times = group.own_times.as_ref().and_then(|times| times.renumbered(&renumber));
        }
    }
}
