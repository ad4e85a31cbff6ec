//! The projected backlog, with its band.

use crate::locale::{Fact, say};
use crate::metrics::{Drain, Trend};
use crate::report::ReportContext;
use crate::report::document::chart::{Chart, Colour, Point, Readout, Shape};

/// The forecast may take this much more of the time axis than the capture does.
const MOST_AHEAD: f64 = 1.5;
const STEPS: u32 = 48;

/// Seconds since the first frame, with the low, likely and high lag then.
pub type Path = Vec<(f64, [f64; 3])>;

/// Empty unless the backlog drains.
pub fn path(trend: &Trend, drain: Drain) -> Path {
    let Drain::In { high, .. } = drain else { return Vec::new() };
    let now = trend.seconds_after(0);
    let ahead = |step: u32| high.min(MOST_AHEAD * now) * f64::from(step) / f64::from(STEPS);
    (0..=STEPS).map(ahead).map(|seconds| (now + seconds, trend.lag_in(seconds))).collect()
}

pub fn draw_forecast(cx: &ReportContext, chart: &mut Chart, trend: &Trend, path: &Path) {
    let Some((now, _)) = path.first() else { return };
    let line = |bound: usize| path.iter().map(move |(seconds, lags)| (*seconds, lags[bound]));
    chart.draw(Colour::Shade(1), Shape::Area(line(0).chain(line(2).rev()).collect()));
    chart.draw(Colour::Forecast, Shape::Line(line(1).collect::<Vec<Point>>()));
    chart.key(Colour::Forecast, cx.word("Forecast", "预测"));
    chart.key(Colour::Shade(1), cx.word("Likely range", "可能范围"));
    for (seconds, [low, likely, high]) in path.iter().skip(2).step_by(2) {
        let when = match cx.clock_of(&trend.frames[0]) {
            Some(first) => Fact::Time(first.plus(*seconds)),
            None => say!("In {time}", "{time}后", time = Fact::Seconds(seconds - now)).into(),
        };
        let label = cx.say(say!(
            "{when}: forecast lag {likely}, likely {low} to {high}",
            "{when}：预测积压{likely}，可能范围{low}至{high}",
            when = when,
            likely = Fact::about(*likely),
            low = Fact::about(*low),
            high = Fact::about(*high)
        ));
        chart.readouts.push(Readout { at: (*seconds, *likely), label, period: None });
    }
}
