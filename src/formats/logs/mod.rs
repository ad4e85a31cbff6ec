//! The logs of brokers and clients. A run of log lines is read here at one go, and no other reader sees it.

mod above;
mod entry;
mod exception;
mod name;
mod phrases;
mod record;
mod shape;
mod speakers;
mod text;
mod vocabulary;
mod wrapping;

use super::shared::log_state::LogEntry;
use super::shared::reader::Reader;
use crate::error::Error;
use crate::ingest::{RawLine, clean};
use crate::model::{Line, Seen};
use crate::notice::Issue;
use phrases::Hits;
pub use phrases::all as phrases;
use shape::LineKind;

/// A browser optimises a WebAssembly function only for its next call, and progress is reported between calls.
const BATCH_BYTES: usize = 256 << 10;
/// A message may run over this many lines before its stack trace begins.
const LONGEST_MESSAGE: u32 = 20;
/// Fewer lines may be a tool's chatter, and no log.
const SHORTEST_LOG: u32 = 3;

/// Takes a line that has the shape of a log's, and those that follow it.
pub fn read_run<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !take(reader, first, line) {
        return Ok(false);
    }
    while reader.lines.offset() < first.offset + BATCH_BYTES {
        let before = reader.lines;
        let Some(raw) = reader.lines.next() else { break };
        if !raw.text.is_empty() && !take(reader, raw, &clean(raw.text)) {
            reader.lines = before;
            break;
        }
    }
    Ok(true)
}

/// Takes a known message that was pasted without its prefix, or whose prefix has no usual shape.
pub fn read_message<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let hits = phrases::find(line);
    if hits.phrases.is_empty() || reader.log.passed_on == Some(raw.number) {
        return Ok(false);
    }
    let is_inside = hits.may_name_class && is_inside_entry(reader, raw.number) && entry::time(line).is_none();
    if !is_inside {
        open_entry(reader, raw, false);
    }
    let is_read = record::events(reader, raw, line, &hits);
    if !is_read && !is_inside {
        reader.log.entry = None;
    }
    Ok(is_read)
}

/// Ends a source. Says whether it holds a log in which nothing was recognised.
pub fn finish(reader: &mut Reader<'_>) -> bool {
    exception::count(reader);
    let evidence = &reader.out.records.evidence[reader.first.evidence..];
    let is_known = |seen: &Seen| matches!(seen, Seen::Logged { .. } | Seen::Thrown { .. } | Seen::Failed { .. });
    reader.log.unread_lines >= SHORTEST_LOG && !evidence.iter().any(|evidence| is_known(&evidence.seen))
}

/// Whether the line has the shape of the first of an entry.
pub fn is_opening(line: &str) -> bool {
    matches!(shape::of(wrapping::unwrap(line), false), LineKind::Opening { .. })
}

fn take<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> bool {
    let inner = wrapping::unwrap(line);
    let shape = shape::of(inner, inner.len() < line.len() && line.starts_with('{'));
    match shape {
        LineKind::Opening { is_trouble, message } => {
            let hits = phrases::find(inner);
            open_entry(reader, raw, is_trouble);
            if !tell(reader, raw, line, &hits, is_trouble) {
                if !hits.is_kafkas_own && (hits.is_for_others || shape::may_be_data(&inner[message..])) {
                    reader.log.passed_on = Some(raw.number);
                    return false;
                }
                reader.log.unread_lines += u32::from(!hits.is_a_tools);
                reader.notice(raw.number, Issue::OtherText);
            }
        }
        LineKind::Frame if is_inside_entry(reader, raw.number) => {}
        LineKind::Exception if is_inside_entry(reader, raw.number) => {
            tell(reader, raw, line, &Hits { may_name_class: true, ..phrases::find(inner) }, true);
        }
        _ => return false,
    }
    if let Some(entry) = &mut reader.log.entry {
        entry.last_line = raw.number;
    }
    true
}

/// Records the line's events and notes its exception. Says whether it had either.
fn tell<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str, hits: &Hits, is_trouble: bool) -> bool {
    let has_events = !hits.phrases.is_empty() && record::events(reader, raw, line, hits);
    let has_class = hits.may_name_class && is_trouble && exception::note(reader, raw, wrapping::unwrap(line));
    has_events || has_class
}

fn open_entry<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, is_trouble: bool) {
    exception::count(reader);
    reader.log.entry = Some(LogEntry { opening: raw, last_line: raw.number, is_trouble, has_event: false });
}

/// The stack trace under a tool's own error is not the application's.
pub fn is_inside_entry(reader: &Reader<'_>, line: Line) -> bool {
    let records = &reader.out.records;
    reader.log.entry.is_some_and(|entry| {
        let others = [records.evidence.last().map(|last| last.line), records.blocks.last().map(|last| last.line)];
        line.0 - entry.last_line.0 <= LONGEST_MESSAGE
            && others.into_iter().flatten().all(|other| other <= entry.last_line)
    })
}
