//! What the log reader remembers from line to line.

use foldhash::HashMap;

use crate::ingest::RawLine;
use crate::model::{Line, Name};

#[derive(Default)]
pub struct LogState<'a> {
    pub entry: Option<LogEntry<'a>>,
    /// The deepest cause so far of the entry's exception, and the line of its first class.
    pub thrown: Option<(String, Line)>,
    /// By class, group and minute, the index of the evidence that holds the count.
    pub counts: HashMap<(String, Name, Option<i64>), usize>,
    /// The latest log line that was offered to the other readers, since it may hold offsets or settings.
    pub passed_on: Option<Line>,
    pub unread_lines: u32,
}

/// A log line with the rest of its message and its stack trace.
#[derive(Clone, Copy)]
pub struct LogEntry<'a> {
    pub opening: RawLine<'a>,
    pub last_line: Line,
    /// Its level is a warning or worse.
    pub is_trouble: bool,
    pub has_event: bool,
}
