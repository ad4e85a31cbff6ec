//! Tables whose cells are parted by commas, semicolons, tabs or bars: CSV, spreadsheets, Markdown and Jira.

use std::borrow::Cow;

use super::row::Cells;
use crate::formats::shared::csv_line;
use crate::formats::shared::header::Header;
use crate::formats::shared::number::is_number;
use crate::settings::Column;

pub const DELIMITERS: [u8; 4] = [b'\t', b'|', b';', b','];

pub type Texts<'t> = Vec<Cow<'t, str>>;

/// The cells of a line under each delimiter that it has, and last its words.
pub fn cuts(line: &str) -> impl Iterator<Item = (Option<u8>, Texts<'_>)> {
    let present = DELIMITERS.into_iter().filter(|delimiter| line.bytes().filter(|byte| byte == delimiter).count() > 1);
    present.map(Some).chain([None]).map(|delimiter| (delimiter, cut(line, delimiter)))
}

pub fn cut(line: &str, delimiter: Option<u8>) -> Texts<'_> {
    match delimiter {
        Some(delimiter) => split(line, delimiter),
        None => line.split_ascii_whitespace().take(64).map(Cow::Borrowed).collect(),
    }
}

pub fn split(line: &str, delimiter: u8) -> Vec<Cow<'_, str>> {
    if delimiter == b'|' { between_bars(line) } else { csv_line::cells(line, delimiter) }
}

/// Parts a row from the words after its closing bar.
pub fn before_remark<'t>(header: &Header, line: &'t str) -> (&'t str, &'t str) {
    let is_closed = header.delimiter == Some(b'|') && line.starts_with('|');
    let closing = is_closed.then(|| line.match_indices('|').nth(header.columns.len())).flatten();
    closing.map(|(at, _)| line.split_at(at + 1)).filter(|(_, remark)| !remark.contains('|')).unwrap_or((line, ""))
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
    cells.into_iter().map(unescaped).collect()
}

fn unescaped(cell: Cow<'_, str>) -> Cow<'_, str> {
    match cell {
        Cow::Borrowed(cell) if !cell.contains('\\') => cell.trim().into(),
        cell => ["|", "_", "-", "*"]
            .iter()
            .fold(cell.trim().to_owned(), |text, mark| text.replace(&format!("\\{mark}"), mark))
            .into(),
    }
}

/// Puts cells under their headings. A row may lack cells only after its last figure, and have only blank ones too many.
#[inline]
pub fn under_headings<'t>(header: &Header, mut texts: impl Iterator<Item = Option<&'t str>>) -> Option<Cells<'t>> {
    let mut cells = Cells::default();
    for (place, column) in header.columns.iter().enumerate() {
        match texts.next() {
            Some(text) => cells[*column] = text?,
            None => {
                // A row that lost its group to a wrap has its partition under the topic, and no lag.
                let is_shifted =
                    is_number(cells[Column::Topic]) && header.has(Column::Lag) && !is_number(cells[Column::Lag]);
                return (place >= header.run.end && !is_shifted).then_some(cells);
            }
        }
    }
    // Kafka 0.9 does not quote its last cell, which holds a client id.
    (header.columns.last() == Some(&Column::Owner) || texts.all(|text| text == Some(""))).then_some(cells)
}
