//! Judges one unit of capacity: its latest steady phase, its rates, its direction and its drain time.

use super::backlog::Backlog;
use super::cadence::Rhythm;
use super::direction::{EVEN_SPREAD, Slope};
use super::grid::{Grid, NOMINAL_GAP, Sums};
use super::stall::Turns;
use super::{StallGrade, Track, Unit, phases};
use crate::metrics::{Drain, Verdict, fit};

/// Fewer frames or seconds than these make a verdict tentative.
const ENOUGH_FRAMES: usize = 4;
const ENOUGH_SECONDS: f64 = 120.0;
/// A steady wait this much above the commit interval is processing time, not a backlog.
const LOW_AND_STEADY_SECONDS: f64 = 30.0;
/// A partition may take this many times its member's drain time before the difference is worth stating.
const HANDOVER_MARGIN: f64 = 1.15;
/// Few samples cannot show how uneven traffic is, so it is taken to stray by 3% over half a minute.
const USUAL_WANDER: f64 = 0.03 * 0.03 * 30.0;

pub struct Judge<'a> {
    pub grid: &'a Grid,
    pub since: usize,
    pub rhythm: Rhythm,
    pub turns: Turns,
}

/// The frames that a unit's rates come from.
struct Window {
    first: usize,
    /// Those at which its commit was fresh.
    fresh: Vec<usize>,
}

