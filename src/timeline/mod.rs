//! Puts records in order: one series of samples for each group and partition, cut into snapshots.

mod attach;
mod calls;
mod clusters;
mod events;
mod exclusion;
mod filter;
mod naming;
mod order;
mod series;
mod snapshots;
mod totals;

pub use series::Series;

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::error::Error;
use crate::model::{
    Access, Call, ClockZone, Evidence, Line, Moment, Name, Names, Offsets, Origin, OwnerId, Owners, Records, Seen,
    Sources,
};
use crate::notice::Notice;
use crate::settings::Settings;

/// One group's position on one partition in one snapshot.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub group: u32,
    pub topic: Name,
    pub partition: u32,
    pub owner: OwnerId,
    pub line: Line,
    /// Until snapshots are cut, the row's place in the input: a field for each would cost 8 MB a million rows.
    pub snapshot: u32,
    pub offsets: Offsets,
}

impl Sample {
    fn key(&self) -> (u32, Name, u32) {
        (self.group, self.topic, self.partition)
    }
}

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
    /// Ordered by group, topic, partition and snapshot.
    samples: Vec<Sample>,
    /// That of groups first, by group; then the rest by cluster, topic and partition. Oldest first within each.
    pub evidence: Vec<Evidence>,
    pub zone: ClockZone,
    /// How many groups the `exclude` setting set aside.
    pub excluded_groups: usize,
    series_starts: Vec<u32>,
    /// By cluster.
    calls: HashMap<Name, Call>,
    origins: HashSet<(Name, Origin)>,
    /// Times of groups that were read later in a pass than its first, by group and snapshot.
    own_times: HashMap<(u32, u32), Moment>,
}

impl Timeline {
    /// Fails when a filter or a time names something that the input does not hold.
    pub fn build(mut records: Records, settings: &Settings, notices: &mut Vec<Notice>) -> Result<Timeline, Error> {
        let ranks = order::rank_blocks(&mut records.blocks);
        clusters::separate(&mut records, &ranks, settings, notices);
        naming::name_groups(&mut records);
        events::name_groups(&mut records);
        events::drop_echoes(&mut records.evidence);
        let excluded = exclusion::find(&records, settings, notices);
        filter::by_name(&mut records, settings)?;
        let excluded_groups = exclusion::apply(&mut records, &excluded, notices)?;

        let Records { sources, names, owners, blocks, positions, evidence, calls, zone } = records;
        let mut timeline = Timeline { sources, names, owners, evidence, zone, excluded_groups, ..Timeline::default() };
        timeline.calls = calls::choose(calls, &blocks);
        let block_of_row = naming::gather(&mut timeline, positions, &blocks);
        let snapshot_of_block = snapshots::cut(&mut timeline, &blocks, &ranks, &block_of_row, notices);
        attach::to_snapshots(&mut timeline, &blocks, &snapshot_of_block);
        order::settle(&mut timeline, settings, notices)?;
        totals::drop_repeated(&mut timeline, notices);
        filter::by_time(&mut timeline, settings)?;
        attach::to_groups(&mut timeline);
        attach::join_log_offsets(&mut timeline, settings, notices);
        timeline.index_series();
        let origin =
            |item: &Evidence| if let Seen::Origin { origin } = item.seen { Some((item.group, origin)) } else { None };
        timeline.origins = timeline.evidence.iter().filter_map(origin).collect();
        Ok(timeline)
    }

    fn index_series(&mut self) {
        let mut start = 0;
        for series in self.samples.chunk_by(|a, b| a.key() == b.key()) {
            let (index, range) = (self.series_starts.len() as u32, &mut self.groups[series[0].group as usize].series);
            *range = if range.end == 0 { index } else { range.start }..index + 1;
            self.series_starts.push(start);
            start += series.len() as u32;
        }
        self.series_starts.push(start);
    }

    pub fn series_count(&self) -> usize {
        self.series_starts.len() - 1
    }

    pub fn series(&self, index: usize) -> Series<'_> {
        Series(&self.samples[self.series_starts[index] as usize..self.series_starts[index + 1] as usize])
    }

    #[inline(always)]
    pub fn latest(&self, series: usize) -> &Sample {
        &self.samples[self.series_starts[series + 1] as usize - 1]
    }

    pub fn all_series(&self) -> Range<usize> {
        0..self.series_count()
    }

    /// The samples of a run of series, such as a group's, one series after another.
    pub fn samples(&self, series: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        self.samples[self.series_starts[series.start] as usize..self.series_starts[series.end] as usize].iter().copied()
    }

    pub fn sample_count(&self, series: Range<usize>) -> usize {
        (self.series_starts[series.end] - self.series_starts[series.start]) as usize
    }

    pub fn has_offsets(&self) -> bool {
        self.series_count() > 0
    }

    /// When `group` was read in `snapshot`.
    pub fn time_of(&self, group: u32, snapshot: u32) -> Option<Moment> {
        self.own_times.get(&(group, snapshot)).copied().or(self.snapshots[snapshot as usize].time)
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
        self.samples.retain_mut(|sample| renumber(&mut sample.snapshot));
        self.evidence.retain_mut(|item| {
            let describes_a_moment = item.seen.describes_a_moment();
            let is_kept = item.snapshot.as_mut().is_none_or(renumber);
            item.snapshot = item.snapshot.filter(|_| is_kept);
            is_kept || !describes_a_moment
        });
        let own_times = self.own_times.drain();
        self.own_times =
            own_times.filter_map(|((group, old), time)| Some(((group, numbers[old as usize]?), time))).collect();
        for series in self.samples.chunk_by_mut(|a, b| a.key() == b.key()) {
            series.sort_unstable_by_key(|sample| sample.snapshot);
        }
    }
}
