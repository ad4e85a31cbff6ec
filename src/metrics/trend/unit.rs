//! Judges one unit of capacity as it stands now: its rates, its direction and its drain time.

use super::direction::Slope;
use super::grid::NOMINAL_GAP;
use super::history::{History, Holding};
use super::noise::ShortWaits;
use super::stall::Stalls;
use super::window::Window;
use super::{StallGrade, Track, Unit};
use crate::metrics::fit::{self, EVEN_SPREAD};
use crate::metrics::projection::{Doubt, Load};
use crate::metrics::thresholds::*;
use crate::metrics::{Drain, Rates, Traffic, Verdict};

/// The unit, and a track for each of its rows.
pub fn judge(history: &History, stalls: &Stalls, traffic: &Traffic, holding: &Holding) -> (Unit, Vec<Track>) {
    let ended = holding.rows.iter().flat_map(|row| &stalls.by_row[*row]).filter_map(|stall| stall.until);
    let window = Window::choose(history, holding, ended.max().unwrap_or(0), !traffic.is_steady());
    let judge = UnitJudge { history, stalls, traffic, holding, window };
    let mut tracks: Vec<Track> =
        holding.rows.iter().zip(&holding.backlog.rows).map(|(row, is)| judge.track(*row, is.0)).collect();
    let unit = judge.unit(&tracks);
    for track in tracks.iter_mut().filter(|_| unit.verdict == Verdict::KeepingUp) {
        (track.is_behind, track.drain) = (false, Drain::CaughtUp);
    }
    (unit, tracks)
}

struct UnitJudge<'a> {
    history: &'a History<'a>,
    stalls: &'a Stalls,
    traffic: &'a Traffic,
    holding: &'a Holding,
    window: Window,
}

/// Where a backlog is going.
#[derive(Clone, Copy)]
struct Outlook {
    verdict: Verdict,
    drain: Drain,
    load: Option<Load>,
    is_tentative: bool,
    needs_handover: bool,
}

impl Outlook {
    fn plain(verdict: Verdict, drain: Drain) -> Outlook {
        Outlook { verdict, drain, load: None, is_tentative: false, needs_handover: false }
    }
}

