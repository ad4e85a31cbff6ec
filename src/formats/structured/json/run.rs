//! Reads documents that follow each other: strictly where it can, and after mending where it must.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::dialects::{DIALECTS, Shape, USUAL};
use super::object::{Field, Object};
use super::place::Blocks;
use super::rows::{Memory, Slot, Walk};
use super::walk::{Stop, walk};
use super::{Document, opener, relaxed, too_deep};
use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::commit_log::keep_last_commits;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::formats::structured::account::Problems;
use crate::formats::structured::series::{Gauges, Query};
use crate::ingest::{Lines, RawLine, clean};
use crate::locale::find_time;
use crate::model::{Line, Moment, Name, Position};
use crate::notice::Issue;

/// Settings in braces are left to the reader of settings, if they are no longer than this many lines.
const LONGEST_SETTINGS: u32 = 200;
const SETTINGS: [&str; 4] = ["group.id", "max.poll.", "bootstrap.servers", "retention.ms"];
/// Documents that open with the same bytes come from the same tool.
const OPENING: usize = 8;

pub struct Run {
    memory: Memory,
    blocks: Blocks,
    gauges: Gauges,
    problems: Problems,
    query: Query,
    /// From the log prefix of the current line.
    time: Option<Moment>,
    opening: [u8; OPENING],
    first_row: usize,
    first_block: usize,
    /// The blocks must stay as they are: a typed reader made them.
    has_firm_blocks: bool,
    /// Other output followed the last document on its line.
    pub is_over: bool,
}

/// What the documents that start on one line amount to.
#[derive(Default)]
struct Outcome {
    has_data: bool,
    is_log_record: bool,
    is_unrelated: bool,
    problems: Problems,
}

impl Run {
    pub fn new(reader: &Reader, first: RawLine) -> Run {
        Run {
            memory: Memory::default(),
            blocks: Blocks::default(),
            gauges: Gauges::default(),
            problems: Problems::default(),
            query: Query::before(&reader.lines.source()[..first.offset]),
            time: None,
            opening: [0; OPENING],
            first_row: reader.out.records.positions.len(),
            first_block: reader.out.records.blocks.len(),
            has_firm_blocks: false,
            is_over: false,
        }
    }

