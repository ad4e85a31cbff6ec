//! The one table reader. A header opens a table, and lines are tried as its rows until another opens or a command runs.

mod assignment;
mod delimited;
mod fast;
mod header;
mod headerless;
mod labelled;
mod opening;
mod owner;
mod reading;
mod record;
mod roster;
mod row;
mod spaced;
mod stray;
mod vertical;
mod wrap;

pub use fast::read_clean_rows;
pub use headerless::read as headerless;
pub use labelled::read as labelled_row;
pub use opening::{header, lacks_topic, split_at_header, text_before_header};
pub use reading::row;
pub use roster::state;
pub use stray::{noise, unread_row};
pub use vertical::header as vertical_header;
pub use wrap::next_text;

use super::reader::Reader;
use super::words::head;
use crate::ingest::{RawLine, strip_log_prefix};
use crate::locale::{SpelledTime, find_time};
use crate::model::{Line, Name};
use crate::notice::Issue;
use header::{Header, Kind};
use wrap::Joined;

pub struct Table<'a> {
    header: Header,
    recorder: record::Recorder,
    cache: fast::Cache<'a>,
    assignments: assignment::Assignments,
    /// Rows may take the fast path.
    is_plain: bool,
    /// The last line that belonged to the table.
    last_line: Line,
    /// The length of the first line of a wrapped header.
    wrap_width: Option<usize>,
    failed_joins: u32,
}

impl<'a> Table<'a> {
    fn new(header: Header, last_line: Line) -> Box<Table<'a>> {
        let (recorder, cache, assignments) = Default::default();
        let (is_plain, wrap_width, failed_joins) = (fast::suits(&header), None, 0);
        Box::new(Table { header, recorder, cache, assignments, is_plain, last_line, wrap_width, failed_joins })
    }

    /// The rows that follow are another run of the same table.
    pub fn start_again(&mut self, header_line: Option<Line>) {
        self.recorder = record::Recorder::default();
        (self.recorder.header_line, self.cache.lead) = (header_line, "");
    }

    /// Whether `line` comes right after the table, with at most a blank line between.
    fn touches(&self, line: Line) -> bool {
        line.0.saturating_sub(self.last_line.0) <= 2
    }

    /// Whether losing one of its rows could change the diagnosis.
    fn has_rows(&self) -> bool {
        !matches!(self.header.kind, Kind::Unused | Kind::Assignments | Kind::Groups)
    }
}

/// Names the rows that end just above `line`, if they have no group. The two streams of a tool come in either order.
pub fn name_rows_above(reader: &mut Reader<'_>, line: Line, group: Name) {
    let table = reader.table.as_ref().filter(|table| table.touches(line) && table.recorder.group.is_none());
    if let Some((_, first)) = table.and_then(|table| table.recorder.block) {
        let unnamed = reader.out.records.positions[first..].iter_mut().take_while(|row| row.group.is_none());
        unnamed.for_each(|row| row.group = group);
    }
}

/// The line after its log prefix. Without one it keeps its leading tabs, which may stand for blank cells.
fn unprefixed(line: &str) -> &str {
    Some(strip_log_prefix(line)).filter(|text| text.len() < line.trim_start().len()).unwrap_or(line)
}

/// The time in what was taken off the start of `line` to leave `text`.
fn prefix_time(line: &str, text: &str) -> Option<SpelledTime> {
    find_time(head(line, (line.len() - text.len()).min(256))).map(|(_, time)| time)
}

/// Marks the lines of a header or a row as read or repaired, and leaves `rest` to be read next.
fn account<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str, joined: Option<&Joined<'a>>, rest: &str) {
    if let Some(joined) = joined {
        reader.lines = joined.lines;
        (raw.number.0 + 1..=joined.last.number.0).for_each(|piece| reader.notice(Line(piece), Issue::Unwrapped));
    }
    reader.accept(raw.number);
    if raw.text.trim_ascii().len() != text.trim_ascii().len() {
        reader.notice(raw.number, Issue::Undecorated);
    }
    reader.leave(joined.map_or(raw, |joined| joined.last), rest);
}
