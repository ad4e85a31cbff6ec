//! What blurs a group's figures, above all how often it commits. Only this file estimates that interval.

use super::grid::{Grid, Sums};
use super::schedule::Schedule;
use crate::kinds::Habits;
use crate::metrics::fit::{self, EVEN_SPREAD, Fit};
use crate::metrics::thresholds::*;
use crate::settings::Settings;
use crate::sorting::Sorting;

#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub commit_interval: f64,
    pub basis: Basis,
    /// The usual time between samples.
    pub gap: f64,
    pub clock_error: f64,
    /// The wait beyond the commit interval that the user accepts.
    pub acceptable_delay: f64,
    /// What its kind of consumer waits on purpose.
    deliberate_delay: f64,
}

/// Where the commit interval comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// Stated, or seen between commits.
    Known,
    /// Judged from the spread of the waits, which a few samples understate.
    Rough,
    /// The period of a job that comes and goes.
    Scheduled,
    /// Usual for its kind of consumer, which may take up to this long.
    Kind(f64),
    Assumed,
}

/// What waits that are too short to prove a backlog look like.
#[derive(Clone, Copy, PartialEq)]
pub enum ShortWaits {
    Nothing,
    /// The sawtooth of commits at this interval.
    Commits(f64),
    Backlog,
    /// They rise, and neither cause can be shown.
    Unclear,
}

impl Noise {
    /// Takes a stated interval, or one that is slow enough for samples to fall between the commits of `units`.
    pub fn measure(
        grid: &Grid,
        units: &[Sums],
        since: usize,
        schedule: Option<Schedule>,
        stated: Option<f64>,
        habits: Habits,
        settings: &Settings,
    ) -> Noise {
        let mut seen: Vec<f64> = units.iter().filter_map(|unit| between_commits(grid, unit, since)).collect();
        let busy = units.iter().filter(|unit| unit.commits[grid.last()] > unit.commits[since]).count();
        let seen = (2 * seen.len() >= busy).then(|| fit::median(&mut seen)).flatten();
        let known = [stated.filter(|_| grid.is_timed), seen].into_iter().flatten().reduce(f64::max);
        let mut gaps: Vec<f64> = (1..=grid.last()).map(|frame| grid.gap(frame)).collect();
        // Of two gaps the shorter is the usual one, since the longer may lie between two pastes.
        let gap = fit::quantile(&mut gaps, 0.49).unwrap_or_default();
        // Commits in step after step are no rarer than the samples, whatever the kind may do.
        let is_frequent = |unit: &Sums| {
            fit::runs(1..grid.times.len(), |frame| unit.moved(frame)).any(|run| run.len() >= ENOUGH_FRAMES)
        };
        let (commit_interval, basis) = match (schedule, known, habits.commits) {
            (Some(schedule), ..) => (schedule.period, Basis::Scheduled),
            (_, Some(seconds), _) if stated.is_some() || habits.commits.is_none() || grid.last() >= ENOUGH_FRAMES => {
                (seconds, Basis::Known)
            }
            (.., Some((usual, longest))) if units.iter().any(is_frequent) => {
                (usual, Basis::Kind(longest.min(gap).max(usual)))
            }
            (.., Some((usual, longest))) => (usual, Basis::Kind(longest)),
            _ => (DEFAULT_INTERVAL, Basis::Assumed),
        };
        let acceptable_delay = settings.sla.unwrap_or(ACCEPTABLE_DELAY);
        Noise {
            commit_interval,
            basis,
            gap,
            clock_error: CLOCK_ERROR,
            acceptable_delay,
            deliberate_delay: habits.delay,
        }
    }

    /// Members commit at one interval, so what a third of the units reveal holds for the rest.
    pub fn refined(self, units: impl ExactSizeIterator<Item = ShortWaits>) -> Option<Noise> {
        let count = units.len();
        let interval = |waits| if let ShortWaits::Commits(seconds) = waits { Some(seconds) } else { None };
        let mut seen: Vec<f64> = units.filter_map(interval).collect();
        let commit_interval = fit::median(&mut seen).filter(|_| 3 * seen.len() >= count)?;
        Some(Noise { commit_interval, basis: Basis::Rough, ..self })
    }

