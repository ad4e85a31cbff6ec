//! Recognises each block of input by its content and reads it into records. Bad input becomes a notice.

mod evidence;
mod logs;
mod prose;
mod shared;
mod source;
mod structured;
mod table;
mod text;

pub use shared::ledger::{Fate, Ledger};
pub use shared::reading::Reading;

use std::borrow::Cow;

use crate::error::Error;
use crate::ingest::{File, RawLine, Unmarked, clean, unmark};
use crate::notice::Issue;
use crate::settings::{Limit, Settings};
use shared::reader::{LineFormat, Reader};

/// How much repair a format wants. In a document or a log, what looks like a mark is content.
#[derive(Clone, Copy, PartialEq)]
enum Repair {
    Cleaned,
    Unmarked,
}

/// Each line goes to the first format that takes it. Those that need the least proof come last.
const FORMATS: [(&[LineFormat], Repair); 7] = [
    (text::ROWS, Repair::Unmarked),
    (&[logs::read_run], Repair::Cleaned),
    (structured::FORMATS, Repair::Cleaned),
    (text::FORMATS, Repair::Unmarked),
    (evidence::FORMATS, Repair::Cleaned),
    (&[logs::read_message], Repair::Cleaned),
    (text::GUESSES, Repair::Unmarked),
];
/// Only a document or a log's line may be longer than this.
const LONGEST_LINE: usize = 64 * 1024;
const FOR_LONG_LINES: [(&[LineFormat], Repair); 2] =
    [(&[logs::read_run], Repair::Cleaned), (structured::FORMATS, Repair::Cleaned)];
const BYTES_BETWEEN_REPORTS: usize = 4 << 20;
/// Setting up the fast path for prose costs as much as reading this many lines without it.
const LINES_BEFORE_SKIPPING: u32 = 500;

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
    let (mut next_report, mut survey) = (BYTES_BETWEEN_REPORTS, prose::Survey::default());
    loop {
        let has_more_rows = table::read_clean_rows(reader);
        Limit::check_records(&reader.out.records)?;
        Limit::Rows.check(reader.stamps.len())?;
        if !has_more_rows && reader.unwanted_lines >= LINES_BEFORE_SKIPPING {
            prose::skip(reader, &mut survey);
        }
        if reader.lines.offset() >= next_report {
            next_report = reader.lines.offset() + BYTES_BETWEEN_REPORTS;
            progress(reader.lines.offset() as f64 / reader.lines.source().len() as f64);
        }
        if has_more_rows {
            continue;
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
    let repair = offer(reader, whole, &cleaned, &unmarked)?;
    let mut line = if repair == Repair::Unmarked { unmarked.text } else { Cow::from(&*cleaned) };
    while let Some((last, length)) = reader.unread.take() {
        if last.number != whole.number {
            let cleaned = clean(last.text);
            let repaired =
                if repair == Repair::Unmarked { unmark(&cleaned, &|_| false).text } else { Cow::from(&*cleaned) };
            (whole, line) = (last, repaired.into_owned().into());
        }
        let rest = line.get(line.len().saturating_sub(length)..).unwrap_or_default();
        let start = rest.trim_start_matches(['#', ' ']);
        offer(reader, whole.ending_in(rest), start, &Unmarked::as_it_is(start))?;
    }
    Ok(())
}

/// Says which text of the line was read.
fn offer<'a>(
    reader: &mut Reader<'a>,
    raw: RawLine<'a>,
    cleaned: &str,
    unmarked: &Unmarked<'_>,
) -> Result<Repair, Error> {
    if unmarked.text.trim_start().is_empty() {
        return Ok(Repair::Cleaned);
    }
    let (is_too_long, short) = (cleaned.len() > LONGEST_LINE, raw.short_of(&unmarked.remark));
    for (formats, repair) in if is_too_long { &FOR_LONG_LINES[..] } else { &FORMATS } {
        let (raw, line) = if *repair == Repair::Unmarked { (short, &*unmarked.text) } else { (raw, cleaned) };
        for format in *formats {
            if format(reader, raw, line)? {
                if *repair == Repair::Unmarked && !unmarked.remark.is_empty() {
                    reader.notice(raw.number, Issue::OtherText);
                }
                return Ok(*repair);
            }
        }
    }
    reader.unwanted_lines += 1;
    reader.notice(raw.number, if is_too_long { Issue::LineTooLong } else { Issue::OtherText });
    Ok(Repair::Cleaned)
}
