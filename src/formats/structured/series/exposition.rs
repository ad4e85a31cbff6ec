//! Prometheus text: what `/metrics` serves, and what promtool and the Prometheus page print.

use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::gauges::{Gauges, Point, UNTIMED};
use super::metric::{Gauge, Labels};
use super::query::Query;
use super::selector::{self, Label, is_name_char};
use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::model::{Line, Moment};
use crate::notice::Issue;

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !is_comment(line) && series_in(line).is_none() {
        return Ok(false);
    }
    // A log prefix dates the scrape that starts on its line.
    if let Some((_, time)) = series_in(line).and_then(|text| find_time(words::before(line, text))) {
        reader.stamp(first.number, time, Role::Opens);
    }
    let query = Query::before(&reader.lines.source()[..first.offset]);
    let (mut gauges, mut seen) = (Gauges::default(), HashSet::<u64, RandomState>::default());
    let hasher = foldhash::quality::FixedState::default();
    let (mut raw, mut ahead) = (first, reader.lines);
    loop {
        let line = clean(raw.text);
        if let Some(text) = series_in(&line) {
            let mut labels = Vec::with_capacity(8);
            match sample(text, &mut labels, &mut ahead) {
                // A series that comes again opens the next scrape.
                Some(points) if !seen.insert(hasher.hash_one((&labels, points[0].0))) => break,
                Some(points) => gauges.add(&mut reader.out.records, Labels(&labels), query, raw.number, points),
                // An alert's expression is no sample.
                None if raw.number == first.number && text.contains("} >") => return Ok(false),
                None if Gauge::named(name_of(text)).is_some() => gauges.problems.add(raw.number, Issue::LineSkipped),
                None if raw.number == first.number => return Ok(false),
                None => {}
            }
        } else if matches!(line.trim(), "..." | "…") {
            gauges.problems.add(raw.number, Issue::RowsElided);
        } else if !line.trim().is_empty() && !is_comment(&line) && !is_bare_sample(&line) {
            break;
        }
        reader.lines = ahead;
        let Some(next) = ahead.next() else { break };
        raw = next;
    }
    let is_unrelated = gauges.is_empty();
    let mut problems = gauges.finish(reader);
    if is_unrelated && problems.is_empty() {
        (first.number.0..=reader.lines.last_number().0).for_each(|line| problems.add(Line(line), Issue::OtherText));
    }
    problems.settle(reader, first.number);
    Ok(true)
}

/// `# HELP name …` or `# TYPE name …`, whose mark has been cleaned away.
fn is_comment(line: &str) -> bool {
    let rest = line.strip_prefix("HELP ").or_else(|| line.strip_prefix("TYPE "));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn is_bare_sample(line: &str) -> bool {
    let name = name_of(line);
    name.starts_with(|c: char| c.is_ascii_lowercase()) && point(&line[name.len()..]).is_some()
}

fn name_of(text: &str) -> &str {
    text.split(|c| !is_name_char(c)).next().unwrap_or_default()
}

/// The line from the start of its series, if it has the shape of one.
fn series_in(line: &str) -> Option<&str> {
    let brace = memchr::memchr(b'{', line.as_bytes())?;
    let (before, labels) = (&line[..brace], line[brace + 1..].trim_start());
    let prefix = before.trim_end_matches(is_name_char);
    let first_label = name_of(labels);
    let has_labels = !first_label.is_empty() && labels[first_label.len()..].starts_with("=\"");
    let has_quoted_name = labels.strip_prefix('"').is_some_and(|name| Gauge::named(name_of(name)).is_some());
    let is_known = Gauge::named(&before[prefix.len()..]).is_some();
    let is_from_grep = is_known && before.contains(':') && !prefix.contains([' ', '=', '(']);
    let stands_alone = prefix.is_empty() || strip_log_prefix(prefix).is_empty() || is_from_grep;
    ((has_labels || has_quoted_name || is_known) && stands_alone).then(|| &line[prefix.len()..])
}

/// The values follow on the same line or, when copied from the Prometheus page or a range query, on the next ones.
fn sample<'a>(text: &'a str, labels: &mut Vec<Label<'a>>, ahead: &mut Lines) -> Option<Vec<Point>> {
    let rest = selector::parse(text, labels)?.trim().trim_start_matches("=>");
    if !rest.is_empty() {
        return point(rest).map(|point| vec![point]);
    }
    let mut points = Vec::new();
    while let Some(point) = ahead.peek().and_then(|next| point(&clean(next.text))) {
        points.push(point);
        ahead.next();
    }
    (!points.is_empty()).then_some(points)
}

/// `30`, `30 1772359200000` or `30 @[1772359200]`.
fn point(text: &str) -> Option<Point> {
    let mut words = text.split([' ', '\t', '@', '[', ']']).filter(|word| !word.is_empty());
    let value = words.next()?.parse().ok()?;
    let time = match words.next() {
        None | Some("#") => UNTIMED,
        Some(count) => Moment::from_epoch(count.parse().ok()?)?,
    };
    Some((time, value))
}
