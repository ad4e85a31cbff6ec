//! One group's position on one partition, and the table that it came in.

use super::{Line, Moment, Name, OwnerId};

/// Stands for the partition in a figure that a monitoring tool summed over a topic or a group.
pub const WHOLE_TOPIC: u32 = u32::MAX;

/// An offset or a lag that may be unknown, in eight bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset(i64);

impl Offset {
    pub const UNKNOWN: Offset = Offset(i64::MIN);

    /// A place in a log. Tools print -1, -2 or -1001 when they have none.
    pub fn at(offset: Option<i64>) -> Offset {
        Offset::signed(offset.filter(|offset| *offset >= 0))
    }

    pub fn signed(value: Option<i64>) -> Offset {
        value.map_or(Offset::UNKNOWN, Offset)
    }

    pub fn get(self) -> Option<i64> {
        self.is_known().then_some(self.0)
    }

    pub fn is_known(self) -> bool {
        self != Offset::UNKNOWN
    }

    pub fn or(self, fallback: Offset) -> Offset {
        if self.is_known() { self } else { fallback }
    }
}

impl Default for Offset {
    fn default() -> Self {
        Offset::UNKNOWN
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offsets {
    pub committed: Offset,
    pub end: Offset,
    pub start: Offset,
    /// The tool's own figure. Readers leave it unknown when it rests on no commit.
    pub printed_lag: Offset,
}

impl Offsets {
    pub fn lag(&self) -> Option<i64> {
        self.computed_lag().or(self.printed_lag.get())
    }

    /// Cannot overflow, because neither offset is negative.
    pub fn computed_lag(&self) -> Option<i64> {
        Some(self.end.get()? - self.committed.get()?)
    }

    /// The lag that counts towards a total: unknown and negative lag add nothing.
    pub fn backlog(&self) -> i64 {
        self.lag().unwrap_or(0).max(0)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    pub group: Name,
    pub topic: Name,
    pub partition: u32,
    pub owner: OwnerId,
    pub line: Line,
    /// Index into `Records::blocks`.
    pub block: u32,
    pub offsets: Offsets,
}

/// Rows that one tool printed together: one table, or one instant of a series.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The kind of table. A key that repeats within one kind starts a new snapshot.
    pub kind: &'static str,
    pub line: Line,
    pub time: Option<Moment>,
    pub cluster: Name,
    /// The `--bootstrap-server` of the command that printed it.
    pub server: Name,
    /// The input itself says that a snapshot starts here.
    pub opens_snapshot: bool,
}
