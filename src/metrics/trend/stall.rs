//! Tells commits that have stopped from commits that are slow, or that wait for their turn.

use std::ops::Range;

use super::history::{History, Holding};
use super::noise::Basis;
use super::{Stall, StallGrade};
use crate::metrics::fit;
use crate::metrics::thresholds::*;

pub struct Stalls {
    /// For each row, oldest first. Of those that ended, only the likely and the firm.
    pub by_row: Vec<Vec<Stall>>,
    pub turns: Turns,
}

/// A member with a backlog may read one large fetch after another, so that its other partitions stand still.
#[derive(Clone, Copy, Default)]
pub struct Turns {
    pub are_taken: bool,
    /// The longest that a partition has waited for its turn.
    pub longest_wait: f64,
}

/// Frames in which offsets waited behind one commit.
struct Pause {
    frames: Range<usize>,
    /// For how long its member worked on another backlog meanwhile.
    passed_over: f64,
}

impl Stalls {
    pub fn find(history: &History, stall_after: f64) -> Stalls {
        let grid = &history.grid;
        let (busy, resumptions) = (busy_cells(history), resumptions(history));
        let pauses: Vec<Vec<Pause>> =
            (0..grid.rows.len()).map(|row| pauses(history, row, &busy, &resumptions)).collect();
        let turns = Turns::find(history, &pauses, stall_after);
        let has_moved = (1..=grid.last()).any(|frame| history.total.moved(frame));
        let mut by_row = vec![Vec::new(); grid.rows.len()];
        for holding in history.crew.iter().filter(|holding| holding.rows.iter().any(|row| !pauses[*row].is_empty())) {
            let is_read_together = !turns.are_taken && is_read_together(history, holding);
            for row in &holding.rows {
                let usual_pause = usual_pause(history, *row);
                let judge = StallJudge { history, turns, stall_after, has_moved, is_read_together, usual_pause };
                by_row[*row] = pauses[*row].iter().filter_map(|pause| judge.stall(*row, pause)).collect();
            }
        }
        Stalls { by_row, turns }
    }

    /// The stall that lasts to the end of the capture.
    pub fn present(&self, row: usize) -> Option<Stall> {
        self.by_row[row].last().copied().filter(|stall| stall.until.is_none())
    }

    /// The stall in which a row stands at a frame.
    pub fn at(&self, row: usize, frame: usize) -> Option<Stall> {
        let stalls = &self.by_row[row];
        let latest = stalls[..stalls.partition_point(|stall| stall.since <= frame)].last();
        latest.copied().filter(|stall| stall.until.is_none_or(|until| frame < until))
    }
}

/// For each cell: whether the row stood still while its member worked on another backlog.
fn busy_cells(history: &History) -> Vec<bool> {
    let grid = &history.grid;
    let mut cells = vec![false; grid.rows.len() * grid.times.len()];
    let starts = history.membership.changes.iter().copied().chain([grid.times.len()]);
    let mut first = 0;
    // A new owner starts on every partition at once, so a step with a handover is no turn.
    for next in starts {
        let steps = std::mem::replace(&mut first, next) + 1..next;
        let units = if steps.is_empty() { Vec::new() } else { history.membership.units(grid, steps.start) };
        for rows in units.iter().filter(|rows| rows.len() > 1) {
            let works = |row: usize, frame: usize| {
                (history.is_late(row, frame) || history.is_late(row, frame - 1)) && grid.moved(row, frame)
            };
            for frame in steps.clone().filter(|frame| rows.iter().any(|row| works(*row, *frame))) {
                rows.iter().for_each(|row| cells[grid.cells(*row).start + frame] = !grid.moved(*row, frame));
            }
        }
    }
    cells
}

/// The frames at which the group commits again after it stood still as a whole.
fn resumptions(history: &History) -> Vec<usize> {
    let (grid, total) = (&history.grid, &history.total);
    let least = LIKELY_STALL.max(OUT_OF_RHYTHM * history.noise.commit_interval);
    let rests = fit::runs(1..grid.times.len(), |frame| !total.moved(frame));
    let ended = rests.filter(|rest| rest.end <= grid.last() && grid.seconds(rest.start - 1, rest.end - 1) >= least);
    ended.map(|rest| rest.end).collect()
}

fn pauses(history: &History, row: usize, busy: &[bool], resumptions: &[usize]) -> Vec<Pause> {
    let grid = &history.grid;
    let (commits, busy) = (grid.commits(row), &busy[grid.cells(row)]);
    let stands = |frame: usize| {
        commits[frame] == commits[frame - 1] && grid.is_waiting(row, frame - 1) && grid.is_waiting(row, frame)
    };
    let pause = |frames: Range<usize>| Pause {
        passed_over: (frames.start + 1..frames.end).filter(|frame| busy[*frame]).map(|frame| grid.gap(frame)).sum(),
        frames,
    };
    let mut pauses = Vec::new();
    if history.is_lag_only() {
        return pauses;
    }
    for steps in fit::runs(grid.rows[row].first + 1..grid.times.len(), stands) {
        // A partition that stopped with its group is judged afresh once the group is back.
        let resumed = resumptions.get(resumptions.partition_point(|frame| *frame <= steps.start)).copied();
        let stopped_with_group = |resumed: &usize| {
            let first_rest = (steps.start..*resumed).rev().take_while(|frame| !history.total.moved(*frame)).last();
            first_rest.is_some_and(|rest| grid.seconds(steps.start, rest) <= history.noise.blur())
        };
        match resumed.filter(|resumed| *resumed < steps.end).filter(stopped_with_group) {
            Some(resumed) => pauses.extend([pause(steps.start - 1..resumed), pause(resumed - 1..steps.end)]),
            None => pauses.push(pause(steps.start - 1..steps.end)),
        }
    }
    pauses
}

