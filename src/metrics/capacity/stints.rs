//! The periods that tell what members can do: the present, the latest past backlog, and the busiest since.

use std::ops::Range;

use super::range_assignment;
use crate::metrics::fit::{self, Tolerance};
use crate::metrics::thresholds::*;
use crate::metrics::trend::{History, Stalls};
use crate::metrics::{Cause, Incident, StallGrade, Track, Unit};

/// The whole group between two frames, with no change of members.
#[derive(Debug)]
pub struct Stint {
    pub from: usize,
    pub until: usize,
    /// Of the paces of those that were behind, as a share.
    pub error: f64,
    /// One for each track.
    work: Vec<Work>,
    /// Each track's member, where the input names them all.
    holders: Option<Vec<usize>>,
    count: Option<usize>,
}

/// What was done on one partition, or by one member.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub pace: f64,
    pub is_behind: bool,
    /// A stall, or a fault that has passed, hides what the member could do.
    is_spoiled: bool,
}

/// A stint, member by member.
pub struct Team {
    /// For each track, an index into `work`.
    pub holders: Vec<usize>,
    pub work: Vec<Work>,
    /// False when neither owners nor their number are known, so that each partition stands alone.
    pub is_of_members: bool,
}

impl Work {
    /// It worked flat out, so its pace is its capacity.
    pub fn is_telling(&self) -> bool {
        self.is_behind && !self.is_spoiled && self.pace > 0.0
    }
}

impl Stint {
    fn new(history: &History, from: usize, until: usize, work: Vec<Work>) -> Stint {
        let (grid, noise) = (&history.grid, &history.noise);
        let is_named = (0..grid.rows.len()).all(|row| grid.owners(row)[until].is_member());
        let units = history.membership.units(grid, until);
        let holders = (is_named || (units.len() == 1 && units[0].len() > 1)).then(|| {
            let mut holders = vec![0; grid.rows.len()];
            units.iter().enumerate().for_each(|(member, rows)| rows.iter().for_each(|row| holders[*row] = member));
            holders
        });
        // A commit may be a whole interval old at either end.
        let error = ((noise.commit_interval + noise.clock_error) / grid.seconds(from, until))
            .clamp(LEAST_RATE_ERROR, WIDEST_RATE_ERROR);
        let count = history.members(until).map(|count| count as usize).filter(|count| *count > 0);
        Stint { from, until, error, work, holders, count }
    }

    pub fn present(history: &History, units: &[Unit], tracks: &[Track]) -> Stint {
        let work = |track: &Track| {
            let unit = &units[track.unit];
            let share = unit.rates.consume.map(|rate| rate / unit.tracks.len() as f64);
            let pace = if unit.is_behind || track.stall.is_some() { share } else { track.rates.produce };
            let is_stalled = track.stall.is_some_and(|stall| stall.grade >= StallGrade::Likely);
            Work { pace: pace.unwrap_or(0.0), is_behind: unit.is_behind, is_spoiled: is_stalled || pace.is_none() }
        };
        let from = units.iter().filter(|unit| unit.is_behind).map(|unit| unit.steady_since).max();
        Stint::new(history, from.unwrap_or(history.since), history.grid.last(), tracks.iter().map(work).collect())
    }

    /// The latest steady work on a backlog, in any incident.
    pub fn past(history: &History, stalls: &Stalls, incidents: &[Incident]) -> Option<Stint> {
        let first = incidents.iter().map(|incident| incident.start).min()?;
        let (grid, hampered) = (&history.grid, hampered_cells(history, stalls, incidents));
        let is_hampered = |row: usize, frame: usize| hampered[grid.cells(row).start + frame];
        let is_working = |row: usize, frame: usize| history.is_late(row, frame) && !is_hampered(row, frame);
        let mut working = vec![0; grid.times.len()];
        for incident in incidents {
            for (frame, count) in
                working.iter_mut().enumerate().take(incident.end.unwrap_or(usize::MAX)).skip(incident.start)
            {
                *count = (0..grid.rows.len()).filter(|row| is_working(*row, frame)).count();
            }
        }
        let stint = |frames: Range<usize>| {
            let rows: Vec<usize> =
                (0..grid.rows.len()).filter(|row| frames.clone().all(|frame| is_working(*row, frame))).collect();
            let (from, until) = last_phase(history, &rows, frames)?;
            let work = |row: usize| Work {
                pace: grid.committed(&[row], from, until),
                is_behind: rows.binary_search(&row).is_ok(),
                is_spoiled: (from..=until).any(|frame| is_hampered(row, frame)),
            };
            let stint = Stint::new(history, from, until, (0..grid.rows.len()).map(work).collect());
            let holders = stint.holders.as_deref();
            let is_telling = holders.is_none_or(|holders| stint.sum(holders).iter().any(Work::is_telling));
            is_telling.then_some(Stint { error: stint.error.max(SPEED_DRIFT), ..stint })
        };
        let frames: Vec<usize> = (first..=grid.last()).filter(|frame| working[*frame] > 0).collect();
        frames.chunk_by(|from, to| from + 1 == *to && is_undisturbed(history, *from, *to)).rev().find_map(|run| {
            let (run, most) = (run[0]..run[run.len() - 1] + 1, run.iter().map(|frame| working[*frame]).max()?);
            // The more partitions are behind, the more members show what they can do.
            [most, most.div_ceil(2)].into_iter().find_map(|fewest| {
                let parts: Vec<_> = fit::runs(run.clone(), |frame| working[frame] >= fewest).collect();
                parts.into_iter().rev().find_map(stint)
            })
        })
    }

