//! Chooses the frames that a unit's present rates come from.

use super::grid::{Grid, Sums};
use super::history::{History, Holding};
use crate::metrics::fit::{self, Fit, Tolerance};
use crate::metrics::thresholds::*;
use crate::sorting::Sorting;

/// A caught-up unit whose rates changed this often reads batches, and only their mean says anything.
const BATCH_CHANGES: usize = 6;

pub struct Window {
    pub first: usize,
    /// The frames from `first` on at which the commit was fresh. At least two.
    pub fresh: Vec<usize>,
    /// Its only step spans a change of members or speed, so it shows neither the old rates nor the new.
    pub spans_change: bool,
}

impl Window {
    /// The latest phase in which both sides were steady; under swinging traffic, in which the unit's own pace was.
    pub fn choose(history: &History, holding: &Holding, resumed: usize, is_swinging: bool) -> Window {
        let (grid, sums, is_behind) = (&history.grid, &holding.sums, holding.backlog.since.is_some());
        let mut fresh = fresh_frames(history, sums);
        // What other members did with these partitions says nothing of this one's capacity.
        let held_since = history.membership.held_since(grid, &holding.rows);
        let earliest = match holding.backlog.since {
            Some(behind) if is_swinging => held_since.max(resumed).max(behind),
            Some(_) => held_since.max(resumed),
            None => 0,
        };
        let (after_gap, spans_change) = after_last_gap(history, holding, held_since);
        let earliest = fresh.partition_point(|frame| *frame < earliest.max(after_gap)).min(fresh.len() - 2);
        let steady = match grid.is_timed {
            // Gaps of unknown length cannot be fitted together.
            false => fresh.len() - 2,
            true if is_swinging && is_behind => earliest + steady_pace(history, sums, &fresh[earliest..]),
            true => earliest + steady_phase(history, sums, &fresh[earliest..], is_behind),
        };
        let fresh = fresh.split_off(steady);
        Window { first: if steady == 0 { history.since } else { fresh[0] }, fresh, spans_change }
    }

    pub fn produce(&self, grid: &Grid, ends: &[f64]) -> f64 {
        fit::line((self.first..=grid.last()).map(|frame| (grid.times[frame], ends[frame]))).unwrap_or_default().slope
    }

    pub fn commits(&self, grid: &Grid, commits: &[f64]) -> Fit {
        fit::line(self.fresh.iter().map(|frame| (grid.times[*frame], commits[*frame]))).unwrap_or_default()
    }

    pub fn seconds(&self, grid: &Grid) -> f64 {
        grid.seconds(self.first, grid.last())
    }
}

fn fresh_frames(history: &History, sums: &Sums) -> Vec<usize> {
    let (grid, noise, last) = (&history.grid, &history.noise, history.grid.last());
    let moves: Vec<usize> = (history.since + 1..=last).filter(|frame| sums.moved(*frame)).collect();
    let is_slow = !noise.is_assumed() && noise.commit_interval + noise.clock_error > grid.gap(last);
    match moves[..] {
        [.., _, latest] if is_slow && grid.seconds(latest, last) <= 2.0 * noise.commit_interval => moves,
        _ => (history.since..=last).collect(),
    }
}

/// Anything may have been changed between two pastes. Gives the first frame that rates may come from, and whether
/// something did change with no step after it.
fn after_last_gap(history: &History, holding: &Holding, held_since: usize) -> (usize, bool) {
    let (grid, last, sums) = (&history.grid, history.grid.last(), &holding.sums);
    let is_gap = |frame: &usize| history.noise.is_gap(grid.gap(*frame));
    let gap = (history.since + 1..=last).rev().find(is_gap).filter(|_| grid.is_timed);
    let pace = |from: usize, to: usize| fit::chord(&grid.times, &sums.commits, from, to);
    let differs = |a: f64, b: f64| a.max(b) > CHANGED * a.min(b);
    let is_recounted = holding.backlog.since.is_some()
        && history.members(last - 1).is_some_and(|before| history.members(last) != Some(before));
    let is_handed_over = held_since == last && (gap == Some(last) || last == history.since + 1 || is_recounted);
    let has_changed_pace = |gap: usize| {
        let before = gap.saturating_sub(FRAMES_FOR_SPREAD).max(history.since);
        before + 1 < gap && differs(pace(before, gap - 1), pace(gap - 1, last))
    };
    match gap {
        // Commits that did not move have one rate, whatever was changed.
        Some(gap) if gap == last && !sums.moved(last) => (0, false),
        Some(gap) if gap + STEADY_FRAMES <= last + 1 || (gap < last && has_changed_pace(gap)) => (gap, false),
        Some(gap) if gap == last => (0, is_handed_over || has_changed_pace(gap)),
        _ => (0, is_handed_over && sums.moved(last)),
    }
}

