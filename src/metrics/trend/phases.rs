//! Splits a capture into phases of steady rates, and finds which side changed when growth began.

use std::ops::Range;

use super::grid::{Grid, Sums};
use super::{Cause, Episode, Phase};
use crate::metrics::LONGEST_USUAL_CADENCE;
use crate::metrics::fit::{self, Tolerance};

/// Produce rates closer than this share are one rate.
const SAME_TRAFFIC: f64 = 0.12;
/// So are net rates closer than this share of the traffic.
const SAME_NET: f64 = 0.05;
/// Printed times are this uncertain.
const CLOCK_SECONDS: f64 = 3.0;
/// A side has changed when its rate moved by this factor.
const CHANGED: f64 = 1.3;
/// Lag that rises at this share of the traffic is growing, however short the phase.
const PLAIN_GROWTH: f64 = 0.3;
const STEADY_FRAMES: usize = 3;
/// So few records arrive unevenly even at a steady rate.
const FEW_RECORDS: f64 = 30.0;

/// Places in `frames` at which the produce rate or the net rate changes. Commits may be `stale` seconds old.
fn changes(grid: &Grid, sums: &Sums, frames: &[usize], stale: f64) -> Vec<usize> {
    let pick = |values: &[f64]| frames.iter().map(|frame| values[*frame]).collect::<Vec<f64>>();
    let (times, ends, commits, lags) = (pick(&grid.times), pick(&sums.ends), pick(&sums.commits), pick(&sums.lags));
    let last = frames.len() - 1;
    let (produce, consume) = (fit::chord(&times, &ends, 0, last), fit::chord(&times, &commits, 0, last));
    let traffic = produce.max(consume);
    let wander = fit::roughness(&times, &ends);
    let steady_traffic =
        Tolerance { noise: (CLOCK_SECONDS * produce).max(FEW_RECORDS), wander, share: SAME_TRAFFIC, rate: 0.0 };
    // Commits that are slower than assumed show as jolts, but no larger than a slow commit can be.
    let jolt = (1.25 * fit::jolt(&times, &commits)).min(LONGEST_USUAL_CADENCE * traffic);
    let steady_lag = Tolerance {
        noise: ((stale + CLOCK_SECONDS) * traffic).max(jolt).max(FEW_RECORDS),
        wander,
        share: 0.0,
        rate: SAME_NET * traffic,
    };
    let mut changes = fit::change_points(&times, &ends, steady_traffic);
    changes.extend(fit::change_points(&times, &lags, steady_lag));
    changes.sort_unstable();
    changes.dedup();
    changes
}

/// The place in `frames` at which the latest steady phase starts.
pub fn steady_start(grid: &Grid, sums: &Sums, frames: &[usize], stale: f64, is_caught_up: bool) -> usize {
    let changes = changes(grid, sums, frames, stale);
    let Some(&start) = changes.last() else { return 0 };
    let (span, steady) =
        (grid.times[grid.last()] - grid.times[frames[0]], grid.times[grid.last()] - grid.times[frames[start]]);
    // Traffic that comes in batches has no steady phase: only its mean over several means anything.
    if is_caught_up && changes.len() >= 6 && steady < span / 3.0 {
        return changes[changes.len().saturating_sub(12)];
    }
    // The change fell between two frames, perhaps just after this one.
    start + usize::from(frames.len() - start > 4)
}

/// The phases between the breaks at `cuts`.
pub fn split(grid: &Grid, total: &Sums, cuts: &[usize], stale: f64) -> Vec<Phase> {
    let bounds: Vec<usize> = [0].into_iter().chain(cuts.iter().copied()).chain([grid.last() + 1]).collect();
    let mut phases = Vec::new();
    for frames in
        bounds.array_windows().map(|[from, to]| (*from..*to).collect::<Vec<usize>>()).filter(|frames| frames.len() >= 2)
    {
        let changes = if grid.is_timed { changes(grid, total, &frames, stale) } else { Vec::new() };
        let edges: Vec<usize> =
            [0].into_iter().chain(changes).chain([frames.len() - 1]).map(|place| frames[place]).collect();
        phases.extend(edges.array_windows().map(|[from, to]| phase(grid, total, *from..to + 1)));
    }
    phases
}

