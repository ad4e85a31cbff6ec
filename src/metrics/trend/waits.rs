//! How long offsets wait: the time since the log end passed the commit.

use super::grid::{Content, Grid};
use crate::metrics::thresholds::RESIDUAL_LAG;
use crate::metrics::{Age, fit};

pub struct Waits {
    /// The likely wait in each cell of the grid, if it has commits and ends. A backlog on a silent log is endlessly old.
    likely: Vec<f32>,
    /// The group's oldest wait at the last frame.
    pub now: Option<Age>,
    /// The greatest wait that is proven at any frame, with that frame.
    pub peak: Option<(f64, usize)>,
}

impl Waits {
    pub fn measure(grid: &Grid) -> Waits {
        let rows = if grid.content == Content::CommitsAndEnds { grid.rows.len() } else { 0 };
        let mut likely = vec![0.0; rows * grid.times.len()];
        let (mut now, mut peak): (Option<Age>, Option<(f64, usize)>) = (None, None);
        let size = |age: &Age| (age.at_least, age.guess.unwrap_or(f64::INFINITY));
        for row in 0..rows {
            let likely = &mut likely[grid.cells(row)];
            walk(grid, row, |frame, age| {
                likely[frame] = size(&age).1 as f32;
                if peak.is_none_or(|(seconds, _)| age.at_least > seconds) {
                    peak = Some((age.at_least, frame));
                }
                if frame == grid.last() && now.is_none_or(|now| size(&age) > size(&now)) {
                    now = Some(age);
                }
            });
        }
        Waits { likely, now: now.filter(|_| grid.is_timed), peak: peak.filter(|_| grid.is_timed) }
    }

    pub fn at(&self, grid: &Grid, row: usize, frame: usize) -> f64 {
        self.likely.get(grid.cells(row).start + frame).map_or(0.0, |wait| f64::from(*wait))
    }

    /// The oldest wait on any of `rows`.
    pub fn oldest(&self, grid: &Grid, rows: &[usize], frame: usize) -> f64 {
        rows.iter().map(|row| self.at(grid, *row, frame)).fold(0.0, f64::max)
    }
}

/// Calls `visit` with each frame and the age there. Lag that a marker could explain has none.
fn walk(grid: &Grid, row: usize, mut visit: impl FnMut(usize, Age)) {
    let (commits, ends, times) = (grid.commits(row), grid.ends(row), &grid.times);
    let mut first = grid.rows[row].first;
    // A log end that falls begins another log.
    for log in ends[first..].chunk_by(|a, b| a <= b) {
        let last = first + log.len() - 1;
        let traffic = fit::chord(times, ends, first, last);
        // The first frame whose end is past the commit. Commits rise, so it seldom moves back.
        let mut past = first;
        for frame in first..=last {
            let oldest = commits[frame] + RESIDUAL_LAG as f64;
            if oldest >= ends[frame] {
                continue;
            }
            if past > first && ends[past - 1] > oldest {
                past = first + ends[first..past].partition_point(|end| *end <= oldest);
            }
            past += ends[past..frame].iter().take_while(|end| **end <= oldest).count();
            let at_least = times[frame] - times[past];
            let rate = if past > first { fit::chord(times, ends, past - 1, past) } else { traffic };
            let guess = (rate > 0.0).then(|| at_least + (ends[past] - oldest) / rate);
            let at_most = (past > first).then(|| times[frame] - times[past - 1]);
            visit(frame, Age { at_least, at_most, guess, series: grid.rows[row].series });
        }
        first = last + 1;
    }
}