    /// Where the group did the most from the frame `first` on. Its paces are lower bounds.
    pub fn busiest(history: &History, stalls: &Stalls, first: usize) -> Option<Stint> {
        let (grid, noise, commits) = (&history.grid, &history.noise, &history.total.commits);
        // The first commit of a period may cover work from before it.
        let seconds = |from, until| grid.seconds(from, until) + noise.longest_interval() + noise.clock_error;
        let stalled: Vec<_> = stalls.by_row.iter().enumerate().filter(|(_, own)| !own.is_empty()).collect();
        let periods = (first..grid.last()).filter_map(|from| {
            let until = grid.times.partition_point(|time| *time < grid.times[from] + BUSIEST_SPAN);
            let is_clean = until <= grid.last()
                && is_undisturbed(history, from, until)
                && stalled.iter().all(|(row, _)| stalls.at(*row, from).is_none());
            is_clean.then(|| ((commits[until] - commits[from]) / seconds(from, until), from, until))
        });
        let (_, from, until) = periods.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let pace = |row| grid.committed(&[row], from, until) * grid.seconds(from, until) / seconds(from, until);
        let work = (0..grid.rows.len()).map(|row| Work { pace: pace(row), ..Work::default() });
        Some(Stint::new(history, from, until, work.collect()))
    }

    /// Without owners, the range assignor's shares stand in for them. `count` is for an input that has none.
    pub fn team(&self, topic_sizes: &[usize], count: Option<usize>) -> Team {
        let assumed = || self.count.or(count).map(|count| range_assignment(topic_sizes, count));
        let known = self.holders.clone().or_else(assumed);
        let is_of_members = known.is_some();
        let holders = known.unwrap_or_else(|| (0..self.work.len()).collect());
        Team { work: self.sum(&holders), holders, is_of_members }
    }

    fn sum(&self, holders: &[usize]) -> Vec<Work> {
        let mut sums = vec![Work::default(); holders.iter().max().map_or(0, |last| last + 1)];
        for (holder, work) in holders.iter().zip(&self.work) {
            let sum = &mut sums[*holder];
            sum.pace += work.pace;
            sum.is_behind |= work.is_behind;
            sum.is_spoiled |= work.is_spoiled;
        }
        sums
    }
}

fn is_undisturbed(history: &History, from: usize, until: usize) -> bool {
    !history.is_broken(from, until) && history.membership.changes_in(from + 1..until + 1).is_empty()
}

/// For each cell of the grid: whether a stall, or the cause of an incident, held its member back.
fn hampered_cells(history: &History, stalls: &Stalls, incidents: &[Incident]) -> Vec<bool> {
    let (grid, frames) = (&history.grid, history.grid.times.len());
    let mut cells = vec![false; grid.rows.len() * frames];
    let mut mark = |row: usize, from: usize, end: Option<usize>| {
        cells[grid.cells(row)][from..end.unwrap_or(frames).clamp(from, frames)].fill(true);
    };
    for (row, own) in stalls.by_row.iter().enumerate() {
        own.iter().for_each(|stall| mark(row, stall.since, stall.until));
    }
    for cause in incidents.iter().flat_map(|incident| &incident.causes) {
        let end = match cause.cause {
            // It ended at some time in the step after the peak.
            Cause::Slowdown { .. } | Cause::SlowMember { .. } | Cause::SlowPartition { .. } => {
                cause.until.map(|until| until + 1)
            }
            other if other.is_loop() || other.standstill().is_some() => cause.until,
            _ => continue,
        };
        cause.series.iter().for_each(|series| mark(grid.row_of(*series), cause.from, end));
    }
    cells
}

/// The last part of `frames` in which `rows` were read at one pace, if it is long enough to measure.
fn last_phase(history: &History, rows: &[usize], frames: Range<usize>) -> Option<(usize, usize)> {
    let (grid, noise, until) = (&history.grid, &history.noise, frames.end - 1);
    let shortest = ENOUGH_SPAN.max(INTERVALS_PER_RATE * noise.commit_interval);
    let is_long = |from: usize| until + 1 - from >= STEADY_FRAMES && grid.seconds(from, until) >= shortest;
    (is_long(frames.start) && !rows.is_empty()).then_some(())?;
    let commits: Vec<f64> =
        frames.clone().map(|frame| rows.iter().map(|row| grid.commits(*row)[frame]).sum()).collect();
    let tooth = grid.committed(rows, frames.start, until) * (noise.commit_interval + noise.clock_error);
    let tolerance = Tolerance { noise: tooth, wander: 0.0, share: SAME_PACE, rate: 0.0 };
    let changes = fit::change_points(&grid.times[frames.clone()], &commits, tolerance);
    let from = changes.iter().rev().map(|change| frames.start + change).find(|from| is_long(*from));
    Some((from.unwrap_or(frames.start), until)).filter(|_| tooth > 0.0)
}
