//! The one table reader. A header opens a table, and lines are tried as its rows until another opens or a command runs.

mod delimited;
mod fast;
mod header;
mod owner;
mod record;
mod roster;
mod row;
mod spaced;
mod wrap;

pub use fast::read_clean_rows;

use super::clock::Role;
use super::reader::Reader;
use super::words::{first_word, head};
use crate::error::Error;
use crate::ingest::{RawLine, strip_log_prefix};
use crate::locale::{SpelledTime, find_time};
use crate::model::Line;
use crate::notice::Issue;
use crate::settings::Column;
use header::{Header, Kind, Prefix};
use row::{Checksum, Row};
use wrap::Joined;

pub struct Table<'a> {
    header: Header,
    recorder: record::Recorder,
    cache: fast::Cache<'a>,
    splitter: delimited::Splitter,
    /// Rows may take the fast path.
    is_plain: bool,
    /// The last line that belonged to the table.
    last_line: Line,
    /// The length of the first line of a wrapped header.
    wrap_width: Option<usize>,
    failed_joins: u32,
}

/// The time in what `strip_log_prefix` took off `line` to leave `text`.
fn prefix_time(line: &str, text: &str) -> Option<SpelledTime> {
    find_time(head(line, (line.len() - text.len()).min(256))).map(|(_, time)| time)
}

/// Marks the lines of a header or a row as read or repaired, and leaves `rest` to be read next.
fn account<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str, joined: Option<&Joined<'a>>, rest: &str) {
    if let Some(joined) = joined {
        reader.lines = joined.lines;
        (raw.number.0 + 1..=joined.last.number.0).for_each(|piece| reader.notice(Line(piece), Issue::Unwrapped));
    }
    reader.accept(raw.number);
    if raw.text.trim_ascii().len() != text.trim_ascii().len() {
        reader.notice(raw.number, Issue::Undecorated);
    }
    if !rest.is_empty() {
        reader.unread = Some((joined.map_or(raw, |joined| joined.last), rest.len()));
    }
}

/// Takes a header line.
pub fn header<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !Column::may_be_named_in(head(line, 1024)) {
        return Ok(false);
    }
    let text = Some(strip_log_prefix(line)).filter(|text| text.len() < line.trim_start().len()).unwrap_or(line);
    let joined =
        wrap::join_header(head(text, 2048), reader.lines).filter(|joined| Header::parse(&joined.text).is_some());
    let Some((mut header, rest)) = Header::parse(joined.as_ref().map_or(text, |joined| &joined.text)) else {
        return Ok(false);
    };
    let mapping = &reader.settings.columns;
    if mapping.len() == header.columns.len() && !matches!(header.kind, Kind::Members | Kind::Groups) {
        header = Header::new(mapping.clone(), header.delimiter).with_prefix(header.prefix);
    }
    let is_bare = header.prefix == Prefix::default() && text.len() == line.len();
    let time = prefix_time(line, text).or_else(|| find_time(head(text, 64)).filter(|_| !is_bare).map(|(_, time)| time));
    if let Some(time) = time {
        reader.stamp(raw.number, time, Role::Opens);
    }
    account(reader, raw, text, joined.as_ref(), rest);
    let mut table = Table::new(header, reader.lines.last_number());
    table.recorder.header_line = Some(raw.number);
    table.wrap_width = joined.as_ref().map(|_| raw.text.chars().count());
    table.is_plain &= is_bare && joined.is_none();
    table.cache.header = if rest.is_empty() { raw.text } else { "" };
    reader.table = Some(table);
    Ok(true)
}

/// Takes a row of the open table.
pub fn row<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let Some(mut table) = reader.table.take() else { return Ok(false) };
    let has_time_cell = table.header.has(Column::Time);
    let stripped = if has_time_cell { line } else { strip_log_prefix(head(line, 4096)) };
    let text =
        if stripped.len() < head(line, 4096).trim_start().len() { super::words::from(line, stripped) } else { line };
    let unprefixed = table.header.prefix.strip(text).filter(|rest| rest.len() < text.len());
    let is_taken =
        [unprefixed, Some(text), (text.len() < line.len()).then_some(line)].into_iter().flatten().any(|text| {
            table.recorder.row_time = prefix_time(line, text);
            table.read(reader, raw, text)
        });
    if is_taken {
        (table.last_line, table.cache.lead) = (reader.lines.last_number(), "");
    }
    reader.table = Some(table);
    Ok(is_taken)
}

