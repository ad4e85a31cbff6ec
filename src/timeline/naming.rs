//! Decides which group each row belongs to, and what an empty owner cell means.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use super::sample::InputRow;
use super::snapshots::NO_BLOCK;
use super::store::{PackedSeries, Store};
use super::{Group, Timeline};
use crate::error::Error;
use crate::model::{Block, Name, OwnerId, PackedPositions, Position, Records};
use crate::settings::Limit;

/// Gives rows without a group the only group that is named for the same partitions.
#[inline(never)]
pub fn name_groups(records: &mut Records) -> Result<(), Error> {
    if records.representative_positions().all(|row| !row.group.is_none()) {
        return Ok(());
    }
    let names = name_of_each_block(records);
    let name_of = |row: &Position| row.group.or(names[row.block as usize]);
    if !records.packed.is_empty() && names.iter().any(|name| !name.is_none()) {
        spread_where_names_clash(records, &names)?;
    }
    records.positions.iter_mut().for_each(|row| row.group = name_of(row));
    records.packed.iter_mut().for_each(|series| series.group = name_of(&series.get(0)));
    Ok(())
}

/// A packed series has one name, and no order among the rows of a block. So it becomes rows if `names` would give it
/// several, or may put one key twice into one of its blocks.
fn spread_where_names_clash(records: &mut Records, names: &[Name]) -> Result<(), Error> {
    let unnamed = records.representative_positions().filter(|row| row.group.is_none());
    let unnamed_logs: HashSet<(Name, u32)> = unnamed.map(|row| (row.topic, row.partition)).collect();
    let mut may_repeat = vec![false; names.len()];
    for row in records.all_positions().filter(|row| row.group == names[row.block as usize] && !row.group.is_none()) {
        may_repeat[row.block as usize] |= unnamed_logs.contains(&(row.topic, row.partition));
    }
    let clashes = |series: &PackedPositions| {
        let name_in = |block: u32| series.group.or(names[block as usize]);
        let name = name_in(series.get(0).block);
        series.blocks().any(|block| may_repeat[block as usize] || name_in(block) != name)
    };
    let (rows, mut start) = (std::mem::take(&mut records.positions), 0);
    for mut series in std::mem::take(&mut records.packed) {
        records.positions.extend(&rows[std::mem::replace(&mut start, series.rows_before)..series.rows_before]);
        if clashes(&series) {
            Limit::Rows.check(records.positions.len() + series.observations.count())?;
            records.positions.extend(series.iter());
        } else {
            series.rows_before = records.positions.len();
            records.packed.push(series);
        }
    }
    records.positions.extend(&rows[start..]);
    Ok(())
}

/// A table is one group's, so its rows decide together.
fn name_of_each_block(records: &Records) -> Vec<Name> {
    let log = |row: &Position| (records.blocks[row.block as usize].cluster, row.topic, row.partition);
    let mut readers: HashMap<_, Candidate> = HashMap::default();
    for row in records.representative_positions().filter(|row| !row.group.is_none()) {
        readers.entry(log(&row)).or_default().add(Candidate::One(row.group));
    }
    for item in records.evidence.iter().filter(|item| !item.group.is_none()) {
        if let Some(partition) = item.partition {
            readers.entry((item.cluster, item.topic, partition)).or_default().add(Candidate::One(item.group));
        }
    }
    let mut tables = vec![Candidate::Nobody; records.blocks.len()];
    for row in records.all_positions().filter(|row| row.group.is_none()) {
        tables[row.block as usize].add(readers.get(&log(&row)).copied().unwrap_or_default());
    }
    tables.into_iter().map(|table| if let Candidate::One(group) = table { group } else { Name::NONE }).collect()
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

/// Numbers the groups in the order of the input, and turns positions into rows, in place. Also returns the block of
/// each row's index.
#[inline(never)]
pub fn gather(
    timeline: &mut Timeline,
    positions: Vec<Position>,
    packed: Vec<PackedPositions>,
    blocks: &[Block],
) -> (Store<InputRow>, Vec<u32>) {
    // The first indexes are those of the blocks, which is what packed series hold.
    let mut block_of_row = vec![NO_BLOCK; if packed.is_empty() { 0 } else { blocks.len() }];
    packed.iter().flat_map(PackedPositions::blocks).for_each(|block| block_of_row[block as usize] = block);
    block_of_row.reserve_exact(positions.len());

    let mut groups = GroupNumbers::default();
    let (mut has_members, mut has_blanks) = (vec![false; blocks.len()], false);
    let mut waiting = packed.iter().peekable();
    let row = |(place, position): (usize, Position)| {
        while let Some(series) = waiting.next_if(|series| series.rows_before <= place) {
            groups.number(&series.get(0), blocks);
        }
        let Position { topic, partition, owner, line, block, offsets, .. } = position;
        let index = block_of_row.len() as u32;
        block_of_row.push(block);
        has_members[block as usize] |= owner.is_member();
        has_blanks |= owner == OwnerId::BLANK;
        InputRow { group: groups.number(&position, blocks), topic, partition, owner, line, index, offsets }
    };
    let mut rows: Vec<InputRow> = positions.into_iter().enumerate().map(row).collect();
    if has_blanks {
        for row in rows.iter_mut().filter(|row| row.owner == OwnerId::BLANK) {
            let block = block_of_row[row.index as usize];
            row.owner = if has_members[block as usize] { OwnerId::NOBODY } else { OwnerId::UNKNOWN };
        }
    }
    let keyed = |series: PackedPositions| PackedSeries {
        key: (groups.number(&series.get(0), blocks), series.topic, series.partition),
        observations: series.observations,
    };
    let packed = packed.into_iter().map(keyed).collect();
    timeline.groups = groups.known.into_iter().map(|(cluster, name)| Group::new(cluster, name)).collect();
    (Store { rows, packed }, block_of_row)
}

#[derive(Default)]
struct GroupNumbers {
    /// By cluster and name.
    known: IndexSet<(Name, Name), RandomState>,
    /// Most rows are of the same group as the one before.
    previous: Option<((Name, Name), u32)>,
}

impl GroupNumbers {
    #[inline(always)]
    fn number(&mut self, row: &Position, blocks: &[Block]) -> u32 {
        let key = (blocks[row.block as usize].cluster, row.group);
        match self.previous {
            Some((previous, number)) if previous == key => number,
            _ => self.previous.insert((key, self.known.insert_full(key).0 as u32)).1,
        }
    }
}

impl Group {
    pub(super) fn new(cluster: Name, name: Name) -> Group {
        Group { cluster, name, series: 0..0, evidence: 0..0, own_times: None }
    }
}