    pub fn is_assumed(&self) -> bool {
        matches!(self.basis, Basis::Assumed | Basis::Kind(_))
    }

    /// Commits are rare enough for lag to rise and fall visibly.
    pub fn is_sawtooth(&self) -> bool {
        matches!(self.basis, Basis::Known | Basis::Rough) && self.commit_interval >= VISIBLE_INTERVAL
    }

    /// The longest that the interval could be.
    pub fn longest_interval(&self) -> f64 {
        match self.basis {
            Basis::Assumed | Basis::Rough => LONGEST_USUAL_INTERVAL.max(self.commit_interval),
            Basis::Kind(longest) => longest,
            Basis::Known | Basis::Scheduled => self.commit_interval,
        }
    }

    /// The oldest that offsets can be without a backlog, when a commit came within the last `gap` or did not.
    pub fn normal_wait(&self, gap: f64, has_committed: bool) -> f64 {
        let fresh = gap.min(self.longest_interval()).max(TRIVIAL_WAIT) + SLACK + HABIT_MARGIN * self.deliberate_delay;
        match self.basis {
            Basis::Scheduled => fresh + HABIT_MARGIN * self.commit_interval,
            _ if has_committed => fresh,
            _ => fresh + self.longest_interval(),
        }
    }

    /// No group keeps up while an offset waits longer.
    pub fn tolerated_wait(&self) -> f64 {
        self.commit_interval + self.deliberate_delay + self.acceptable_delay
    }

    /// Its kind of consumer may hold a commit back for so long a wait.
    pub fn may_hold_back(&self, wait: f64) -> bool {
        let longest = if let Basis::Kind(longest) = self.basis { longest } else { 0.0 };
        wait <= HABIT_MARGIN * (longest + self.deliberate_delay)
    }

    /// How stale a commit can be at a frame at which it has moved.
    pub fn staleness(&self) -> f64 {
        self.commit_interval.min(self.gap)
    }

    /// So long a step lies between two pastes.
    pub fn is_gap(&self, seconds: f64) -> bool {
        seconds > (GAP_BETWEEN_PASTES * self.gap).max(ENOUGH_SPAN)
    }

    /// Events closer than this cannot be told apart in time.
    pub fn blur(&self) -> f64 {
        2.0 * self.gap + SAME_MOMENT
    }

    /// The variance, per second, of traffic about its mean rate. Such error does not average out.
    pub fn wander(&self, times: &[f64], ends: &[f64]) -> f64 {
        let rate = fit::chord(times, ends, 0, times.len() - 1);
        fit::wander(times, ends).max(if times.len() < FRAMES_FOR_SPREAD { USUAL_WANDER * rate * rate } else { 0.0 })
    }

    /// A member with a backlog works at a steady pace, so the scatter of its commits shows how rare they are.
    pub fn interval_under_backlog(&self, commits: &Fit, frames: usize) -> f64 {
        match self.is_assumed() && frames >= FRAMES_FOR_SPREAD && commits.slope > 0.0 {
            true => (commits.scatter / EVEN_SPREAD / commits.slope).min(self.longest_interval()),
            false => 0.0,
        }
    }
}

