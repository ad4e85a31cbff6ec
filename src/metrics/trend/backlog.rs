//! Decides whether a unit has a backlog, as opposed to a sawtooth, a blip or a batch that it always clears.

use super::age;
use super::cadence::{Drift, Rhythm, SLACK_SECONDS, explain_drift};
use super::grid::{Grid, Sums};
use crate::metrics::fit;

/// One late sample younger than this is a rebalance or a pause of the collector.
const BLIP_SECONDS: f64 = 45.0;
/// Lag this young is never worth a word.
const TRIVIAL_SECONDS: f64 = 10.0;
/// Any sampling loop that nearly matches the commit interval makes the age drift this slowly.
const SLIGHTEST_DRIFT: f64 = 0.025;

pub struct Backlog {
    /// At each frame, the oldest wait on any of the unit's partitions.
    pub ages: Vec<f64>,
    /// The first frame of the backlog that lasts to the end.
    pub since: Option<usize>,
    /// For each row: whether it is behind at the last frame, and whether it was at any frame of this backlog.
    pub rows: Vec<(bool, bool)>,
    /// Only a steady drift in the age shows it: slow commits could cause as much lag.
    pub is_slight: bool,
    /// The age has been rising, and neither a backlog nor slow commits can be shown to be the cause.
    pub is_doubtful: bool,
    /// A commit interval shorter than the sampling gap, seen in the spread of the ages.
    pub cadence: Option<f64>,
}

pub fn assess(grid: &Grid, rows: &[usize], sums: &Sums, since: usize, rhythm: Rhythm) -> Backlog {
    let last = grid.last();
    let row_ages: Vec<Vec<f64>> = rows.iter().map(|row| age::guesses(grid, *row, since)).collect();
    let ages: Vec<f64> = (0..=last).map(|frame| row_ages.iter().map(|ages| ages[frame]).fold(0.0, f64::max)).collect();
    let limit = |frame: usize| {
        rhythm.normal_age(grid.gap(frame)) + if frame > since && sums.moved(frame) { 0.0 } else { rhythm.at_most() }
    };
    let mut start = None;
    for (frame, age) in ages.iter().enumerate().skip(since) {
        if *age > limit(frame) {
            start.get_or_insert(frame);
        } else if sums.moved(frame) || *age == 0.0 {
            start = None;
        }
    }
    let is_blip = start == Some(last) && last - since >= 3 && ages[last] <= BLIP_SECONDS;
    start = start.filter(|start| !is_blip && !is_habitual(&grid.times[since..], &sums.lags[since..], start - since));

    let mut backlog =
        Backlog { since: start, rows: Vec::new(), is_slight: false, is_doubtful: false, cadence: None, ages };
    if start.is_none() && rhythm.is_assumed && (since + 1..=last).all(|frame| sums.moved(frame)) {
        backlog.weigh_slight_lag(grid, since);
    }
    let floor = if backlog.is_slight { TRIVIAL_SECONDS / 2.0 } else { rhythm.normal_age(grid.gap(last)) };
    let is_behind =
        |ages: &[f64], from: Option<usize>| from.is_some_and(|from| ages[from..].iter().any(|age| *age > floor));
    backlog.rows = row_ages
        .iter()
        .map(|ages| (is_behind(ages, backlog.since.map(|_| last)), is_behind(ages, backlog.since)))
        .collect();
    backlog
}

impl Backlog {
    pub fn dismiss(&mut self) {
        (self.since, self.is_slight, self.is_doubtful) = (None, false, true);
        self.rows.fill((false, false));
    }

    /// With samples far apart, tens of seconds of lag may be slow commits or a young backlog. A backlog drifts
    /// steadily, at a pace that no usual commit interval would mimic.
    fn weigh_slight_lag(&mut self, grid: &Grid, since: usize) {
        // The first age is a guess about the time before the capture.
        let first = since + usize::from(grid.last() - since >= 4);
        let (times, ages) = (&grid.times[first..], &self.ages[first..]);
        let (count, now) = (ages.len(), ages[ages.len() - 1]);
        let Some(fit) = fit::line(times.iter().copied().zip(ages.iter().copied())).filter(|fit| fit.slope.is_finite())
        else {
            return;
        };
        let (span, oldest) = (times[count - 1] - times[0], ages.iter().copied().fold(0.0, f64::max));
        let drifts =
            fit.slope.abs() * span > (6.0 * fit.scatter).max(SLACK_SECONDS + 1.0) && fit.slope.abs() >= SLIGHTEST_DRIFT;
        if drifts && now > TRIVIAL_SECONDS {
            match explain_drift(times, ages, &fit) {
                Drift::Aliasing(interval) => self.cadence = Some(interval),
                Drift::Backlog => (self.since, self.is_slight) = (Some(since), true),
                Drift::Unclear => self.is_doubtful = fit.slope > 0.0,
            }
        } else if count >= 6 {
            // Between commits the age is spread evenly, so its middle is half the interval.
            let middle = fit::median(&mut ages.to_vec()).unwrap_or(0.0);
            let youngest = ages.iter().copied().fold(f64::INFINITY, f64::min);
            let interval = (2.0 * middle).min(1.1 * oldest);
            self.cadence = (middle > TRIVIAL_SECONDS * 0.75 && youngest < middle / 2.0).then_some(interval);
        }
    }
}

/// Whether the excursion that starts at `start` is like earlier ones that were cleared.
pub fn is_habitual(times: &[f64], lags: &[f64], start: usize) -> bool {
    let last = lags.len() - 1;
    let peak = lags[start..].iter().copied().fold(0.0, f64::max);
    let (mut cleared, mut longest, mut trough, mut is_up) = (0, 0.0f64, 0, false);
    for frame in 0..start {
        if lags[frame] < 0.25 * peak {
            if std::mem::take(&mut is_up) {
                (cleared, longest) = (cleared + 1, longest.max(times[frame] - times[trough]));
            }
            trough = frame;
        }
        is_up |= lags[frame] >= 0.5 * peak;
    }
    let lasted = times[last] - times[start];
    // Once is no habit, unless this one is plainly going the same way.
    let is_ending = lags[last] < peak || lasted <= BLIP_SECONDS;
    lasted <= 1.25 * longest && (cleared >= 2 || (cleared == 1 && is_ending))
}
