//! Grafana's display text: the legends that name series, and numbers formatted with a unit.

use super::metric::{self, Gauge, OwnedLabels};
use super::{selector, tags};
use crate::formats::shared::number::{UNITS, figure, leading_count};
use crate::settings::Column;

enum Quantity {
    Metric(&'static str),
    Other,
}

/// The key of a legend that does not say what it names. No real label has a space.
const FREE_TEXT: &str = "free text";
const OTHER_QUANTITIES: [&str; 12] =
    ["rate", "per", "cpu", "memory", "bytes", "seconds", "%", "produced", "consumed", "margin", "生产", "消费"];
const OTHER_ENDINGS: [&str; 4] = ["/s", "/秒", "速率", "余量"];

/// The heading of the column that names each row's series in a long export.
pub fn is_series_heading(heading: &str) -> bool {
    ["metric", "series", "name", "__name__", "metric_name", "指标"].contains(&heading.to_lowercase().as_str())
}

/// The labels that a legend stands for. Free text is left for [`name_free_text`]. A legend of something that is no
/// use here, such as a rate, stands for no labels.
pub fn labels(legend: &str) -> OwnedLabels {
    if tags::is_query(legend) {
        return tags::labels(legend, legend.rsplit_once(" over ").map_or("", |(_, tags)| tags));
    }
    let mut labels = Vec::new();
    // A joined export puts the field's name before the labels.
    let series = legend.strip_prefix("Value ").unwrap_or(legend).replacen(" {", "{", 1);
    if selector::parse(&series, &mut labels) == Some("") && (series.contains('{') || Gauge::named(&series).is_some()) {
        return labels.into_iter().map(|(key, value)| (key.into_owned(), value.into_owned())).collect();
    }
    let bracketed = legend.strip_suffix([')', '）']).and_then(|text| text.rsplit_once(['(', '（']));
    let (group, details) = bracketed.unwrap_or(("", legend));
    let (first, others) = details.split_once(',').unwrap_or((details, ""));
    let (metric, details) = match quantity(first).filter(|_| bracketed.is_some()) {
        Some(Quantity::Other) => return Vec::new(),
        Some(Quantity::Metric(metric)) => (Some(label("__name__", metric)), others),
        None => (None, details),
    };
    match details.split_terminator(',').map(pair).collect::<Option<OwnedLabels>>() {
        Some(pairs) => pairs.into_iter().chain(metric).chain([label("consumergroup", group)]).collect(),
        None if legend == "Value" || Column::from_heading(legend) == Column::Lag => vec![label("consumergroup", "")],
        None if is_another_quantity(legend) => Vec::new(),
        None => vec![label(FREE_TEXT, legend)],
    }
}

/// Free text names a group, unless all of it in one export is partition numbers. Says whether `labels` allow that.
pub fn may_be_partition(labels: &OwnedLabels) -> bool {
    labels.iter().all(|(key, text)| key != FREE_TEXT || partition_number(text).is_some())
}

pub fn name_free_text(labels: &mut OwnedLabels, is_partition: bool) {
    let Some(at) = labels.iter().position(|(key, _)| key == FREE_TEXT) else { return };
    match partition_number(&labels[at].1).filter(|_| is_partition) {
        Some(number) => {
            labels[at] = label("partition", &number.to_string());
            labels.push(label("consumergroup", ""));
        }
        None => labels[at].0 = "consumergroup".to_owned(),
    }
}

/// Whether a legend names a topic or a known metric, which no other table's heading does.
pub fn is_explicit(legend: &str) -> bool {
    labels(legend).iter().any(|(key, value)| key == "topic" || (key == "__name__" && Gauge::named(value).is_some()))
}

fn label(key: &str, value: &str) -> (String, String) {
    (key.to_owned(), value.trim().to_owned())
}

fn pair(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once([':', '：', '='])?;
    let key = match Column::from_heading(key) {
        Column::Group => "consumergroup",
        Column::Topic => "topic",
        Column::Partition => "partition",
        Column::Cluster => "cluster",
        _ => return None,
    };
    Some(label(key, value))
}

/// As in `3`, `Partition 3` or `分区 3`.
fn partition_number(legend: &str) -> Option<u16> {
    let (word, number) = legend.split_at(legend.find(char::is_numeric)?);
    let number = metric::partition_number(number)?.try_into().ok();
    number.filter(|_| word.is_empty() || Column::from_heading(word) == Column::Partition)
}

/// What the first words in a legend's brackets say is measured, as in `billing (lag, topic: orders)`.
fn quantity(words: &str) -> Option<Quantity> {
    match Column::from_heading(words) {
        _ if pair(words).is_some() => None,
        Column::Lag => Some(Quantity::Metric("kafka_consumergroup_lag")),
        column if column == Column::MemberCount || words == "消费者实例数" => {
            Some(Quantity::Metric("kafka_consumergroup_members"))
        }
        column => (column.is_offset() || has_another_unit(words)).then_some(Quantity::Other),
    }
}

fn is_another_quantity(legend: &str) -> bool {
    !matches!(Column::from_heading(legend), Column::Unknown | Column::Lag) || has_another_unit(legend)
}

fn has_another_unit(text: &str) -> bool {
    let is_other = |word: &str| OTHER_QUANTITIES.contains(&word) || OTHER_ENDINGS.iter().any(|end| word.ends_with(end));
    text.to_lowercase().split([' ', '(', ')', '（', '）']).any(is_other)
}

/// A cell's value, which is NaN for a gap, and whether a unit has rounded it.
/// Where semicolons part the cells, a point groups digits.
#[inline]
pub fn amount(cell: &str, groups_by_point: bool) -> Option<(f64, bool)> {
    if let Some((count, [])) = leading_count(cell.as_bytes()) {
        return Some((count as f64, false));
    } else if ["", "-", "null", "undefined", "No data"].contains(&cell) {
        return Some((f64::NAN, false));
    }
    let is_grouped = groups_by_point && figure(cell).is_some_and(|figure| figure.exact().is_some());
    if let (Ok(value), false) = (cell.parse::<f64>(), is_grouped) {
        return (!value.is_infinite()).then_some((value, false));
    }
    if let Some((digits, factor)) = UNITS.iter().find_map(|(unit, factor)| Some((cell.strip_suffix(unit)?, factor))) {
        return digits.trim().replace(',', ".").parse::<f64>().ok().map(|value| ((value * factor).round(), true));
    }
    figure(cell)?.exact().map(|value| (value as f64, false))
}
