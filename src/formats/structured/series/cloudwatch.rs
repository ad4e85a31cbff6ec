//! Amazon MSK's lag metrics, as `aws cloudwatch get-metric-data` and `get-metric-statistics` print them.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::bounded::{self, read_within_limits};
use super::metric::{Gauge, SeriesId, SeriesSubject};
use super::points::Points;
use crate::formats::shared::clock::cell_time;
use crate::formats::structured::document::Document;
use crate::model::{Line, Name, OwnerId, WHOLE_TOPIC};
use crate::notice::Issue;

/// The envelope of `get-metric-data`, one of its results, or an answer of `get-metric-statistics`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
struct CloudWatchAnswer<'a> {
    #[serde(borrow, deserialize_with = "bounded::series")]
    metric_data_results: Vec<CloudWatchAnswer<'a>>,
    next_token: Option<String>,
    status_code: Option<String>,
    label: String,
    #[serde(deserialize_with = "bounded::instants")]
    timestamps: Vec<&'a RawValue>,
    #[serde(deserialize_with = "bounded::instants")]
    values: Vec<f64>,
    #[serde(deserialize_with = "bounded::instants")]
    datapoints: Vec<Datapoint<'a>>,
}

/// `Sum` adds up the samples of a period, so it is not a lag.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Datapoint<'a> {
    #[serde(borrow)]
    timestamp: &'a RawValue,
    maximum: Option<f64>,
    average: Option<f64>,
    minimum: Option<f64>,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    read_within_limits(document, read_answer)
}

fn read_answer(document: &mut Document) -> serde_json::Result<bool> {
    let mut answer: CloudWatchAnswer = document.parse()?;
    let results = std::mem::take(&mut answer.metric_data_results);
    let mut labels = Vec::new();
    for result in results.iter().chain([&answer]) {
        if result.next_token.is_some() || result.status_code.as_ref().is_some_and(|code| code != "Complete") {
            document.flag(Issue::PartialExport);
        }
        labels.extend(add(document, result));
    }
    Ok(!labels.is_empty())
}

/// Returns the series' line, if it has samples.
fn add(document: &mut Document, result: &CloudWatchAnswer) -> Option<Line> {
    let statistics = result.datapoints.iter().map(|at| (at.timestamp, at.maximum.or(at.average).or(at.minimum)));
    let data = result.timestamps.iter().copied().zip(result.values.iter().copied().map(Some));
    let samples: Vec<(&RawValue, Option<f64>)> = data.chain(statistics).collect();
    let line = document.line_of(samples.first()?.0.get());
    let points: Option<Points> = samples
        .iter()
        .map(|(time, value)| {
            Some((document.reader.moment(&cell_time(time.get().trim_matches('"'))?, line)?, (*value)?))
        })
        .collect();
    match (points, subject(document, &result.label, line)) {
        (Some(points), Some(subject)) => {
            let id = SeriesId { gauge: Gauge::Lag, subject, owner: OwnerId::UNKNOWN };
            document.gauges.add_series(&mut document.reader.out.records, id, line, points)
        }
        _ => document.gauges.refuse(line),
    }
    Some(line)
}

/// The answer has no dimensions. Where several series are asked for, the label lists the values that differ.
fn subject(document: &mut Document, label: &str, line: Line) -> Option<SeriesSubject> {
    let (metrics, mut rest): (Vec<&str>, Vec<&str>) = label.split_whitespace().partition(|word| is_metric(word));
    let partition = match metrics.first().copied() {
        Some("OffsetLag") => {
            let at = rest.iter().position(|word| word.parse::<u16>().is_ok());
            at.and_then(|at| rest.remove(at).parse().ok()).unwrap_or(WHOLE_TOPIC)
        }
        Some("SumOffsetLag") => WHOLE_TOPIC,
        Some(_) => return None,
        None => {
            document.problems.add(line, Issue::SeriesAssumed);
            WHOLE_TOPIC
        }
    };
    let context = document.reader.context;
    let group = document.reader.name(&rest.join(" ")).or(context.group);
    Some(SeriesSubject { cluster: Name::NONE, group, topic: context.topic, partition })
}

/// CloudWatch names its metrics in Pascal case, as in `MaxOffsetLag` or `BytesInPerSec`.
fn is_metric(word: &str) -> bool {
    let is_pascal =
        word.starts_with(|c: char| c.is_ascii_uppercase()) && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_pascal
        && (word.ends_with("Lag")
            || ["PerSec", "Count", "Cpu", "Used", "Bytes", "Time"].iter().any(|part| word.contains(part)))
}
