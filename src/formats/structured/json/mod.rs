//! Finds JSON documents among lines of text and reads those that follow each other as one run.

mod depth;
mod dialects;
mod field;
mod figures;
mod keys;
mod object;
mod opener;
mod outcome;
mod place;
mod relaxed;
mod rows;
mod run;
mod scope;
mod settle;
mod template;
mod tokens;
mod typed_parts;
mod walk;

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use run::Run;

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if opener::find(line, reader.lines).is_none() {
        return Ok(false);
    }
    let mut run = Run::new(reader, first);
    if !run.read_from(reader, first)? {
        return Ok(false);
    }
    loop {
        let before = reader.lines;
        let next = reader.lines.find(|raw| !raw.text.trim_start().is_empty());
        match next.filter(|raw| !run.is_over && continues(raw.text, reader)) {
            Some(raw) if run.read_from(reader, raw)? => {}
            _ => {
                reader.lines = before;
                run.finish(reader, first.number);
                return Ok(true);
            }
        }
    }
}

/// Whether a line opens another document, with nothing but decoration before it.
fn continues(raw: &str, reader: &Reader) -> bool {
    raw.starts_with("{\"") || {
        let line = clean(raw);
        opener::find(&line, reader.lines).is_some_and(|at| strip_log_prefix(&line[..at]).is_empty())
    }
}
