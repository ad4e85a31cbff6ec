//! Holds commits against log starts: what is lost, what is still readable, and how long that lasts.

use super::projection::first_zero;
use super::thresholds::*;
use super::{Drain, GroupMetrics, Retention, Track, Traffic, Trend, fit, known_settings};
use crate::model::{Moment, Seen, Side};
use crate::sorting::Sorting;
use crate::timeline::{Sample, Series, Timeline};

/// Seconds until a partition loses its first offset.
#[derive(Clone, Copy)]
struct TimeToLoss {
    likeliest: f64,
    earliest: f64,
    latest: Option<f64>,
}

#[inline(never)]
pub fn measure(timeline: &Timeline, group: u32, metrics: &GroupMetrics) -> Option<Retention> {
    let cluster = timeline.groups[group as usize].cluster;
    let mut retention = Retention::default();
    let mut losses: Vec<(TimeToLoss, usize, bool)> = Vec::new();
    for topic in metrics.live_topics() {
        let is_compacted = known_settings::is_compacted_only(timeline, cluster, topic.topic);
        let kept_for = known_settings::retention_seconds(timeline, cluster, topic.topic);
        for (series, row) in metrics.rows(timeline, topic.series.clone()) {
            let (samples, Some(committed)) = (timeline.series(series), row.offsets.committed.get()) else { continue };
            if let Some(start) = samples.iter().rev().find_map(|sample| sample.offsets.start.get()) {
                retention.checked += 1;
                retention.readable +=
                    row.offsets.end.get().map_or(0, |end| i128::from((end - committed.max(start)).max(0)));
            }
            if is_compacted {
                continue;
            }
            retention.lost.extend(lost(timeline, samples).map(|count| (series, count)));
            let track = metrics.trend.as_ref().and_then(|trend| trend.track(series));
            let Some(track) = track.filter(|track| track.is_behind) else { continue };
            let loss = overtaken(timeline, samples, track).map(|loss| (loss, false));
            let loss =
                loss.or_else(|| Some((expired(timeline, samples, metrics.trend.as_ref()?, track, kept_for?)?, true)));
            losses.extend(loss.map(|(loss, is_from_setting)| (loss, series, is_from_setting)));
        }
    }
    losses.order_by(|a, b| a.0.likeliest.total_cmp(&b.0.likeliest));
    let is_behind_start = |(series, _): &(usize, i64)| {
        let offsets = timeline.latest(*series).offsets;
        timeline.series(*series).iter().any(|sample| sample.offsets.start.get() > offsets.committed.get())
    };
    if retention.lost.iter().any(is_behind_start) {
        retention.loss_seconds = Some(0.0);
    } else if let Some((loss, _, is_from_setting)) = losses.first() {
        (retention.loss_seconds, retention.loss_range) = (Some(loss.likeliest), Some((loss.earliest, loss.latest)));
        (retention.at_risk, retention.is_from_setting) =
            (losses.iter().map(|(_, series, _)| *series).collect(), *is_from_setting);
    }
    (retention.checked > 0 || retention.loss_seconds.is_some()).then_some(retention)
}

/// Readings of a partition's log start with their times, where known, oldest first.
fn starts(timeline: &Timeline, samples: Series) -> Vec<(Option<Moment>, u32, i64)> {
    let row = samples.first();
    let evidence = timeline.log_evidence(timeline.groups[row.group as usize].cluster, row.topic, Some(row.partition));
    let apart = evidence.iter().filter_map(|item| match item.seen {
        Seen::LogOffset { side: Side::Start, offset } => {
            Some((item.time.or(timeline.time_of(row.group, item.snapshot?)), item.snapshot?, offset))
        }
        _ => None,
    });
    let in_rows = samples
        .iter()
        .filter_map(|row| Some((timeline.time_of(row.group, row.snapshot), row.snapshot, row.offsets.start.get()?)));
    let apart: Vec<_> = apart.collect();
    if apart.is_empty() { in_rows.collect() } else { apart }
}

/// The most that the log start was ever ahead of the commit.
fn lost(timeline: &Timeline, samples: Series) -> Option<i64> {
    if !samples.iter().any(|sample| sample.offsets.start.get() > sample.offsets.committed.get()) && samples.len() == 1 {
        return None;
    }
    let gap = |(time, snapshot, start): (Option<Moment>, u32, i64)| {
        let is_stale = |sample: &Sample| {
            timeline
                .time_of(sample.group, sample.snapshot)
                .zip(time)
                .is_some_and(|(read, time)| time.seconds_since(read) > SAME_READING)
        };
        let is_frozen = matches!(samples.last_two(), Some([a, b]) if a.offsets.committed == b.offsets.committed);
        let sample =
            samples.since(snapshot).take(2).find(|sample| !is_stale(sample)).or(is_frozen.then(|| samples.last()))?;
        // A start beyond the end belongs to another log, or to a much later moment.
        let end = sample.offsets.end.get().unwrap_or(i64::MAX);
        Some(start.min(end) - sample.offsets.committed.get()?)
            .filter(|gap| *gap > RESIDUAL_LAG || (*gap > 0 && start < end))
    };
    starts(timeline, samples).into_iter().filter_map(gap).max()
}

