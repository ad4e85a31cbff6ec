//! The answers of Datadog's two query APIs.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::bounded::{self, SeriesArray, read_within_limits};
use super::metric::Labels;
use super::points::Points;
use super::query::Query;
use super::tags;
use crate::formats::structured::document::Document;
use crate::model::Moment;
use crate::notice::Issue;

/// Any level of an answer. Version 1 has the points in each series, and version 2 beside the list of series.
#[derive(Default, Deserialize)]
#[serde(default)]
struct DatadogAnswer<'a> {
    #[serde(borrow)]
    data: Option<Box<DatadogAnswer<'a>>>,
    attributes: Option<Box<DatadogAnswer<'a>>>,
    #[serde(deserialize_with = "bounded::series")]
    series: Vec<&'a RawValue>,
    #[serde(deserialize_with = "bounded::instants")]
    times: Vec<f64>,
    /// Parsed one series at a time, since a value of two bytes takes sixteen.
    #[serde(deserialize_with = "bounded::series")]
    values: Vec<&'a RawValue>,
}

#[derive(Default, Deserialize)]
struct Values(#[serde(deserialize_with = "bounded::instants")] Vec<Option<f64>>);

#[derive(Default, Deserialize)]
#[serde(default)]
struct DatadogSeries {
    expression: Option<String>,
    metric: Option<String>,
    scope: String,
    group_tags: Vec<String>,
    #[serde(deserialize_with = "bounded::instants")]
    pointlist: Vec<(f64, Option<f64>)>,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    read_within_limits(document, read_answer)
}

fn read_answer(document: &mut Document) -> serde_json::Result<bool> {
    let mut answer = match document.is_array() {
        true => DatadogAnswer { series: document.parse::<SeriesArray<_>>()?.0, ..DatadogAnswer::default() },
        false => document.parse()?,
    };
    while let Some(inner) = answer.data.take().or(answer.attributes.take()) {
        answer = *inner;
    }
    for (index, json) in answer.series.iter().enumerate() {
        let (series, line) = (serde_json::from_str::<DatadogSeries>(json.get())?, document.line_of(json.get()));
        let values = answer.values.get(index).map(|json| serde_json::from_str::<Values>(json.get())).transpose()?;
        let beside = answer.times.iter().copied().zip(values.unwrap_or_default().0);
        let known = series.pointlist.into_iter().chain(beside).filter_map(|(time, value)| Some((time, value?)));
        let points: Option<Points> = known.map(|(time, value)| Some((Moment::from_epoch(time)?, value))).collect();
        let query = series.expression.or(series.metric).unwrap_or_default();
        let labels = tags::labels(&query, &format!("{},{}", series.scope, series.group_tags.join(",")));
        match points {
            Some(points) if points.count() == 0 => {}
            Some(points) => {
                document.gauges.add(&mut document.reader.out.records, Labels(&labels), Query::Unknown, line, points);
            }
            None => document.problems.add(line, Issue::UnreadableTime),
        }
    }
    Ok(!answer.series.is_empty())
}