/// The place in `frames` at which the produce rate and the net rate last changed.
fn steady_phase(history: &History, sums: &Sums, frames: &[usize], is_behind: bool) -> usize {
    let (noise, last) = (&history.noise, frames.len() - 1);
    let [times, ends, commits, lags] =
        [&history.grid.times[..], &sums.ends, &sums.commits, &sums.lags()].map(|values| pick(values, frames));
    let produce = fit::chord(&times, &ends, 0, last);
    let traffic = produce.max(fit::chord(&times, &commits, 0, last));
    let wander = fit::roughness(&times, &ends);
    // The clock errs at both ends of a step, though seldom fully.
    let clock = 1.5 * noise.clock_error;
    let steady_traffic =
        Tolerance { noise: (clock * produce).max(FEW_RECORDS), wander, share: SAME_TRAFFIC, rate: 0.0 };
    let blur = commit_blur(history, &times, &commits, traffic);
    let steady_lag = Tolerance { noise: blur, wander, share: 0.0, rate: SAME_NET * traffic };
    let mut changes = fit::change_points(&times, &ends, steady_traffic);
    changes.extend(lasting(history, &times, &commits, fit::change_points(&times, &lags, steady_lag)));
    changes.order();
    changes.dedup();
    let Some(&start) = changes.last() else { return 0 };
    if !is_behind
        && changes.len() >= BATCH_CHANGES
        && OUT_OF_RHYTHM * (times[last] - times[start]) < times[last] - times[0]
    {
        return changes[changes.len().saturating_sub(2 * BATCH_CHANGES)];
    }
    past_change(start, frames)
}

/// The place in `frames` at which the consume rate last changed.
pub fn steady_pace(history: &History, sums: &Sums, frames: &[usize]) -> usize {
    let [times, commits] = [&history.grid.times[..], &sums.commits].map(|values| pick(values, frames));
    let noise = commit_blur(history, &times, &commits, fit::chord(&times, &commits, 0, frames.len() - 1));
    let tolerance = Tolerance { noise, wander: fit::roughness(&times, &commits), share: SAME_PACE, rate: 0.0 };
    lasting(history, &times, &commits, fit::change_points(&times, &commits, tolerance))
        .last()
        .map_or(0, |start| past_change(start, frames))
}

/// Leaves out the changes that one late commit could explain: the very recent, and the start of a short rest.
fn lasting(history: &History, times: &[f64], commits: &[f64], changes: Vec<usize>) -> impl Iterator<Item = usize> {
    let longest = history.noise.longest_interval() + SLACK;
    let is_short_rest = move |at: usize| {
        commits[at + 1] == commits[at] && commits.get(at + 2) > commits.get(at) && times[at + 1] - times[at] <= longest
    };
    changes.into_iter().filter(move |at| times[*at] < times[times.len() - 1] - longest && !is_short_rest(*at))
}

/// How far commits stray from a steady line for known reasons.
fn commit_blur(history: &History, times: &[f64], commits: &[f64], rate: f64) -> f64 {
    let noise = &history.noise;
    // Commits that are slower than assumed show as sudden steps, but none larger than a slow commit can be.
    let steps = (HABIT_MARGIN * fit::recurring_step(times, commits)).min(LONGEST_USUAL_INTERVAL * rate);
    ((noise.staleness() + 1.5 * noise.clock_error) * rate).max(steps).max(FEW_RECORDS)
}

/// The change fell between two frames, perhaps just after this one.
fn past_change(start: usize, frames: &[usize]) -> usize {
    start + usize::from(frames.len() - start > ENOUGH_FRAMES)
}

fn pick(values: &[f64], frames: &[usize]) -> Vec<f64> {
    frames.iter().map(|frame| values[*frame]).collect()
}
