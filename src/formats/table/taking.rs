//! Takes the lines of a header or a row, and says what was repaired in them.

use super::names;
use super::row::TableRow;
use super::state::Table;
use super::wrap::Joined;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::ingest::{RawLine, strip_log_prefix};
use crate::locale::{SpelledTime, find_time};
use crate::model::{Line, is_topic_name};
use crate::notice::Issue;
use crate::settings::Column;

/// The line after its log prefix. Without one it keeps its leading tabs, which may stand for blank cells.
pub fn unprefixed(line: &str) -> &str {
    Some(strip_log_prefix(line)).filter(|text| text.len() < line.trim_start().len()).unwrap_or(line)
}

/// The time in what was taken off the start of `line` to leave `text`.
pub fn prefix_time(line: &str, text: &str) -> Option<SpelledTime> {
    find_time(head(line, (line.len() - text.len()).min(256))).map(|(_, time)| time)
}

/// Marks the lines of a header or a row as read or repaired, and leaves `rest` to be read next.
pub fn account<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str, joined: Option<&Joined<'a>>, rest: &str) {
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

impl<'a> Table<'a> {
    pub(super) fn keep(
        &mut self,
        reader: &mut Reader<'a>,
        raw: RawLine<'a>,
        text: &str,
        row: &TableRow<'_>,
        joined: Option<&Joined<'a>>,
    ) -> bool {
        account(reader, raw, text, joined, row.rest);
        let is_odd = |column| {
            let name = row.cells[column];
            let is_garbled = joined.is_some()
                && match column {
                    Column::Topic => !name.is_empty() && !is_topic_name(name),
                    _ => names::may_hold_start_of_topic(name, row.cells[Column::Topic]),
                };
            (names::has_stray_mark(name) || names::may_be_cut_italics(reader, name) || is_garbled)
                && !reader.knows_name(name)
        };
        if (is_odd(Column::Group) && self.aligned_group(text).is_none()) || is_odd(Column::Topic) {
            reader.notice(raw.number, Issue::NameDoubtful);
        }
        let above = self.recorder.group;
        self.recorder.record(reader, &self.header, row, raw.number);
        let is_guessed = joined.is_some() || !row.is_lead_exact || names::follows_text(reader, raw.number);
        self.recorder.compare_groups(reader, above, is_guessed, raw.number);
        true
    }
}
