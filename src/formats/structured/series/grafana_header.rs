//! Tells the header of a monitor's CSV export from a table's, and says what its columns hold.

use std::borrow::Cow;

use super::metric::{Gauge, OwnedLabels};
use super::{legend, tags};
use crate::formats::shared::csv_line;
use crate::settings::{Column, Limit};

pub struct ExportHeader {
    pub delimiter: u8,
    pub headings: Vec<String>,
    pub time: usize,
    /// The column of values in a long export.
    pub value: Option<usize>,
    /// The headings name Kafka's series, so the rows are ours even if their times cannot be read.
    pub is_sure: bool,
}

impl ExportHeader {
    pub fn of(line: &str) -> Option<ExportHeader> {
        let delimiter = separator_beside_time(line)?;
        let headings: Vec<String> = split(line, delimiter)?.into_iter().map(Cow::into_owned).collect();
        // A group may be called “topic” or “time”.
        let column = |it: &String| if legend::is_explicit(it) { Column::Unknown } else { Column::from_heading(it) };
        let columns: Vec<Column> = headings.iter().map(column).collect();
        let time = columns.iter().position(|column| *column == Column::Time)?;
        let is_value = |heading: &String| {
            let heading = heading.to_lowercase();
            heading == "value" || heading == "值" || heading.starts_with("value #") || Gauge::named(&heading).is_some()
        };
        let has_labels =
            columns.iter().any(|column| matches!(column, Column::Group | Column::Topic | Column::Partition));
        let is_long = has_labels || headings.iter().any(|heading| legend::is_series_heading(heading));
        let value = headings.iter().position(is_value).filter(|_| is_long);
        // Rows of offsets with a time column are an ordinary table.
        let is_table = columns.contains(&Column::Partition) && columns.iter().any(|column| column.is_offset());
        let is_sure = headings.iter().any(|heading| legend::is_explicit(heading));
        let is_export =
            if is_long { value.is_some() && !is_table } else { is_sure || (time == 0 && headings.len() > 1) };
        is_export.then_some(ExportHeader { delimiter, headings, time, value, is_sure })
    }

    /// In a long export, every other cell of a row says which series the value belongs to.
    pub fn labels(&self, cells: &[Cow<str>], value: usize) -> OwnedLabels {
        let under =
            |name: &str| self.headings.iter().zip(cells).find(|(heading, _)| heading.eq_ignore_ascii_case(name));
        let [query, group] = ["query", "group"].map(|name| under(name).map_or("", |(_, cell)| cell));
        if !query.is_empty() || group.contains("consumer_group:") {
            return tags::labels(query, group);
        }
        let mut labels = OwnedLabels::new();
        for (index, (heading, cell)) in self.headings.iter().zip(cells).enumerate() {
            match Column::from_heading(heading) {
                _ if index == self.time || cell.is_empty() => {}
                _ if index == value => {
                    labels.extend(Gauge::named(heading).map(|_| ("__name__".into(), heading.clone())))
                }
                _ if legend::is_series_heading(heading) => labels.extend(legend::labels(cell)),
                Column::Group => labels.push(("consumergroup".into(), cell.to_string())),
                _ => labels.push((heading.to_lowercase(), cell.to_string())),
            }
        }
        labels
    }
}

/// The first separator outside quotes.
pub fn first_separator(line: &str) -> Option<u8> {
    let mut is_quoted = false;
    line.bytes().take(400).find(|byte| {
        is_quoted ^= *byte == b'"';
        !is_quoted && b",;\t".contains(byte)
    })
}

/// The cells of a line, or `None` if there are more than any export may have.
pub fn split(line: &str, delimiter: u8) -> Option<Vec<Cow<'_, str>>> {
    let most = Limit::Series.most();
    if line.len() > most && memchr::memchr_iter(delimiter, line.as_bytes()).count() > most {
        return None;
    }
    let mut cells = csv_line::cells(line, delimiter);
    for cell in &mut cells {
        if let Cow::Borrowed(text) = cell {
            *text = text.trim();
        }
    }
    Some(cells)
}

/// The separator of a line that has the heading of a time column. Most lines with a comma are prose or logs.
pub fn separator_beside_time(line: &str) -> Option<u8> {
    let is_time = |cell: &str| {
        let may_be_time = cell.len() < 24 && ["ime", "IME", "时间"].iter().any(|part| cell.contains(part));
        may_be_time && Column::from_heading(cell) == Column::Time
    };
    first_separator(line).filter(|delimiter| line.split(char::from(*delimiter)).any(is_time))
}
