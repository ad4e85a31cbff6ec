//! Narrows the age of a backlog with offsets that were looked up by time, or guesses it from a typed rate.

use super::thresholds::RESIDUAL_LAG;
use super::{Age, GroupMetrics};
use crate::model::{Moment, Seen};
use crate::timeline::{Sample, Timeline};

pub fn measure(timeline: &Timeline, group: u32, metrics: &GroupMetrics, has_log_facts: bool) -> Option<Age> {
    let sampled = metrics.trend.as_ref().and_then(|trend| trend.age);
    let typed =
        metrics.forecast.as_ref().filter(|forecast| forecast.is_typed).and_then(|forecast| forecast.rates.produce);
    if sampled.is_some_and(|age| age.at_most.is_some()) || (!has_log_facts && typed.is_none()) {
        return sampled;
    }
    let rows = || metrics.live_rows(timeline);
    let waiting = || rows().filter(|(_, row)| row.offsets.backlog() > RESIDUAL_LAG);
    let cluster = timeline.groups[group as usize].cluster;
    let looked_up = waiting().filter_map(|(series, row)| bracket(timeline, cluster, series, row));
    let guessed = || {
        let (series, row) = waiting().max_by_key(|(_, row)| row.offsets.backlog())?;
        let rate = typed.filter(|rate| *rate > 0.0)? / rows().count() as f64;
        Some(Age { at_least: 0.0, at_most: None, guess: Some(row.offsets.backlog() as f64 / rate), series })
    };
    sampled.into_iter().chain(looked_up).max_by(|a, b| a.at_least.total_cmp(&b.at_least)).or_else(guessed)
}

/// Each look-up names the first offset written at or after a time, so a commit below it was written before that time.
fn bracket(timeline: &Timeline, cluster: crate::model::Name, series: usize, row: &Sample) -> Option<Age> {
    let (now, committed) =
        (timeline.time_of(row.group, row.snapshot).filter(|time| time.is_dated())?, row.offsets.committed.get()?);
    let lookups =
        timeline.log_evidence(cluster, row.topic, Some(row.partition)).iter().filter_map(|item| match item.seen {
            Seen::OffsetAtTime { offset, epoch_ms } => {
                Some((offset > committed, now.seconds_since(Moment(epoch_ms)).max(0.0)))
            }
            _ => None,
        });
    let ago = |is_later: bool| lookups.clone().filter(move |lookup| lookup.0 == is_later).map(|lookup| lookup.1);
    let (at_least, at_most) = (ago(true).reduce(f64::max), ago(false).reduce(f64::min));
    at_least.or(at_most)?;
    let at_least = at_least.unwrap_or(0.0);
    Some(Age { at_least, at_most, guess: at_most.map(|at_most| (at_least + at_most) / 2.0), series })
}
