//! Tells commits that have stopped from commits that are slow, or that wait for their turn.

use super::cadence::{Rhythm, SLACK_SECONDS};
use super::grid::{Grid, Sums};
use super::{Stall, StallGrade, Track};
use crate::metrics::{LONGEST_USUAL_CADENCE, RESIDUAL_LAG, fit};

/// A stall is likely once it is this long and three times the group's own rhythm.
const LIKELY_SECONDS: f64 = 2.0 * LONGEST_USUAL_CADENCE;
/// Less than this on a silent log may be aborted records and their markers.
const SMALLEST_SILENT_BACKLOG: f64 = 100.0;

/// One unit of capacity, as far as stalls are concerned.
pub struct Worker<'a> {
    pub rows: &'a [usize],
    pub sums: &'a Sums,
    /// Which of `rows` have a backlog at the last frame.
    pub behind: Vec<bool>,
}

/// A member with a backlog may read one large fetch after another, so that its other partitions stand still.
#[derive(Clone, Copy, Default)]
pub struct Turns {
    pub are_taken: bool,
    /// The longest that a partition has waited for its turn.
    pub longest_wait: f64,
}

/// The first frame from which offsets have waited behind the last commit, if that is before the last frame.
fn waiting_since(grid: &Grid, row: usize, since: usize) -> Option<usize> {
    let (commits, last) = (grid.commits(row), grid.last());
    let waits = |frame: &usize| commits[*frame] == commits[last] && grid.lag(row, *frame) > RESIDUAL_LAG as f64;
    (since.max(grid.rows[row].first)..=last).rev().take_while(waits).last().filter(|frame| *frame < last)
}

impl Turns {
    pub fn find(grid: &Grid, workers: &[Worker], since: usize) -> Turns {
        let sharing =
            || workers.iter().filter(|worker| worker.behind.iter().filter(|is_behind| **is_behind).count() >= 2);
        let mut ended: Vec<f64> = Vec::new();
        let mut ongoing: Vec<f64> = Vec::new();
        for worker in sharing() {
            let mut longest = None;
            for row in worker.rows {
                let mut wait = 0.0;
                for frame in since.max(grid.rows[*row].first) + 1..=grid.last() {
                    if grid.commits(*row)[frame] > grid.commits(*row)[frame - 1] {
                        ended.extend(Some(std::mem::take(&mut wait)).filter(|wait| *wait > 0.0));
                    } else if worker.sums.moved(frame) && grid.lag(*row, frame - 1) > RESIDUAL_LAG as f64 {
                        wait += grid.gap(frame);
                    }
                }
                longest = longest.into_iter().chain((wait > 0.0).then_some(wait)).reduce(f64::max);
            }
            ongoing.extend(longest);
        }
        // Faults do not strike most members at once, one partition each.
        let is_widespread = ongoing.len() >= 2 && 2 * ongoing.len() > sharing().count();
        let typical = fit::median(&mut ongoing).filter(|_| is_widespread && !ended.is_empty());
        Turns {
            are_taken: is_widespread || !ended.is_empty(),
            longest_wait: ended.into_iter().chain(typical).fold(0.0, f64::max),
        }
    }
}

pub struct Judge<'a> {
    pub grid: &'a Grid,
    pub since: usize,
    pub rhythm: Rhythm,
    pub turns: Turns,
    pub stall_after: f64,
    /// Some commit was seen to move, so the rhythm is no mere assumption.
    pub has_moved: bool,
}

impl Judge<'_> {
    pub fn find(&self, worker: &Worker, tracks: &mut [Track]) {
        let last_move =
            |row: usize| (self.since + 1..=self.grid.last()).rev().find(|frame| self.moved(row, frame - 1, *frame));
        let behind = worker.rows.iter().zip(&worker.behind).filter(|(_, is_behind)| **is_behind);
        let busy_until = behind.filter_map(|(row, _)| last_move(*row)).max();
        let is_read_together = busy_until.is_some() && self.is_read_together(worker);
        for row in worker.rows {
            tracks[*row].stall = self.stall(*row, busy_until, is_read_together);
        }
    }

    /// `busy_until` is the last frame at which the member worked on a backlog.
    fn stall(&self, row: usize, busy_until: Option<usize>, is_read_together: bool) -> Option<Stall> {
        let (grid, last) = (self.grid, self.grid.last());
        let since = waiting_since(grid, row, self.since)?;
        let seconds = grid.times[last] - grid.times[since];
        let has_traffic = grid.ends(row)[last] > grid.ends(row)[since];
        let may_await_turn = busy_until > Some(since);

        let mut rhythm = self.rhythm.seconds;
        if may_await_turn && self.turns.are_taken {
            rhythm = rhythm.max(self.turns.longest_wait);
            if seconds < self.stall_after.max(1.5 * rhythm) {
                return None;
            }
        } else if self.has_moved && seconds <= 1.2 * self.usual_pause(row) + SLACK_SECONDS {
            return None;
        }
        let turns_ruled_out = !may_await_turn || is_read_together;
        let grade = if !grid.is_timed || (!has_traffic && grid.lag(row, last) < SMALLEST_SILENT_BACKLOG) {
            StallGrade::Possible
        } else if seconds >= self.stall_after.max(3.0 * rhythm)
            && (turns_ruled_out || !self.turns.are_taken || self.turns.longest_wait > 0.0)
        {
            StallGrade::Firm
        } else if seconds >= LIKELY_SECONDS.max(3.0 * rhythm) && self.has_moved && turns_ruled_out {
            StallGrade::Likely
        } else {
            StallGrade::Possible
        };
        Some(Stall { since, seconds, grade, has_traffic })
    }

    /// The commit interval if it is known, or else the longest short pause that the partition has come out of.
    fn usual_pause(&self, row: usize) -> f64 {
        let (grid, mut pause, mut longest) = (self.grid, 0.0, f64::NEG_INFINITY);
        for frame in self.since + 1..=grid.last() {
            if !self.moved(row, frame - 1, frame) {
                pause += grid.gap(frame);
            } else if (f64::MIN_POSITIVE..=LONGEST_USUAL_CADENCE).contains(&pause) {
                longest = longest.max(std::mem::take(&mut pause));
            } else {
                pause = 0.0;
            }
        }
        if self.rhythm.is_assumed { longest } else { longest.max(self.rhythm.seconds) }
    }

    fn moved(&self, row: usize, from: usize, to: usize) -> bool {
        self.grid.commits(row)[to] > self.grid.commits(row)[from]
    }

    /// Two of the member's partitions advanced side by side for three steps, which turns never do.
    fn is_read_together(&self, worker: &Worker) -> bool {
        let side_by_side =
            |frame: usize| worker.rows.iter().filter(|row| self.moved(**row, frame - 1, frame)).count() >= 2;
        let steps: Vec<bool> = (self.since + 1..=self.grid.last()).map(side_by_side).collect();
        !self.turns.are_taken && steps.array_windows().any(|run| *run == [true; 3])
    }
}
