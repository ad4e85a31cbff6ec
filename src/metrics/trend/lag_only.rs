//! Judges a series of lag alone. With no traffic to compare it to, only its shape can speak.

use super::backlog::is_habitual;
use super::direction::Slope;
use super::grid::{Grid, NOMINAL_GAP};
use super::{Track, Unit};
use crate::metrics::fit::{self, Tolerance};
use crate::metrics::{Drain, LONGEST_USUAL_CADENCE, RESIDUAL_LAG, Verdict};

/// Lag has changed only if it moved by this share of its peak.
const SMALLEST_CHANGE: f64 = 0.05;

/// The unit, and the change of its lag per second. Steady lag below `floor` is taken to be normal.
pub fn judge(grid: &Grid, rows: Vec<usize>, floor: f64, tracks: &mut [Track]) -> (Unit, f64) {
    let (times, last, lags) = (&grid.times, grid.last(), grid.sum(rows.iter().copied()).lags);
    let peak = lags.iter().copied().fold(0.0, f64::max);
    let changes = fit::change_points(
        times,
        &lags,
        Tolerance { noise: SMALLEST_CHANGE * peak, wander: fit::roughness(times, &lags), share: 0.25, rate: 0.0 },
    );
    // The latest phase may be one tooth of a saw, so it must outlast the slowest usual commit.
    let is_long = |start: &&usize| times[last] - times[**start] > 2.0 * LONGEST_USUAL_CADENCE;
    let first = if grid.is_timed { changes.iter().rev().find(is_long).copied().unwrap_or(0) } else { last - 1 };
    let slope =
        Slope::new((first..=last).map(|frame| (times[frame], lags[frame])), 0.0, SMALLEST_CHANGE * lags[last], 0.0);

    let trough = (0..=last).rev().find(|frame| lags[*frame] < 0.25 * lags[last]);
    let is_low = lags[last] <= (RESIDUAL_LAG * rows.len() as i64) as f64
        || (lags[last] < floor && (peak < floor || lags[last] < 0.1 * peak));
    let is_tooth = trough.is_some_and(|trough| is_habitual(times, &lags, trough + 1));
    let normal =
        fit::median(&mut lags[..=changes.first().copied().unwrap_or(0)].to_vec()).filter(|normal| *normal < 0.1 * peak);
    let is_back = normal.is_some_and(|normal| lags[last] <= 2.0 * normal);
    let rises_throughout = last >= 3 && lags.is_sorted_by(|a, b| a < b);
    let (verdict, drain) = match slope {
        _ if (is_low && !rises_throughout) || is_tooth || is_back => (Verdict::KeepingUp, Drain::CaughtUp),
        Some(slope) if slope.strength() > 1.0 => match slope.drain(normal.unwrap_or(0.0), 0.0, 0.0) {
            Drain::In { seconds, .. } if !grid.is_timed => (slope.verdict(), Drain::InGaps(seconds / NOMINAL_GAP)),
            drain => (slope.verdict(), drain),
        },
        _ => (Verdict::Unknown, Drain::Unknown),
    };
    let is_behind = verdict != Verdict::KeepingUp;
    for row in &rows {
        (tracks[*row].is_behind, tracks[*row].drain) =
            (is_behind, if rows.len() == 1 || !is_behind { drain } else { Drain::Unknown });
    }
    let is_tentative = !grid.is_timed || last - first < 3 || times[last] - times[first] < 5.0 * LONGEST_USUAL_CADENCE;
    let owner = grid.rows[rows[0]].owner;
    let unit = Unit {
        owner,
        tracks: rows,
        lag: lags[last],
        is_behind,
        verdict,
        drain,
        steady_since: first,
        is_tentative,
        ..Unit::default()
    };
    (unit, slope.map_or(0.0, |slope| slope.per_second()))
}
