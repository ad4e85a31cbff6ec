//! Prometheus text: what `/metrics` serves, and what promtool and the Prometheus page print.

use std::borrow::Cow;

use super::families::{CutLine, Families, Fingerprint, SeenSeries};
use super::gauges::Gauges;
use super::metric::{Gauge, Labels};
use super::points::{PointList, Points, TimedValue, UNTIMED};
use super::query::Query;
use super::selector::{self, is_name_char, leading_name};
use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::number::leading_count;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::model::{Moment, Records};
use crate::notice::Issue;
use crate::settings::Limit;

/// A series is followed over this many line breaks.
const MOST_WRAPS: usize = 4;

/// The samples of one pass.
struct Scrape<'a> {
    gauges: Gauges,
    query: Query,
    seen: SeenSeries,
    families: Families<'a>,
}

enum Sampled {
    Read,
    Unreadable,
    /// The series has come before, so this line opens the next scrape.
    Repeat,
}

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let series = series_in(line);
    // An alert's expression is no sample.
    if (!is_comment(line) && series.is_none()) || line.contains("} >") {
        return Ok(false);
    }
    let query = Query::before(&reader.lines.source()[..first.offset]);
    let mut scrape =
        Scrape { gauges: Gauges::default(), query, seen: SeenSeries::default(), families: Families::default() };
    let (mut raw, mut ahead) = (first, reader.lines);
    loop {
        let line = clean(raw.text);
        if let Some(text) = series_in(&line) {
            let mut after = ahead;
            match scrape.add_line(&unwrapped(text, &mut after), raw, &mut after, &mut reader.out.records) {
                Sampled::Read => ahead = after,
                Sampled::Repeat if raw.number != first.number => break,
                _ if Gauge::named(leading_name(text)).is_some() => {
                    scrape.gauges.problems.add(raw.number, Issue::LineSkipped)
                }
                _ if raw.number == first.number => return Ok(false),
                _ => {}
            }
        } else if matches!(line.trim(), "..." | "…") {
            scrape.gauges.problems.add(raw.number, Issue::RowsElided);
        } else if !line.trim().is_empty() && !is_comment(&line) && !is_bare_sample(&line) {
            break;
        }
        scrape.add_known_lines(&mut ahead, &mut reader.out.records);
        Limit::check_records(&reader.out.records)?;
        reader.lines = ahead;
        let Some(next) = ahead.next() else { break };
        raw = next;
    }
    // A log prefix dates the scrape that starts on its line.
    if let Some((_, time)) = series.and_then(|text| find_time(words::before(line, text))) {
        reader.stamp(first.number, time, Role::Opens);
    }
    let is_unrelated = scrape.gauges.is_empty();
    let mut problems = scrape.gauges.finish(reader);
    if is_unrelated && problems.is_empty() {
        problems.ignore(first.number, reader.lines.last_number());
    }
    problems.settle(reader, first.number);
    Limit::check_records(&reader.out.records).map(|()| true)
}

impl<'a> Scrape<'a> {
    /// A paste that has lost its line breaks holds several samples in one line.
    fn add_line(&mut self, mut text: &str, raw: RawLine<'a>, ahead: &mut Lines, records: &mut Records) -> Sampled {
        let mut labels = Vec::with_capacity(8);
        let untouched = std::ptr::eq(text, raw.text).then(|| CutLine::of(raw.text)).flatten();
        loop {
            let Some(rest) = selector::parse(text, &mut labels) else { return Sampled::Unreadable };
            let next = rest.find('{').map_or(rest.len(), |brace| rest[..brace].trim_end_matches(is_name_char).len());
            let Some(points) = points(&rest[..next], ahead) else { return Sampled::Unreadable };
            let fingerprint = Fingerprint::of(&labels);
            if points.iter().next().is_some_and(|(time, _)| !self.seen.insert(fingerprint, time)) {
                return Sampled::Repeat;
            }
            let id = self.gauges.add(records, Labels(&labels), self.query, raw.number, points);
            // A series without a name is judged by its value.
            let is_named_and_alone = text.len() == raw.text.len() && !leading_name(text).is_empty();
            if let Some((line, id)) = untouched.filter(|line| is_named_and_alone && line.figures == rest).zip(id) {
                self.families.learn(line, &labels, id, fingerprint);
            }
            text = &rest[next..];
            if text.is_empty() {
                return Sampled::Read;
            }
        }
    }