fn phase(grid: &Grid, total: &Sums, frames: Range<usize>) -> Phase {
    let rate = |values: &[f64]| {
        fit::line(frames.clone().map(|frame| (grid.times[frame], values[frame]))).unwrap_or_default().slope
    };
    Phase { rates: grid.rates(rate(&total.ends), rate(&total.commits)), frames }
}

/// Runs of phases over which lag rose by more than commits `stale` seconds old explain.
pub fn episodes(grid: &Grid, total: &Sums, phases: &[Phase], stale: f64) -> Vec<Episode> {
    let rise = |phase: &Phase| total.lags[phase.frames.end - 1] - total.lags[phase.frames.start];
    let grows = |phase: &Phase| {
        let seconds = grid.times[phase.frames.end - 1] - grid.times[phase.frames.start];
        let noise = (stale + CLOCK_SECONDS).min(PLAIN_GROWTH * seconds).max(SAME_NET / 2.0 * seconds);
        rise(phase) > noise * phase.rates.produce.unwrap_or(0.0)
    };
    let is_joined = |a: &Phase, b: &Phase| a.frames.end == b.frames.start + 1;
    let mut episodes = Vec::new();
    let mut previous: &[Phase] = &[];
    for run in phases.chunk_by(|a, b| is_joined(a, b) && grows(a) == grows(b)) {
        let calm = std::mem::replace(&mut previous, run);
        let Some(during) = run.iter().max_by(|a, b| rise(a).total_cmp(&rise(b))).filter(|phase| grows(phase)) else {
            continue;
        };
        let calm = if calm.last().is_some_and(|phase| is_joined(phase, &run[0])) { calm } else { &[] };
        // Mild growth may have come first, and a short phase beside a change is a mix of its neighbours.
        let earlier =
            || calm.iter().chain(&run[..run.partition_point(|phase| phase.frames.start < during.frames.start)]);
        let steady = earlier()
            .filter(|phase| phase.frames.len() >= STEADY_FRAMES)
            .rev()
            .take(2)
            .find(|phase| cause(phase, during) != Cause::Unseen);
        let before = steady.or_else(|| earlier().rev().take(2).max_by_key(|phase| phase.frames.len()));
        let usual = before.unwrap_or(during).rates.produce.unwrap_or(0.0);
        if run.iter().map(rise).sum::<f64>() > usual * (stale + 15.0) + 100.0 {
            let (cause, end) =
                (before.map_or(Cause::Unseen, |before| cause(before, during)), run[run.len() - 1].frames.end - 1);
            let changed = before.filter(|_| cause != Cause::Unseen).map_or(0, |before| before.frames.end - 1);
            episodes.push(Episode {
                onset: run[0].frames.start.max(changed),
                peak: (end < grid.last()).then_some(end),
                cause,
                before: before.map(|phase| phase.rates).unwrap_or_default(),
                during: during.rates,
            });
        }
    }
    episodes
}

fn cause(before: &Phase, during: &Phase) -> Cause {
    let factor =
        |from: Option<f64>, to: Option<f64>| from.zip(to).map_or(1.0, |(from, to)| to / from.max(f64::MIN_POSITIVE));
    let (surge, slowdown) =
        (factor(before.rates.produce, during.rates.produce), factor(during.rates.consume, before.rates.consume));
    match (surge >= CHANGED, slowdown >= CHANGED) {
        (true, _) if surge >= slowdown => Cause::ProducerSurge,
        (_, true) => Cause::ConsumerSlowdown,
        _ => Cause::Unseen,
    }
}
