//! How often a group commits. Everything that tells a backlog from a sawtooth rests on it.

use super::grid::{Grid, Sums};
use crate::metrics::{LONGEST_USUAL_CADENCE, RESIDUAL_LAG, fit};

/// `auto.commit.interval.ms`, unless something says otherwise.
const DEFAULT_SECONDS: f64 = 5.0;
const LONGEST_SECONDS: f64 = 900.0;
/// Intervals that people configure.
const ROUND_SECONDS: [f64; 6] = [15.0, 20.0, 30.0, 45.0, 60.0, 120.0];
/// Time for a fetch, a batch and the tool's own delay between reading commits and ends.
pub const SLACK_SECONDS: f64 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Rhythm {
    pub seconds: f64,
    pub is_assumed: bool,
    /// Judged from the spread of the ages, which a few samples understate.
    pub is_rough: bool,
}

impl Rhythm {
    /// A stated interval, or else one that is slow enough for samples to fall between commits.
    pub fn find(grid: &Grid, units: &[Sums], since: usize, stated: Option<f64>) -> Rhythm {
        let mut seen: Vec<f64> = units.iter().filter_map(|unit| between_commits(grid, unit, since)).collect();
        let busy = units.iter().filter(|unit| unit.commits[grid.last()] > unit.commits[since]).count();
        let seen = (2 * seen.len() >= busy).then(|| fit::median(&mut seen)).flatten();
        let stated = stated.filter(|_| grid.is_timed);
        let seconds = [stated, seen].into_iter().flatten().reduce(f64::max);
        Rhythm { seconds: seconds.unwrap_or(DEFAULT_SECONDS), is_assumed: seconds.is_none(), is_rough: false }
    }

    /// The longest that the interval could be.
    pub fn at_most(&self) -> f64 {
        if self.is_assumed || self.is_rough { LONGEST_USUAL_CADENCE.max(self.seconds) } else { self.seconds }
    }

    /// The oldest that waiting offsets can be without a backlog, when a commit came within the last `gap`.
    pub fn normal_age(&self, gap: f64) -> f64 {
        gap.min(self.at_most()).max(2.0 * DEFAULT_SECONDS) + SLACK_SECONDS
    }
}

fn between_commits(grid: &Grid, unit: &Sums, since: usize) -> Option<f64> {
    let (times, last) = (&grid.times, grid.last());
    let moves: Vec<usize> = (since + 1..=last).filter(|frame| unit.moved(*frame)).collect();
    let rested = |frame: usize| frame > since && !unit.moved(frame) && unit.lags[frame - 1] > RESIDUAL_LAG as f64;
    let rests = moves.iter().filter(|frame| rested(**frame - 1)).count();
    let seconds = match moves[..] {
        // The size of the only commit says how much traffic it covered.
        [only] if rested(only - 1) || (only < last && rested(only + 1)) => {
            let covered = (unit.commits[only] - unit.commits[only - 1]) / fit::chord(times, &unit.ends, since, last);
            (covered > 1.2 * grid.gap(only)).then_some(covered.min(2.0 * LONGEST_USUAL_CADENCE))?
        }
        // A pause before one commit among many is a stall that ended.
        [_, _, ..] if 4 * rests >= moves.len() || (rests >= 2 && 12 * rests >= moves.len()) => {
            let mut gaps: Vec<f64> = moves.array_windows().map(|[from, to]| times[*to] - times[*from]).collect();
            let typical = fit::median(&mut gaps)?;
            gaps.retain(|gap| *gap <= 3.0 * typical);
            gaps.iter().sum::<f64>() / gaps.len() as f64
        }
        _ => return None,
    };
    (seconds <= LONGEST_SECONDS).then_some(seconds)
}

/// The commit interval that would make a healthy group's age drift by `drift` seconds a second, sampled every `gap`:
/// a 63 s loop over 60 s commits sees lag rise nineteen times running.
pub fn aliased_interval(gap: f64, drift: f64, oldest: f64) -> Option<f64> {
    let step = gap * (1.0 - drift);
    ROUND_SECONDS.into_iter().find(|interval| {
        let commits = (step / interval).round().max(1.0);
        oldest <= interval + SLACK_SECONDS && (step - commits * interval).abs() <= 0.6 * commits - 0.3 + 0.1 * (gap * drift).abs()
    })
}

/// The same for any interval, when sampling is uneven: the moments of the commits then keep better time than the
/// ages do, whose `scatter` about their drift is given.
pub fn own_interval(times: &[f64], ages: &[f64], scatter: f64) -> Option<f64> {
    let commits = fit::line(times.iter().zip(ages).enumerate().map(|(index, (time, age))| (index as f64, time - age)))?;
    (times.len() >= 5 && commits.scatter < 0.7 * scatter && scatter > 0.1).then_some(commits.slope)
}
