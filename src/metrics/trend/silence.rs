//! Finds topics whose steady traffic has stopped.

use super::Silence;
use super::history::History;
use crate::metrics::fit;
use crate::metrics::thresholds::*;

pub fn find(history: &History) -> Vec<Silence> {
    let grid = &history.grid;
    if !grid.is_timed || history.is_lag_only() || grid.is_stale {
        return Vec::new();
    }
    let rows: Vec<usize> = (0..grid.rows.len()).collect();
    rows.chunk_by(|a, b| grid.rows[*a].topic == grid.rows[*b].topic)
        .filter_map(|rows| on_topic(history, rows))
        .collect()
}

fn on_topic(history: &History, rows: &[usize]) -> Option<Silence> {
    let (grid, last) = (&history.grid, history.grid.last());
    let is_silent = |frame: usize| rows.iter().all(|row| grid.ends(*row)[frame] <= grid.ends(*row)[frame - 1]);
    let since =
        (1..=last).rev().find(|frame| !is_silent(*frame)).filter(|frame| (ENOUGH_FRAMES..last).contains(frame))?;
    let rests: Vec<_> = fit::runs(1..since, is_silent).collect();
    let longest_rest = rests.iter().map(|rest| grid.seconds(rest.start - 1, rest.end - 1)).fold(0.0, f64::max);
    let is_steady =
        (rests.iter().map(|rest| rest.len()).sum::<usize>() as f64) <= (1.0 - STEADY_TRAFFIC) * since as f64;
    let (seconds, from) = (grid.seconds(since, last), grid.frame_at(grid.times[since] - BASELINE).min(since - 2));
    let rate = grid.written(rows, from, since - 1);
    let is_telling = seconds >= LIKELY_STALL.max(OUT_OF_RHYTHM * longest_rest) && rate * seconds >= SMALLEST_BACKLOG;
    (is_steady && is_telling && !history.is_broken(from, last)).then(|| Silence {
        topic: grid.rows[rows[0]].topic,
        since,
        rate,
        upstream: None,
    })
}
