//! The produce rate against the consume rate.

use super::axis::{MOST_PLACES, highest, time_axis, time_note};
use super::history::{drawn_trend, period_of, readout};
use super::incidents::mark_incidents;
use crate::locale::{Fact, say};
use crate::metrics::{Frame, Rates};
use crate::report::document::chart::{Axis, Chart, Colour, Point, Readout, Shape};
use crate::report::incidents::incidents_of;
use crate::report::{ReportContext, wording};

/// Over fewer commit intervals than this, the consume rate shows the commits instead of the work.
const COMMITS_PER_WINDOW: f64 = 3.0;
const FEWEST_WINDOWS: f64 = 4.0;

pub fn rate_history(cx: &ReportContext, group: u32) -> Option<Chart> {
    let trend = drawn_trend(cx, group).filter(|trend| trend.is_timed)?;
    let span = trend.seconds_after(0);
    let smooth = (COMMITS_PER_WINDOW * trend.noise.commit_interval).min(span / FEWEST_WINDOWS);
    let windows: Vec<(&[Frame], Rates)> =
        windows(&trend.frames, smooth.max(span / MOST_PLACES as f64)).map(|frames| (frames, mean(frames))).collect();
    let lines = |rate: fn(&Rates) -> Option<f64>| -> Vec<Vec<Point>> {
        let step = |(frames, rates): &(&[Frame], Rates)| {
            [&frames[0], &frames[frames.len() - 1]].map(|frame| (frame.seconds, rate(rates).unwrap_or(0.0)))
        };
        let known = windows.split(|(_, rates)| rate(rates).is_none()).filter(|run| !run.is_empty());
        known.map(|run| run.iter().flat_map(step).collect()).collect()
    };
    let (produce, consume) = (lines(|rates| rates.produce), lines(|rates| rates.consume));
    let most = produce.iter().chain(&consume).map(|line| highest(line)).reduce(f64::max)?;
    let (x, y) = (time_axis(cx, trend, 0.0), Axis::amounts(most, cx.locale.lang));
    let mut chart = Chart::new("rates", cx.word("Produce against consume rate", "生产速率与消费速率"), x, y);
    for (colour, lines, name) in
        [(Colour::Main, consume, say!("Consume", "消费")), (Colour::Second, produce, say!("Produce", "生产"))]
    {
        for line in lines {
            chart.key(colour, cx.locale.say(&name));
            chart.draw(colour, Shape::Line(line));
        }
    }
    mark_incidents(cx, &mut chart, incidents_of(cx, group));
    for (frames, rates) in &windows {
        let (Some(told), [first, .., last]) = (wording::rate_note(*rates), frames) else { continue };
        let at = ((first.seconds + last.seconds) / 2.0, rates.consume.or(rates.produce).unwrap_or(0.0));
        let readout = readout(cx, group, last, at, |time| format!("{time}{}{}", cx.colon(), cx.say(told)));
        chart.readouts.push(Readout { period: period_of(cx, [first, last]), ..readout });
    }
    chart.note = cx.say(say!(
        "Offsets per second, in steps of {window} · {zone}",
        "每秒消息数，每{window}取平均 · {zone}",
        window = Fact::Seconds(span / windows.len() as f64),
        zone = time_note(cx, trend)
    ));
    Some(chart)
}

/// Runs of frames that span `least` seconds or more. Each starts at the frame where the one before ends.
fn windows(mut frames: &[Frame], least: f64) -> impl Iterator<Item = &[Frame]> {
    std::iter::from_fn(move || {
        let [first, .., last] = frames else { return None };
        let is_end =
            |frame: &Frame| frame.seconds - first.seconds >= least && last.seconds - frame.seconds >= least / 2.0;
        let end = frames[1..].iter().position(is_end).map_or(frames.len() - 1, |at| at + 1);
        let window = &frames[..=end];
        frames = &frames[end..];
        Some(window)
    })
}

fn mean(frames: &[Frame]) -> Rates {
    let mean = |rate: fn(&Rates) -> Option<f64>| {
        let gaps = frames.array_windows().filter_map(|[from, to]| Some((to.seconds - from.seconds, rate(&to.rates)?)));
        let (seconds, offsets) = gaps.fold((0.0, 0.0), |sum, (gap, rate)| (sum.0 + gap, sum.1 + gap * rate));
        (seconds > 0.0).then(|| f64::max(offsets / seconds, 0.0))
    };
    Rates { produce: mean(|rates| rates.produce), consume: mean(|rates| rates.consume) }
}
