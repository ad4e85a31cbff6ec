//! Grafana's and Datadog's CSV export: wide, with a column for each series, or long, with a row for each sample.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::gauges::{Gauges, Point};
use super::metric::{Gauge, Labels, OwnedLabels};
use super::query::Query;
use super::{datadog, legend};
use crate::error::Error;
use crate::formats::shared::clock::{cell_time, serial_time};
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, clean};
use crate::model::{Line, Moment};
use crate::notice::Issue;
use crate::settings::Column;

struct Layout {
    delimiter: u8,
    headings: Vec<String>,
    time: usize,
    /// The column of values in a long export.
    value: Option<usize>,
    /// The headings name Kafka's series, so the rows are ours even if their times cannot be read.
    is_sure: bool,
}

#[derive(Default)]
struct Export {
    series: IndexMap<OwnedLabels, (Line, Vec<Point>), RandomState>,
    gauges: Gauges,
    is_rounded: bool,
}

pub fn read<'a>(reader: &mut Reader<'a>, header: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let has_figures_below = || { reader.lines }.take(4).any(|next| next.text.contains(|c: char| c.is_ascii_digit()));
    let Some(layout) = delimiter(line).filter(|_| has_figures_below()).and_then(|_| Layout::of(line)) else {
        return Ok(false);
    };
    let mut export = Export::default();
    if layout.value.is_none() {
        for (index, heading) in layout.headings.iter().enumerate() {
            let labels = if index == layout.time { Vec::new() } else { legend::labels(heading) };
            // The column's number keeps two columns with one legend apart.
            let labels = labels.into_iter().chain([(String::new(), index.to_string())]).collect();
            export.series.insert(labels, (header.number, Vec::new()));
        }
    }
    let (mut ahead, mut has_rows) = (reader.lines, false);
    let mut splitter = Splitter::new(layout.delimiter);
    while let Some(raw) = ahead.next() {
        let line = clean(raw.text);
        let cells = splitter.cells(&line);
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        match cells
            .get(layout.time)
            .and_then(|cell| reader.moment(&cell_time(cell).or_else(|| serial_time(cell))?, raw.number))
        {
            Some(time) if cells.len() > 1 => export.add_row(&layout, &cells, time, raw.number),
            _ if !(has_rows || layout.is_sure)
                || cells.len() != layout.headings.len()
                || Layout::of(&line).is_some() =>
            {
                break;
            }
            _ => export.gauges.problems.add(raw.number, Issue::LineSkipped),
        }
        (reader.lines, has_rows) = (ahead, true);
    }
    if has_rows {
        export.finish(reader, header.number);
    }
    Ok(has_rows)
}

impl Layout {
    fn of(line: &str) -> Option<Layout> {
        let first_break = delimiter(line)?;
        // Building a CSV parser is slow, and most lines with a comma are prose or logs.
        let is_time = |cell: &str| {
            let may_be_time = cell.len() < 24 && ["ime", "IME", "时间"].iter().any(|part| cell.contains(part));
            may_be_time && Column::from_heading(cell) == Column::Time
        };
        line.split(char::from(first_break)).find(|cell| is_time(cell))?;
        let headings: Vec<String> = Splitter::new(first_break).cells(line).into_iter().map(str::to_owned).collect();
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
        is_export.then_some(Layout { delimiter: first_break, headings, time, value, is_sure })
    }

    /// In a long export, every other cell of a row says which series the value belongs to.
    fn labels(&self, cells: &[&str], value: usize) -> OwnedLabels {
        let under =
            |name: &str| self.headings.iter().zip(cells).find(|(heading, _)| heading.eq_ignore_ascii_case(name));
        let [query, tags] = ["query", "group"].map(|name| under(name).map_or("", |(_, cell)| *cell));
        if !query.is_empty() || tags.contains("consumer_group:") {
            return datadog::labels(query, tags);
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

impl Export {
    fn add_row(&mut self, layout: &Layout, cells: &[&str], time: Moment, line: Line) {
        if cells.len() > layout.headings.len() || layout.value.is_some_and(|value| value >= cells.len()) {
            return self.gauges.problems.add(line, Issue::LineSkipped);
        }
        for (index, cell) in cells.iter().enumerate() {
            if index == layout.time || layout.value.is_some_and(|value| value != index) {
                continue;
            }
            match legend::amount(cell, layout.delimiter == b';') {
                None => self.gauges.problems.add(line, Issue::LineSkipped),
                Some((value, _)) if value.is_nan() => {}
                Some((value, is_rounded)) => {
                    self.is_rounded |= is_rounded;
                    let (_, points) = match layout.value {
                        Some(value) => self.series.entry(layout.labels(cells, value)).or_insert((line, Vec::new())),
                        None => &mut self.series[index],
                    };
                    points.push((time, value));
                }
            }
        }
    }

    fn finish(mut self, reader: &mut Reader, header: Line) {
        if self.is_rounded {
            self.gauges.problems.add(header, Issue::RoundedSeries);
        }
        let mut series: Vec<_> = self.series.into_iter().collect();
        legend::name_free_text(series.iter_mut().map(|(labels, _)| labels));
        for (labels, (line, points)) in series.into_iter().filter(|(_, (_, points))| !points.is_empty()) {
            self.gauges.add(&mut reader.out.records, Labels(&labels), Query::Unknown, line, points);
        }
        if self.gauges.is_empty() && self.gauges.problems.is_empty() {
            self.gauges.refuse(header);
        }
        self.gauges.finish(reader).settle(reader, header);
    }
}

/// The first separator outside quotes.
fn delimiter(line: &str) -> Option<u8> {
    let mut is_quoted = false;
    line.bytes().take(400).find(|byte| {
        is_quoted ^= *byte == b'"';
        !is_quoted && b",;\t".contains(byte)
    })
}

/// Splits one line at a time, since the export may end at any line.
struct Splitter {
    parser: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        Splitter {
            parser: csv_core::ReaderBuilder::new().delimiter(delimiter).build(),
            text: Vec::new(),
            ends: Vec::new(),
        }
    }

    fn cells(&mut self, line: &str) -> Vec<&str> {
        self.parser.reset();
        self.text.resize(line.len() + 1, 0);
        self.ends.resize(line.len() + 2, 0);
        let (_, _, written, whole) = self.parser.read_record(line.as_bytes(), &mut self.text, &mut self.ends);
        let (_, _, _, last) = self.parser.read_record(&[], &mut self.text[written..], &mut self.ends[whole..]);
        let ends = &self.ends[..whole + last];
        let spans = [0].iter().chain(ends).zip(ends);
        spans.map(|(start, end)| str::from_utf8(&self.text[*start..*end]).unwrap_or_default().trim()).collect()
    }
}
