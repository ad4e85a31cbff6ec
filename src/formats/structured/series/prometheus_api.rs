//! Answers of the Prometheus HTTP API (`query` and `query_range`), whole or cut down with jq.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::bounded::{self, SeriesArray, read_within_limits};
use super::metric::Labels;
use super::points::{PointList, Points, TimedValue};
use crate::formats::structured::document::Document;
use crate::model::Moment;
use crate::notice::Issue;

/// Any level of an answer: the envelope, its data, or one series.
#[derive(Default, Deserialize)]
#[serde(default)]
struct PrometheusAnswer<'a> {
    #[serde(borrow)]
    data: Option<Box<PrometheusAnswer<'a>>>,
    #[serde(deserialize_with = "bounded::series")]
    result: Vec<PrometheusAnswer<'a>>,
    warnings: Vec<IgnoredAny>,
    metric: Option<&'a RawValue>,
    value: Option<(Number, Number)>,
    values: RangeValues,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    read_within_limits(document, read_answer)
}

fn read_answer(document: &mut Document) -> serde_json::Result<bool> {
    let answers: Vec<PrometheusAnswer> =
        if document.is_array() { document.parse::<SeriesArray<_>>()?.0 } else { vec![document.parse()?] };
    let mut count = 0;
    for answer in answers {
        count += add(document, answer)?;
    }
    Ok(count > 0)
}

/// Returns the number of series.
fn add(document: &mut Document, answer: PrometheusAnswer) -> serde_json::Result<usize> {
    if !answer.warnings.is_empty() {
        document.flag(Issue::PartialExport);
    }
    let mut count = 0;
    for inner in answer.data.map(|data| *data).into_iter().chain(answer.result) {
        count += add(document, inner)?;
    }
    let Some(metric) = answer.metric else { return Ok(count) };
    let labels: BTreeMap<String, String> = serde_json::from_str(metric.get())?;
    let labels: Vec<(String, String)> = labels.into_iter().collect();
    let line = document.line_of(metric.get());
    let points = match (answer.values.0, answer.value) {
        (Some(range), Some(instant)) => point(instant).map(|point| range.iter().chain([point]).collect()),
        (range, _) => range,
    };
    match points {
        Some(points) => {
            document.gauges.add(&mut document.reader.out.records, Labels(&labels), document.query, line, points);
        }
        None => document.problems.add(line, Issue::UnreadableTime),
    }
    Ok(count + 1)
}

fn point((time, value): (Number, Number)) -> Option<TimedValue> {
    Some((Moment::from_epoch(time.0)?, value.0))
}

/// Packed while they are parsed. `None` if a time is unreadable.
struct RangeValues(Option<Points>);

impl Default for RangeValues {
    fn default() -> RangeValues {
        RangeValues(Some(Points::default()))
    }
}

impl<'de> Deserialize<'de> for RangeValues {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<RangeValues, D::Error> {
        input.deserialize_seq(RangeValues(None))
    }
}

impl<'de> Visitor<'de> for RangeValues {
    type Value = RangeValues;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list of times and values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut pairs: A) -> Result<RangeValues, A::Error> {
        let (mut list, mut is_readable) = (PointList::default(), true);
        while let Some(pair) = pairs.next_element()? {
            match point(pair) {
                Some(point) => list.push(point),
                None => is_readable = false,
            }
        }
        Ok(RangeValues(is_readable.then(|| list.finish())))
    }
}

/// Times come as numbers and values as strings.
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Number, D::Error> {
        input.deserialize_any(Number(0.0)).map(Number)
    }
}

impl Visitor<'_> for Number {
    type Value = f64;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number")
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_str<E>(self, text: &str) -> Result<f64, E> {
        Ok(text.parse().unwrap_or(f64::NAN))
    }

    fn visit_unit<E>(self) -> Result<f64, E> {
        Ok(f64::NAN)
    }
}
