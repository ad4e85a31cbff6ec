//! Finds the partitions that stand out from their siblings.

use crate::metrics::thresholds::ENOUGH_FRAMES;
use crate::metrics::{TopicLoad, outliers};
use crate::rules::Subject;

/// The partitions of one topic whose lag stands out, with the median lag of the others.
pub fn lagging(subject: &Subject, topic: &TopicLoad) -> Option<(Vec<usize>, f64)> {
    // Uneven keys and commits out of step make lag uneven in every healthy cluster.
    if subject.case.is_cluster() && !subject.metrics.harm.is_far_behind() {
        return None;
    }
    standing_out(subject, topic)
}

/// The same, even in a cluster and for a group that is only seconds behind.
pub fn standing_out(subject: &Subject, topic: &TopicLoad) -> Option<(Vec<usize>, f64)> {
    let settings = subject.case.settings;
    topic.lag_skew.filter(|skew| {
        skew.largest >= settings.skew_floor && skew.largest >= settings.skew_ratio * skew.median_of_others
    })?;
    let rows = subject.metrics.rows(subject.case.timeline, topic.series.clone());
    let lags = rows.filter_map(|(series, row)| Some((series, row.offsets.lag().filter(|lag| *lag >= 0)? as f64)));
    let (mut high, others) = outliers(lags.collect(), settings.skew_ratio, settings.skew_floor)?;
    // Members commit out of step, so a sawtooth is uneven too. Timed snapshots can tell.
    if let Some(trend) = subject.trend().filter(|trend| trend.is_timed && trend.frames.len() >= ENOUGH_FRAMES) {
        high.retain(|series| trend.track(*series).is_none_or(|track| trend.units[track.unit].is_behind));
    }
    (!high.is_empty()).then_some((high, others))
}

/// [`lagging`] over all of a group's topics.
pub fn all_lagging(subject: &Subject) -> Vec<usize> {
    subject.metrics.live_topics().filter_map(|topic| lagging(subject, topic)).flat_map(|(series, _)| series).collect()
}
