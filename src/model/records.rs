//! All that was read from all sources, in input order.

use super::{Block, Call, ClockZone, Evidence, Names, Owner, OwnerId, Owners, Position};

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

#[derive(Debug, Default)]
pub struct Records {
    pub sources: Sources,
    pub names: Names,
    pub owners: Owners,
    pub blocks: Vec<Block>,
    pub positions: Vec<Position>,
    pub evidence: Vec<Evidence>,
    pub calls: Vec<Call>,
    pub zone: ClockZone,
}

impl Records {
    pub fn owner(&mut self, member: &str, host: &str, client: &str) -> OwnerId {
        let [member, host, client] = [member, host, client].map(|text| self.names.intern(text));
        self.owners.intern(Owner { member, host, client })
    }
}