impl<'a> Table<'a> {
    fn new(header: Header, line: Line) -> Box<Table<'a>> {
        let (recorder, cache, splitter) = Default::default();
        let (is_plain, wrap_width) = (false, None);
        let mut table =
            Table { header, recorder, cache, splitter, is_plain, last_line: line, wrap_width, failed_joins: 0 };
        table.is_plain = table.suits_fast_path();
        Box::new(table)
    }

    /// The rows that follow are another run of the same table.
    pub fn start_again(&mut self, header_line: Option<Line>) {
        self.recorder = record::Recorder::default();
        (self.recorder.header_line, self.cache.lead) = (header_line, "");
    }

    /// Whether `line` comes right after the table, with at most a rule or a blank line between.
    pub fn touches(&self, line: Line) -> bool {
        line.0 - self.last_line.0 <= 2
    }

    fn read(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str) -> bool {
        let delimiter = self.header.delimiter.filter(|delimiter| text.as_bytes().contains(delimiter));
        let texts = delimiter.map(|delimiter| self.splitter.split(text, delimiter));
        let cells = texts
            .as_ref()
            .and_then(|texts| delimited::under_headings(&self.header, texts.iter().map(|text| Some(&**text))));
        let may_be_spaced = matches!(self.header.delimiter, None | Some(b'\t'));
        match self.header.kind {
            Kind::Unused => false,
            Kind::Members | Kind::Groups | Kind::Producers => {
                let cells = cells.or_else(|| roster::split(&self.header, text).filter(|_| may_be_spaced));
                let is_near = self.touches(raw.number);
                let joined = if cells.is_none() && is_near { self.join_roster_row(text, reader.lines) } else { None };
                let cells = cells.or_else(|| roster::split(&self.header, &joined.as_ref()?.text));
                let is_near = is_near || self.header.kind == Kind::Members;
                let is_row =
                    is_near && cells.is_some_and(|cells| roster::record(reader, self.header.kind, &cells, raw.number));
                if is_row {
                    account(reader, raw, text, joined.as_ref(), "");
                }
                is_row
            }
            _ => match cells.and_then(|cells| Row::of(&self.header, cells).ok()) {
                Some(row) => self.keep(reader, raw, text, &row, None),
                None => may_be_spaced && self.read_spaced(reader, raw, text),
            },
        }
    }

    fn read_spaced(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str) -> bool {
        let alone = spaced::read(&self.header, text).ok();
        let may_wrap = alone.is_some() || self.touches(raw.number) || self.wrap_width.is_some();
        let joined = if may_wrap { self.join_row(raw, text, alone.as_ref(), reader.lines) } else { None };
        let whole = joined.as_ref().and_then(|joined| spaced::read(&self.header, &joined.text).ok());
        whole.or(alone).is_some_and(|row| {
            self.is_credible(reader, raw, text, &row) && self.keep(reader, raw, text, &row, joined.as_ref())
        })
    }

    /// Without the checksum, a sentence with some numbers in it could pass for a row.
    fn is_credible(&self, reader: &Reader<'a>, raw: RawLine<'a>, text: &str, row: &Row<'_>) -> bool {
        let names = &reader.out.records.names;
        let is_familiar =
            || names.find(first_word(text).0).is_some() || owner::looks_like_owner(row.cells[Column::Member]);
        let has_more_rows = || row.rest.split_ascii_whitespace().take(8).any(super::number::is_number);
        match row.figures.checksum {
            Checksum::Passed => true,
            _ if row.figures.partition.is_none() => row.cells[Column::Member].len() > 1,
            _ if !row.rest.is_empty() && self.header.tail().is_empty() && !has_more_rows() => is_familiar(),
            _ => {
                self.touches(raw.number)
                    || is_familiar()
                    || row.fit == row::Fit::Confirmed && !self.header.tail().is_empty()
            }
        }
    }

    fn keep(
        &mut self,
        reader: &mut Reader<'a>,
        raw: RawLine<'a>,
        text: &str,
        row: &Row<'_>,
        joined: Option<&Joined<'a>>,
    ) -> bool {
        account(reader, raw, text, joined, row.rest);
        self.recorder.record(reader, &self.header, row, raw.number);
        true
    }
}
