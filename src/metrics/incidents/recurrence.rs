//! Finds backlogs that return at one time of day or at a fixed period.

use super::{Cause, Incident, Recurrence};
use crate::metrics::fit;
use crate::metrics::thresholds::*;
use crate::metrics::trend::History;

/// The longest series of incidents of like cause.
pub fn recurrence(history: &History, incidents: &[Incident]) -> Option<Recurrence> {
    let grid = &history.grid;
    let mut indexes: Vec<usize> = (0..incidents.len()).filter(|_| grid.is_timed).collect();
    let family = |index: &usize| family(&incidents[*index].main_cause().cause);
    indexes.sort_by_key(family);
    let series = indexes.chunk_by(|a, b| family(a) == family(b)).filter_map(|alike| {
        let span = |index: &usize| {
            (*index, grid.times[incidents[*index].start], grid.times[incidents[*index].end.unwrap_or(grid.last())])
        };
        let spans: Vec<Span> = alike.iter().map(span).collect();
        let known: Vec<Span> = spans.iter().copied().filter(|span| !incidents[span.0].began_earlier).collect();
        let follows_traffic = family(&alike[0]).is_empty();
        let (fixed, daily) = (at_fixed_period(history, &known), at_time_of_day(history, &spans, follows_traffic));
        fixed.filter(|(_, period)| (period / DAY - 1.0).abs() > SAME_PERIOD).or(daily)
    });
    let (spans, period) = series.max_by_key(|(spans, _)| spans.len())?;
    let typical = spans.iter().min_by(|a, b| {
        let distance =
            |one: &Span| spans.iter().take(WINDOWS_BACK).map(|other| apart(one.1, other.1, period)).sum::<f64>();
        distance(a).total_cmp(&distance(b))
    })?;
    Some(Recurrence {
        incidents: spans.iter().map(|span| span.0).collect(),
        period,
        typical: typical.0,
        has_ceased: grid.times[grid.last()] - spans[spans.len() - 1].2 > OUT_OF_RHYTHM * period,
    })
}

/// An incident's index, with its start and end in seconds.
type Span = (usize, f64, f64);

/// A peak that outruns the members looks like a surge on one day and like too few members on the next.
fn family(cause: &Cause) -> &'static str {
    match cause {
        Cause::Surge { .. }
        | Cause::TooFewMembers
        | Cause::PartitionLimit
        | Cause::Unclear
        | Cause::Unseen
        | Cause::UnevenAssignment { .. } => "",
        Cause::Slowdown { .. } => "consumer-slowdown",
        other => other.code(),
    }
}

/// How far two times are apart within a period.
fn apart(a: f64, b: f64, period: f64) -> f64 {
    let ahead = (a - b).rem_euclid(period);
    ahead.min(period - ahead)
}

fn at_fixed_period(history: &History, spans: &[Span]) -> Option<(Vec<Span>, f64)> {
    let mut gaps: Vec<f64> = spans.array_windows().map(|[from, to]| to.1 - from.1).collect();
    let period = fit::median(&mut gaps).filter(|_| gaps.len() >= 2)?;
    let margin = (SAME_PERIOD * period).min(HOUR) / 2.0 + history.noise.gap;
    let regular = gaps.iter().filter(|gap| (**gap - period).abs() <= margin).count();
    (regular as f64 >= REGULAR_SHARE * gaps.len() as f64).then(|| (spans.to_vec(), period))
}

/// The incidents that cover the time of day that most of them cover, one a day.
fn at_time_of_day(history: &History, spans: &[Span], follows_traffic: bool) -> Option<(Vec<Span>, f64)> {
    let covering = |time: f64| {
        let covers = |(_, start, end): &Span| end - start < DAY && (time - start).rem_euclid(DAY) <= end - start;
        let mut spans: Vec<Span> = spans.iter().copied().filter(covers).collect();
        spans.dedup_by(|next, kept| next.1 - kept.1 < DAY / 2.0);
        spans
    };
    let tried =
        spans.iter().rev().take(WINDOWS_BACK).map(|span| covering(span.1 + history.noise.gap.min(span.2 - span.1)));
    let daily = tried.max_by_key(Vec::len)?;
    let days = history.grid.seconds(0, history.grid.last()) / DAY;
    // Two may meet by chance, unless they follow the day's traffic or start at one minute.
    let is_habit = match daily[..] {
        [first, second] => follows_traffic || apart(first.1, second.1, DAY) <= history.noise.blur(),
        _ => daily.len() > 2,
    };
    (is_habit && daily.len() as f64 >= RECURRING_DAYS * days).then_some((daily, DAY))
}