    /// Reads what starts on this line. It declines, with the cursor unmoved, where another format may do better.
    pub fn read_from<'a>(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>) -> Result<bool, Error> {
        let (before, source) = (reader.lines, reader.lines.source());
        let at = if raw.text.starts_with("{\"") { Some(0) } else { opener::find(raw.text, before) };
        let prefix = &raw.text[..at.unwrap_or(0)];
        self.take_time(reader, prefix, raw.number);
        let mut outcome = Outcome::default();
        let mut cursor = before;
        let strict = match at.filter(|at| !raw.text[*at..].starts_with('"')) {
            Some(at) => self.documents(reader, &mut cursor, raw.offset + at, &mut outcome)?,
            None => Err(raw.offset),
        };
        reader.lines = cursor;
        match strict {
            Ok(end) => {
                self.time = None;
                if outcome.has_data {
                    self.is_over = hand_back(reader, end);
                }
            }
            Err(from) => {
                let from = if outcome.has_data { from } else { raw.offset };
                reader.lines = if outcome.has_data { cursor } else { before };
                self.mended(reader, from, &mut outcome)?;
            }
        }
        if !outcome.has_data {
            let (text, last) = (&source[raw.offset..reader.lines.offset()], reader.lines.last_number());
            let is_aside = !clean(prefix).trim().is_empty();
            let is_settings = last.0 - raw.number.0 < LONGEST_SETTINGS && SETTINGS.iter().any(|key| text.contains(key));
            if is_settings || (last == raw.number && (is_aside || outcome.is_log_record)) {
                reader.lines = before;
                return Ok(false);
            }
            outcome.explain(raw.number, last, is_aside);
        }
        self.problems.append(&mut outcome.problems);
        Ok(true)
    }

    fn take_time(&mut self, reader: &mut Reader, text: &str, line: Line) {
        if let Some((_, time)) = find_time(head(text, 120)) {
            self.time = reader.moment(&time, line);
        }
    }

    /// Rewrites loose or damaged JSON as strict JSON with the same line breaks, and reads that.
    fn mended(&mut self, reader: &mut Reader, from: usize, outcome: &mut Outcome) -> Result<(), Error> {
        let first = reader.lines.last_number();
        let line = &reader.lines.source()[from..reader.lines.offset()];
        let (text, mut problems) = relaxed::rewrite(line.trim_end(), &mut reader.lines)?;
        outcome.problems.append(&mut problems);
        let mut cursor = Lines::new(&text, first.0 - 1);
        let mut at = 0;
        while let Some(start) = text[at..].find(['{', '[']) {
            while cursor.offset() <= at + start && cursor.next().is_some() {}
            match self.documents(reader, &mut cursor, at + start, outcome)? {
                Ok(end) => at = end,
                Err(_) => {
                    outcome.problems.add(cursor.last_number(), Issue::BrokenJson);
                    break;
                }
            }
        }
        self.time = None;
        Ok(())
    }

    /// Reads documents until one ends its line, and returns where it ended, or else where a faulty one starts.
    fn documents(
        &mut self,
        reader: &mut Reader,
        cursor: &mut Lines,
        mut at: usize,
        outcome: &mut Outcome,
    ) -> Result<Result<usize, usize>, Error> {
        let source = cursor.source();
        loop {
            let Some(length) = self.document(reader, &source[at..], *cursor, outcome)? else { return Ok(Err(at)) };
            at += length;
            while cursor.offset() < at && cursor.next().is_some() {}
            let rest = source[at..cursor.offset()].trim_start_matches([' ', '\t', ',']);
            if !opener::opens(rest, false, *cursor) {
                return Ok(Ok(at));
            }
            at = cursor.offset() - rest.len();
        }
    }

    /// Returns the document's length, or `None` if it is not strict JSON.
    fn document(
        &mut self,
        reader: &mut Reader,
        text: &str,
        start: Lines,
        outcome: &mut Outcome,
    ) -> Result<Option<usize>, Error> {
        let opening = text.as_bytes().first_chunk().copied().unwrap_or_default();
        if std::mem::replace(&mut self.opening, opening) != opening
            || text.as_bytes().get(1).is_some_and(u8::is_ascii_whitespace)
        {
            self.memory.keys.use_dialect(USUAL);
        }
        let (gauges, query, problems) = (&mut self.gauges, self.query, Problems::default());
        let mut document =
            Document { reader, gauges, problems, query, text, length: 0, start, cursor: start, refusal: None };
        loop {
            let shape = DIALECTS[self.memory.keys.dialect()].shape;
            if let Shape::Typed(read) = shape {
                let is_read = read(&mut document).unwrap_or(false);
                document.refusal.take().map_or(Ok(()), Err)?;
                if is_read {
                    (outcome.has_data, self.has_firm_blocks, self.blocks) = (true, true, Blocks::default());
                    break;
                }
                document.rewind();
            }
            self.memory.scopes.clear();
            self.memory.facts.clear();
            let is_unrelated = matches!(shape, Shape::Unrelated);
            let memory = &mut self.memory;
            let mut walker = Walk {
                document: &mut document,
                memory,
                shape,
                stop: None,
                holdings: None,
                is_unrelated,
                has_other_values: false,
            };
            let (mark, mut top) = (walker.mark(), Object::default());
            let walked = walk(&mut walker, text, &mut top, Slot::TOP);
            if walked.is_err() || walker.is_unrelated {
                walker.roll_back(mark);
                walker.document.rewind();
            }
            match walked {
                Ok(length) => {
                    outcome.has_data |= walker.settle(mark.rows, self.time, &mut self.blocks);
                    outcome.is_log_record |= top.has(Field::Message);
                    outcome.is_unrelated |= walker.is_unrelated;
                    document.length = length;
                    break;
                }
                Err(Stop::Dialect(dialect)) => self.memory.keys.use_dialect(dialect),
                Err(Stop::TooDeep) => return Err(too_deep()),
                Err(Stop::Syntax) => return Ok(None),
            }
        }
        outcome.problems.append(&mut document.problems);
        Ok(Some(document.length))
    }

    pub fn finish(mut self, reader: &mut Reader, first: Line) {
        if !self.has_firm_blocks {
            let is_commit_log = matches!(DIALECTS[self.memory.keys.dialect()].shape, Shape::CommitLog);
            if is_commit_log {
                let records = &mut reader.out.records;
                let with_time = |row: Position| (row, records.blocks[row.block as usize].time.map(|time| time.0));
                let commits = records.positions.drain(self.first_row..).map(with_time).collect();
                keep_last_commits(reader, commits);
            }
            self.join_one_pass(reader, is_commit_log);
        }
        self.problems.append(&mut self.gauges.finish(reader));
        self.problems.settle(reader, first);
    }

    /// Rows with different times are still one pass if no partition comes twice: a script stamped each as it went.
    fn join_one_pass(&self, reader: &mut Reader, is_commit_log: bool) {
        let records = &mut reader.out.records;
        let (blocks, rows) = (&records.blocks[self.first_block..], &mut records.positions[self.first_row..]);
        let Some(&first) = blocks.first().filter(|_| blocks.len() > 1 || is_commit_log) else { return };
        let mut keys = HashSet::<(Name, Name, u32), RandomState>::default();
        let is_alike = blocks.iter().all(|block| (block.kind, block.cluster) == (first.kind, first.cluster));
        if is_alike && rows.iter().all(|row| keys.insert((row.group, row.topic, row.partition))) {
            // The time of a commit is not the time of the capture.
            let time = blocks.iter().filter_map(|block| block.time).max().filter(|_| !is_commit_log);
            let index = self.first_block as u32;
            rows.iter_mut().for_each(|row| row.block = index);
            records.blocks.truncate(self.first_block + 1);
            records.blocks[self.first_block].time = time;
            for evidence in records.evidence.iter_mut().rev().take_while(|evidence| evidence.next_block > index) {
                (evidence.next_block, evidence.time) = (index, evidence.time.and(time));
            }
        }
    }
}

