//! Tells a backlog from a sawtooth, a blip or a batch that is always cleared.

use super::grid::{Content, Grid, Sums};
use super::lag_only;
use super::noise::{self, Basis, Noise, ShortWaits};
use super::waits::Waits;
use crate::metrics::fit;
use crate::metrics::thresholds::*;

/// For each cell of the grid: whether offsets are later there than commits alone explain.
pub fn late_cells(grid: &Grid, waits: &Waits, noise: &Noise, floor: f64) -> Vec<bool> {
    let mut cells = Vec::with_capacity(grid.rows.len() * grid.times.len());
    for row in 0..grid.rows.len() {
        match grid.content {
            Content::Lag => cells.extend(lag_only::late_frames(grid, grid.ends(row), noise, floor)),
            _ => cells.extend(late_frames(grid, noise, |frame| (waits.at(grid, row, frame), grid.moved(row, frame)))),
        }
    }
    cells
}

/// `state` gives a frame's wait, and whether commits moved. Offsets stay late until a commit shows otherwise.
fn late_frames(grid: &Grid, noise: &Noise, state: impl Fn(usize) -> (f64, bool)) -> impl Iterator<Item = bool> {
    (0..=grid.last()).scan(false, move |is_late, frame| {
        let (wait, moved) = state(frame);
        *is_late = wait > noise.normal_wait(grid.gap(frame), moved) || (*is_late && !moved && wait > 0.0);
        Some(*is_late)
    })
}

/// One unit's backlog at the end of the capture.
pub struct Backlog {
    /// Its first frame; `None` when there is none.
    pub since: Option<usize>,
    /// The oldest wait at the last frame.
    pub wait: f64,
    /// For each row: whether it is behind at the last frame, and whether it was at any frame of this backlog.
    pub rows: Vec<(bool, bool)>,
    pub short_waits: ShortWaits,
}

impl Backlog {
    pub fn assess(grid: &Grid, waits: &Waits, noise: &Noise, rows: &[usize], sums: &Sums, since: usize) -> Backlog {
        let last = grid.last();
        let oldest: Vec<f64> = (0..=last).map(|frame| waits.oldest(grid, rows, frame)).collect();
        let late: Vec<bool> = late_frames(grid, noise, |frame| (oldest[frame], sums.moved(frame))).collect();
        let is_excused = |start: usize| {
            let is_blip = start == last && last - since >= STEADY_FRAMES && oldest[last] <= BLIP;
            let habit = like_swings(&grid.times[since..], &sums.lags()[since..], start - since);
            let mut peaks: Vec<f64> = habit.iter().map(|peak| oldest[since + peak]).collect();
            let is_habit = fit::median(&mut peaks).is_some_and(|wait| wait <= noise.tolerated_wait());
            (is_blip || is_habit) && oldest[last] <= noise.tolerated_wait()
        };
        let start = (since..=last).rev().take_while(|frame| late[*frame]).last().filter(|start| !is_excused(*start));

        // The first wait is a guess about the time before the capture.
        let first = since + usize::from(last - since >= ENOUGH_FRAMES);
        let calm: Vec<usize> = (first..=last).filter(|frame| !late[*frame]).collect();
        let is_telling = start.is_none()
            && noise.basis == Basis::Assumed
            && !noise.may_hold_back(TRIVIAL_WAIT)
            && calm.iter().all(|frame| *frame == since || sums.moved(*frame));
        let pick = |values: &[f64]| calm.iter().map(|frame| values[*frame]).collect::<Vec<f64>>();
        let short_waits = match is_telling {
            true => noise::explain_short_waits(&pick(&grid.times), &pick(&oldest)),
            // Its kind may commit that rarely, but no group keeps up with so long a wait unless that was seen.
            false
                if start.is_none()
                    && noise.is_assumed()
                    && oldest[last]
                        > noise.tolerated_wait()
                            + noise.gap.min(noise.longest_interval()) * f64::from(sums.moved(last)) =>
            {
                ShortWaits::Unclear
            }
            false => ShortWaits::Nothing,
        };

        let is_slight = short_waits == ShortWaits::Backlog;
        let start = start.or(is_slight.then_some(since));
        let floor = if is_slight { TRIVIAL_WAIT / 2.0 } else { noise.normal_wait(grid.gap(last), true) };
        let is_behind = |row: usize, from: Option<usize>| {
            from.is_some_and(|from| (from..=last).any(|frame| waits.at(grid, row, frame) > floor))
        };
        let rows = rows.iter().map(|row| (is_behind(*row, start.map(|_| last)), is_behind(*row, start))).collect();
        Backlog { since: start, wait: oldest[last], rows, short_waits }
    }

    /// Only a steady drift in the wait shows it: slow commits could cause as much lag.
    pub fn is_slight(&self) -> bool {
        self.short_waits == ShortWaits::Backlog
    }

    pub fn doubted(self) -> Backlog {
        Backlog { since: None, rows: vec![(false, false); self.rows.len()], short_waits: ShortWaits::Unclear, ..self }
    }
}

/// The peaks of the earlier swings, if the one that begins at `start` is like them and they were cleared.
pub fn like_swings(times: &[f64], lags: &[f64], start: usize) -> Vec<usize> {
    let last = lags.len() - 1;
    let peak = lags[start..].iter().copied().fold(0.0, f64::max);
    let (mut peaks, mut longest) = (Vec::new(), 0.0f64);
    for swing in fit::runs(0..start, |frame| lags[frame] >= CLEARED_PEAK * peak).filter(|swing| swing.end < start) {
        let top = swing.clone().max_by(|a, b| lags[*a].total_cmp(&lags[*b])).unwrap_or(swing.start);
        if lags[top] >= LIKE_PEAK * peak {
            peaks.push(top);
            longest = longest.max(times[swing.end] - times[swing.start.saturating_sub(1)]);
        }
    }
    let lasted = times[last] - times[start];
    // Once is no habit, unless this one is plainly going the same way.
    let is_ending = lags[last] < peak || lasted <= BLIP;
    if lasted <= HABIT_MARGIN * longest && (peaks.len() >= 2 || is_ending) { peaks } else { Vec::new() }
}
