//! Recognises a job whose members come, read everything and leave.

use std::ops::Range;

use super::grid::{Grid, Sums};
use crate::metrics::fit;
use crate::metrics::thresholds::*;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// From the start of one run to the start of the next.
    pub period: f64,
    pub runs: usize,
    /// The frame at which the last run was first seen.
    pub last_run: usize,
}

pub fn from_members(grid: &Grid, total: &Sums, members: &[Option<u32>]) -> Option<Schedule> {
    let frames = grid.times.len();
    let is_present = |frame: usize| members[frame].is_some_and(|count| count > 0);
    // A service that is down for an hour each night is there most of the time.
    if !grid.is_timed || 2 * members.iter().filter(|count| **count == Some(0)).count() < frames {
        return None;
    }
    let runs: Vec<_> = fit::runs(0..frames, |frame| is_present(frame) || total.moved(frame)).collect();
    let has_members = runs.iter().any(|run| run.clone().any(is_present));
    let finished = || runs.iter().filter(|run| run.start > 0 && run.end < frames);
    let reads_everything = finished().all(|run| {
        total.commits[run.end - 1] + (RESIDUAL_LAG as usize * grid.rows.len()) as f64 >= total.ends[run.start - 1]
    });
    // A run that was under way at the first frame began at an unknown time.
    let starts: Vec<usize> = runs.iter().map(|run| run.start).filter(|start| *start > 0).collect();
    let is_job = has_members && reads_everything && finished().next().is_some();
    regular(grid, &starts, runs.len()).filter(|_| is_job)
}

/// Lag alone shows a job as teeth that rise for long, and then fall to next to nothing. A burst rises fast instead.
pub fn from_lag(grid: &Grid, lags: &[f64]) -> Option<Schedule> {
    let rises = fit::runs(1..lags.len(), |frame| lags[frame] > lags[frame - 1]);
    let long: Vec<_> = rises
        .filter(|rise| rise.len() >= ENOUGH_FRAMES && grid.seconds(rise.start - 1, rise.end - 1) > LIKELY_STALL)
        .collect();
    let is_cleared = |[rise, next]: &[Range<usize>; 2]| {
        let lowest = lags[rise.end..next.start].iter().copied().fold(f64::INFINITY, f64::min);
        lowest < CLEARED_PEAK * lags[rise.end - 1] && 2 * rise.len() > next.start - rise.start
    };
    let starts: Vec<usize> = long.iter().map(|rise| rise.end).filter(|frame| *frame < lags.len()).collect();
    let covers_capture = 2 * long.iter().map(|rise| rise.len()).sum::<usize>() > lags.len();
    let is_job =
        grid.is_timed && covers_capture && starts.len() >= STEADY_FRAMES && long.array_windows().all(is_cleared);
    regular(grid, &starts, starts.len()).filter(|_| is_job)
}

/// `starts` are the frames at which runs were first seen.
fn regular(grid: &Grid, starts: &[usize], runs: usize) -> Option<Schedule> {
    let mut periods: Vec<f64> = starts.array_windows().map(|[from, to]| grid.seconds(*from, *to)).collect();
    let period = fit::median(&mut periods)?;
    let margin = (HABIT_MARGIN - 1.0) * period + grid.seconds(0, grid.last()) / grid.last() as f64;
    let regular = periods.iter().filter(|other| (**other - period).abs() <= margin).count();
    (regular as f64 >= REGULAR_SHARE * periods.len() as f64).then_some(Schedule {
        period,
        runs,
        last_run: *starts.last()?,
    })
}
