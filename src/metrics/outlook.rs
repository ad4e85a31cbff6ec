//! A group's verdict and forecast, from those of its units or from rates that the user typed in.

use super::projection::slower;
use super::thresholds::*;
use super::{Absence, Drain, Forecast, GroupMetrics, Rates, Trend, Verdict};
use crate::settings::Settings;
use crate::timeline::Timeline;

pub fn verdict(timeline: &Timeline, metrics: &GroupMetrics, trend: &Trend, settings: &Settings) -> Verdict {
    let Some(worst) = trend.units.iter().map(|unit| unit.verdict).max().filter(|_| trend.lapse.is_none()) else {
        return Verdict::Unknown;
    };
    if trend.absence == Some(Absence::Stopped) {
        return Verdict::Stopped;
    }
    // Partitions that could not be followed may hold what the others do not.
    let rows =
        metrics.live_topics().flat_map(|topic| topic.series.clone()).map(|series| (series, timeline.latest(series)));
    let is_unjudged = rows.filter(|(series, _)| trend.track(*series).is_none()).any(|(series, row)| {
        let first_end = timeline.series(series).iter().find_map(|sample| sample.offsets.end.get());
        let written = row.offsets.end.get().zip(first_end).map_or(0, |(last, first)| last - first);
        let unread = row.offsets.lag().map_or(written, i64::saturating_abs);
        unread as f64 > settings.skew_floor.max(trend.normal_lag().unwrap_or(0.0))
    });
    if is_unjudged { worst.max(Verdict::Unknown) } else { worst }
}

pub fn measured(trend: &Trend, verdict: Verdict) -> Forecast {
    let drain = match verdict {
        Verdict::Unknown => Drain::Unknown,
        Verdict::Stopped => Drain::Never,
        _ => trend.units.iter().map(|unit| unit.drain).fold(Drain::CaughtUp, slower),
    };
    let is_working = matches!(verdict, Verdict::Draining | Verdict::Holding | Verdict::Growing);
    let behind = || trend.units.iter().filter(|unit| unit.is_behind && is_working);
    let headroom = behind()
        .filter_map(|unit| Some(unit.rates.consume? / unit.rates.produce.filter(|rate| *rate > 0.0)?))
        .reduce(f64::min);
    let floor = behind()
        .map(|unit| Some(unit.lag / unit.rates.consume.filter(|rate| *rate > 0.0)?))
        .reduce(|a, b| Some(a?.max(b?)));
    let from = if trend.is_over_cycles { trend.traffic.from } else { trend.steady_since };
    Forecast {
        rates: trend.rates,
        drain,
        is_typed: false,
        net_rate: trend.net_rate,
        break_even: headroom.zip(trend.rates.produce).map(|(headroom, produce)| headroom * produce),
        floor_seconds: floor.flatten(),
        is_far: matches!(drain, Drain::In { seconds, .. } if seconds > FAR * trend.seconds_after(from)),
        needs_handover: trend.units.iter().any(|unit| unit.needs_handover),
    }
}

/// The surplus is shared by the members that have a backlog, and the slowest decides.
pub fn typed(metrics: &GroupMetrics, settings: &Settings) -> Option<Forecast> {
    let rates = Rates { produce: settings.produce_rate, consume: settings.consume_rate };
    rates.produce.or(rates.consume)?;
    let total = metrics.live_topics().filter_map(|topic| topic.lag.get()).reduce(|a, b| a + b)? as f64;
    let largest = metrics.members.iter().map(|member| member.lag.backlog()).max().unwrap_or(0);
    let sharing =
        metrics.members.iter().filter(|member| member.lag.backlog() as f64 > SHARING_BACKLOG * largest as f64).count();
    let work = total.max(largest as f64 * sharing as f64);
    let net_rate = rates.produce.zip(rates.consume).map(|(produce, consume)| produce - consume);
    let drain = match net_rate {
        None => Drain::Unknown,
        Some(net) if total == 0.0 && net <= 0.0 => Drain::CaughtUp,
        Some(net) if net >= 0.0 => Drain::Never,
        Some(net) => Drain::In {
            seconds: work / -net,
            low: total / -net * (1.0 - TYPED_ERROR),
            high: work / -net * (1.0 + TYPED_ERROR),
        },
    };
    let floor_seconds = rates.consume.filter(|rate| *rate > 0.0).map(|rate| work / rate);
    Some(Forecast {
        rates,
        drain,
        is_typed: true,
        net_rate,
        break_even: rates.consume,
        floor_seconds,
        ..Forecast::default()
    })
}