/// Servers end their answer without a line break, so the next prompt or date stands on the document's last line.
/// Says whether there was one.
fn hand_back(reader: &mut Reader, end: usize) -> bool {
    let text = reader.lines.source()[end..reader.lines.offset()].trim_end();
    if text.is_empty() {
        return false;
    }
    let (number, time) = (reader.lines.last_number(), find_time(head(text, 120)));
    let first_block = reader.out.records.blocks.get(reader.first.block);
    let times_lead = reader.stamps.first().zip(first_block).is_some_and(|(stamp, block)| stamp.line < block.line);
    match time {
        Some((_, time)) if times_lead && !text.contains(['$', '#']) => {
            reader.stamp(Line(number.0 + 1), time, Role::Bare)
        }
        None if !text.contains(['$', '#']) => return false,
        _ => reader.unread = Some((RawLine { text, number, offset: end }, clean(text).len())),
    }
    true
}

impl Outcome {
    /// Says why the lines gave nothing. What had to be mended in them no longer matters, unless they were cut.
    fn explain(&mut self, first: Line, last: Line, is_aside: bool) {
        if is_aside || self.is_unrelated {
            self.problems = Problems::default();
            (first.0..=last.0).for_each(|line| self.problems.add(Line(line), Issue::OtherText));
            return;
        }
        self.problems.keep(&[Issue::BrokenJson, Issue::JsonCollapsed, Issue::RoundedOffset, Issue::LineSkipped]);
        if self.problems.is_empty() {
            self.problems.add(first, Issue::UnknownJson);
        }
    }
}
