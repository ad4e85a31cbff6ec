//! Lag over time, with incidents, events and the forecast.

use foldhash::HashSet;

use super::axis::{MOST_PLACES, highest, thinned, time_axis, time_note};
use super::bars::lag_label;
use super::forecast::{self, draw_forecast};
use super::incidents::mark_incidents;
use crate::locale::{Phrase, say};
use crate::metrics::{BreakKind, Drain, Frame, StallGrade, Trend};
use crate::model::Seen;
use crate::report::document::chart::{Axis, Chart, Colour, Point, Readout, Shape};
use crate::report::incidents::{incidents_of, incidents_on, period_bound};
use crate::report::{ReportContext, events};
use crate::sorting::Sorting;
use crate::timeline::Sample;

/// A trend with enough frames to draw.
pub fn drawn_trend<'a>(cx: &ReportContext<'a>, group: u32) -> Option<&'a Trend> {
    cx.group(group).trend.as_deref().filter(|trend| trend.frames.len() > 1)
}

/// A partition's samples that the trend uses, each with the index of its frame.
pub fn framed<'a>(
    cx: &ReportContext<'a>,
    trend: &'a Trend,
    series: usize,
) -> impl Iterator<Item = (usize, Sample)> + use<'a> {
    let (frames, mut next): (&[Frame], _) = (&trend.frames, 0);
    cx.timeline.series(series).iter().filter_map(move |sample| {
        // Nearly always it is the frame after the last.
        let frame = match frames.get(next) {
            Some(frame) if frame.snapshot == sample.snapshot => next,
            _ => frames.binary_search_by_key(&sample.snapshot, |frame| frame.snapshot).ok()?,
        };
        next = frame + 1;
        Some((frame, sample))
    })
}

/// The readout for a point of `frame`; `words` gets the frame's name.
pub fn readout(
    cx: &ReportContext,
    group: u32,
    frame: &Frame,
    at: Point,
    words: impl FnOnce(String) -> String,
) -> Readout {
    Readout { at, label: words(cx.snapshot_name(group, frame.snapshot)), period: period_of(cx, [frame, frame]) }
}

pub fn period_of(cx: &ReportContext, [first, last]: [&Frame; 2]) -> Option<[String; 2]> {
    Some([period_bound(cx, first)?, period_bound(cx, last)?])
}

pub fn lag_history(cx: &ReportContext, group: u32) -> Option<Chart> {
    let trend = drawn_trend(cx, group).filter(|trend| !trend.tracks.is_empty())?;
    let points: Vec<Point> = trend.frames.iter().map(|frame| (frame.seconds, frame.lag.max(0.0))).collect();
    let drain = if trend.is_timed { cx.group(group).drain() } else { Drain::Unknown };
    let path = forecast::path(trend, drain);
    let ahead = path.last().map_or(0.0, |(seconds, _)| seconds - trend.seconds_after(0));
    let top: Vec<Point> =
        points.iter().copied().chain(path.iter().map(|(seconds, lags)| (*seconds, lags[2]))).collect();
    let mut chart = lag_chart(cx, trend, &top, ahead);
    mark_incidents(cx, &mut chart, incidents_of(cx, group));
    draw_lag(cx, &mut chart, group, trend, &points);
    draw_events(cx, &mut chart, group, trend);
    draw_forecast(cx, &mut chart, trend, &path);
    // The keyboard goes through them in time. An event comes before the snapshot that showed it.
    chart.readouts.reverse();
    chart.readouts.order_by(|a, b| a.at.0.total_cmp(&b.at.0));
    Some(chart)
}

