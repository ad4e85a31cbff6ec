//! Round ticks for amounts, durations and clock times, found without logarithms so that every platform agrees.

use std::ops::Range;

use crate::locale::{Lang, Locale, grouped, say};
use crate::metrics::Trend;
use crate::metrics::thresholds::{DAY, HOUR};
use crate::report::ReportContext;
use crate::report::document::chart::{Axis, Point};

const MOST_STEPS: f64 = 5.0;
/// A line keeps about this many places along the time axis.
pub const MOST_PLACES: usize = 160;
const CLOCK_STEPS: [f64; 17] =
    [1., 2., 5., 10., 15., 30., 60., 120., 300., 600., 900., 1800., 3600., 7200., 10800., 21600., 43200.];

impl Axis {
    pub fn bare(range: Range<f64>) -> Axis {
        Axis { range, ticks: Vec::new(), has_grid: false }
    }

    /// From zero to a round figure at or above `most`.
    pub fn amounts(most: f64, lang: Lang) -> Axis {
        let step = round_step(most / MOST_STEPS, if most < 1.0 && most > 0.0 { 0.001 } else { 1.0 });
        Axis::stepped(most, step, |value| compact(value, lang))
    }

    pub fn durations(most: f64, locale: Locale) -> Axis {
        Axis::stepped(most, clock_step(most), |seconds| locale.duration(seconds))
    }

    /// Whole numbers within `range`.
    pub fn counts(range: Range<f64>) -> Axis {
        let step = round_step((range.end - range.start) / 12.0, 1.0);
        let ticks = multiples(&range, step).map(|value| (value, grouped(value as i128))).collect();
        Axis { ticks, ..Axis::bare(range) }
    }

    fn stepped(most: f64, step: f64, label: impl Fn(f64) -> String) -> Axis {
        let steps = (most / step).ceil().clamp(1.0, 2.0 * MOST_STEPS) as u32;
        let ticks = (0..=steps).map(|count| f64::from(count) * step).map(|value| (value, label(value))).collect();
        Axis { range: 0.0..f64::from(steps) * step, ticks, has_grid: true }
    }
}

/// Seconds from the first frame to `ahead` past the last. Without times, the ticks are snapshot numbers.
pub fn time_axis(cx: &ReportContext, trend: &Trend, ahead: f64) -> Axis {
    let range = 0.0..(trend.seconds_after(0) + ahead).max(1.0);
    // Hours and minutes make the shortest labels, so more of them fit.
    let step = clock_step(if (420.0..DAY).contains(&range.end) { range.end * 0.7 } else { range.end });
    let ticks = match cx.clock_of(&trend.frames[0]) {
        _ if !trend.is_timed => {
            let frames = trend.frames.iter().step_by(trend.frames.len().div_ceil(8));
            frames
                .map(|frame| (frame.seconds, format!("#{}", cx.timeline.snapshots[frame.snapshot as usize].number)))
                .collect()
        }
        None => multiples(&range, step).map(|seconds| (seconds, cx.locale.duration(seconds))).collect(),
        Some(start) => {
            let pattern = match step {
                ..60.0 => "%H:%M:%S",
                DAY.. if start.is_dated() => "%m-%d",
                _ if range.end > DAY && start.is_dated() => "%m-%d %H:%M",
                _ => "%H:%M",
            };
            let east = |at| f64::from(cx.locale.zone.seconds_east(at));
            let local = start.0 as f64 / 1e3 + east(start);
            let tick = |at: f64| {
                // Wide steps stay on the clock's round hours when daylight saving begins or ends.
                let shift = if step > HOUR { east(start.plus(at - local)) - east(start) } else { 0.0 };
                let seconds = (at - local - shift).min(range.end);
                (seconds, cx.locale.spell(start.plus(seconds), pattern))
            };
            multiples(&(local..local + range.end), step).map(tick).collect()
        }
    };
    Axis { ticks, ..Axis::bare(range) }
}

/// What the time axis shows.
pub fn time_note(cx: &ReportContext, trend: &Trend) -> String {
    match cx.clock_of(&trend.frames[0]) {
        _ if !trend.is_timed => cx.word("Snapshots in order; they carry no times", "横轴为快照序号，快照没有时间"),
        None => cx.word("Time since the first snapshot", "时间自第一个快照起算"),
        Some(_) => cx.say(say!("Times in {zone}", "时区：{zone}", zone = cx.locale.zone_name())),
    }
}

/// The least of 1, 2 or 5 times a power of ten that reaches `least`, starting from `unit`.
fn round_step(least: f64, unit: f64) -> f64 {
    let powers = std::iter::successors(Some(unit), |power| Some(power * 10.0)).take(48);
    powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]).find(|step| *step >= least).unwrap_or(unit)
}

fn clock_step(span: f64) -> f64 {
    let least = span / MOST_STEPS;
    CLOCK_STEPS.into_iter().find(|step| *step >= least).unwrap_or_else(|| DAY * round_step(least / DAY, 1.0))
}

fn multiples(range: &Range<f64>, step: f64) -> impl Iterator<Item = f64> + use<> {
    ((range.start / step).ceil() as i64..=(range.end / step).floor() as i64).map(move |count| count as f64 * step)
}

/// Only for round figures: 1.5M, or 150万.
fn compact(value: f64, lang: Lang) -> String {
    let units: &[(f64, &str)] = match lang {
        Lang::En => &[(1e18, "E"), (1e15, "P"), (1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")],
        Lang::Zh => &[(1e16, "亿亿"), (1e12, "万亿"), (1e8, "亿"), (1e4, "万")],
    };
    let (size, unit) = units.iter().find(|(size, _)| value >= *size).unwrap_or(&(1.0, ""));
    format!("{}{unit}", (value / size * 1e3).round() / 1e3)
}

/// Keeps each stretch's lowest and highest point, so that no peak is lost.
pub fn thinned(points: &[Point]) -> Vec<Point> {
    let extremes = |stretch: &[Point]| {
        let low = stretch.iter().fold(stretch[0], |low, point| if point.1 < low.1 { *point } else { low });
        let high = stretch.iter().fold(stretch[0], |high, point| if point.1 > high.1 { *point } else { high });
        if low.0 < high.0 { [low, high] } else { [high, low] }
    };
    let inner = points.chunks(points.len().div_ceil(MOST_PLACES).max(1)).flat_map(extremes);
    let mut kept: Vec<Point> = points.first().copied().into_iter().chain(inner).chain(points.last().copied()).collect();
    kept.dedup();
    kept
}

pub fn highest(points: &[Point]) -> f64 {
    points.iter().fold(0.0, |most, point| point.1.max(most))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_ends_at_a_round_figure_above_the_data() {
        let labels = |most, lang| Axis::amounts(most, lang).ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>();
        assert_eq!(labels(1_840_000.0, Lang::En), ["0", "500k", "1M", "1.5M", "2M"]);
        assert_eq!(labels(49_000.0, Lang::Zh), ["0", "1万", "2万", "3万", "4万", "5万"]);
        assert_eq!(labels(0.0, Lang::En), ["0", "1"]);
    }

    #[test]
    fn thinning_keeps_a_lone_peak_and_both_ends() {
        let points: Vec<Point> = (0..10_000).map(|x| (f64::from(x), if x == 4321 { 9.0 } else { 1.0 })).collect();
        let kept = thinned(&points);
        assert!(kept.len() <= 2 * MOST_PLACES + 2);
        assert!([points[0], points[4321], points[9999]].iter().all(|point| kept.contains(point)));
    }
}
