//! Reads documents that follow each other: strictly where it can, and after mending where it must.

use super::depth::too_deep;
use super::dialects::{DIALECTS, Treatment, USUAL};
use super::field::Field;
use super::object::Object;
use super::outcome::{Outcome, hand_back};
use super::rows::{Memory, Slot, Stop, Walk};
use super::settle::Blocks;
use super::template::Template;
use super::walk::walk;
use super::{opener, relaxed};
use crate::error::Error;
use crate::formats::shared::commit_log::keep_last_commits;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::head;
use crate::formats::structured::account::Problems;
use crate::formats::structured::arrays;
use crate::formats::structured::document::Document;
use crate::formats::structured::series::{Gauges, Query};
use crate::ingest::{Lines, RawLine};
use crate::locale::find_time;
use crate::model::{Line, Moment, Position};
use crate::notice::Issue;

/// Documents that open with the same bytes come from the same tool.
const OPENING: usize = 8;
/// Learning a template costs more than a row, so one that fitted nothing is not tried again at once.
const ROWS_BETWEEN_TEMPLATES: u32 = 32;

pub struct Run {
    memory: Memory,
    blocks: Blocks,
    gauges: Gauges,
    problems: Problems,
    query: Query,
    /// From the log prefix of the current line.
    time: Option<Moment>,
    opening: [u8; OPENING],
    rows_until_template: u32,
    /// Records of `__consumer_offsets` with their times, until the last of each partition is known.
    commits: Vec<(Position, Option<i64>)>,
    /// Other output followed the last document on its line.
    pub is_over: bool,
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
            rows_until_template: 0,
            commits: Vec::new(),
            is_over: false,
        }
    }

    /// Reads what starts on this line. It declines, with the cursor unmoved, where another format may do better.
    pub fn read_from<'a>(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>) -> Result<bool, Error> {
        let before = reader.lines;
        let at = if raw.text.starts_with("{\"") { Some(0) } else { opener::find(raw.text, before) };
        let prefix = &raw.text[..at.unwrap_or(0)];
        self.take_time(reader, prefix, raw.number);
        let mut outcome = Outcome::default();
        let (mut cursor, rows_before) = (before, reader.out.records.positions.len());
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
        if !outcome.has_data && !outcome.explain(raw, reader.lines, prefix) {
            reader.lines = before;
            return Ok(false);
        }
        let is_plain_row =
            reader.out.records.positions.len() == rows_before + 1 && reader.lines.last_number() == raw.number;
        if is_plain_row && at == Some(0) && outcome.problems.is_empty() {
            self.read_like_lines(reader, raw.text);
        }
        self.problems.append(&mut outcome.problems);
        Ok(true)
    }

    fn read_like_lines<'a>(&mut self, reader: &mut Reader<'a>, line: &'a str) {
        self.rows_until_template = self.rows_until_template.saturating_sub(1);
        if self.rows_until_template == 0 && self.memory.keys.dialect() == USUAL {
            let model = reader.out.records.positions.last().copied();
            let template = model.and_then(|model| Template::learn(line, model, &mut self.memory.keys));
            if template.is_none_or(|template| template.read_on(reader) == 0) {
                self.rows_until_template = ROWS_BETWEEN_TEMPLATES;
            }
        }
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
            let first_row = reader.out.records.positions.len();
            let Some(length) = self.document(reader, &source[at..], *cursor, outcome)? else { return Ok(Err(at)) };
            if matches!(DIALECTS[self.memory.keys.dialect()].treatment, Treatment::CommitLog) {
                self.hold_commits(reader, first_row);
            }
            at += length;
            while cursor.offset() < at && cursor.next().is_some() {}
            let rest = source[at..cursor.offset()].trim_end();
            let Some(gap) = opener::after_document(rest, *cursor) else { return Ok(Ok(at)) };
            self.take_time(reader, &rest[..gap], cursor.last_number());
            at += gap;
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
            let treatment = match arrays::opens(text) {
                true => Treatment::Typed(arrays::read),
                false => DIALECTS[self.memory.keys.dialect()].treatment,
            };
            if let Treatment::Typed(read) = treatment {
                let is_read = read(&mut document).unwrap_or(false);
                document.refusal.take().map_or(Ok(()), Err)?;
                if is_read {
                    (outcome.has_data, self.blocks) = (true, Blocks::default());
                    break;
                }
                document.rewind();
            }
            self.memory.scopes.clear();
            self.memory.facts.clear();
            let is_unrelated = matches!(treatment, Treatment::Unrelated);
            let memory = &mut self.memory;
            let mut walker = Walk {
                document: &mut document,
                memory,
                treatment,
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
                    if matches!(treatment, Treatment::CommitLog) {
                        self.blocks = Blocks::default();
                    }
                    outcome.has_data |= walker.settle(mark.rows, self.time, &mut self.blocks);
                    outcome.is_log_record |= top.has(Field::Message);
                    outcome.is_unrelated |= walker.is_unrelated;
                    if let Treatment::Judged(read_verdicts) = treatment {
                        outcome.has_data |= read_verdicts(&mut document).unwrap_or(false);
                    }
                    document.length = length;
                    break;
                }
                Err(Stop::Dialect(dialect)) => self.memory.keys.use_dialect(dialect),
                Err(Stop::TooDeep) => return Err(too_deep()),
                Err(Stop::Past(limit)) => return Err(limit.refusal()),
                Err(Stop::Syntax) => return Ok(None),
            }
        }
        outcome.problems.append(&mut document.problems);
        Ok(Some(document.length))
    }

    pub fn finish(mut self, reader: &mut Reader, first: Line) {
        let commits = std::mem::take(&mut self.commits);
        if let Some((row, _)) = commits.first() {
            // The time of a commit is not the time of the capture.
            let block = reader.open_block("json-commit-log", row.line, None);
            keep_last_commits(
                reader,
                commits.into_iter().map(|(row, time)| (Position { block, ..row }, time)).collect(),
            );
        }
        self.problems.append(&mut self.gauges.finish(reader));
        self.problems.settle(reader, first);
    }

    /// Takes the rows from `first_row` on back out of the records, with the blocks that were opened for them.
    fn hold_commits(&mut self, reader: &mut Reader, first_row: usize) {
        let records = &mut reader.out.records;
        let first_block = records.positions.get(first_row).map_or(records.blocks.len(), |row| row.block as usize);
        let with_time = |row: Position| (row, records.blocks[row.block as usize].time.map(|time| time.0));
        self.commits.extend(records.positions.drain(first_row..).map(with_time));
        records.blocks.truncate(first_block);
        self.blocks = Blocks::default();
    }
}
