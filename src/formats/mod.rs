//! Recognises each block of input by its content and reads it into records. Bad input becomes a notice.

mod evidence;
mod logs;
mod shared;
mod source;
mod structured;
mod text;

pub use shared::ledger::{Fate, Ledger};

use crate::error::Error;
use crate::ingest::{File, RawLine, clean};
use crate::model::Records;
use crate::notice::{Issue, Notice};
use crate::settings::Settings;
use shared::reader::{Format, Reader};
use shared::table;

/// Each line goes to the first format that takes it. Those that need the least proof come last.
const FORMATS: [&[Format]; 7] = [
    text::ROWS,
    &[logs::read_run],
    structured::FORMATS,
    text::FORMATS,
    evidence::FORMATS,
    &[logs::read_message],
    text::GUESSES,
];
/// Only a document or a log's line may be longer than this.
const LONGEST_LINE: usize = 64 * 1024;
const FOR_LONG_LINES: [&[Format]; 2] = [&[logs::read_run], structured::FORMATS];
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

/// Reads a line, and then whatever was glued to its end.
fn read_line<'a>(reader: &mut Reader<'a>, mut whole: RawLine<'a>) -> Result<(), Error> {
    let mut line = clean(whole.text);
    offer(reader, whole, &line)?;
    while let Some((last, length)) = reader.unread.take() {
        if last.number != whole.number {
            (whole, line) = (last, clean(last.text));
        }
        let rest = line.get(line.len().saturating_sub(length)..).unwrap_or_default();
        offer(reader, whole.ending_in(rest), rest.trim_start_matches(['#', ' ']))?;
    }
    Ok(())
}

fn offer<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<(), Error> {
    if line.trim_start().is_empty() {
        return Ok(());
    }
    let is_too_long = line.len() > LONGEST_LINE;
    for format in if is_too_long { &FOR_LONG_LINES[..] } else { &FORMATS }.iter().copied().flatten() {
        if format(reader, raw, line)? {
            return Ok(());
        }
    }
    reader.notice(raw.number, if is_too_long { Issue::LineTooLong } else { Issue::OtherText });
    Ok(())
}
