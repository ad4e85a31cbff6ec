//! Prometheus text: what `/metrics` serves, and what promtool and the Prometheus page print.

use std::borrow::Cow;
use std::collections::HashSet;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use foldhash::quality::FixedState;

use super::gauges::{Gauges, Point, UNTIMED};
use super::metric::{Gauge, Labels};
use super::query::Query;
use super::selector::{self, is_name_char};
use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::model::{Line, Moment, Records};
use crate::notice::Issue;

/// A series is followed over this many line breaks.
const MOST_WRAPS: usize = 4;

/// The samples of one pass.
struct Scrape {
    gauges: Gauges,
    query: Query,
    /// A hash of each series and time.
    seen: HashSet<u64, RandomState>,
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
    let mut scrape = Scrape { gauges: Gauges::default(), query, seen: HashSet::default() };
    let (mut raw, mut ahead) = (first, reader.lines);
    loop {
        let line = clean(raw.text);
        if let Some(text) = series_in(&line) {
            let mut after = ahead;
            match scrape.add_line(&unwrapped(text, &mut after), raw.number, &mut after, &mut reader.out.records) {
                Sampled::Read => ahead = after,
                Sampled::Repeat if raw.number != first.number => break,
                _ if Gauge::named(name_of(text)).is_some() => {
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
    Ok(true)
}

impl Scrape {
    /// A paste that has lost its line breaks holds several samples in one line.
    fn add_line(&mut self, mut text: &str, line: Line, ahead: &mut Lines, records: &mut Records) -> Sampled {
        let mut labels = Vec::with_capacity(8);
        loop {
            let Some(rest) = selector::parse(text, &mut labels) else { return Sampled::Unreadable };
            let next = rest.find('{').map_or(rest.len(), |brace| rest[..brace].trim_end_matches(is_name_char).len());
            let Some(points) = points(&rest[..next], ahead) else { return Sampled::Unreadable };
            if !self.seen.insert(FixedState::default().hash_one((&labels, points[0].0))) {
                return Sampled::Repeat;
            }
            self.gauges.add(records, Labels(&labels), self.query, line, points);
            text = &rest[next..];
            if text.is_empty() {
                return Sampled::Read;
            }
        }
    }
}

/// Joins what a terminal wrapped, in the labels or in the value, and straightens a word processor's quotes.
fn unwrapped<'t>(text: &'t str, ahead: &mut Lines) -> Cow<'t, str> {
    let mut text: Cow<str> =
        if !text.is_ascii() && text.contains("=“") { text.replace(['“', '”'], "\"").into() } else { text.into() };
    for _ in 0..MOST_WRAPS {
        let Some(next) = ahead.peek().map(|next| next.text) else { break };
        // `date +%s` prints ten digits.
        let is_digits = (1..10).contains(&next.len()) && next.bytes().all(|byte| b"0123456789.e+".contains(&byte));
        let goes_on = match text.contains('}') {
            true => is_digits && text.ends_with(|c: char| c != '}' && c != '>'),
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
    let name = name_of(line);
    name.starts_with(|c: char| c.is_ascii_lowercase()) && point(&line[name.len()..]).is_some()
}

fn name_of(text: &str) -> &str {
    selector::word(text).0
}

/// The line from the start of its series, if it has the shape of one.
fn series_in(line: &str) -> Option<&str> {
    let brace = memchr::memchr(b'{', line.as_bytes())?;
    let (before, labels) = (&line[..brace], line[brace + 1..].trim_start());
    let prefix = before.trim_end_matches(is_name_char);
    let first_label = name_of(labels);
    let has_labels = !first_label.is_empty()
        && labels[first_label.len()..].strip_prefix('=').is_some_and(|value| value.starts_with(['"', '“']));
    let has_quoted_name = labels.strip_prefix('"').is_some_and(|name| Gauge::named(name_of(name)).is_some());
    let is_known = Gauge::named(&before[prefix.len()..]).is_some();
    let is_from_grep = is_known && before.contains(':') && !prefix.contains([' ', '=', '(']);
    let stands_alone = !prefix.contains(char::is_alphanumeric) || strip_log_prefix(prefix).is_empty() || is_from_grep;
    ((has_labels || has_quoted_name || is_known) && stands_alone).then(|| &line[prefix.len()..])
}

/// The values follow on the same line or, when copied from the Prometheus page or a range query, on the next ones.
fn points(rest: &str, ahead: &mut Lines) -> Option<Vec<Point>> {
    let rest = rest.trim();
    let rest = rest.strip_prefix("=>").unwrap_or(rest);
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
    let mut words = text.split([' ', '\t', '@', '[', ']', '|', '`']).filter(|word| !word.is_empty());
    let value = words.next()?.parse().ok()?;
    // A remark may follow, after a mark such as `#` or `<--`.
    let time = match words.next().filter(|word| word.starts_with(char::is_alphanumeric)) {
        None => UNTIMED,
        Some(count) => Moment::from_epoch(count.parse().ok()?)?,
    };
    Some((time, value))
}
