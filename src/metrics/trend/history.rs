//! All that is measured frame by frame over a group's whole capture. Stalls, units and incidents are read from it.

use std::ops::Range;

use super::backlog::{self, Backlog};
use super::grid::{Content, Grid, Sums};
use super::membership::Membership;
use super::noise::Noise;
use super::schedule::{self, Schedule};
use super::waits::Waits;
use super::{Break, breaks};
use crate::metrics::thresholds::*;
use crate::metrics::{GroupMetrics, fit, known_settings};
use crate::settings::Settings;
use crate::timeline::Timeline;

pub struct History<'a> {
    pub timeline: &'a Timeline,
    pub grid: Grid,
    pub total: Sums,
    pub breaks: Vec<Break>,
    /// The first frame after the last break that spoils a fit.
    pub since: usize,
    pub membership: Membership,
    pub schedule: Option<Schedule>,
    pub waits: Waits,
    pub noise: Noise,
    /// The units of the last frame. Empty when no lag can be followed after the last break.
    pub crew: Vec<Holding>,
    late: Vec<bool>,
}

/// What one unit holds at the end of the capture.
pub struct Holding {
    pub rows: Vec<usize>,
    pub sums: Sums,
    pub backlog: Backlog,
}

impl<'a> History<'a> {
    /// `None` with fewer than two usable snapshots.
    pub fn new(timeline: &'a Timeline, group: u32, metrics: &GroupMetrics, settings: &Settings) -> Option<History<'a>> {
        let (grid, group) = (Grid::new(timeline, group, metrics)?, &timeline.groups[group as usize]);
        let total = grid.sum(0..grid.rows.len());
        let (breaks, since) = if grid.content == Content::Lag { (Vec::new(), 0) } else { breaks::find(&grid) };
        let membership = Membership::trace(timeline, group, &grid, metrics.member_count);
        let has_lag = matches!(grid.content, Content::CommitsAndEnds | Content::Lag) && since < grid.last();
        let units = if has_lag { membership.units(&grid, grid.last()) } else { Vec::new() };
        let sums: Vec<Sums> = units.iter().map(|rows| grid.sum(rows.iter().copied())).collect();
        let schedule = match grid.content {
            Content::Lag => schedule::from_lag(&grid, &total.lags()),
            _ => schedule::from_members(&grid, &total, &membership.counts),
        };
        let waits = Waits::measure(&grid);

        let stated = settings.commit_interval.or_else(|| known_settings::commit_interval(timeline, group));
        let assess = |noise: Noise| -> (Noise, Vec<Backlog>) {
            let backlog = |(rows, sums): (&Vec<usize>, _)| Backlog::assess(&grid, &waits, &noise, rows, sums, since);
            (noise, units.iter().zip(&sums).map(backlog).collect())
        };
        let (noise, backlogs) = assess(Noise::measure(&grid, &sums, since, schedule, stated, metrics.habits, settings));
        let refined = noise.refined(backlogs.iter().map(|backlog| backlog.short_waits)).filter(|_| grid.is_timed);
        let (noise, backlogs) = refined.map_or((noise, backlogs), assess);

        // A shortage of capacity shows in most members, and an unlucky sampling loop in a few.
        let is_shared = 3 * backlogs.iter().filter(|backlog| backlog.since.is_some()).count() > 2 * backlogs.len();
        let holding = |((rows, sums), backlog): (_, Backlog)| Holding {
            rows,
            sums,
            backlog: if backlog.is_slight() && !is_shared { backlog.doubted() } else { backlog },
        };
        let crew = units.into_iter().zip(sums).zip(backlogs).map(holding).collect();
        let late = backlog::late_cells(&grid, &waits, &noise, settings.skew_floor);
        Some(History { timeline, grid, total, breaks, since, membership, schedule, waits, noise, crew, late })
    }

    pub fn is_lag_only(&self) -> bool {
        self.grid.content == Content::Lag
    }

    /// Whether offsets are later there than commits alone explain.
    pub fn is_late(&self, row: usize, frame: usize) -> bool {
        self.late[self.grid.cells(row).start + frame]
    }

    /// The runs of frames in which a row is late.
    pub fn spells(&self, row: usize) -> impl Iterator<Item = Range<usize>> {
        fit::runs(0..self.grid.times.len(), move |frame| self.is_late(row, frame))
    }

    /// The frame at which the lag on `rows`, which is late at `frame`, began to rise.
    pub fn onset(&self, rows: &[usize], mut frame: usize) -> usize {
        let grid = &self.grid;
        let level = |frame: usize| match self.is_lag_only() {
            true => grid.lag_on(rows, frame),
            false => self.waits.oldest(grid, rows, frame),
        };
        // The middle and the top of the usual sawtooth.
        let (middle, usual) = match self.is_lag_only() {
            true => {
                let mut before: Vec<f64> = (frame.saturating_sub(WINDOWS_BACK)..=frame).map(level).collect();
                let low = fit::quantile(&mut before, CLEARED_PEAK).unwrap_or(0.0);
                (low, 2.0 * low)
            }
            false => (0.0, self.noise.commit_interval + SLACK),
        };
        // At the pace that followed, the rise cannot have begun before this. What stood higher then was a sawtooth.
        let later = (frame + 1..=grid.last())
            .take(FRAMES_FOR_SPREAD)
            .map(|to| (level(to) - level(frame)) / grid.seconds(frame, to));
        let pace = fit::median(&mut later.take_while(|pace| *pace > 0.0).collect::<Vec<f64>>());
        let earliest = pace.map_or(0.0, |pace| grid.times[frame] - (level(frame) - middle) / pace);
        while frame > 0
            && grid.times[frame - 1] > earliest
            && (usual..level(frame) + usual / 2.0).contains(&level(frame - 1))
        {
            frame -= 1;
        }
        // The rise began within the step before. The next step shows its pace, and so which frame is nearer.
        let rise = |frame: usize| grid.lag_on(rows, frame) - grid.lag_on(rows, frame - 1);
        let began_late = (1..grid.last()).contains(&frame) && rise(frame) < rise(frame + 1) / 2.0;
        if began_late { frame } else { frame.saturating_sub(1) }
    }

    /// Whether a break lies after `from` and up to `to`.
    pub fn is_broken(&self, from: usize, to: usize) -> bool {
        let next = self.breaks.partition_point(|found| found.frame <= from);
        self.breaks.get(next).is_some_and(|found| found.frame <= to)
    }

    /// The members that hold a partition, or all that are counted.
    pub fn members(&self, frame: usize) -> Option<u32> {
        self.membership.counts[frame]
    }
}
