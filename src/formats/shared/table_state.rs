//! What the table reader remembers from line to line.

use foldhash::HashMap;

use super::header::Header;
use crate::locale::SpelledTime;
use crate::model::{Line, Name, OwnerId};

pub struct Table<'a> {
    pub header: Header,
    pub recorder: Recorder,
    pub cache: Cache<'a>,
    pub assignments: Assignments,
    /// Rows may take the fast path.
    pub is_plain: bool,
    /// The last line that belonged to the table.
    pub last_line: Line,
    /// The length of the first line of a wrapped header.
    pub wrap_width: Option<usize>,
    pub failed_joins: u32,
}

/// What one table's rows have in common.
#[derive(Default)]
pub struct Recorder {
    /// The header's line, until a block starts there.
    pub header_line: Option<Line>,
    /// The block that rows go to, with the index of its first row.
    pub block: Option<(u32, usize)>,
    /// The time before the row on its line, for a block that starts with that row.
    pub row_time: Option<SpelledTime>,
    pub group: Name,
    pub topic: Name,
    /// Where the last row's names start and end had to be guessed.
    pub is_guessed: bool,
    /// The blocks of a table with a time or cluster column, by the text of those cells.
    pub blocks: HashMap<[Box<str>; 3], u32>,
    pub latest: Option<([Box<str>; 3], u32)>,
    pub owner: OwnerId,
    /// The rows that a diff marked as removed, by group, topic and partition.
    pub removed: HashMap<(Name, Name, u32), usize>,
}

/// Neighbouring rows repeat their names and their owner, so these are compared rather than read again.
#[derive(Default)]
pub struct Cache<'a> {
    pub header: &'a str,
    pub lead: &'a str,
    pub tail: Option<(&'a str, OwnerId)>,
    pub owners: HashMap<&'a str, OwnerId>,
}

/// The rows of the table above, by topic and partition.
#[derive(Default)]
pub struct Assignments(pub HashMap<(Name, u32), usize>);
