//! Finds the partitions that stand out from their siblings.

use crate::metrics::{TopicLoad, median};
use crate::rules::Subject;

/// The series whose value is at least `floor` and `ratio` times the median of the others, with that median.
///
/// The median is that of the values which do not stand out, so a few large ones cannot hide one another.
pub fn among(mut values: Vec<(usize, f64)>, ratio: f64, floor: f64) -> Option<(Vec<usize>, f64)> {
    values.sort_by(|a, b| a.1.total_cmp(&b.1));
    let lower_middle = values.get(values.len().checked_sub(1)? / 2)?.1;
    let usual = values.partition_point(|(_, value)| *value < floor.max(ratio * lower_middle) || *value <= lower_middle);
    let others = median(&mut values[..usual].iter().map(|(_, value)| *value).collect::<Vec<f64>>())?;
    let mut high: Vec<usize> =
        values[usual..].iter().filter(|(_, value)| *value >= ratio * others).map(|(series, _)| *series).collect();
    high.sort_unstable();
    (!high.is_empty()).then_some((high, others))
}

/// The partitions of one topic whose lag stands out, with the median lag of the others.
pub fn lagging(subject: &Subject, topic: &TopicLoad) -> Option<(Vec<usize>, f64)> {
    let settings = subject.scene.settings;
    topic.lag_skew.filter(|skew| {
        skew.largest >= settings.skew_floor && skew.largest >= settings.skew_ratio * skew.median_of_others
    })?;
    let rows = subject.metrics.rows(subject.scene.timeline, topic.series.clone());
    let lags = rows.filter_map(|(series, row)| Some((series, row.offsets.lag().filter(|lag| *lag >= 0)? as f64)));
    let (mut high, others) = among(lags.collect(), settings.skew_ratio, settings.skew_floor)?;
    // Members commit out of step, so a sawtooth is uneven too. Timed snapshots can tell.
    if let Some(trend) = subject.trend().filter(|trend| trend.is_timed && trend.frames.len() > 3) {
        high.retain(|series| trend.track(*series).is_none_or(|track| trend.units[track.unit].is_behind));
    }
    (!high.is_empty()).then_some((high, others))
}

/// The same over all of a group's topics.
pub fn all_lagging(subject: &Subject) -> Vec<usize> {
    subject.metrics.live_topics().filter_map(|topic| lagging(subject, topic)).flat_map(|(series, _)| series).collect()
}
