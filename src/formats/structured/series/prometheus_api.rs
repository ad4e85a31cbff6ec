//! Answers of the Prometheus HTTP API (`query` and `query_range`), whole or cut down with jq.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, Visitor};
use serde_json::value::RawValue;

use super::gauges::Point;
use super::metric::Labels;
use crate::formats::structured::document::Document;
use crate::model::Moment;
use crate::notice::Issue;

/// Any level of an answer: the envelope, its data, or one series.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node<'a> {
    #[serde(borrow)]
    data: Option<Box<Node<'a>>>,
    result: Vec<Node<'a>>,
    warnings: Vec<IgnoredAny>,
    metric: Option<&'a RawValue>,
    value: Option<(Number, Number)>,
    values: Vec<(Number, Number)>,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    let nodes: Vec<Node> = if document.is_array() { document.parse()? } else { vec![document.parse()?] };
    let mut count = 0;
    for node in nodes {
        count += add(document, node)?;
    }
    Ok(count > 0)
}

/// Returns the number of series.
fn add(document: &mut Document, node: Node) -> serde_json::Result<usize> {
    if !node.warnings.is_empty() {
        document.flag(Issue::PartialExport);
    }
    let mut count = 0;
    for inner in node.data.map(|data| *data).into_iter().chain(node.result) {
        count += add(document, inner)?;
    }
    let Some(metric) = node.metric else { return Ok(count) };
    let labels: BTreeMap<String, String> = serde_json::from_str(metric.get())?;
    let labels: Vec<(String, String)> = labels.into_iter().collect();
    let point = |(time, value): (Number, Number)| Some((Moment::from_epoch(time.0)?, value.0));
    let line = document.line_of(metric.get());
    match node.values.into_iter().chain(node.value).map(point).collect::<Option<Vec<Point>>>() {
        Some(points) => {
            document.gauges.add(&mut document.reader.out.records, Labels(&labels), document.query, line, points)
        }
        None => document.problems.add(line, Issue::UnreadableTime),
    }
    Ok(count + 1)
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
