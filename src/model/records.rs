//! All that was read from all sources, in input order.

use super::{
    Block, Call, ClockZone, Evidence, Name, Names, Owner, OwnerId, Owners, PackedEnds, PackedPositions, Position,
};

/// A line number that runs on from one source to the next, so that four bytes locate a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(pub u32);

/// The sources' names, with the number of lines that come before each.
#[derive(Debug, Default)]
pub struct Sources {
    pub names: Vec<String>,
    pub lines_before: Vec<u32>,
}

impl Sources {
    /// The index of the source that holds `line`.
    pub fn of(&self, line: Line) -> usize {
        self.lines_before.partition_point(|before| *before < line.0).saturating_sub(1)
    }

    /// The source's name, and the line's number within it.
    pub fn locate(&self, line: Line) -> (&str, u32) {
        let source = self.of(line);
        (&self.names[source], line.0 - self.lines_before[source])
    }
}

/// How much monitors' exports hold. A reader counts here before it spends the memory, and stops at a limit.
#[derive(Debug, Default)]
pub struct Exported {
    pub samples: usize,
    pub series: usize,
    /// Of the export that has most.
    pub instants: usize,
    /// As many rows as the records will have, at least, once the export in hand is added.
    pub rows: usize,
}

#[derive(Debug, Default)]
pub struct Records {
    pub sources: Sources,
    pub names: Names,
    pub owners: Owners,
    pub blocks: Vec<Block>,
    /// All but those that are `packed`.
    pub positions: Vec<Position>,
    pub packed: Vec<PackedPositions>,
    pub packed_ends: Vec<PackedEnds>,
    pub exported: Exported,
    pub evidence: Vec<Evidence>,
    pub calls: Vec<Call>,
    pub zone: ClockZone,
}

impl Records {
    /// Every position, packed or not, in input order.
    pub fn all_positions(&self) -> impl Iterator<Item = Position> {
        let mut start = 0;
        let up_to_last_packed = self.packed.iter().flat_map(move |series| {
            let before = &self.positions[std::mem::replace(&mut start, series.rows_before)..series.rows_before];
            before.iter().copied().chain(series.iter())
        });
        let rest = &self.positions[self.packed.last().map_or(0, |last| last.rows_before)..];
        up_to_last_packed.chain(rest.iter().copied())
    }

    /// At least one position of each cluster, group and partition.
    pub fn representative_positions(&self) -> impl Iterator<Item = Position> {
        self.positions.iter().copied().chain(self.packed.iter().map(|series| series.get(0)))
    }

    /// Keeps the positions whose group and topic are wanted.
    pub fn retain_positions(&mut self, is_wanted: impl Fn(Name, Name) -> bool) {
        let (mut start, mut kept) = (0, 0);
        for series in &mut self.packed {
            let before = &self.positions[std::mem::replace(&mut start, series.rows_before)..series.rows_before];
            kept += before.iter().filter(|row| is_wanted(row.group, row.topic)).count();
            series.rows_before = kept;
        }
        self.positions.retain(|row| is_wanted(row.group, row.topic));
        self.packed.retain(|series| is_wanted(series.group, series.topic));
    }

    pub fn owner(&mut self, member: &str, host: &str, client: &str) -> OwnerId {
        let [member, host, client] = [member, host, client].map(|text| self.names.intern(text));
        self.owners.intern(Owner { member, host, client })
    }
}
