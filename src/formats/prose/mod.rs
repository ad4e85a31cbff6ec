//! The fast path for prose: passes over lines that no format can want, at a fraction of the cost of asking each.
//!
//! It may take too few lines, never too many. A format that wants a new kind of line needs a hint for it here.

mod hints;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use super::shared::clock::REACH_OF_A_MENTION;
use super::shared::ledger::Fate;
use super::shared::reader::Reader;
use super::{logs, table, text};
use crate::ingest::{Lines, RawLine, is_untouched, strip_log_prefix};
use crate::locale::is_letter_or_digit;
use crate::model::Line;
use crate::notice::Issue;
use crate::settings::Column;
use hints::{COLON, CONSOLE, DELIMITER, DIGIT, HEADING, LEVEL, MARK, PLACEHOLDER, RARE, TIME_HEADING};
pub use survey::Survey;

/// Progress is reported between batches.
const BATCH_BYTES: usize = 256 << 10;

/// A line that no format wants for its own sake. The lines below it may still give it a meaning.
#[derive(Clone, Copy)]
struct Sentence<'a> {
    /// Without the marks of a quotation.
    text: &'a str,
    number: Line,
    may_hold_time: bool,
    has_numbers: bool,
    /// A cursor that returns it next.
    cursor: Lines<'a>,
}

/// Ignores the lines of prose at the cursor, and returns how many there were.
#[inline(never)]
pub fn skip(reader: &mut Reader<'_>, survey: &mut Survey) -> usize {
    if is_line_awaited(reader) {
        return 0;
    }
    let (mut ahead, mut skipped) = (reader.lines, 0);
    let until = ahead.offset() + BATCH_BYTES;
    // Any of these may be the first of a table's headings, if they stand one below the other.
    let mut held = VecDeque::<Sentence<'_>>::new();
    let end = loop {
        let cursor = ahead;
        let Some(raw) = ahead.next().filter(|raw| raw.offset < until) else { break cursor };
        let text = raw.text.trim_start_matches(['>', ' ']).trim_end_matches(' ');
        if text.is_empty() {
            continue;
        }
        let hints = hints::of(survey, ahead.source(), raw, text);
        let Some(sentence) = sentence(reader, raw, text, hints, cursor) else { break cursor };
        if sentence.has_numbers && held.back().is_some_and(|above| table::is_header_of_next(above.text, cursor)) {
            break cursor;
        }
        if held.len() == table::MOST_VERTICAL_COLUMNS
            && let Some(first) = held.pop_front()
        {
            reader.notice(first.number, Issue::OtherText);
            skipped += 1;
        }
        held.push_back(sentence);
    };
    let is_wanted = |index: &usize| {
        let sentence = &held[*index];
        Column::from_heading(sentence.text) != Column::Unknown || (index + 2 >= held.len() && may_lead_in(sentence))
    };
    let count = (0..held.len()).find(is_wanted).unwrap_or(held.len());
    reader.lines = held.get(count).map_or(end, |wanted| wanted.cursor);
    for sentence in held.iter().take(count) {
        if sentence.may_hold_time && reader.lines.last_number().0 - sentence.number.0 < REACH_OF_A_MENTION {
            text::note_mention(reader, sentence.number, sentence.text);
        }
        reader.notice(sentence.number, Issue::OtherText);
    }
    skipped + count
}

/// Right below a table, a log or a command's output, any words may belong to it.
fn is_line_awaited(reader: &Reader<'_>) -> bool {
    let last = reader.lines.last_number();
    let next = Line(last.0 + 1);
    reader.out.ledger.fate(last) == Fate::Read
        || reader.context.system_line == Some(last)
        || reader.table.as_ref().is_some_and(|table| table.may_take_any(next))
        || logs::is_inside_entry(reader, next)
}

#[inline]
fn sentence<'a>(
    reader: &Reader<'_>,
    raw: RawLine<'a>,
    text: &'a str,
    hints: u16,
    cursor: Lines<'a>,
) -> Option<Sentence<'a>> {
    let has = |hint: u16| hints & hint != 0;
    let may_hold_time = has(DIGIT) && text::may_hold_time(text);
    let has_prefix = may_hold_time || text.starts_with('[');
    let is_time_heading = |cell| Column::from_heading(cell) == Column::Time;
    let may_be_header = |text| table::has_first_heading(text) || (has(DELIMITER) && table::has_parted_headings(text));
    let is_wanted = has(RARE)
        || !has_words(text)
        || (has(MARK) && !is_untouched(text))
        || (has(CONSOLE) && text::is_from_console(text))
        || (has(HEADING) && may_be_header(if has_prefix { strip_log_prefix(text) } else { text }))
        || (has(TIME_HEADING) && has(DELIMITER) && text.split([',', ';']).any(is_time_heading))
        || (has(COLON) && has(DIGIT) && may_end_in_offset(text));
    if is_wanted {
        return None;
    }
    let numbers = if has(DIGIT | PLACEHOLDER) {
        table::numbers_of_sentence(reader, text, has_prefix, has(PLACEHOLDER), has(DELIMITER))?
    } else {
        0
    };
    // A source's first time tells whether times stand before or after their tables.
    if may_hold_time && (has(LEVEL) || reader.stamps.is_empty() || !is_mere_mention(raw, text)) {
        return None;
    }
    Some(Sentence { text, number: raw.number, may_hold_time, has_numbers: numbers >= 2, cursor })
}

/// A rule has none, and neither has a prefix in brackets. An open bracket at the end starts JSON.
#[inline]
fn has_words(text: &str) -> bool {
    let own = if text.starts_with('[') { after_brackets(text) } else { text };
    own.contains(is_letter_or_digit) && !text.ends_with('[')
}

fn after_brackets(text: &str) -> &str {
    &text[memchr::memrchr(b']', text.as_bytes()).map_or(0, |at| at + 1)..]
}

/// `orders:0:150`, or the `4711:` with which `jcmd` starts.
fn may_end_in_offset(text: &str) -> bool {
    text.ends_with(|c: char| c == ':' || c.is_ascii_digit())
        && text.rsplit(' ').next().is_some_and(|word| word.ends_with(':') || word.matches(':').count() > 1)
}

/// Whether a line that may hold a time says more than the time, and is no log's line.
fn is_mere_mention(raw: RawLine<'_>, text: &str) -> bool {
    let own = after_brackets(text);
    let is_plain = text.starts_with('[') && !text::may_hold_time(own) && !text::is_time_label(own);
    is_plain
        || !(logs::is_opening(text)
            || text::is_time_line(raw, text)
            || !strip_log_prefix(text).contains(char::is_alphanumeric))
}

/// Whether it may be the title, the header or the logged start of the line below.
fn may_lead_in(sentence: &Sentence<'_>) -> bool {
    let mut below = sentence.cursor;
    below.next();
    sentence.text.split_ascii_whitespace().nth(3).is_none()
        || sentence.text.starts_with('[')
        || sentence.may_hold_time
        || table::is_header_of_next(sentence.text, below)
}
