//! Decides which group each row belongs to, and what an empty owner cell means.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Group, Sample, Timeline};
use crate::model::{Block, Name, OwnerId, Position, Records};

/// Gives rows without a group the only group that is named for the same partitions.
pub fn name_groups(records: &mut Records) {
    let Records { positions, blocks, evidence, .. } = records;
    if positions.iter().all(|row| !row.group.is_none()) {
        return;
    }
    let log = |row: &Position| (blocks[row.block as usize].cluster, row.topic, row.partition);
    let mut readers: HashMap<_, Candidate> = HashMap::default();
    for row in positions.iter().filter(|row| !row.group.is_none()) {
        readers.entry(log(row)).or_default().add(Candidate::One(row.group));
    }
    for item in evidence.iter().filter(|item| !item.group.is_none()) {
        if let Some(partition) = item.partition {
            readers.entry((item.cluster, item.topic, partition)).or_default().add(Candidate::One(item.group));
        }
    }
    // A table is one group's, so its rows decide together.
    let mut tables = vec![Candidate::Nobody; blocks.len()];
    for row in positions.iter().filter(|row| row.group.is_none()) {
        tables[row.block as usize].add(readers.get(&log(row)).copied().unwrap_or_default());
    }
    for row in positions.iter_mut().filter(|row| row.group.is_none()) {
        if let Candidate::One(group) = tables[row.block as usize] {
            row.group = group;
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Candidate {
    #[default]
    Nobody,
    One(Name),
    Several,
}

impl Candidate {
    pub(super) fn add(&mut self, other: Candidate) {
        if other != Candidate::Nobody && other != *self {
            *self = if *self == Candidate::Nobody { other } else { Candidate::Several };
        }
    }
}

/// Turns positions into samples, in place, and returns the block of each.
pub fn gather(timeline: &mut Timeline, positions: Vec<Position>, blocks: &[Block]) -> Vec<u32> {
    let mut block_of_row = Vec::with_capacity(positions.len());
    let (mut has_members, mut has_blanks) = (vec![false; blocks.len()], false);
    let mut groups: IndexSet<(Name, Name), RandomState> = IndexSet::default();
    let mut previous = None;
    let sample = |(index, row): (usize, Position)| {
        let key = (blocks[row.block as usize].cluster, row.group);
        let group = match previous {
            Some((known, group)) if known == key => group,
            _ => previous.insert((key, groups.insert_full(key).0 as u32)).1,
        };
        let Position { topic, partition, owner, line, block, offsets, .. } = row;
        block_of_row.push(block);
        has_members[block as usize] |= owner.is_member();
        has_blanks |= owner == OwnerId::BLANK;
        Sample { group, topic, partition, owner, line, snapshot: index as u32, offsets }
    };
    timeline.samples = positions.into_iter().enumerate().map(sample).collect();
    if has_blanks {
        for (sample, block) in
            timeline.samples.iter_mut().zip(&block_of_row).filter(|(row, _)| row.owner == OwnerId::BLANK)
        {
            sample.owner = if has_members[*block as usize] { OwnerId::NOBODY } else { OwnerId::UNKNOWN };
        }
    }
    timeline.groups = groups.into_iter().map(|(cluster, name)| Group::new(cluster, name)).collect();
    block_of_row
}

impl Group {
    pub(super) fn new(cluster: Name, name: Name) -> Group {
        Group { cluster, name, series: 0..0, evidence: 0..0 }
    }
}