impl Judge<'_> {
    /// `tracks` are the whole group's, with their stalls. `owned_since` is when the unit got its present partitions.
    pub fn unit(
        &self,
        rows: Vec<usize>,
        sums: &Sums,
        backlog: &Backlog,
        owned_since: usize,
        tracks: &mut [Track],
    ) -> Unit {
        let (grid, last) = (self.grid, self.grid.last());
        let window = self.window(sums, backlog, owned_since);
        for (row, (is_behind, _)) in rows.iter().zip(&backlog.rows) {
            self.measure_track(*row, *is_behind, &window, &mut tracks[*row]);
        }
        let (produce, pace) = self.rates(&sums.commits, &sums.ends, &window);
        let mut unit = Unit {
            owner: grid.rows[rows[0]].owner,
            lag: sums.lags[last],
            rates: grid.rates(produce, pace),
            pace,
            is_behind: backlog.since.is_some(),
            verdict: Verdict::KeepingUp,
            drain: Drain::CaughtUp,
            steady_since: window.first,
            is_tentative: !grid.is_timed
                || last + 1 - self.since < ENOUGH_FRAMES
                || grid.times[last] - grid.times[self.since] < ENOUGH_SECONDS,
            tracks: rows,
            needs_handover: false,
        };
        if let Some(grade) = unit.tracks.iter().filter_map(|row| tracks[*row].stall).map(|stall| stall.grade).max() {
            let is_stalled = grade > StallGrade::Possible;
            (unit.verdict, unit.drain) =
                if is_stalled { (Verdict::Stalled, Drain::Never) } else { (Verdict::Unknown, Drain::Unknown) };
        } else if backlog.is_doubtful {
            (unit.verdict, unit.drain) = (Verdict::Unknown, Drain::Unknown);
        } else if unit.is_behind {
            self.direct(&mut unit, backlog, &window);
            self.check_partitions(&mut unit, backlog, &window, tracks);
        }
        for row in unit.tracks.iter().filter(|_| unit.verdict == Verdict::KeepingUp) {
            (tracks[*row].is_behind, tracks[*row].drain) = (false, Drain::CaughtUp);
        }
        unit
    }

    fn window(&self, sums: &Sums, backlog: &Backlog, owned_since: usize) -> Window {
        let (grid, last) = (self.grid, self.grid.last());
        let is_slow = !self.rhythm.is_assumed && self.rhythm.seconds > grid.gap(last) * 0.9;
        let mut fresh: Vec<usize> =
            (self.since..=last).filter(|frame| !is_slow || (*frame > self.since && sums.moved(*frame))).collect();
        let is_frozen =
            fresh.last().is_none_or(|frame| grid.times[last] - grid.times[*frame] > 2.0 * self.rhythm.seconds);
        if fresh.len() < 2 || is_frozen {
            fresh = (self.since..=last).collect();
        }
        let mut first = match grid.is_timed {
            // Gaps of unknown length cannot be fitted together.
            false => fresh.len() - 2,
            true => phases::steady_start(grid, sums, &fresh, self.hidden_seconds(), backlog.since.is_none()),
        };
        // What other members did with these partitions says nothing of this one's capacity.
        if backlog.since.is_some() {
            first = first.max(fresh.partition_point(|frame| *frame < owned_since)).min(fresh.len() - 2);
        }
        let fresh = fresh.split_off(first);
        Window { first: if first == 0 { self.since } else { fresh[0] }, fresh }
    }

    /// How stale a commit can be at a frame at which it has moved.
    fn hidden_seconds(&self) -> f64 {
        let grid = self.grid;
        self.rhythm.seconds.min((grid.times[grid.last()] - grid.times[0]) / grid.last() as f64)
    }

    fn rates(&self, commits: &[f64], ends: &[f64], window: &Window) -> (f64, f64) {
        let times = &self.grid.times;
        let produce = fit::line((window.first..=self.grid.last()).map(|frame| (times[frame], ends[frame])));
        let consume = fit::line(window.fresh.iter().map(|frame| (times[*frame], commits[*frame])));
        (produce.unwrap_or_default().slope, consume.unwrap_or_default().slope)
    }

    /// A member with a backlog works at a steady pace, so the scatter of its commits shows how rare they are.
    fn unseen_interval(&self, commits: &[f64], window: &Window) -> f64 {
        let is_telling = self.rhythm.is_assumed && !self.turns.are_taken && window.fresh.len() >= 2 * ENOUGH_FRAMES;
        let line = fit::line(window.fresh.iter().map(|frame| (self.grid.times[*frame], commits[*frame])));
        line.filter(|line| is_telling && line.slope > 0.0)
            .map_or(0.0, |line| (line.scatter / EVEN_SPREAD / line.slope).min(self.rhythm.at_most()))
    }

    /// The slope of the lag, and the drain time that follows from it.
    fn slope(&self, commits: &[f64], ends: &[f64], window: &Window) -> Option<(Slope, Drain)> {
        let (grid, times) = (self.grid, &self.grid.times);
        let (produce, consume) = self.rates(commits, ends, window);
        let points = window.fresh.iter().map(|frame| (times[*frame], ends[*frame] - commits[*frame]));
        let assumed = if window.fresh.len() < 2 * ENOUGH_FRAMES { USUAL_WANDER * produce * produce } else { 0.0 };
        let wander = fit::wander(&times[window.first..], &ends[window.first..]).max(assumed);
        let slope = Slope::new(points, produce.max(consume), consume * self.hidden_seconds(), wander)?;
        let elapsed = times[grid.last()] - times[*window.fresh.last()?];
        // The line runs through the middle of the sawtooth, which is half a tooth above the last commit.
        let unseen = self.unseen_interval(commits, window);
        let normal = produce * (self.rhythm.seconds.max(unseen) + self.hidden_seconds().max(unseen) / 2.0);
        let drain = match slope.drain(normal, produce * self.turns.longest_wait / 2.0, elapsed) {
            Drain::In { .. } if !grid.is_timed => {
                Drain::InGaps((ends[grid.last()] - commits[grid.last()]) / -slope.per_second() / NOMINAL_GAP)
            }
            drain => drain,
        };
        Some((slope, drain))
    }

    fn measure_track(&self, row: usize, is_behind: bool, window: &Window, track: &mut Track) {
        let (grid, last) = (self.grid, self.grid.last());
        let (commits, ends) = (grid.commits(row), grid.ends(row));
        let (produce, consume) = self.rates(commits, ends, window);
        track.rates = grid.rates(
            produce,
            if track.stall.is_some_and(|stall| stall.grade > StallGrade::Possible) { 0.0 } else { consume },
        );
        track.traffic = produce * (grid.times[last] - grid.times[self.since]);
        track.is_behind = is_behind || track.stall.is_some();
        track.drain = match track.stall {
            Some(stall) if stall.grade > StallGrade::Possible => Drain::Never,
            Some(_) => Drain::Unknown,
            None if is_behind => self.slope(commits, ends, window).map_or(Drain::Unknown, |(_, drain)| drain),
            None => Drain::CaughtUp,
        };
    }

    /// Fits the partitions that had a backlog. The others would add only noise.
    fn direct(&self, unit: &mut Unit, backlog: &Backlog, window: &Window) {
        let (grid, last) = (self.grid, self.grid.last());
        let sums = grid
            .sum(unit.tracks.iter().zip(&backlog.rows).filter(|(_, (_, was_behind))| *was_behind).map(|(row, _)| *row));
        let commits_seen = window.fresh.iter().filter(|frame| sums.moved(**frame)).count();
        // One slow commit shows neither a rate nor a direction.
        let is_measurable = commits_seen >= 2 || self.rhythm.is_assumed || self.rhythm.seconds < grid.gap(last);
        let Some((slope, drain)) = self.slope(&sums.commits, &sums.ends, window).filter(|_| is_measurable) else {
            (unit.verdict, unit.drain) = (Verdict::Unknown, Drain::Unknown);
            return;
        };
        (unit.verdict, unit.drain) = (slope.verdict(), drain);
        let is_brief = window.fresh.len() < 3 || grid.times[last] - grid.times[window.first] < ENOUGH_SECONDS / 2.0;
        unit.is_tentative |=
            is_brief || backlog.is_slight || (unit.verdict != Verdict::Holding && slope.strength() < 1.5);
        if unit.verdict == Verdict::Holding && backlog.ages[last] <= self.rhythm.seconds + LOW_AND_STEADY_SECONDS {
            (unit.verdict, unit.drain, unit.is_behind) = (Verdict::KeepingUp, Drain::CaughtUp, false);
        }
    }

    /// A member's total can fall while one of its partitions gains slowly or not at all. That partition then depends
    /// on the capacity that its siblings free, which is usual but not certain.
    fn check_partitions(&self, unit: &mut Unit, backlog: &Backlog, window: &Window, tracks: &[Track]) {
        let grid = self.grid;
        if unit.verdict != Verdict::Draining
            || unit.tracks.len() < 2
            || self.turns.are_taken
            || self.is_uneven(unit, window, tracks)
        {
            return;
        }
        for row in unit.tracks.iter().filter(|row| tracks[**row].is_behind) {
            let Some((slope, alone)) = self.slope(grid.commits(*row), grid.ends(*row), window) else { continue };
            let has_handed_over = backlog.rows.iter().any(|(is_behind, was_behind)| *was_behind && !is_behind);
            match (alone, &mut unit.drain) {
                _ if slope.verdict() == Verdict::Growing => {
                    let verdict = if window.fresh.len() > 2 { Verdict::Growing } else { Verdict::Unknown };
                    (unit.verdict, unit.drain, unit.needs_handover) = (verdict, Drain::Unknown, true);
                    return;
                }
                (Drain::In { seconds: alone, .. }, Drain::In { seconds, high, .. })
                    if alone > *seconds * HANDOVER_MARGIN =>
                {
                    unit.needs_handover = true;
                    *high = if has_handed_over { *high } else { high.max(alone) };
                }
                (Drain::Never, _) => unit.needs_handover = true,
                _ => {}
            }
        }
    }

    /// Some partition's share of the member's work swings from step to step, as when turns are shorter than the gaps.
    fn is_uneven(&self, unit: &Unit, window: &Window, tracks: &[Track]) -> bool {
        unit.tracks.iter().filter(|row| tracks[**row].is_behind).any(|row| {
            let commits = self.grid.commits(*row);
            let pace = |from: usize, to: usize| fit::chord(&self.grid.times, commits, from, to);
            let mean = pace(window.fresh[0], window.fresh[window.fresh.len() - 1]);
            window.fresh.array_windows().any(|[from, to]| pace(*from, *to) < 0.35 * mean)
        })
    }
}