/// The log start moves a segment at a time, so a line is fitted through its steps.
fn overtaken(timeline: &Timeline, samples: Series, track: &Track) -> Option<TimeToLoss> {
    let row = samples.last();
    let (now, committed) = (timeline.time_of(row.group, row.snapshot)?, row.offsets.committed.get()?);
    let point = |(time, _, start): (Option<Moment>, u32, i64)| {
        Some((time?.seconds_since(now), (i128::from(start) - i128::from(committed)) as f64))
    };
    let mut points: Vec<(f64, f64)> = starts(timeline, samples).into_iter().filter_map(point).collect();
    // Before its first step the log had not yet reached its limit.
    let first_step = points.array_windows().position(|[a, b]| b.1 != a.1)?;
    let steps = points.array_windows().filter(|[a, b]| b.1 != a.1).count();
    points.drain(..if steps >= LOG_START_STEPS { first_step + 1 } else { 0 });
    let line = fit::line(points.iter().copied())?;
    let (span, (last_time, _)) = (points.last()?.0 - points[0].0, *points.last()?);
    let smallest_step = points.array_windows().map(|[a, b]| b.1 - a.1).filter(|step| *step > 0.0).reduce(f64::min)?;
    let tooth =
        if points.len() > STEADY_FRAMES { WIDEST_STRAY * line.scatter } else { LOG_START_ERROR * smallest_step };
    let (gain, doubt) = (line.slope - track.rates.consume?, tooth / span + SMALLEST_GAIN * line.slope);
    let headroom = (line.slope * last_time - line.last).max(1.0);
    if gain <= doubt || matches!(track.drain, Drain::In { high, .. } if high < headroom / gain) {
        return None;
    }
    let earliest = ((headroom - tooth / 2.0) / (gain + doubt)).max(0.0);
    Some(TimeToLoss { likeliest: headroom / gain, earliest, latest: Some((headroom + tooth / 2.0) / (gain - doubt)) })
}

/// A record becomes deletable at the age of `retention.ms`. Its segment may be kept for much longer.
fn expired(timeline: &Timeline, samples: Series, trend: &Trend, track: &Track, kept_for: f64) -> Option<TimeToLoss> {
    let row = samples.last();
    let (now, committed) = (timeline.time_of(row.group, row.snapshot)?, row.offsets.committed.get()?);
    let point = |sample: Sample| {
        let ahead = i128::from(sample.offsets.end.get()?) - i128::from(committed);
        Some((timeline.time_of(sample.group, sample.snapshot)?.seconds_since(now), ahead as f64))
    };
    let mut points: Vec<(f64, f64)> = samples.since(trend.frames[trend.since].snapshot).filter_map(point).collect();
    points.dedup_by(|next, kept| next.0 <= kept.0);
    let (times, ends): (Vec<f64>, Vec<f64>) = points.into_iter().unzip();
    let (produce, consume) = (track.rates.produce.filter(|rate| *rate > 0.0)?, track.rates.consume?);
    let (steady, last) = (Traffic::default(), times.len().checked_sub(2)? + 1);
    let (traffic, before) = match trend.is_over_cycles {
        true => (&trend.traffic, produce),
        false => (&steady, Some(fit::chord(&times, &ends, 0, last)).filter(|rate| *rate > 0.0)?),
    };
    // The log end at any time: as it was seen, as the traffic before suggests, or as it is forecast.
    let end_at = |time: f64| match time {
        _ if time < times[0] => ends[0] - before * (times[0] - time),
        _ if time <= 0.0 => fit::interpolate(&times, &ends, time),
        _ => ends[last] + produce * traffic.written(time),
    };
    let margin = |seconds: f64| consume * seconds - end_at(seconds - kept_for);
    let seconds = if margin(0.0) > 0.0 { first_zero(margin)? } else { 1.0 };
    let is_spared = match trend.units[track.unit].drain {
        Drain::In { seconds: clear, .. } => clear < seconds,
        Drain::Never => (produce - consume).abs() < SMALLEST_GAIN * produce && margin(0.0) > 0.0,
        _ => true,
    };
    (!is_spared).then_some(TimeToLoss { likeliest: seconds, earliest: seconds / EXPIRY_MARGIN, latest: None })
}
