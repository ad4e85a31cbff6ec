//! Recognises each block of input by its content and reads it into records. Bad input becomes a notice.

mod evidence;
mod shared;
mod structured;
mod text;

pub use shared::ledger::{Fate, Ledger};

use crate::error::Error;
use crate::ingest::{File, Lines, clean, decode};
use crate::model::Records;
use crate::notice::{Issue, Notice};
use crate::settings::Settings;
use shared::reader::{Format, Reader};

/// Each line goes to the first format that takes it.
const FORMATS: [&[Format]; 3] = [structured::FORMATS, text::FORMATS, evidence::FORMATS];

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
    let mut lines_before = 0;
    for (index, file) in files.iter().enumerate() {
        reading.records.sources.names.push(file.name.clone());
        reading.records.sources.lines_before.push(lines_before);
        reading.notices.extend(file.issue.map(|issue| Notice::about_file(&file.name, issue)));
        let (text, _) = decode(&file.bytes, settings.encoding);
        let mut reader = Reader::new(&mut reading, settings, Lines::new(&text, lines_before));
        while let Some(raw) = reader.lines.next() {
            let line = clean(raw.text);
            let mut is_taken = line.trim().is_empty();
            for format in FORMATS.into_iter().flatten() {
                is_taken = is_taken || format(&mut reader, raw, &line)?;
            }
            if !is_taken {
                reader.notice(raw.number, Issue::OtherText);
            }
        }
        lines_before = reader.lines.last_number().0;
        progress((index + 1) as f64 / files.len() as f64);
    }
    Ok(reading)
}
