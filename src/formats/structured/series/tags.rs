//! Datadog's queries and tags, which name a series in its API, in its CSV and in Grafana's legends.

use super::metric::{Gauge, OwnedLabels};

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
