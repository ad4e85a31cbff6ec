//! Finds the frames across which offsets cannot be read as one steady count.

use super::grid::Grid;
use super::{Break, BreakKind};
use crate::metrics::fit;
use crate::metrics::thresholds::*;
use crate::sorting::Sorting;

/// The breaks, and the first frame after the last one that is large enough to spoil a fit.
pub fn find(grid: &Grid) -> (Vec<Break>, usize) {
    let mut found: Vec<(usize, BreakKind, usize, f64, bool)> = Vec::new();
    let mut since = 0;
    for (index, row) in grid.rows.iter().enumerate() {
        let (commits, ends) = (grid.commits(index), grid.ends(index));
        let mut was_reset = false;
        for frame in row.first + 1..=grid.last() {
            let (written, committed) = (ends[frame] - ends[frame - 1], commits[frame] - commits[frame - 1]);
            let (kind, size) = match (written < 0.0, committed < 0.0) {
                (true, _) => (BreakKind::LogReset, -written),
                (_, true) => (BreakKind::Rewind, -committed),
                _ => continue,
            };
            // After a log reset the old commit stays for a while, and its replacement is no rewind.
            let follows_reset = kind == BreakKind::Rewind && was_reset && commits[frame - 1] > ends[frame - 1];
            was_reset |= kind == BreakKind::LogReset;
            if kind == BreakKind::LogReset || size > written {
                since = since.max(frame);
            }
            if !follows_reset {
                found.push((frame, kind, row.series, size, true));
            }
        }
        if let Some((frame, size, is_sure)) = skip(grid, index) {
            since = since.max(frame);
            found.push((frame, BreakKind::Skip, row.series, size, is_sure));
        }
    }
    found.order_by_key(|(frame, kind, ..)| (*frame, *kind as u8));
    let joined = found.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(|run| Break {
        frame: run[0].0,
        kind: run[0].1,
        sizes: run.iter().map(|(_, _, series, size, _)| (*series, *size)).collect(),
        is_sure: run.iter().any(|found| found.4),
    });
    (joined.collect(), since)
}

/// The one step in which an old backlog vanished far faster than the partition was ever read: its frame, the offsets
/// leapt over, and whether a backlog had shown the true capacity. A leap that recurs is a way of working.
fn skip(grid: &Grid, row: usize) -> Option<(usize, f64, bool)> {
    let (commits, ends) = (grid.commits(row), grid.ends(row));
    let steps = || grid.rows[row].first + 1..=grid.last();
    let pace = |frame: usize| (commits[frame] - commits[frame - 1]) / grid.gap(frame);
    let leap = steps().max_by(|a, b| pace(*a).total_cmp(&pace(*b)))?;
    let backlog = grid.lag(row, leap - 1);
    // A reset to the end cannot stop short of an end that has not moved.
    let stopped_short = ends[leap] == ends[leap - 1] && grid.is_waiting(row, leap);
    if stopped_short || backlog < SMALLEST_BACKLOG || grid.lag(row, leap) > SKIP_REMAINDER * backlog {
        return None;
    }
    let mut traffic: Vec<f64> = steps().map(|frame| (ends[frame] - ends[frame - 1]) / grid.gap(frame)).collect();
    let traffic = fit::median(&mut traffic)?.max(0.0);
    let others = || steps().filter(|frame| *frame != leap).map(|frame| (frame, pace(frame)));
    let fastest = others().map(|(_, pace)| pace).fold(0.0, f64::max);
    let is_old = |frame: usize| grid.lag(row, frame) > (LIKELY_STALL * traffic).max(SKIP_REMAINDER * backlog);
    let worked_under_backlog =
        others().filter(|(frame, pace)| *frame < leap && *pace > 0.0 && is_old(frame - 1) && is_old(*frame)).count();
    // A batch that arrived in the step before and was read at once is no backlog.
    let arrived_at_once = leap >= 2 && grid.lag(row, leap - 2) < SKIP_REMAINDER * backlog;
    let is_sure = worked_under_backlog >= 2;
    let limit = match is_sure {
        true => SKIP_OVER_CAPACITY * fastest,
        false => (SKIP_OVER_CAPACITY * fastest).max(SKIP_OVER_TRAFFIC * traffic),
    };
    let size = (commits[leap] - commits[leap - 1] - fastest * grid.gap(leap)).min(backlog).round();
    (is_old(leap - 1) && !arrived_at_once && limit > 0.0 && pace(leap) > limit).then_some((leap, size, is_sure))
}