/// The summed lag of some of a group's partitions, at the frames that have them all.
pub fn lag_history_of(cx: &ReportContext, group: u32, series: &[usize]) -> Option<Chart> {
    let trend = drawn_trend(cx, group)?;
    let mut sums = vec![(0, 0.0); trend.frames.len()];
    for (frame, sample) in series.iter().flat_map(|series| framed(cx, trend, *series)) {
        if sample.offsets.lag().is_some() {
            sums[frame] = (sums[frame].0 + 1, sums[frame].1 + sample.offsets.backlog() as f64);
        }
    }
    let all = sums.iter().map(|(count, _)| *count).max().filter(|all| *all > 0)?;
    let whole = trend.frames.iter().zip(sums).filter(|(_, (count, _))| *count == all);
    let points: Vec<Point> = whole.map(|(frame, (_, lag))| (frame.seconds, lag)).collect();
    let mut chart = lag_chart(cx, trend, &points, 0.0);
    mark_incidents(cx, &mut chart, incidents_on(cx, group, series));
    draw_lag(cx, &mut chart, group, trend, &points);
    Some(chart)
}

fn lag_chart(cx: &ReportContext, trend: &Trend, points: &[Point], ahead: f64) -> Chart {
    let (x, y) = (time_axis(cx, trend, ahead), Axis::amounts(highest(points), cx.locale.lang));
    let chart = Chart::new("lag-over-time", cx.word("Lag over time", "积压量变化"), x, y);
    Chart { note: time_note(cx, trend), ..chart }
}

fn draw_lag(cx: &ReportContext, chart: &mut Chart, group: u32, trend: &Trend, points: &[Point]) {
    let points = thinned(points);
    chart.readouts.extend(points.iter().map(|point| {
        readout(cx, group, frame_at(trend, point.0), *point, |time| lag_label(cx, time, Some(point.1.round() as i128)))
    }));
    chart.trace(Colour::Main, points);
}

fn draw_events(cx: &ReportContext, chart: &mut Chart, group: u32, trend: &Trend) {
    let (top, mut taken) = (chart.y.range.end, HashSet::default());
    for (seconds, colour, event) in event_marks(cx, group, trend) {
        if !taken.insert((event.en, (seconds / chart.x.range.end * MOST_PLACES as f64 / 2.0) as u32)) {
            continue;
        }
        let event = cx.say(event);
        let shape = if colour == Colour::Event {
            Shape::Dot((seconds, top))
        } else {
            Shape::Line(vec![(seconds, 0.0), (seconds, top)])
        };
        chart.draw(colour, shape);
        let words = |time| format!("{time}{}{event}", cx.colon());
        chart.readouts.push(readout(cx, group, frame_at(trend, seconds), (seconds, top), words));
        if !chart.legend.contains(&(colour, event.clone())) {
            chart.legend.push((colour, event));
        }
    }
}

fn event_marks(cx: &ReportContext, group: u32, trend: &Trend) -> Vec<(f64, Colour, Phrase)> {
    let at = |frame: usize| trend.frames[frame].seconds;
    let breaks = trend.breaks.iter().map(|cut| {
        let kind = match cut.kind {
            BreakKind::LogReset => say!("Log reset", "日志重置"),
            BreakKind::Rewind => say!("Commits went back", "位点回退"),
            BreakKind::Skip => say!("Commits leapt ahead", "位点跳跃"),
        };
        (at(cut.frame), Colour::Break, kind)
    });
    let stalls = trend.tracks.iter().filter_map(|track| track.stall).filter(|stall| stall.grade > StallGrade::Possible);
    let stall = stalls
        .map(|stall| stall.since)
        .min()
        .map(|frame| (at(frame), Colour::Flagged, say!("Stall began", "开始卡住")));
    let moves =
        trend.reassignments.iter().map(|frame| (at(*frame), Colour::Event, say!("Reassignment", "分区重新分配")));
    let logged = cx.case().subject(group).evidence().iter().filter_map(|item| {
        let Seen::Logged { event, .. } = item.seen else { return None };
        let seconds = item.time?.seconds_since(cx.clock_of(&trend.frames[0])?);
        let (colour, event) = events::label(event)?;
        let event = say!("{event} (logged)", "{event}（日志）", event = event);
        (0.0..=trend.seconds_after(0)).contains(&seconds).then_some((seconds, colour, event))
    });
    breaks.chain(stall).chain(moves).chain(logged).collect()
}

/// The first frame at or after `seconds`.
pub fn frame_at(trend: &Trend, seconds: f64) -> &Frame {
    &trend.frames[trend.frames.partition_point(|frame| frame.seconds < seconds).min(trend.frames.len() - 1)]
}
