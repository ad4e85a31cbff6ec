//! Datadog's queries and tags, and the answers of its two query APIs.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::gauges::Point;
use super::metric::{Gauge, Labels, OwnedLabels};
use super::query::Query;
use crate::formats::structured::document::Document;
use crate::model::Moment;
use crate::notice::Issue;

/// Any level of an answer. Version 1 has the points in each series, and version 2 beside the list of series.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Node<'a> {
    #[serde(borrow)]
    data: Option<Box<Node<'a>>>,
    attributes: Option<Box<Node<'a>>>,
    series: Vec<&'a RawValue>,
    times: Vec<f64>,
    values: Vec<Vec<Option<f64>>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Series {
    expression: Option<String>,
    metric: Option<String>,
    scope: String,
    group_tags: Vec<String>,
    pointlist: Vec<(f64, Option<f64>)>,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    let mut node = match document.is_array() {
        true => Node { series: document.parse()?, ..Node::default() },
        false => document.parse()?,
    };
    while let Some(inner) = node.data.take().or(node.attributes.take()) {
        node = *inner;
    }
    for (index, json) in node.series.iter().enumerate() {
        let (series, line) = (serde_json::from_str::<Series>(json.get())?, document.line_of(json.get()));
        let beside = node.times.iter().copied().zip(node.values.get(index).into_iter().flatten().copied());
        let known = series.pointlist.into_iter().chain(beside).filter_map(|(time, value)| Some((time, value?)));
        let points: Option<Vec<Point>> = known.map(|(time, value)| Some((Moment::from_epoch(time)?, value))).collect();
        let query = series.expression.or(series.metric).unwrap_or_default();
        let labels = labels(&query, &format!("{},{}", series.scope, series.group_tags.join(",")));
        match points {
            Some(points) if points.is_empty() => {}
            Some(points) => {
                document.gauges.add(&mut document.reader.out.records, Labels(&labels), Query::Unknown, line, points)
            }
            None => document.problems.add(line, Issue::UnreadableTime),
        }
    }
    Ok(!node.series.is_empty())
}

/// Whether text is a query such as `sum:kafka.consumer_lag{env:prod} by {consumer_group}`.
pub fn is_query(text: &str) -> bool {
    text.split_once('{').is_some_and(|(head, _)| head.contains("kafka.") || head.contains("klag."))
        && !text.contains("=\"")
}

/// The labels of one series of `query`. `tags` are those that it is grouped by, as in `topic:orders,partition:3`.
pub fn labels(query: &str, tags: &str) -> OwnedLabels {
    let (head, rest) = query.split_once('{').unwrap_or((query, ""));
    let (filter, after) = rest.split_once('}').unwrap_or_default();
    let pairs = tags.split(',').chain(filter.split(',')).filter_map(|tag| tag.trim().split_once(':'));
    // A filter may hold a pattern or a template's variable, and a tag that a series lacks reads `N/A`.
    let pairs = pairs.filter(|(_, value)| !value.contains(['*', '$', ' ']) && *value != "N/A");
    let mut labels: OwnedLabels = pairs.map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
    let (aggregate, metric) = head.trim().split_once(':').unwrap_or(("sum", head.trim()));
    if metric.is_empty() {
        return labels;
    }
    let metric = metric.replace('.', "_");
    let finest = if Gauge::named(&metric) == Some(Gauge::SummedLag) { "topic" } else { "partition" };
    // The default is the mean of the partitions, from which no total can be made.
    let is_total = aggregate == "sum" || labels.iter().any(|(key, _)| key == finest);
    let is_derived = head.contains('(')
        || ["as_rate", "rollup(sum", "rollup(count", "/", "*", " - "].iter().any(|it| after.contains(it));
    labels.push(("__name__".to_owned(), if is_total && !is_derived { metric } else { format!("{metric} derived") }));
    labels
}
