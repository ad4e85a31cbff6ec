//! Straight lines through noisy counters, and the points at which one line gives way to another.

use std::ops::Range;

use super::thresholds::*;
use crate::sorting::Sorting;

/// Error that is spread evenly over a width has this share of it as its deviation.
pub const EVEN_SPREAD: f64 = 0.29;

/// Reorders `values`.
pub fn median(values: &mut [f64]) -> Option<f64> {
    let (count, middle) = (values.len(), values.len().checked_sub(1)? / 2);
    let (_, lower, above) = values.select_nth_unstable_by(middle, f64::total_cmp);
    let upper = if count % 2 == 0 { above.iter().copied().fold(f64::INFINITY, f64::min) } else { *lower };
    Some((*lower + upper) / 2.0)
}

/// The value that `share` of the others lie below. Reorders `values`.
pub fn quantile(values: &mut [f64], share: f64) -> Option<f64> {
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f64::total_cmp).1)
}

/// The keys whose value is at least `floor` and `ratio` times the median of the others, with that median.
///
/// The median is that of the values which do not stand out, so a few large ones cannot hide one another.
pub fn outliers(mut values: Vec<(usize, f64)>, ratio: f64, floor: f64) -> Option<(Vec<usize>, f64)> {
    values.order_by(|a, b| a.1.total_cmp(&b.1));
    let lower_middle = values.get(values.len().checked_sub(1)? / 2)?.1;
    let usual = values.partition_point(|(_, value)| *value < floor.max(ratio * lower_middle) || *value <= lower_middle);
    let others = median(&mut values[..usual].iter().map(|(_, value)| *value).collect::<Vec<f64>>())?;
    let mut high: Vec<usize> =
        values[usual..].iter().filter(|(_, value)| *value >= ratio * others).map(|(key, _)| *key).collect();
    high.order();
    (!high.is_empty()).then_some((high, others))
}

/// The value of a counter at any time between its first and last point.
pub fn interpolate(times: &[f64], values: &[f64], time: f64) -> f64 {
    let next = times.partition_point(|at| *at < time).clamp(1, times.len() - 1);
    values[next - 1] + chord(times, values, next - 1, next) * (time - times[next - 1])
}

/// Zero, and then the sum after each step.
pub fn running_sum(steps: impl Iterator<Item = f64>) -> Vec<f64> {
    let add = |sum: &mut f64, step: f64| {
        *sum += step;
        Some(*sum)
    };
    std::iter::once(0.0).chain(steps.scan(0.0, add)).collect()
}

