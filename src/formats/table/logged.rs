//! Rows that the reader of logs would take for its own, because of a logger's prefix.

use super::delimited::cuts;
use super::headerless;
use super::stray::numbers_in;
use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::notice::Issue;

/// Takes a row with too few numbers to resemble data, and doubts a name whose row goes on in the next line.
pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let text = strip_log_prefix(line);
    if text.is_empty() || text.len() == line.trim_start().len() || text.len() > 256 || text.contains(": ") {
        return Ok(false);
    }
    let is_rest_of_row = |next: RawLine<'_>| {
        let next = clean(head(next.text, 4096));
        strip_log_prefix(&next).len() == next.trim_start().len()
            && cuts(&next).count() > 1
            && numbers_in(&next).longest_run >= 3
    };
    let is_name =
        text.split_ascii_whitespace().count() <= 4 && !text.contains([',', '\t']) && text.matches('|').count() < 2;
    let has_unknown = text.contains(" unknown") && numbers_in(text).longest_run >= 3;
    if has_unknown && headerless::read(reader, raw, line)? {
        return Ok(true);
    }
    let is_piece = has_unknown
        || (is_name
            && reader.lines.take(2).find(|next| next.text.len() > 8).is_some_and(is_rest_of_row)
            && find_time(text).is_none());
    if is_piece {
        reader.notice(raw.number, Issue::LineSkipped);
    }
    Ok(is_piece)
}
