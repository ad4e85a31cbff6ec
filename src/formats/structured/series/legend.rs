//! Grafana's display text: the legends that name series, and numbers formatted with a unit.

use super::metric::Gauge;
use super::selector;
use crate::formats::shared::number::figure;
use crate::settings::Column;

const UNITS: [(&str, f64); 10] = [
    ("K", 1e3),
    ("k", 1e3),
    ("Mil", 1e6),
    ("M", 1e6),
    ("Bil", 1e9),
    ("B", 1e9),
    ("G", 1e9),
    ("Tri", 1e12),
    ("万", 1e4),
    ("亿", 1e8),
];

/// The heading of the column that names each row's series in a long export.
pub fn is_series_heading(heading: &str) -> bool {
    ["metric", "series", "name", "__name__", "metric_name", "指标"].contains(&heading.to_lowercase().as_str())
}

/// The labels that a legend stands for. Free text is taken as the name of a group.
pub fn labels(legend: &str) -> Vec<(String, String)> {
    let mut labels = Vec::new();
    // A joined export puts the field's name before the labels.
    let series = legend.strip_prefix("Value ").unwrap_or(legend).replacen(" {", "{", 1);
    if selector::parse(&series, &mut labels) == Some("") && (series.contains('{') || Gauge::named(&series).is_some()) {
        return labels.into_iter().map(|(key, value)| (key.into_owned(), value.into_owned())).collect();
    }
    let legend: &str = &legend.replace('（', "(").replace('）', ")").replace('：', ":");
    let (group, details) = legend.strip_suffix(')').and_then(|text| text.rsplit_once('(')).unwrap_or(("", legend));
    let pair = |text: &str| {
        let (key, value) = text.split_once([':', '='])?;
        let key = match Column::from_heading(key) {
            Column::Group => "consumergroup",
            Column::Topic => "topic",
            Column::Partition => "partition",
            Column::Cluster => "cluster",
            _ => return None,
        };
        Some((key.to_owned(), value.trim().to_owned()))
    };
    let (group, mut labels) = match details.split(',').map(pair).collect::<Option<Vec<_>>>() {
        Some(labels) => (group, labels),
        None if is_another_quantity(legend) => return vec![("__name__".to_owned(), legend.to_owned())],
        None if legend == "Value" || Column::from_heading(legend) == Column::Lag => ("", Vec::new()),
        None => (legend, Vec::new()),
    };
    labels.push(("consumergroup".to_owned(), group.trim().to_owned()));
    labels
}

/// Whether a legend names a topic or a known metric, which no other table's heading does.
pub fn is_explicit(legend: &str) -> bool {
    labels(legend).iter().any(|(key, value)| key == "topic" || (key == "__name__" && Gauge::named(value).is_some()))
}

fn is_another_quantity(legend: &str) -> bool {
    let legend = legend.to_lowercase();
    let mut words = legend.split([' ', '(', ')']);
    let is_other_column = !matches!(Column::from_heading(&legend), Column::Unknown | Column::Lag);
    is_other_column
        || words.any(|word| {
            ["rate", "per", "cpu", "memory", "bytes", "seconds", "%"].contains(&word) || word.ends_with("/s")
        })
}

/// A cell's value, which is NaN for a gap, and whether a unit has rounded it.
/// Where semicolons part the cells, a point groups digits.
pub fn amount(cell: &str, groups_by_point: bool) -> Option<(f64, bool)> {
    if ["", "-", "null", "undefined", "No data"].contains(&cell) {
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
