//! Recognises each block of input by its content and reads it into records. Bad input becomes a notice.

mod evidence;
mod logs;
mod shared;
mod source;
mod structured;
mod table;
mod text;

pub use shared::ledger::{Fate, Ledger};

use std::borrow::Cow;

use crate::error::Error;
use crate::ingest::{File, RawLine, Unmarked, clean, unmark};
use crate::model::Records;
use crate::notice::{Issue, Notice};
use crate::settings::Settings;
use shared::reader::{Format, Reader};

/// How much repair a format wants. In a document or a log, what looks like a mark is content.
#[derive(Clone, Copy, PartialEq)]
enum Text {
    Cleaned,
    Unmarked,
}

/// Each line goes to the first format that takes it. Those that need the least proof come last.
const FORMATS: [(&[Format], Text); 7] = [
    (text::ROWS, Text::Unmarked),
    (&[logs::read_run], Text::Cleaned),
    (structured::FORMATS, Text::Cleaned),
    (text::FORMATS, Text::Unmarked),
    (evidence::FORMATS, Text::Cleaned),
    (&[logs::read_message], Text::Cleaned),
    (text::GUESSES, Text::Unmarked),
];
/// Only a document or a log's line may be longer than this.
const LONGEST_LINE: usize = 64 * 1024;
const FOR_LONG_LINES: [(&[Format], Text); 2] =
    [(&[logs::read_run], Text::Cleaned), (structured::FORMATS, Text::Cleaned)];
const BYTES_BETWEEN_REPORTS: usize = 4 << 20;

#[derive(Debug, Default)]
pub struct Reading {
    pub records: Records,
    pub notices: Vec<Notice>,
    pub ledger: Ledger,
    /// Settings found in a saved case, as names and values.
    pub saved_settings: Vec<(String, String)>,
}

/// Fails only past a limit. `progress` is told the share of the input read so far.
pub fn read(files: &[File], settings: &Settings, progress: &mut dyn FnMut(f64)) -> Result<Reading, Error> {
    let mut reading = Reading::default();
    let total = files.iter().map(|file| file.bytes.len() as f64).sum::<f64>().max(1.0);
    let (mut lines_before, mut done) = (0, 0.0);
    for file in files {
        let size = file.bytes.len() as f64;
        let mut report = |share: f64| progress((done + share * size) / total);
        let source = source::Source { file, lines_before, is_alone: files.len() == 1 };
        lines_before = source.read(&mut reading, settings, |reader| read_lines(reader, &mut report))?;
        done += size;
    }
    progress(1.0);
    Ok(reading)
}

fn read_lines(reader: &mut Reader<'_>, progress: &mut dyn FnMut(f64)) -> Result<(), Error> {
    let mut next_report = BYTES_BETWEEN_REPORTS;
    loop {
        table::read_clean_rows(reader);
        if reader.lines.offset() >= next_report {
            next_report = reader.lines.offset() + BYTES_BETWEEN_REPORTS;
            progress(reader.lines.offset() as f64 / reader.lines.source().len() as f64);
        }
        let Some(raw) = reader.lines.next() else { return Ok(()) };
        read_line(reader, raw)?;
    }
}

/// Repairs a line and reads it, and then whatever was glued to its end.
fn read_line<'a>(reader: &mut Reader<'a>, mut whole: RawLine<'a>) -> Result<(), Error> {
    let cleaned = clean(whole.text);
    let aligned = reader.table.as_ref().and_then(|table| table.aligned_group(&cleaned));
    let unmarked = unmark(&cleaned, &|name| aligned == Some(name) || reader.knows_name(name));
    reader.removed_line = unmarked.is_removed.then_some(whole.number);
    let text = offer(reader, whole, &cleaned, &unmarked)?;
    let mut line = if text == Text::Unmarked { unmarked.text } else { Cow::from(&*cleaned) };
    while let Some((last, length)) = reader.unread.take() {
        if last.number != whole.number {
            let cleaned = clean(last.text);
            let repaired =
                if text == Text::Unmarked { unmark(&cleaned, &|_| false).text } else { Cow::from(&*cleaned) };
            (whole, line) = (last, repaired.into_owned().into());
        }
        let rest = line.get(line.len().saturating_sub(length)..).unwrap_or_default();
        let start = rest.trim_start_matches(['#', ' ']);
        offer(reader, whole.ending_in(rest), start, &Unmarked::as_it_is(start))?;
    }
    Ok(())
}

/// Says which text of the line was read.
fn offer<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, cleaned: &str, unmarked: &Unmarked<'_>) -> Result<Text, Error> {
    if unmarked.text.trim_start().is_empty() {
        return Ok(Text::Cleaned);
    }
    let (is_too_long, short) = (cleaned.len() > LONGEST_LINE, raw.short_of(&unmarked.remark));
    for (formats, text) in if is_too_long { &FOR_LONG_LINES[..] } else { &FORMATS } {
        let (raw, line) = if *text == Text::Unmarked { (short, &*unmarked.text) } else { (raw, cleaned) };
        for format in *formats {
            if format(reader, raw, line)? {
                if *text == Text::Unmarked && !unmarked.remark.is_empty() {
                    reader.notice(raw.number, Issue::OtherText);
                }
                return Ok(*text);
            }
        }
    }
    reader.notice(raw.number, if is_too_long { Issue::LineTooLong } else { Issue::OtherText });
    Ok(Text::Cleaned)
}