impl Turns {
    fn find(history: &History, pauses: &[Vec<Pause>], stall_after: f64) -> Turns {
        let has_ended = |pause: &&Pause| pause.frames.end <= history.grid.last();
        let waits = pauses.iter().flatten().filter(has_ended).map(|pause| pause.passed_over);
        let mut ended: Vec<f64> = waits.filter(|wait| *wait > 0.0).collect();
        // One long wait among short ones, or by itself, was a stall.
        let usual = fit::median(&mut ended).filter(|_| ended.len() >= STEADY_FRAMES).unwrap_or(0.0);
        ended.retain(|wait| *wait < stall_after.max(OUT_OF_RHYTHM * usual));

        let is_sharing =
            |holding: &&Holding| holding.backlog.rows.iter().filter(|(is_behind, _)| *is_behind).count() >= 2;
        let sharing = || history.crew.iter().filter(is_sharing);
        let waiting = |holding: &Holding| {
            let open = holding.rows.iter().filter_map(|row| pauses[*row].last().filter(|pause| !has_ended(pause)));
            open.map(|pause| pause.passed_over).filter(|wait| *wait > 0.0).reduce(f64::max)
        };
        let mut ongoing: Vec<f64> = sharing().filter_map(waiting).collect();
        // Faults do not strike most members at once, one partition each.
        let is_widespread = ongoing.len() >= 2 && 2 * ongoing.len() > sharing().count();
        let typical = fit::median(&mut ongoing).filter(|_| is_widespread && !ended.is_empty());
        Turns {
            are_taken: is_widespread || !ended.is_empty(),
            longest_wait: ended.into_iter().chain(typical).fold(0.0, f64::max),
        }
    }
}

struct StallJudge<'a> {
    history: &'a History<'a>,
    turns: Turns,
    stall_after: f64,
    /// Some commit was seen to move, so the rhythm is no mere assumption.
    has_moved: bool,
    is_read_together: bool,
    usual_pause: Option<f64>,
}

impl StallJudge<'_> {
    fn stall(&self, row: usize, pause: &Pause) -> Option<Stall> {
        let (grid, noise) = (&self.history.grid, &self.history.noise);
        let (since, last) = (pause.frames.start, pause.frames.end - 1);
        let seconds = grid.seconds(since, last);
        let has_traffic = grid.ends(row)[last] > grid.ends(row)[since];
        // A turn does not outlast one owner after another.
        let is_churning = self.history.membership.changes_in(since + 1..last + 1).len() >= LOOP_CHANGES;
        let may_await_turn = pause.passed_over > 0.0 && !is_churning;

        if noise.may_hold_back(self.history.waits.at(grid, row, last)) {
            return None;
        }
        let mut rhythm = noise.commit_interval;
        if may_await_turn && self.turns.are_taken {
            rhythm = rhythm.max(self.turns.longest_wait);
            if seconds < self.stall_after.max(OVERDUE * rhythm) {
                return None;
            }
        } else if self.has_moved && self.usual_pause.is_some_and(|usual| seconds <= HABIT_MARGIN * usual + SLACK) {
            return None;
        }
        let overdue = rhythm * if noise.basis == Basis::Scheduled { OVERDUE } else { OUT_OF_RHYTHM };
        let turns_ruled_out = !may_await_turn || self.is_read_together;
        let turns_are_bounded = turns_ruled_out || !self.turns.are_taken || self.turns.longest_wait > 0.0;
        let grade = if !grid.is_timed || (!has_traffic && grid.lag(row, last) < SMALLEST_BACKLOG) {
            StallGrade::Possible
        } else if seconds >= self.stall_after.max(overdue) && turns_are_bounded {
            StallGrade::Firm
        } else if seconds >= LIKELY_STALL.max(overdue) && self.has_moved && turns_ruled_out {
            StallGrade::Likely
        } else {
            StallGrade::Possible
        };
        let until = (last < grid.last()).then_some(last + 1);
        (until.is_none() || grade > StallGrade::Possible).then_some(Stall { since, until, seconds, grade, has_traffic })
    }
}

/// The commit interval if it is known, or else the longest short rest that the partition has come out of.
fn usual_pause(history: &History, row: usize) -> Option<f64> {
    let (grid, noise) = (&history.grid, &history.noise);
    let rests = fit::runs(1..grid.times.len(), |frame| !grid.moved(row, frame)).filter(|rest| rest.end <= grid.last());
    let short =
        rests.map(|rest| grid.seconds(rest.start - 1, rest.end - 1)).filter(|rest| *rest <= LONGEST_USUAL_INTERVAL);
    short.chain((!noise.is_assumed()).then_some(noise.commit_interval)).reduce(f64::max)
}

/// Two of the member's partitions advanced side by side for three steps, which turns never do.
fn is_read_together(history: &History, holding: &Holding) -> bool {
    let side_by_side = |frame| holding.rows.iter().filter(|row| history.grid.moved(**row, frame)).nth(1).is_some();
    fit::runs(1..history.grid.times.len(), side_by_side).any(|run| run.len() >= STEADY_FRAMES)
}