impl UnitJudge<'_> {
    fn unit(&self, tracks: &[Track]) -> Unit {
        let (grid, Holding { rows, sums, backlog }) = (&self.history.grid, self.holding);
        let outlook = match tracks.iter().filter_map(|track| track.stall).map(|stall| stall.grade).max() {
            Some(StallGrade::Possible) => Outlook::plain(Verdict::Unknown, Drain::Unknown),
            Some(_) => Outlook::plain(Verdict::Stalled, Drain::Never),
            None if backlog.short_waits == ShortWaits::Unclear => Outlook::plain(Verdict::Unknown, Drain::Unknown),
            None if backlog.since.is_some() => self.with_partitions(self.outlook(), tracks),
            None => Outlook::plain(Verdict::KeepingUp, Drain::CaughtUp),
        };
        let is_behind = backlog.since.is_some() && outlook.verdict != Verdict::KeepingUp;
        let (produce, pace) = self.rates(&sums.commits, &sums.ends, is_behind);
        let (last, since) = (grid.last(), self.history.since);
        let is_short = !grid.is_timed || last + 1 - since < ENOUGH_FRAMES || grid.seconds(since, last) < ENOUGH_SPAN;
        Unit {
            owner: grid.owners(rows[0])[last],
            tracks: rows.clone(),
            lag: sums.lag(last),
            rates: self.known(produce, pace),
            pace,
            is_behind,
            verdict: outlook.verdict,
            drain: outlook.drain,
            load: outlook.load,
            steady_since: self.window.first,
            is_tentative: is_short || outlook.is_tentative,
            needs_handover: outlook.needs_handover,
            has_just_changed: self.window.spans_change,
        }
    }

    fn track(&self, row: usize, is_behind: bool) -> Track {
        let (grid, stall) = (&self.history.grid, self.stalls.present(row));
        let (commits, ends, lag) = (grid.commits(row), grid.ends(row), grid.lag(row, grid.last()));
        let (produce, consume) = self.rates(commits, ends, is_behind);
        let is_stalled = stall.is_some_and(|stall| stall.grade > StallGrade::Possible);
        Track {
            series: grid.rows[row].series,
            unit: 0,
            lag,
            lag_change: lag - grid.lag(row, self.history.since),
            rates: self.known(produce, if is_stalled { 0.0 } else { consume }),
            traffic: produce,
            is_behind: is_behind || stall.is_some(),
            drain: match stall {
                _ if is_stalled => Drain::Never,
                Some(_) => Drain::Unknown,
                None if is_behind => self.project(commits, ends).map_or(Drain::Unknown, |(_, outlook)| outlook.drain),
                None => Drain::CaughtUp,
            },
            stall,
        }
    }

    fn known(&self, produce: f64, consume: f64) -> Rates {
        if self.window.spans_change { Rates::default() } else { self.history.grid.rates(produce, consume) }
    }

    /// Under swinging traffic, production is the mean of whole cycles, and so is the pace of what keeps up with it.
    fn rates(&self, commits: &[f64], ends: &[f64], is_behind: bool) -> (f64, f64) {
        let (grid, traffic) = (&self.history.grid, self.traffic);
        let consume = self.window.commits(grid, commits).slope;
        if traffic.is_steady() {
            return (self.window.produce(grid, ends), consume);
        }
        // Shares of the traffic are those of the last day, since keys and topics drift.
        let from =
            grid.frame_at(grid.times[grid.last()] - DAY).max(traffic.from).max(self.history.since).min(grid.last() - 1);
        let written = |ends: &[f64]| ends[grid.last()] - ends[from];
        let produce = traffic.level * written(ends) / written(&self.history.total.ends).max(f64::MIN_POSITIVE);
        (produce, if is_behind { consume } else { produce })
    }

    fn slope(&self, commits: &[f64], ends: &[f64]) -> Option<(Slope, f64)> {
        let (grid, noise, window) = (&self.history.grid, &self.history.noise, &self.window);
        let (produce, consume) = self.rates(commits, ends, true);
        let (traffic, tooth) = (produce.max(consume), consume * noise.staleness());
        let points = |value: &dyn Fn(usize) -> f64| -> Vec<(f64, f64)> {
            window.fresh.iter().map(|frame| (grid.times[*frame], value(*frame))).collect()
        };
        if self.traffic.is_steady() {
            let wander = noise.wander(&grid.times[window.first..], &ends[window.first..]);
            let lags = points(&|frame| ends[frame] - commits[frame]);
            return Some((Slope::fit(lags.into_iter(), traffic, tooth, wander)?, wander));
        }
        let pace = Slope::fit(points(&|frame| commits[frame]).into_iter(), traffic, tooth, 0.0)?;
        let (latest, unsure) = (*window.fresh.last()?, produce * self.level_error());
        let (error, lag) = ((pace.error * pace.error + unsure * unsure).sqrt(), ends[latest] - commits[latest]);
        // Swings without a period go on, and move the finish as they moved the mean.
        let has_profile = self.traffic.reach() > 0.0;
        let wander = if has_profile { 0.0 } else { unsure * unsure * grid.seconds(self.traffic.from, grid.last()) };
        Some((Slope { per_second: produce - consume, error, lag, scatter: EVEN_SPREAD * tooth, traffic }, wander))
    }

    /// Days differ by more than chance, yet the group has had to carry those very days: one error of theirs will do.
    fn level_error(&self) -> f64 {
        self.traffic.error / if self.traffic.has_days() { SIGNIFICANT } else { 1.0 }
    }

    fn project(&self, commits: &[f64], ends: &[f64]) -> Option<(Slope, Outlook)> {
        let (grid, noise, window, turns) = (&self.history.grid, &self.history.noise, &self.window, self.stalls.turns);
        let (slope, wander) = self.slope(commits, ends).filter(|_| !window.spans_change)?;
        let produce = self.rates(commits, ends, true).0;
        let scattered = noise.interval_under_backlog(&window.commits(grid, commits), window.fresh.len());
        let unseen = if turns.are_taken { 0.0 } else { scattered };
        // The line runs through the middle of the sawtooth, which is half a tooth above the last commit.
        let normal = produce * (noise.commit_interval.max(unseen) + noise.staleness().max(unseen) / 2.0);
        let load = Load { backlog: (slope.lag - normal).max(0.0), produce, capacity: produce - slope.per_second };
        let elapsed = grid.seconds(*window.fresh.last()?, grid.last());

        let clears = load.clears(self.traffic, 0.0);
        // The day's mean is never exact, but a backlog that is gone by tomorrow does not depend on it.
        let is_gone_in_a_day = self.traffic.has_days() && clears.is_some_and(|seconds| seconds < DAY);
        let verdict = if is_gone_in_a_day { Verdict::Draining } else { slope.verdict() };
        let drain = match verdict {
            Verdict::Unknown => Drain::Unknown,
            Verdict::Draining if !grid.is_timed => {
                Drain::InGaps((ends[grid.last()] - commits[grid.last()]) / -slope.per_second / NOMINAL_GAP)
            }
            Verdict::Draining => {
                // The profile's spread already holds the error of its level.
                let level = if self.traffic.reach() > 0.0 { produce * self.level_error() } else { 0.0 };
                let variance = (slope.error * slope.error - level * level).max(0.0) + wander / clears?.max(1.0);
                let slack = slope.scatter + normal / 2.0;
                // Independent errors add as squares, and the projection adds the traffic's own spread in full.
                let spread = produce * self.traffic.spread(clears?);
                let doubt = Doubt {
                    spare: (RANGE_ERRORS * RANGE_ERRORS * variance + spread * spread).sqrt() - spread,
                    // Each partition may be back to normal while the total is still up to half a turn above it.
                    less_backlog: slack + produce * turns.longest_wait / 2.0,
                    more_backlog: slack,
                    time: RANGE_DRIFT + noise.clock_error / window.seconds(grid),
                };
                load.drain(self.traffic, doubt, elapsed)
            }
            _ => Drain::Never,
        };
        Some((slope, Outlook { load: Some(load), ..Outlook::plain(verdict, drain) }))
    }

    /// Fits the partitions that had a backlog. The others would add only noise.
    fn outlook(&self) -> Outlook {
        let (grid, noise, window) = (&self.history.grid, &self.history.noise, &self.window);
        let Holding { rows, backlog, .. } = self.holding;
        let sums =
            grid.sum(rows.iter().zip(&backlog.rows).filter(|(_, (_, was_behind))| *was_behind).map(|(row, _)| *row));
        let commits_seen = window.fresh.iter().filter(|frame| sums.moved(**frame)).count();
        // One slow commit shows neither a rate nor a direction.
        let is_measurable = commits_seen >= 2 || noise.is_assumed() || noise.commit_interval < grid.gap(grid.last());
        let Some((slope, outlook)) = self.project(&sums.commits, &sums.ends).filter(|_| is_measurable) else {
            return Outlook::plain(Verdict::Unknown, Drain::Unknown);
        };
        let is_low = backlog.wait <= (noise.commit_interval + PROCESSING_TIME).min(noise.tolerated_wait());
        if outlook.verdict == Verdict::Holding && is_low {
            return Outlook::plain(Verdict::KeepingUp, Drain::CaughtUp);
        }
        let is_brief = window.fresh.len() < STEADY_FRAMES || window.seconds(grid) < ENOUGH_SPAN / 2.0;
        let is_faint = outlook.verdict != Verdict::Holding && slope.strength() < FIRM_SLOPE;
        Outlook { is_tentative: is_brief || is_faint || backlog.is_slight(), ..outlook }
    }

    /// A member's total can fall while one of its partitions gains slowly or not at all. That partition then depends
    /// on the capacity that its siblings free, which is usual but not certain.
    fn with_partitions(&self, mut outlook: Outlook, tracks: &[Track]) -> Outlook {
        let (grid, Holding { rows, backlog, .. }) = (&self.history.grid, self.holding);
        let behind = || rows.iter().zip(tracks).filter(|(_, track)| track.is_behind).map(|(row, _)| *row);
        let is_shared_evenly =
            rows.len() >= 2 && !self.stalls.turns.are_taken && !behind().any(|row| self.is_uneven(row));
        if outlook.verdict != Verdict::Draining || !is_shared_evenly {
            return outlook;
        }
        let has_handed_over = backlog.rows.iter().any(|(is_behind, was_behind)| *was_behind && !is_behind);
        for (_, alone) in behind().filter_map(|row| self.project(grid.commits(row), grid.ends(row))) {
            match (alone.drain, &mut outlook.drain) {
                _ if alone.verdict == Verdict::Growing => {
                    let verdict = if self.window.fresh.len() > 2 { Verdict::Growing } else { Verdict::Unknown };
                    return Outlook { verdict, drain: Drain::Unknown, needs_handover: true, ..outlook };
                }
                (Drain::In { seconds: alone, .. }, Drain::In { seconds, high, .. })
                    if alone > *seconds * HANDOVER_MARGIN =>
                {
                    outlook.needs_handover = true;
                    *high = if has_handed_over { *high } else { high.max(alone) };
                }
                (Drain::Never, _) => outlook.needs_handover = true,
                _ => {}
            }
        }
        outlook
    }

    /// The row's share of its member's work swings from step to step, as when turns are shorter than the gaps.
    fn is_uneven(&self, row: usize) -> bool {
        let (grid, fresh) = (&self.history.grid, &self.window.fresh);
        let pace = |from: usize, to: usize| fit::chord(&grid.times, grid.commits(row), from, to);
        let mean = pace(fresh[0], fresh[fresh.len() - 1]);
        fresh.array_windows().any(|[from, to]| pace(*from, *to) < UNEVEN_PACE * mean)
    }
}