/// The runs of indexes in `range` that pass a test.
pub fn runs(range: Range<usize>, passes: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut next = range.start;
    std::iter::from_fn(move || {
        let start = (next..range.end).find(|index| passes(*index))?;
        next = (start..range.end).find(|index| !passes(*index)).unwrap_or(range.end);
        Some(start..next)
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    pub slope: f64,
    /// The line's value at the last point.
    pub last: f64,
    /// The spread of the points about the line. Zero for two points.
    pub scatter: f64,
    /// Scatter divided by this is the slope's standard error.
    pub leverage: f64,
}

/// Least squares through `(time, value)` points. Needs two different times.
pub fn line(points: impl Iterator<Item = (f64, f64)> + Clone) -> Option<Fit> {
    let (count, (last_time, _)) = (points.clone().count() as f64, points.clone().last()?);
    let (time, value) = points.clone().fold((0.0, 0.0), |sums, (t, y)| (sums.0 + t, sums.1 + y));
    let centred = points.map(|(t, y)| (t - time / count, y - value / count));
    let (tt, ty) = centred.clone().fold((0.0, 0.0), |sums, (t, y)| (sums.0 + t * t, sums.1 + t * y));
    let slope = (tt > 0.0).then(|| ty / tt)?;
    let squares: f64 = centred.map(|(t, y)| (y - slope * t) * (y - slope * t)).sum();
    let scatter = if count > 2.0 { (squares / (count - 2.0)).sqrt() } else { 0.0 };
    Some(Fit { slope, last: value / count + slope * (last_time - time / count), scatter, leverage: tt.sqrt() })
}

/// The variance, per second, of a counter that wanders about its mean rate. Such error does not average out.
pub fn wander(times: &[f64], values: &[f64]) -> f64 {
    let steps = times.len() - 1;
    if steps < 2 {
        return 0.0;
    }
    let (span, rate) = (times[steps] - times[0], chord(times, values, 0, steps));
    let errors = (0..steps).map(|at| values[at + 1] - values[at] - rate * (times[at + 1] - times[at]));
    errors.map(|error| error * error).sum::<f64>() / span * steps as f64 / (steps - 1) as f64
}

/// The mean rate between two points.
pub fn chord(times: &[f64], values: &[f64], from: usize, to: usize) -> f64 {
    (values[to] - values[from]) / (times[to] - times[from])
}

/// What counts as a change of rate.
#[derive(Clone, Copy)]
pub struct Tolerance {
    /// How far a steady series can stray from its line for known reasons.
    pub noise: f64,
    /// The typical step of an error that accumulates, as that of uneven traffic does.
    pub wander: f64,
    /// Two rates are one when they differ by less than this share of the greater...
    pub share: f64,
    /// ...or by less than this much.
    pub rate: f64,
}

/// Allows 4,096 phases, and bounds the work at twelve passes over the points.
const DEEPEST_SPLIT: u32 = 12;

/// The inner points at which the rate changes: split where the series strays furthest from a straight line (the CUSUM
/// statistic of its steps), then join neighbours whose rates turn out alike.
pub fn change_points(times: &[f64], values: &[f64], tolerance: Tolerance) -> Vec<usize> {
    let last = times.len() - 1;
    let noise = tolerance.noise.max(WIDEST_STRAY * roughness(times, values));
    let mut search = ChangeSearch { times, values, noise, wander: tolerance.wander, found: Vec::new() };
    search.split(0, last, DEEPEST_SPLIT);
    let mut kept = vec![0];
    for point in search.found.into_iter().chain([last]) {
        while let [.., first, middle] = kept[..] {
            let (before, after) = (chord(times, values, first, middle), chord(times, values, middle, point));
            let shorter = (times[middle] - times[first]).min(times[point] - times[middle]);
            if (after - before).abs()
                > (tolerance.share * before.abs().max(after.abs())).max(tolerance.rate).max(noise / shorter)
            {
                break;
            }
            kept.pop();
        }
        kept.push(point);
    }
    kept[1..kept.len() - 1].to_vec()
}

/// How far a point typically lies off the line between its neighbours. A few real changes leave it untouched.
pub fn roughness(times: &[f64], values: &[f64]) -> f64 {
    const MEDIAN_TO_DEVIATION: f64 = 1.48;
    if times.len() < FRAMES_FOR_SPREAD {
        return 0.0;
    }
    let mut strays: Vec<f64> = (1..times.len() - 1).map(|at| stray(times, values, at - 1, at, at + 1)).collect();
    MEDIAN_TO_DEVIATION * median(&mut strays).unwrap_or(0.0)
}

/// The size of the sudden steps that recur in a counter: more of them than two changes of rate would leave.
pub fn recurring_step(times: &[f64], values: &[f64]) -> f64 {
    let mut strays: Vec<f64> = (1..times.len() - 1).map(|at| stray(times, values, at - 1, at, at + 1)).collect();
    let rank = (strays.len() / RECURRING_STEPS).max(FEWEST_RECURRING_STEPS);
    if strays.len() > 2 * rank { 2.0 * *strays.select_nth_unstable_by(rank, |a, b| b.total_cmp(a)).1 } else { 0.0 }
}

fn stray(times: &[f64], values: &[f64], from: usize, at: usize, to: usize) -> f64 {
    (values[at] - values[from] - chord(times, values, from, to) * (times[at] - times[from])).abs()
}

struct ChangeSearch<'a> {
    times: &'a [f64],
    values: &'a [f64],
    noise: f64,
    wander: f64,
    found: Vec<usize>,
}

impl ChangeSearch<'_> {
    fn split(&mut self, from: usize, to: usize, depth: u32) {
        let (times, values, rate) = (self.times, self.values, chord(self.times, self.values, from, to));
        let strays =
            (from + 1..to).map(|at| ((values[at] - values[from] - rate * (times[at] - times[from])).abs(), at));
        let Some((furthest, at)) = strays.max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        // A steady counter wanders with the square root of its length.
        let wandering = self.wander * ((to - from) as f64).sqrt().max(LEAST_WANDER_STEPS);
        if depth > 0 && furthest > self.noise.max(wandering) {
            self.split(from, at, depth - 1);
            self.found.push(at);
            self.split(at, to, depth - 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_both_ends_of_a_surge_and_nothing_in_a_sawtooth() {
        let times: Vec<f64> = (0..40).map(|step| f64::from(step) * 15.0).collect();
        let tolerance = Tolerance { noise: 600.0, wander: 0.0, share: 0.12, rate: 0.0 };
        let surge: Vec<f64> =
            times.iter().map(|time| 100.0 * time + 200.0 * (time - 150.0).clamp(0.0, 120.0)).collect();
        assert_eq!(change_points(&times, &surge, tolerance), [10, 18]);
        let sawtooth: Vec<f64> = times.iter().map(|time| 100.0 * (time - (time * 1.1) % 5.0)).collect();
        assert_eq!(change_points(&times, &sawtooth, tolerance), [0; 0]);
    }
}
