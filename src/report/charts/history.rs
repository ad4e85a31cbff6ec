//! Lag over time, with incidents, events and the forecast.

use foldhash::HashSet;

use super::axis::{MOST_PLACES, highest, thinned};
use super::{Axis, Chart, Colour, Point, Reading, Shape, forecast};
use crate::locale::{Phrase, say};
use crate::metrics::{BreakKind, Drain, Frame, StallGrade, Trend};
use crate::model::Seen;
use crate::report::{Reporter, events};
use crate::timeline::Sample;

impl<'a> Reporter<'a> {
    /// A trend with enough frames to draw.
    pub(super) fn drawn_trend(&self, group: u32) -> Option<&'a Trend> {
        self.group(group).trend.as_deref().filter(|trend| trend.frames.len() > 1)
    }

    /// A partition's samples that the trend uses, each with the index of its frame.
    pub(super) fn framed(&self, trend: &'a Trend, series: usize) -> impl Iterator<Item = (usize, Sample)> + use<'a> {
        let frame = |sample: &Sample| trend.frames.binary_search_by_key(&sample.snapshot, |frame| frame.snapshot).ok();
        self.timeline.series(series).iter().filter_map(move |sample| Some((frame(&sample)?, sample)))
    }

    /// The reading for a point of `frame`; `words` gets the frame's name.
    pub(super) fn reading(
        &self,
        group: u32,
        frame: &Frame,
        at: Point,
        words: impl FnOnce(String) -> String,
    ) -> Reading {
        Reading { at, label: words(self.snapshot_name(group, frame.snapshot)), period: self.period_of([frame, frame]) }
    }

    pub(super) fn period_of(&self, [first, last]: [&Frame; 2]) -> Option<[String; 2]> {
        Some([self.period_bound(first)?, self.period_bound(last)?])
    }

    pub(super) fn lag_history(&self, group: u32) -> Option<Chart> {
        let trend = self.drawn_trend(group).filter(|trend| !trend.tracks.is_empty())?;
        let points: Vec<Point> = trend.frames.iter().map(|frame| (frame.seconds, frame.lag.max(0.0))).collect();
        let drain = if trend.is_timed { self.group(group).drain() } else { Drain::Unknown };
        let path = forecast::path(trend, drain);
        let ahead = path.last().map_or(0.0, |(seconds, _)| seconds - trend.seconds_after(0));
        let top: Vec<Point> =
            points.iter().copied().chain(path.iter().map(|(seconds, lags)| (*seconds, lags[2]))).collect();
        let mut chart = self.lag_chart(trend, &top, ahead);
        self.mark_incidents(&mut chart, self.incidents_of(group));
        self.draw_lag(&mut chart, group, trend, &points);
        self.draw_events(&mut chart, group, trend);
        self.draw_forecast(&mut chart, trend, &path);
        // The keyboard goes through them in time. An event comes before the snapshot that showed it.
        chart.readings.reverse();
        chart.readings.sort_by(|a, b| a.at.0.total_cmp(&b.at.0));
        Some(chart)
    }

    /// The summed lag of some of a group's partitions, at the frames that have them all.
    pub(in crate::report) fn lag_history_of(&self, group: u32, series: &[usize]) -> Option<Chart> {
        let trend = self.drawn_trend(group)?;
        let mut sums = vec![(0, 0.0); trend.frames.len()];
        for (frame, sample) in series.iter().flat_map(|series| self.framed(trend, *series)) {
            if sample.offsets.lag().is_some() {
                sums[frame] = (sums[frame].0 + 1, sums[frame].1 + sample.offsets.backlog() as f64);
            }
        }
        let all = sums.iter().map(|(count, _)| *count).max().filter(|all| *all > 0)?;
        let whole = trend.frames.iter().zip(sums).filter(|(_, (count, _))| *count == all);
        let points: Vec<Point> = whole.map(|(frame, (_, lag))| (frame.seconds, lag)).collect();
        let mut chart = self.lag_chart(trend, &points, 0.0);
        self.mark_incidents(&mut chart, self.incidents_on(group, series));
        self.draw_lag(&mut chart, group, trend, &points);
        Some(chart)
    }

    fn lag_chart(&self, trend: &Trend, points: &[Point], ahead: f64) -> Chart {
        let (x, y) = (self.time_axis(trend, ahead), Axis::amounts(highest(points), self.locale.lang));
        let chart = Chart::new("lag-over-time", self.word("Lag over time", "积压量变化"), x, y);
        Chart { note: self.time_note(trend), ..chart }
    }

    fn draw_lag(&self, chart: &mut Chart, group: u32, trend: &Trend, points: &[Point]) {
        let points = thinned(points);
        chart.readings.extend(points.iter().map(|point| {
            self.reading(group, frame_at(trend, point.0), *point, |time| {
                self.lag_label(time, Some(point.1.round() as i128))
            })
        }));
        chart.trace(Colour::Main, points);
    }

    fn draw_events(&self, chart: &mut Chart, group: u32, trend: &Trend) {
        let (top, mut taken) = (chart.y.range.end, HashSet::default());
        for (seconds, ink, event) in self.events(group, trend) {
            if !taken.insert((event.en, (seconds / chart.x.range.end * MOST_PLACES as f64 / 2.0) as u32)) {
                continue;
            }
            let event = self.say(event);
            let shape = if ink == Colour::Event {
                Shape::Dot((seconds, top))
            } else {
                Shape::Line(vec![(seconds, 0.0), (seconds, top)])
            };
            chart.draw(ink, shape);
            let words = |time| format!("{time}{}{event}", self.colon());
            chart.readings.push(self.reading(group, frame_at(trend, seconds), (seconds, top), words));
            if !chart.legend.contains(&(ink, event.clone())) {
                chart.legend.push((ink, event));
            }
        }
    }

    fn events(&self, group: u32, trend: &Trend) -> Vec<(f64, Colour, Phrase)> {
        let at = |frame: usize| trend.frames[frame].seconds;
        let breaks = trend.breaks.iter().map(|cut| {
            let kind = match cut.kind {
                BreakKind::LogReset => say!("Log reset", "日志重置"),
                BreakKind::Rewind => say!("Commits went back", "位点回退"),
                BreakKind::Skip => say!("Commits leapt ahead", "位点跳跃"),
            };
            (at(cut.frame), Colour::Break, kind)
        });
        let stalls =
            trend.tracks.iter().filter_map(|track| track.stall).filter(|stall| stall.grade > StallGrade::Possible);
        let stall = stalls
            .map(|stall| stall.since)
            .min()
            .map(|frame| (at(frame), Colour::Flagged, say!("Stall began", "开始卡住")));
        let moves =
            trend.reassignments.iter().map(|frame| (at(*frame), Colour::Event, say!("Reassignment", "分区重新分配")));
        let logged = self.case().subject(group).evidence().iter().filter_map(|item| {
            let Seen::Logged { event, .. } = item.seen else { return None };
            let seconds = item.time?.seconds_since(self.clock_of(&trend.frames[0])?);
            let (ink, event) = events::label(event)?;
            let event = say!("{event} (logged)", "{event}（日志）", event = event);
            (0.0..=trend.seconds_after(0)).contains(&seconds).then_some((seconds, ink, event))
        });
        breaks.chain(stall).chain(moves).chain(logged).collect()
    }
}

/// The first frame at or after `seconds`.
pub fn frame_at(trend: &Trend, seconds: f64) -> &Frame {
    &trend.frames[trend.frames.partition_point(|frame| frame.seconds < seconds).min(trend.frames.len() - 1)]
}
