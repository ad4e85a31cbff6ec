//! Rows that carry their own headings, as scripts log them: `topic=orders partition=0 offset=120 end=150 lag=30`.

use super::row::{Cells, TableRow};
use super::state::Table;
use crate::error::Error;
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::{from, head};
use crate::ingest::RawLine;
use crate::locale::find_time;
use crate::notice::Issue;
use crate::settings::Column;

/// Stands for the delimiter of such a table. No row is ever split at it.
const LABELLED: u8 = 0;
const SIGNS: [char; 3] = ['=', ':', '：'];

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let line = head(line, 1024);
    if line.matches(SIGNS).nth(1).is_none() || !["artition", "ARTITION", "分区"].iter().any(|word| line.contains(word))
    {
        return Ok(false);
    }
    let (mut cells, mut columns) = (Cells::default(), Vec::new());
    for (column, value) in pairs(line) {
        columns.extend(cells[column].is_empty().then_some(column));
        cells[column] = value;
    }
    let header = Header::new(columns, Some(LABELLED));
    // A log line about one record has a partition and an offset too.
    if header.kind != TableContent::Positions
        || !(header.has(Column::Lag) || (header.has(Column::Committed) && header.has(Column::End)))
    {
        return Ok(false);
    }
    let open = reader.table.take().filter(|table| table.header.delimiter == Some(LABELLED));
    let mut table = open.unwrap_or_else(|| Table::new(header.clone(), raw.number));
    (table.header, table.last_line, table.is_plain) = (header, raw.number, false);
    table.recorder.row_time = find_time(head(line, 64)).map(|(_, time)| time);
    match TableRow::of(&table.header, cells) {
        Ok(row) => _ = table.keep(reader, raw, raw.text, &row, None),
        Err(issue) => reader.notice(raw.number, if issue == Issue::RoundedOffset { issue } else { Issue::LineSkipped }),
    }
    reader.table = Some(table);
    Ok(true)
}

fn pairs(line: &str) -> impl Iterator<Item = (Column, &str)> {
    line.match_indices(SIGNS).filter_map(|(at, sign)| {
        let label = line[..at].rsplit([',', ';', '|', '，', '[', '(', '{', '=', ':', '：']).next()?;
        let starts: Vec<&str> = label.split_ascii_whitespace().rev().take(3).collect();
        let mut columns = starts.iter().rev().map(|word| Column::from_heading(from(label, word)));
        let column = columns.find(|column| !column.is_free_text()).filter(|column| *column != Column::Time)?;
        let value = line[at + sign.len()..].split_whitespace().next()?;
        let is_grouped = |at: usize| value[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && column.is_numeric();
        let end = value.char_indices().find(|(at, c)| ";|，])}".contains(*c) || (*c == ',' && !is_grouped(*at)));
        Some((column, value[..end.map_or(value.len(), |(at, _)| at)].trim_matches(['"', '\'']).trim_end_matches('.')))
    })
}
