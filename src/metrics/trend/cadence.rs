//! How often a group commits. Everything that tells a backlog from a sawtooth rests on it.

use super::grid::{Grid, Sums};
use crate::metrics::fit::{self, Fit};
use crate::metrics::{LONGEST_USUAL_CADENCE, RESIDUAL_LAG};

/// `auto.commit.interval.ms`, unless something says otherwise.
const DEFAULT_SECONDS: f64 = 5.0;
/// A longer interval is believed only when it repeats, as with a scheduled job.
const LONGEST_SECONDS: f64 = 900.0;
/// Intervals that people configure.
const ROUND_SECONDS: [f64; 6] = [15.0, 20.0, 30.0, 45.0, 60.0, 120.0];
/// How well the dates of regular commits line up, given times printed in whole seconds.
const TICK_SECONDS: f64 = 1.2;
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
    (seconds <= LONGEST_SECONDS || moves.len() >= 3).then_some(seconds)
}

pub enum Drift {
    /// Sampling nearly matches this commit interval: a 63 s loop over 60 s commits sees lag rise nineteen times running.
    Aliasing(f64),
    Backlog,
    Unclear,
}

/// Explains ages that drift along `line`. Each age dates its commit, and under aliasing those dates tick like a clock.
pub fn explain_drift(times: &[f64], ages: &[f64], line: &Fit) -> Drift {
    let dates = times.iter().zip(ages).enumerate().map(|(index, (time, age))| (index as f64, time - age));
    let (ticks, oldest) = (fit::line(dates).unwrap_or_default(), ages.iter().copied().fold(0.0, f64::max));
    let could_hold = |interval: &f64| oldest <= interval + SLACK_SECONDS;
    // With uneven sampling, the commits keep better time than the ages do.
    if times.len() >= 5 && ticks.scatter < 0.7 * line.scatter && line.scatter > 0.1 && could_hold(&ticks.slope) {
        return Drift::Aliasing(ticks.slope);
    }
    let round = ROUND_SECONDS.into_iter().filter(could_hold).find(|interval| {
        let commits = (ticks.slope / interval).round().max(1.0);
        (ticks.slope - commits * interval).abs() <= 0.6 * commits - 0.3 + 0.1 * (ticks.slope * line.slope).abs()
    });
    match round {
        Some(interval) if ticks.scatter <= TICK_SECONDS => Drift::Aliasing(interval),
        // So steep a fall within the normal range is the drop of one tooth.
        None if line.scatter < SLACK_SECONDS / 2.0 && line.slope > -0.75 => Drift::Backlog,
        _ => Drift::Unclear,
    }
}
