//! Tables whose cells are parted by commas, semicolons, tabs or bars: CSV, spreadsheets, Markdown and Jira.

use std::borrow::Cow;

use super::header::Header;
use super::row::Cells;
use crate::formats::shared::csv_line;
use crate::formats::shared::number::is_number;
use crate::settings::Column;

pub const DELIMITERS: [u8; 4] = [b'\t', b'|', b';', b','];

pub fn split(line: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    if delimiter == b'|' { between_bars(line) } else { csv_line::cells(line, delimiter) }
}

fn between_bars(line: &str) -> Vec<Cow<'_, str>> {
    // Jira doubles the bars of a header.
    let bar = if line.starts_with("||") && line.ends_with("||") { "||" } else { "|" };
    let line = line.trim_ascii();
    let inner = line.strip_prefix(bar).map_or(line, |inner| inner.strip_suffix(bar).unwrap_or(inner));
    let mut cells: Vec<Cow<'_, str>> = Vec::new();
    for piece in inner.split(bar) {
        match cells.last_mut().filter(|cell| cell.ends_with('\\')) {
            Some(cell) => cell.to_mut().extend(["|", piece]),
            None => cells.push(piece.into()),
        }
    }
    cells.into_iter().map(without_markdown).collect()
}

fn without_markdown(cell: Cow<'_, str>) -> Cow<'_, str> {
    fn unwrapped(cell: &str) -> &str {
        let inside = |mark| cell.trim().strip_prefix(mark)?.strip_suffix(mark).filter(|text| !text.starts_with('*'));
        ["**", "`"].into_iter().find_map(inside).filter(|text| !text.is_empty()).unwrap_or(cell.trim())
    }
    match cell {
        Cow::Borrowed(cell) if !cell.contains('\\') => unwrapped(cell).into(),
        cell => ["|", "_", "-", "*"]
            .iter()
            .fold(unwrapped(&cell).to_owned(), |text, mark| text.replace(&format!("\\{mark}"), mark))
            .into(),
    }
}

/// The reading of a header line in which the most headings are known.
pub fn header(line: &str) -> Option<Header> {
    let reading = |delimiter: u8| {
        let known =
            line.split(delimiter as char).take(200).filter(|cell| Column::from_heading(cell) != Column::Unknown);
        known.take(2).nth(1)?;
        let cells = split(line, delimiter);
        let columns = Column::from_headings(&cells);
        (!cells.iter().any(|cell| is_number(cell))).then(|| Header::new(columns, Some(delimiter)))
    };
    let present = DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
    present.filter_map(reading).max_by_key(Header::known_columns)
}

/// Puts cells under their headings. A row may lack cells only after its last figure, and have only blank ones too many.
#[inline]
pub fn under_headings<'t>(header: &Header, mut texts: impl Iterator<Item = Option<&'t str>>) -> Option<Cells<'t>> {
    let mut cells = Cells::default();
    for (place, column) in header.columns.iter().enumerate() {
        match texts.next() {
            Some(text) => cells[*column] = text?,
            None => return (place >= header.run.end).then_some(cells),
        }
    }
    // Kafka 0.9 does not quote its last cell, which holds a client id.
    (header.columns.last() == Some(&Column::Owner) || texts.all(|text| text == Some(""))).then_some(cells)
}
