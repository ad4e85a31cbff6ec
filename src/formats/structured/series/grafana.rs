//! Grafana's and Datadog's CSV export: wide, with a column for each series, or long, with a row for each sample.

use std::borrow::Cow;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::gauges::Gauges;
use super::grafana_header::{ExportHeader, first_separator, separator_beside_time, split};
use super::legend;
use super::metric::{Labels, OwnedLabels};
use super::points::PointList;
use super::query::Query;
use crate::error::Error;
use crate::formats::shared::clock::{cell_time, serial_time};
use crate::formats::shared::reader::Reader;
use crate::ingest::{Lines, RawLine, clean};
use crate::locale::SpelledTime;
use crate::model::{Line, Moment};
use crate::notice::Issue;
use crate::settings::Limit;

/// Rows of a long export spell few series again and again. Past this many, the spellings are learnt anew.
const MOST_SPELLINGS: usize = 200_000;

struct CsvExport {
    header: ExportHeader,
    header_line: Line,
    /// One for each column of a wide export, or for each of `labelled`.
    series: Vec<PointList>,
    /// The series of a long export, each with its first line.
    labelled: IndexMap<OwnedLabels, Line, RandomState>,
    /// The index of a series by the cells that name it.
    spellings: HashMap<String, usize>,
    samples: usize,
    gauges: Gauges,
    is_rounded: bool,
}

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let has_figures_below = || { reader.lines }.take(4).any(|next| next.text.contains(|c: char| c.is_ascii_digit()));
    if first_separator(line).is_none() || !has_figures_below() {
        return Ok(false);
    }
    let Some(header) = ExportHeader::of(line) else {
        let is_too_wide = line.len() > Limit::Series.most()
            && separator_beside_time(line).is_some_and(|delimiter| split(line, delimiter).is_none());
        return if is_too_wide { Err(Limit::Series.refusal()) } else { Ok(false) };
    };
    let samples_before = reader.out.records.exported.samples;
    refuse_early(&header, reader.lines, samples_before)?;
    let mut export = CsvExport::new(header, raw.number);
    let (mut ahead, mut has_rows) = (reader.lines, false);
    while let Some(raw) = ahead.next() {
        let (line, header) = (clean(raw.text), &export.header);
        let Some(cells) = split(&line, header.delimiter) else { break };
        if cells.iter().all(|cell| cell.is_empty()) {
            continue;
        }
        let is_past_the_end = || {
            !(has_rows || header.is_sure) || cells.len() != header.headings.len() || ExportHeader::of(&line).is_some()
        };
        match cells.get(header.time).and_then(|cell| reader.moment(&time_in(cell)?, raw.number)) {
            Some(time) if cells.len() > 1 => export.add_row(&cells, time, raw.number),
            _ if is_past_the_end() => break,
            _ => export.gauges.problems.add(raw.number, Issue::LineSkipped),
        }
        Limit::Samples.check(samples_before + export.samples)?;
        Limit::Series.check(export.labelled.len())?;
        (reader.lines, has_rows) = (ahead, true);
    }
    if has_rows {
        export.finish(reader);
    }
    Limit::check_records(&reader.out.records).map(|()| has_rows)
}

fn time_in(cell: &str) -> Option<SpelledTime> {
    cell_time(cell).or_else(|| serial_time(cell))
}

/// Counts the plain samples and the rows of a large wide export, which is many times faster than reading them.
fn refuse_early(header: &ExportHeader, rows: Lines, mut samples: usize) -> Result<(), Error> {
    if header.value.is_some() || header.time > 0 {
        return Ok(());
    }
    let is_sample = |[before, first]: &[u8; 2]| (*before == header.delimiter) & first.is_ascii_digit();
    for (row, count) in rows.zip(1..) {
        let Some((time, _)) = row.text.split_once(char::from(header.delimiter)) else { break };
        // A separator within quotes is none.
        let cells = &row.text[time.len()..];
        if cells.contains('"') || time_in(time.trim_matches('"')).is_none() {
            break;
        }
        samples += cells.as_bytes().array_windows().map(|pair| u32::from(is_sample(pair))).sum::<u32>() as usize;
        Limit::Samples.check(samples)?;
        Limit::Snapshots.check(count)?;
    }
    Ok(())
}

impl CsvExport {
    fn new(header: ExportHeader, header_line: Line) -> CsvExport {
        let columns = if header.value.is_none() { header.headings.len() } else { 0 };
        CsvExport {
            header,
            header_line,
            series: std::iter::repeat_with(PointList::default).take(columns).collect(),
            labelled: IndexMap::default(),
            spellings: HashMap::default(),
            samples: 0,
            gauges: Gauges::default(),
            is_rounded: false,
        }
    }

    fn add_row(&mut self, cells: &[Cow<str>], time: Moment, line: Line) {
        let ExportHeader { delimiter, time: time_column, value: value_column, .. } = self.header;
        if cells.len() > self.header.headings.len() || value_column.is_some_and(|value| value >= cells.len()) {
            return self.gauges.problems.add(line, Issue::LineSkipped);
        }
        let columns = value_column.map_or(0..cells.len(), |value| value..value + 1);
        for column in columns.filter(|column| *column != time_column) {
            match legend::amount(&cells[column], delimiter == b';') {
                None => self.gauges.problems.add(line, Issue::LineSkipped),
                Some((value, _)) if value.is_nan() => {}
                Some((value, is_rounded)) => {
                    let index = if value_column.is_some() { self.series_named(cells, column, line) } else { column };
                    self.series[index].push((time, value));
                    self.samples += 1;
                    self.is_rounded |= is_rounded;
                }
            }
        }
    }

    /// The index of the series that a row of a long export belongs to.
    fn series_named(&mut self, cells: &[Cow<str>], value: usize, line: Line) -> usize {
        let naming = cells.iter().enumerate().filter(|(column, _)| ![self.header.time, value].contains(column));
        let spelling: String = naming.flat_map(|(_, cell)| [cell, "\n"]).collect();
        if self.spellings.len() == MOST_SPELLINGS {
            self.spellings.clear();
        }
        *self.spellings.entry(spelling).or_insert_with(|| {
            let mut labels = self.header.labels(cells, value);
            labels.shrink_to_fit();
            let index = self.labelled.get_index_of(&labels);
            index.unwrap_or_else(|| {
                self.series.push(PointList::default());
                self.labelled.insert_full(labels, line).0
            })
        })
    }

    fn finish(self, reader: &mut Reader) {
        let CsvExport { header, header_line, series, labelled, mut gauges, is_rounded, .. } = self;
        if is_rounded {
            gauges.problems.add(header_line, Issue::RoundedSeries);
        }
        let labels_of = |index: usize| match labelled.get_index(index) {
            Some((labels, line)) => (labels.clone(), *line),
            None if index == header.time => (OwnedLabels::new(), header_line),
            None => (legend::labels(&header.headings[index]), header_line),
        };
        let are_partitions = (0..series.len()).all(|index| legend::may_be_partition(&labels_of(index).0));
        for (index, points) in series.into_iter().map(PointList::finish).enumerate().filter(|(_, it)| it.count() > 0) {
            let (mut labels, line) = labels_of(index);
            legend::name_free_text(&mut labels, are_partitions);
            gauges.add(&mut reader.out.records, Labels(&labels), Query::Unknown, line, points);
        }
        drop((header, labelled));
        if gauges.is_empty() && gauges.problems.is_empty() {
            gauges.refuse(header_line);
        }
        gauges.finish(reader).settle(reader, header_line);
    }
}
