//! Finds backlogs that return at one time of day or at a fixed period.

use super::{Cause, Incident, Recurrence};
use crate::metrics::fit;
use crate::metrics::thresholds::*;
use crate::metrics::trend::History;
use crate::sorting::Sorting;

/// The longest series of incidents of like cause.
pub fn recurrence(history: &History, incidents: &[Incident]) -> Option<Recurrence> {
    let grid = &history.grid;
    let mut indexes: Vec<usize> = (0..incidents.len()).filter(|_| grid.is_timed).collect();
    let family = |index: &usize| family(&incidents[*index].main_cause().cause);
    indexes.order_by_key(family);
    let series = indexes.chunk_by(|a, b| family(a) == family(b)).filter_map(|alike| {
        let span = |index: &usize| {
            let Incident { start, end, .. } = incidents[*index];
            Occurrence { incident: *index, start: grid.times[start], end: grid.times[end.unwrap_or(grid.last())] }
        };
        let spans: Vec<Occurrence> = alike.iter().map(span).collect();
        let known: Vec<Occurrence> =
            spans.iter().copied().filter(|span| !incidents[span.incident].began_earlier).collect();
        let follows_traffic = family(&alike[0]).is_none();
        let (fixed, daily) = (at_fixed_period(history, &known), at_time_of_day(history, &spans, follows_traffic));
        fixed.filter(|(_, period)| (period / DAY - 1.0).abs() > SAME_PERIOD).or(daily)
    });
    let (spans, period) = series.max_by_key(|(spans, _)| spans.len())?;
    let typical = spans.iter().min_by(|a, b| {
        let distance = |one: &Occurrence| {
            spans.iter().take(WINDOWS_BACK).map(|other| apart(one.start, other.start, period)).sum::<f64>()
        };
        distance(a).total_cmp(&distance(b))
    })?;
    Some(Recurrence {
        incidents: spans.iter().map(|span| span.incident).collect(),
        period,
        typical: typical.incident,
        has_ceased: grid.times[grid.last()] - spans[spans.len() - 1].end > OUT_OF_RHYTHM * period,
    })
}

/// An incident, with its start and end in seconds.
#[derive(Clone, Copy)]
struct Occurrence {
    incident: usize,
    start: f64,
    end: f64,
}

/// A peak that outruns the members looks like a surge on one day and like too few members on the next.
/// Such causes, which follow the traffic, are one family: `None`.
fn family(cause: &Cause) -> Option<&'static str> {
    match cause {
        Cause::Surge { .. }
        | Cause::TooFewMembers
        | Cause::PartitionLimit
        | Cause::Unclear
        | Cause::Unseen
        | Cause::UnevenAssignment { .. } => None,
        Cause::Slowdown { .. } => Some("consumer-slowdown"),
        other => Some(other.code()),
    }
}

/// How far two times are apart within a period.
fn apart(a: f64, b: f64, period: f64) -> f64 {
    let ahead = (a - b).rem_euclid(period);
    ahead.min(period - ahead)
}

fn at_fixed_period(history: &History, spans: &[Occurrence]) -> Option<(Vec<Occurrence>, f64)> {
    let mut gaps: Vec<f64> = spans.array_windows().map(|[from, to]| to.start - from.start).collect();
    let period = fit::median(&mut gaps).filter(|_| gaps.len() >= 2)?;
    let margin = (SAME_PERIOD * period).min(HOUR) / 2.0 + history.noise.gap;
    let regular = gaps.iter().filter(|gap| (**gap - period).abs() <= margin).count();
    (regular as f64 >= REGULAR_SHARE * gaps.len() as f64).then(|| (spans.to_vec(), period))
}

/// The incidents that cover the time of day that most of them cover, one a day.
fn at_time_of_day(history: &History, spans: &[Occurrence], follows_traffic: bool) -> Option<(Vec<Occurrence>, f64)> {
    let covering = |time: f64| {
        let covers = |Occurrence { start, end, .. }: &Occurrence| {
            end - start < DAY && (time - start).rem_euclid(DAY) <= end - start
        };
        let mut spans: Vec<Occurrence> = spans.iter().copied().filter(covers).collect();
        spans.dedup_by(|next, kept| next.start - kept.start < DAY / 2.0);
        spans
    };
    let tried = spans
        .iter()
        .rev()
        .take(WINDOWS_BACK)
        .map(|span| covering(span.start + history.noise.gap.min(span.end - span.start)));
    let daily = tried.max_by_key(Vec::len)?;
    let days = history.grid.seconds(0, history.grid.last()) / DAY;
    // Two may meet by chance, unless they follow the day's traffic or start at one minute.
    let is_habit = match daily[..] {
        [first, second] => follows_traffic || apart(first.start, second.start, DAY) <= history.noise.blur(),
        _ => daily.len() > 2,
    };
    (is_habit && daily.len() as f64 >= RECURRING_DAYS * days).then_some((daily, DAY))
}
