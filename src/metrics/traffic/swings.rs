//! Tells traffic that goes up and down about one level from traffic that has moved to another, and finds its period.

use crate::metrics::fit;
use crate::metrics::thresholds::*;

/// A period is searched in this many steps at most, since the work grows with their square.
const MOST_STEPS: usize = 720;

pub struct Swings {
    /// The first frame of the present level.
    pub from: usize,
    /// The standard error of its mean, as a share of it.
    pub error: f64,
}

/// `None` when the traffic is steady, or its latest rise or fall is more than a swing.
pub fn find(times: &[f64], written: &[f64]) -> Option<Swings> {
    let last = times.len() - 1;
    let mut from = 0;
    while let Some(shift) = level_shift(&times[from..], &written[from..]) {
        from += shift;
    }
    let mean = fit::chord(times, written, from, last);
    let rate = |step: usize| fit::chord(times, written, step, step + 1);
    let side = |step: usize| {
        let gap = times[step + 1] - times[step];
        let margin = (SWING * mean).max(2.0 * CLOCK_ERROR * mean / gap);
        ((rate(step) - mean).abs() > margin).then(|| (step, rate(step) > mean))
    };
    let sides: Vec<(usize, bool)> = (from..last).filter_map(side).collect();
    let swings: Vec<&[(usize, bool)]> = sides.chunk_by(|a, b| a.1 == b.1).collect();
    let (latest, earlier) = swings.split_last().filter(|_| swings.len() >= SWINGS)?;
    let size = |swing: &[(usize, bool)]| {
        swing.iter().map(|(step, _)| (rate(*step) - mean).abs() * (times[step + 1] - times[*step])).sum::<f64>()
    };
    let largest = earlier.iter().filter(|swing| swing[0].1 == latest[0].1).map(|swing| size(swing)).fold(0.0, f64::max);
    let is_new_level = latest.len() >= STEADY_FRAMES
        && latest[latest.len() - 1].0 + 1 == last
        && size(latest) > NEW_LEVEL_SWING * largest;
    // Neighbouring steps swing together, so the swings are the independent samples, and they partly cancel.
    let squares: f64 = swings.iter().map(|swing| size(swing) * size(swing)).sum();
    let error = squares.sqrt() / 2.0 / (written[last] - written[from]);
    (!is_new_level).then_some(Swings { from, error })
}

/// The frame at which one step in the rate explains most of its variance.
fn level_shift(times: &[f64], written: &[f64]) -> Option<usize> {
    let last = times.len() - 1;
    let (span, mean) = (times[last] - times[0], fit::chord(times, written, 0, last));
    let excess = |from: usize, to: usize| {
        let stray = fit::chord(times, written, from, to) - mean;
        stray * stray * (times[to] - times[from]) / span
    };
    let variance: f64 = (0..last).map(|step| excess(step, step + 1)).sum();
    let splits = (1..last).map(|frame| (excess(0, frame) + excess(frame, last), frame));
    let (explained, frame) = splits.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (explained > LEVEL_SHIFT * variance).then_some(frame)
}

/// The shortest time after which the rate repeats, having first moved away.
pub fn period(times: &[f64], written: &[f64]) -> Option<f64> {
    let last = times.len() - 1;
    let (count, end) = (last.min(MOST_STEPS), times[last]);
    let step = (end - times[0]) / count as f64;
    let at = |index: usize| fit::interpolate(times, written, end - (count - index) as f64 * step);
    let amounts: Vec<f64> = (0..count).map(|index| at(index + 1) - at(index)).collect();
    let mean = amounts.iter().sum::<f64>() / count as f64;
    let variance = amounts.iter().map(|amount| (amount - mean) * (amount - mean)).sum::<f64>() / count as f64;
    let difference = |shift: usize| {
        let squares = amounts.iter().zip(&amounts[shift..]).map(|(a, b)| (a - b) * (a - b));
        squares.sum::<f64>() / (count - shift) as f64 / (2.0 * variance)
    };
    let longest = (count as f64 / FEWEST_CYCLES) as usize + 1;
    let differences: Vec<f64> = (0..=longest.min(count - 1)).map(difference).collect();
    let away = differences.iter().position(|difference| *difference > 1.0)?;
    let mut dips = differences.array_windows().zip(1..).skip(away);
    let ([before, at, after], shift) =
        dips.find(|([before, at, after], _)| *at < REPEATS && at < before && at <= after)?;
    // The lowest point of a parabola through the three.
    Some((f64::from(shift) + (before - after) / (2.0 * (before - 2.0 * at + after))) * step)
}
