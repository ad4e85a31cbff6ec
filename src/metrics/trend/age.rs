//! How long offsets wait: the time since the log end passed the commit.

use super::grid::Grid;
use crate::metrics::{Age, RESIDUAL_LAG, fit};

/// Calls `visit` with each frame from `since` on and the age there. Lag that a marker could explain has none.
fn walk(grid: &Grid, row: usize, since: usize, mut visit: impl FnMut(usize, Age)) {
    let (commits, ends, times) = (grid.commits(row), grid.ends(row), &grid.times);
    let first = since.max(grid.rows[row].first);
    let traffic = fit::chord(times, ends, first, grid.last());
    // The first frame whose end is past the commit. Commits rise, so it seldom moves back.
    let mut past = first;
    for frame in first..=grid.last() {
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
}

/// The likely age at each frame. A backlog on a silent log is endlessly old.
pub fn guesses(grid: &Grid, row: usize, since: usize) -> Vec<f64> {
    let mut ages = vec![0.0; grid.times.len()];
    walk(grid, row, since, |frame, age| ages[frame] = age.guess.unwrap_or(f64::INFINITY));
    ages
}

/// The group's oldest wait at the last frame, and the greatest wait proven at any frame.
pub fn oldest(grid: &Grid, since: usize) -> (Option<Age>, Option<(f64, usize)>) {
    let (mut now, mut peak): (Option<Age>, Option<(f64, usize)>) = (None, None);
    let size = |age: &Age| (age.at_least, age.guess.unwrap_or(f64::INFINITY));
    for row in 0..grid.rows.len() {
        walk(grid, row, since, |frame, age| {
            if peak.is_none_or(|(seconds, _)| age.at_least > seconds) {
                peak = Some((age.at_least, frame));
            }
            if frame == grid.last() && now.is_none_or(|now| size(&age) > size(&now)) {
                now = Some(age);
            }
        });
    }
    (now, peak)
}