fn between_commits(grid: &Grid, unit: &Sums, since: usize) -> Option<f64> {
    let (times, last) = (&grid.times, grid.last());
    let moves: Vec<usize> = (since + 1..=last).filter(|frame| unit.moved(*frame)).collect();
    let rested = |frame: usize| frame > since && !unit.moved(frame) && unit.lag(frame - 1) > RESIDUAL_LAG as f64;
    let seconds = match moves[..] {
        // The size of the only commit says how much traffic it covered.
        [only] if rested(only - 1) || (only < last && rested(only + 1)) => {
            let covered = (unit.commits[only] - unit.commits[only - 1]) / fit::chord(times, &unit.ends, since, last);
            Some(covered.min(LIKELY_STALL)).filter(|covered| *covered > HABIT_MARGIN * grid.gap(only))?
        }
        [first, _, ..] => {
            let mut gaps: Vec<f64> = moves.array_windows().map(|[from, to]| grid.seconds(*from, *to)).collect();
            // A far longer rest is a stall that ended, or the time between two pastes.
            let longest = OUT_OF_RHYTHM * fit::median(&mut gaps)?;
            let is_rest = |from: usize, to: usize| rested(to - 1) && grid.seconds(from, to) <= longest;
            let rests = usize::from(is_rest(since, first))
                + moves.array_windows().filter(|[from, to]| is_rest(*from, *to)).count();
            let per_rest = if rests >= 2 { COMMITS_PER_REPEATED_REST } else { COMMITS_PER_REST };
            gaps.retain(|gap| *gap <= longest);
            (per_rest * rests >= moves.len()).then(|| gaps.iter().sum::<f64>() / gaps.len() as f64)?
        }
        _ => return None,
    };
    (seconds <= LONGEST_UNREPEATED_INTERVAL || moves.len() >= 3).then_some(seconds)
}

/// With samples far apart, tens of seconds of lag may be slow commits or a young backlog. A backlog drifts steadily,
/// at a pace that no usual commit interval would mimic.
pub fn explain_short_waits(times: &[f64], waits: &[f64]) -> ShortWaits {
    let Some(line) = fit::line(times.iter().copied().zip(waits.iter().copied())).filter(|line| line.slope.is_finite())
    else {
        return ShortWaits::Nothing;
    };
    let (count, drift) = (waits.len(), line.slope.abs() * (times[times.len() - 1] - times[0]));
    let drifts = drift > (DRIFT_OVER_SCATTER * line.scatter).max(SLACK + 1.0) && line.slope.abs() >= SLIGHTEST_DRIFT;
    if drifts && waits[count - 1] > TRIVIAL_WAIT {
        return explain_drift(times, waits, &line);
    }
    // Between commits the wait is spread evenly, so its middle is half the interval.
    let mut sorted = waits.to_vec();
    sorted.order_by(f64::total_cmp);
    let (youngest, middle, oldest) =
        (sorted[0], sorted[(count - 1) / 2].midpoint(sorted[count / 2]), sorted[count - 1]);
    match count + 2 >= FRAMES_FOR_SPREAD && 2.0 * middle > VISIBLE_INTERVAL && youngest < middle / 2.0 {
        true => ShortWaits::Commits((2.0 * middle).min(oldest * (1.0 + 1.0 / count as f64))),
        false => ShortWaits::Nothing,
    }
}

/// A 63 s loop over 60 s commits sees the wait rise nineteen times running. Each wait dates its commit, and under
/// such aliasing those dates tick like a clock.
fn explain_drift(times: &[f64], waits: &[f64], line: &Fit) -> ShortWaits {
    let dates = times.iter().zip(waits).enumerate().map(|(index, (time, wait))| (index as f64, time - wait));
    let (ticks, oldest) = (fit::line(dates).unwrap_or_default(), waits.iter().copied().fold(0.0, f64::max));
    let could_hold = |interval: &f64| oldest <= interval + SLACK;
    // With uneven sampling, the commits keep better time than the waits do.
    let keeps_time = times.len() > ENOUGH_FRAMES && ticks.scatter < TICKS_OVER_WAITS * line.scatter;
    if keeps_time && line.scatter > TIMER_ERROR && could_hold(&ticks.slope) {
        return ShortWaits::Commits(ticks.slope);
    }
    let round = ROUND_INTERVALS.into_iter().filter(could_hold).find(|interval| {
        let commits = (ticks.slope / interval).round().max(1.0);
        let error = COMMIT_LATENESS * (commits - 0.5) + TIMER_ERROR * (ticks.slope * line.slope).abs();
        (ticks.slope - commits * interval).abs() <= error
    });
    match round {
        Some(interval) if ticks.scatter <= TICK_SCATTER => ShortWaits::Commits(interval),
        None if line.scatter < SLACK / 2.0 && line.slope > -TOOTH_DROP => ShortWaits::Backlog,
        _ if line.slope > 0.0 => ShortWaits::Unclear,
        _ => ShortWaits::Nothing,
    }
}
