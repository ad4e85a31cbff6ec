//! Tries a line as a row of the open table, with whatever repair it needs.

use super::row::{Cells, Checksum, OwnerFit, TableRow};
use super::state::Table;
use super::taking::{account, prefix_time, unprefixed};
use super::{delimited, owner, roster, spaced, stray, wrap};
use crate::error::Error;
use crate::formats::shared::header::TableContent;
use crate::formats::shared::number::is_number;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::first_word;
use crate::ingest::RawLine;
use crate::model::is_topic_name;
use crate::notice::Issue;
use crate::settings::Column;

pub fn row<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let Some(mut table) = reader.table.take() else { return Ok(false) };
    let text = if table.header.has(Column::Time) { line } else { unprefixed(line) };
    let shortest = table.header.prefix.strip(text).filter(|rest| rest.len() < text.len());
    // What looks like a prefix may be a group's name, so the whole line gets its turn last.
    let is_taken =
        [shortest, Some(text), (text.len() < line.len()).then_some(line)].into_iter().flatten().any(|text| {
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
    fn read(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str) -> bool {
        let delimiter = self.header.delimiter.filter(|delimiter| text.as_bytes().contains(delimiter));
        let joined = delimiter.and_then(|delimiter| wrap::join_quoted(text, delimiter, reader.lines));
        let whole = joined.as_ref().map_or(text, |joined| &joined.text);
        let (whole, remark) = delimited::before_remark(&self.header, whole);
        let texts = delimiter.map(|delimiter| delimited::split(whole, delimiter));
        let cells = texts
            .as_ref()
            .and_then(|texts| delimited::under_headings(&self.header, texts.iter().map(|text| Some(&**text))));
        match self.header.kind {
            TableContent::Unused | TableContent::Unknown => false,
            // A rule of dashes is not a row of blanks.
            _ if !text.contains(char::is_alphanumeric) => false,
            TableContent::Totals if stray::is_total(text) || !self.touches(raw.number) => false,
            TableContent::Assignments => {
                let is_row = self.touches(raw.number) && self.assignments.read(reader, text).is_some();
                is_row.then(|| account(reader, raw, text, None, "")).is_some()
            }
            TableContent::Members | TableContent::Groups | TableContent::Producers => {
                self.read_roster(reader, raw, text, cells)
            }
            _ => match cells.and_then(|cells| self.delimited_row(cells, remark)) {
                Some((row, has_remark)) => {
                    if has_remark {
                        reader.notice(raw.number, Issue::OtherText);
                    }
                    self.keep(reader, raw, text, &row, joined.as_ref())
                }
                None => self.read_vertical(reader, raw, text) || self.read_spaced(reader, raw, text),
            },
        }
    }

    /// The row, and whether a remark was left out of it.
    fn delimited_row<'t>(&self, mut cells: Cells<'t>, remark: &str) -> Option<(TableRow<'t>, bool)> {
        let has_remark = !owner::cut_remark(&self.header, &mut cells).is_empty() || !remark.is_empty();
        Some((TableRow::of(&self.header, cells).ok()?, has_remark))
    }

    /// Tabs often turn into spaces on the way.
    fn may_be_spaced(&self) -> bool {
        matches!(self.header.delimiter, None | Some(b'\t'))
    }

    fn read_roster(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str, cells: Option<Cells<'_>>) -> bool {
        let (kind, is_near) = (self.header.kind, self.touches(raw.number));
        let cells = cells.or_else(|| roster::split(&self.header, text).filter(|_| self.may_be_spaced()));
        let joined = if cells.is_none() && is_near { self.join_roster_row(raw, text, reader.lines) } else { None };
        let cells = cells.or_else(|| roster::split(&self.header, &joined.as_ref()?.text));
        let is_row = cells.is_some_and(|cells| {
            (is_near || kind == TableContent::Members) && roster::record(reader, kind, &cells, raw.number)
        });
        is_row.then(|| account(reader, raw, text, joined.as_ref(), "")).is_some()
    }

    fn read_spaced(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, text: &str) -> bool {
        if !self.may_be_spaced() || stray::is_sheet_total(text) {
            return false;
        }
        let alone = spaced::read(&self.header, text).ok();
        let is_near = self.touches(raw.number) || self.wrap_width.is_some();
        let may_wrap = alone.is_some() || (is_near && self.may_start_row(reader, raw, text));
        let joined = if may_wrap { self.join_row(raw, text, alone.as_ref(), reader.lines) } else { None };
        let row = joined.as_ref().and_then(|joined| spaced::read(&self.header, &joined.text).ok()).or(alone);
        row.is_some_and(|row| {
            self.is_credible(reader, raw, &row) && self.keep(reader, raw, text, &row, joined.as_ref())
        })
    }

    /// A short piece is more likely the end of the row above, unless it is the name that rows start with.
    fn may_start_row(&self, reader: &Reader<'a>, raw: RawLine<'a>, text: &str) -> bool {
        let name = reader.out.records.names.text(if self.header.has(Column::Group) {
            self.recorder.group
        } else {
            self.recorder.topic
        });
        let (word, rest) = first_word(text);
        let is_long_name = word.len() >= 24 && is_topic_name(word);
        name.is_empty()
            || first_word(name).0 == word
            || is_long_name
            || rest.split_ascii_whitespace().any(is_number)
            || wrap::width(raw) >= 48
    }

    /// Without the checksum, a sentence with some numbers in it could pass for a row.
    fn is_credible(&self, reader: &Reader<'a>, raw: RawLine<'a>, row: &TableRow<'_>) -> bool {
        let is_familiar = reader.knows_name(row.cells[Column::Topic]) || row.cells[Column::Host].contains('/');
        let has_more_rows = row.rest.split_ascii_whitespace().take(8).filter(|word| is_number(word)).count() > 1;
        let has_owner = !self.header.tail().is_empty() && row.fit == OwnerFit::Confirmed;
        match row.figures.checksum {
            Checksum::Passed => true,
            _ if row.figures.partition.is_none() => row.cells[Column::Member].len() > 1,
            _ if self.header.run.len() >= 4 && self.touches(raw.number) => true,
            _ if self.header.kind == TableContent::ResetPreview && row.rest.is_empty() && self.touches(raw.number) => {
                true
            }
            _ if !row.is_lead_exact || !row.rest.is_empty() => is_familiar || has_owner || has_more_rows,
            _ => is_familiar || has_owner || self.touches(raw.number),
        }
    }
}