    /// Reads on for as long as each line is of a known family, whole, and new.
    fn add_known_lines(&mut self, lines: &mut Lines<'a>, records: &mut Records) -> Option<()> {
        let mut ahead = *lines;
        let mut raw = ahead.next()?;
        loop {
            let (line, after) = (CutLine::of(raw.text)?, ahead);
            let (id, fingerprint) = self.families.recall(line)?;
            let (point, next) = (point(line.figures)?, ahead.next());
            if next.is_some_and(|next| is_wrapped_digits(next.text)) || !self.seen.insert(fingerprint, point.0) {
                return None;
            }
            self.gauges.add_series(records, id, raw.number, Points::One(point));
            *lines = after;
            raw = next?;
        }
    }
}

/// `date +%s` prints ten digits.
fn is_wrapped_digits(line: &str) -> bool {
    (1..10).contains(&line.len()) && line.bytes().all(|byte| b"0123456789.e+".contains(&byte))
}

/// Joins what a terminal wrapped, in the labels or in the value, and straightens a word processor's quotes.
fn unwrapped<'t>(text: &'t str, ahead: &mut Lines) -> Cow<'t, str> {
    let mut text: Cow<str> =
        if !text.is_ascii() && text.contains("=“") { text.replace(['“', '”'], "\"").into() } else { text.into() };
    for _ in 0..MOST_WRAPS {
        let Some(next) = ahead.peek().map(|next| next.text) else { break };
        let goes_on = match text.contains('}') {
            true => is_wrapped_digits(next) && text.ends_with(|c: char| c != '}' && c != '>'),
            false => !next.contains('{') && next.contains(['"', '}']),
        };
        if !goes_on {
            break;
        }
        text.to_mut().push_str(next);
        ahead.next();
    }
    text
}

/// `# HELP name …` or `# TYPE name …`, whose mark has been cleaned away.
fn is_comment(line: &str) -> bool {
    let rest = line.strip_prefix("HELP ").or_else(|| line.strip_prefix("TYPE "));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn is_bare_sample(line: &str) -> bool {
    let name = leading_name(line);
    name.starts_with(|c: char| c.is_ascii_lowercase()) && point(&line[name.len()..]).is_some()
}

/// The line from the start of its series, if it has the shape of one.
fn series_in(line: &str) -> Option<&str> {
    let brace = memchr::memchr(b'{', line.as_bytes())?;
    let (before, labels) = (&line[..brace], line[brace + 1..].trim_start());
    let prefix = before.trim_end_matches(is_name_char);
    let first_label = leading_name(labels);
    let has_labels = !first_label.is_empty()
        && labels[first_label.len()..].strip_prefix('=').is_some_and(|value| value.starts_with(['"', '“']));
    let has_quoted_name = labels.strip_prefix('"').is_some_and(|name| Gauge::named(leading_name(name)).is_some());
    let is_known = Gauge::named(&before[prefix.len()..]).is_some();
    let is_from_grep = is_known && before.contains(':') && !prefix.contains([' ', '=', '(']);
    let stands_alone = !prefix.contains(char::is_alphanumeric) || strip_log_prefix(prefix).is_empty() || is_from_grep;
    ((has_labels || has_quoted_name || is_known) && stands_alone).then(|| &line[prefix.len()..])
}

/// The values follow on the same line or, when copied from the Prometheus page or a range query, on the next ones.
fn points(rest: &str, ahead: &mut Lines) -> Option<Points> {
    let rest = rest.trim();
    let rest = rest.strip_prefix("=>").unwrap_or(rest);
    if !rest.is_empty() {
        return point(rest).map(Points::One);
    }
    let mut points = PointList::default();
    while let Some(point) = ahead.peek().and_then(|next| point(&clean(next.text))) {
        points.push(point);
        ahead.next();
    }
    Some(points.finish()).filter(|points| points.count() > 0)
}

/// `30`, `30 1772359200000` or `30 @[1772359200]`.
#[inline]
fn point(text: &str) -> Option<TimedValue> {
    if let Some((count, [])) = leading_count(text.as_bytes().trim_ascii_start()) {
        return Some((UNTIMED, count as f64));
    }
    let mut words = text.split([' ', '\t', '@', '[', ']', '|', '`']).filter(|word| !word.is_empty());
    let value = words.next()?.parse().ok()?;
    // A remark may follow, after a mark such as `#` or `<--`.
    let time = match words.next().filter(|word| word.starts_with(char::is_alphanumeric)) {
        None => UNTIMED,
        Some(count) => Moment::from_epoch(count.parse().ok()?)?,
    };
    Some((time, value))
}
