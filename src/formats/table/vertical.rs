//! Tables copied from a web console, which puts each cell on a line of its own and leaves blank cells out.

use super::row::{Cells, Checksum, TableRow};
use super::state::Table;
use super::wrap::next_piece;
use crate::error::Error;
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{figure, is_number};
use crate::formats::shared::reader::Reader;
use crate::ingest::{Lines, RawLine, clean, unmark};
use crate::settings::Column;

pub const MOST_COLUMNS: usize = 24;
const MOST_UNKNOWN_HEADINGS: usize = 3;

/// A cell, and the cursor after its line if it is the last there.
type LoneCell<'a> = (String, Option<Lines<'a>>);

/// Up to about `count` cells, starting with those of `line`.
fn pieces<'a>(line: &str, mut lines: Lines<'a>, count: usize) -> Vec<LoneCell<'a>> {
    let (mut pieces, mut text) = (Vec::new(), Some(line.to_owned()));
    let is_sentence = |line: &str| line.split('\t').any(|cell| cell.split(' ').count() > 5);
    while let Some(line) = text.filter(|line| pieces.len() < count && !is_sentence(line)) {
        pieces.extend(
            line.split('\t').map(str::trim).filter(|cell| !cell.is_empty()).map(|cell| (cell.to_owned(), None)),
        );
        pieces.last_mut().into_iter().for_each(|(_, end)| *end = Some(lines));
        text = next_piece(&mut lines).map(|(raw, _)| unmark(&clean(raw.text), &|_| false).text.into_owned());
    }
    pieces
}

/// Takes headings that stand one below the other.
pub fn header<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let is_heading = |text: &str| Column::from_heading(text) != Column::Unknown && !text.trim().contains("  ");
    if !is_heading(line)
        || !next_piece(&mut { reader.lines }).is_some_and(|(_, next)| is_heading(&next) && next != line)
    {
        return Ok(false);
    }
    let pieces = pieces(line, reader.lines, 2 * MOST_COLUMNS);
    let texts: Vec<&str> = pieces.iter().map(|(text, _)| text.as_str()).collect();
    let words = texts
        .iter()
        .take(MOST_COLUMNS)
        .take_while(|text| text.chars().count() <= 32 && !text.split(' ').any(is_number))
        .count();
    // Unknown headings at the end look like the first row's names, so the row has to settle where the header ends.
    let headers = (3..=words).rev().map(|length| Header::new(Column::from_headings(&texts[..length]), Some(b'\t')));
    let mut found = headers.filter(|header| {
        let length = header.columns.len();
        header.kind == TableContent::Positions
            && length - header.known_columns() <= MOST_UNKNOWN_HEADINGS
            && read_down(header, &pieces[length..], false).is_some()
    });
    let Some(header) = found.next() else { return Ok(false) };
    reader.lines = pieces[header.columns.len() - 1].1.unwrap_or(reader.lines);
    reader.accept(raw.number);
    let mut table = Table::new(header, reader.lines.last_number());
    table.recorder.header_line = Some(raw.number);
    reader.table = Some(table);
    Ok(true)
}

/// The row that starts `pieces`, and how many of them it takes.
fn read_down<'t>(header: &Header, pieces: &'t [LoneCell<'_>], with_tail: bool) -> Option<(TableRow<'t>, usize)> {
    let (mut cells, mut taken) = (Cells::default(), 0);
    for column in &header.columns[..header.run.end] {
        let text = pieces.get(taken)?.0.as_str();
        let may_be_blank = matches!(
            column,
            Column::Member | Column::Host | Column::Client | Column::Owner | Column::Instance | Column::UnusedText
        );
        if !(may_be_blank && is_number(text)) {
            (cells[*column], taken) = (text, taken + 1);
        }
    }
    let is_named = !is_number(cells[Column::Topic])
        && figure(cells[Column::Partition]).is_none_or(|figure| figure.exact().is_some());
    for column in header.tail().iter().filter(|_| with_tail) {
        match pieces.get(taken) {
            Some((text, _)) if read_down(header, &pieces[taken..], false).is_none() => {
                (cells[*column], taken) = (text, taken + 1)
            }
            _ => break,
        }
    }
    TableRow::of(header, cells)
        .ok()
        .filter(|row| is_named && row.figures.checksum != Checksum::Failed)
        .map(|row| (row, taken))
}

impl<'a> Table<'a> {
    pub(super) fn read_vertical(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> bool {
        if self.header.delimiter != Some(b'\t') || raw.number.0 - self.last_line.0 > 3 || !self.may_join() {
            return false;
        }
        let pieces = pieces(line, reader.lines, 2 * self.header.columns.len().min(MOST_COLUMNS));
        let read = read_down(&self.header, &pieces, true)
            .and_then(|(row, taken)| Some((row, pieces.get(taken.checked_sub(1)?)?.1?)));
        self.failed_joins = if read.is_some() { 0 } else { self.failed_joins + 1 };
        let Some((row, lines)) = read else { return false };
        reader.lines = lines;
        self.keep(reader, raw, line, &row, None)
    }
}
