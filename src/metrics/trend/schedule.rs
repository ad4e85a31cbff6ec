//! Recognises a job whose members come, read everything and leave.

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

pub fn find(grid: &Grid, total: &Sums, members: &[Option<u32>]) -> Option<Schedule> {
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
    let mut periods: Vec<f64> = starts.array_windows().map(|[from, to]| grid.seconds(*from, *to)).collect();
    let period = fit::median(&mut periods)?;
    let margin = (HABIT_MARGIN - 1.0) * period + grid.seconds(0, grid.last()) / grid.last() as f64;
    let regular = periods.iter().filter(|other| (**other - period).abs() <= margin).count();
    let is_job = has_members && reads_everything && finished().next().is_some();
    (is_job && regular as f64 >= REGULAR_SHARE * periods.len() as f64).then(|| Schedule {
        period,
        runs: runs.len(),
        last_run: starts[starts.len() - 1],
    })
}
