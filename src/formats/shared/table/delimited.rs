//! Tables whose cells are parted by commas, semicolons, tabs or bars: CSV, spreadsheets, Markdown and Jira.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::header::Header;
use super::row::Cells;
use crate::formats::shared::number::is_number;
use crate::settings::Column;

pub const DELIMITERS: [u8; 4] = [b'\t', b'|', b';', b','];

/// Splits rows. The CSV parser is costly to build, so it is made for the first quote and then kept.
#[derive(Default)]
pub struct Splitter(Option<(u8, csv_core::Reader)>);

impl Splitter {
    pub fn split<'t>(&mut self, line: &'t str, delimiter: u8) -> Vec<Cow<'t, str>> {
        if delimiter == b'|' {
            return between_bars(line);
        }
        if let Some(cells) = plain_cells(line, delimiter).collect::<Option<Vec<_>>>() {
            return cells.into_iter().map(Cow::Borrowed).collect();
        }
        self.0.take_if(|(built_for, _)| *built_for != delimiter);
        let (_, parser) = self.0.get_or_insert_with(|| (delimiter, ReaderBuilder::new().delimiter(delimiter).build()));
        parser.reset();
        let (mut input, mut output, mut length, mut cells) = (line.as_bytes(), vec![0; line.len() + 1], 0, Vec::new());
        loop {
            let (result, read, written) = parser.read_field(input, &mut output[length..]);
            (input, length) = (&input[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    cells
                        .push(String::from_utf8_lossy(&output[..std::mem::take(&mut length)]).trim().to_owned().into());
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return cells,
            }
        }
    }
}

/// Each cell as it stands, or `None` for one whose quotes need the CSV parser.
#[inline]
pub fn plain_cells(line: &str, delimiter: u8) -> impl Iterator<Item = Option<&str>> {
    let mut start = 0;
    memchr::memchr_iter(delimiter, line.as_bytes()).chain([line.len()]).map(move |end| {
        let cell = line[std::mem::replace(&mut start, end + 1)..end].trim_ascii();
        cell.strip_prefix('"').map_or(Some(cell), |quoted| quoted.strip_suffix('"').filter(|text| !text.contains('"')))
    })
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
        let cells = Splitter::default().split(line, delimiter);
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
    texts.all(|text| text == Some("")).then_some(cells)
}
