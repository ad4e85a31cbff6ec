//! What several snapshots show about one group: cut at breaks, find the cadence, split into phases, then estimate.

mod age;
mod backlog;
mod breaks;
mod cadence;
mod direction;
mod grid;
mod lag_only;
mod membership;
mod phases;
mod stall;
mod types;
mod unit;

pub use direction::slower;
pub use types::*;

use super::{GroupMetrics, Skew, fit};
use crate::settings::Settings;
use crate::timeline::Timeline;
use cadence::Rhythm;
use grid::{Content, Grid, Sums};
use membership::Tenures;

/// Commits this far apart make a sawtooth that people notice.
const VISIBLE_CADENCE: f64 = 15.0;

pub fn measure(timeline: &Timeline, group: u32, metrics: &GroupMetrics, settings: &Settings) -> Option<Trend> {
    let grid = Grid::new(timeline, group, metrics)?;
    let total = grid.sum(0..grid.rows.len());
    let (breaks, since) = if grid.content == Content::Lag { (Vec::new(), 0) } else { breaks::find(&grid) };
    let change = |values: &[f64], alone| {
        [Content::CommitsAndEnds, alone].contains(&grid.content).then(|| values[grid.last()] - values[since])
    };
    let mut trend = Trend {
        frames: frames(&grid, &total, &breaks),
        is_timed: grid.is_timed,
        is_lag_only: grid.content == Content::Lag,
        since,
        steady_since: since,
        stale_since: grid.is_stale.then_some(grid.last()),
        written: change(&total.ends, Content::Ends),
        committed: change(&total.commits, Content::Commits),
        breaks,
        ..Trend::default()
    };
    let subject = &timeline.groups[group as usize];
    let tenures = membership::trace(timeline, subject, metrics, &mut trend);
    let stated = settings.commit_interval.or_else(|| super::known_settings::commit_interval(timeline, subject));
    let mut rhythm = Rhythm::find(&grid, &[], since, stated);
    if matches!(grid.content, Content::CommitsAndEnds | Content::Lag) && since < grid.last() {
        trend.tracks = (0..grid.rows.len()).map(|row| track(&grid, row, since)).collect();
        let units = membership::units(&grid, since, metrics.member_count);
        if trend.is_lag_only {
            judge_lag_only(&grid, units, settings, &mut trend);
        } else {
            let sums: Vec<Sums> = units.iter().map(|rows| grid.sum(rows.iter().copied())).collect();
            rhythm = Rhythm::find(&grid, &sums, since, stated);
            rhythm = judge(&grid, units, &sums, rhythm, &tenures, settings, &mut trend);
            (trend.age, trend.peak_age) = if grid.is_timed { age::oldest(&grid, since) } else { (None, None) };
            trend.traffic_skew = traffic_skew(timeline, &trend.tracks);
        }
    }
    summarise(&grid, &total, rhythm, &mut trend);
    Some(trend)
}

fn frames(grid: &Grid, total: &Sums, breaks: &[Break]) -> Vec<Frame> {
    let mut frames = grid.frames.clone();
    for (index, frame) in frames.iter_mut().enumerate() {
        frame.lag = total.lags[index];
        if index > 0 && breaks.binary_search_by_key(&index, |found| found.frame).is_err() {
            let rate = |values: &[f64]| fit::chord(&grid.times, values, index - 1, index);
            frame.rates = grid.rates(rate(&total.ends), rate(&total.commits));
        }
    }
    frames
}

fn track(grid: &Grid, row: usize, since: usize) -> Track {
    let lag = grid.lag(row, grid.last());
    Track { series: grid.rows[row].series, lag, lag_change: lag - grid.lag(row, since), ..Track::default() }
}

/// Fills in units and tracks, and returns the rhythm as the units' ages refine it.
fn judge(
    grid: &Grid,
    units: Vec<Vec<usize>>,
    sums: &[Sums],
    rhythm: Rhythm,
    tenures: &Tenures,
    settings: &Settings,
    trend: &mut Trend,
) -> Rhythm {
    let since = trend.since;
    let assess = |rhythm| {
        units.iter().zip(sums).map(|(rows, sums)| backlog::assess(grid, rows, sums, since, rhythm)).collect::<Vec<_>>()
    };
    let (mut backlogs, mut rhythm) = (assess(rhythm), rhythm);
    // Members commit at one interval, so what some of them reveal holds for the rest.
    let mut seen: Vec<f64> = backlogs.iter().filter_map(|backlog| backlog.cadence).collect();
    if let Some(seconds) = fit::median(&mut seen).filter(|_| 3 * seen.len() >= backlogs.len() && grid.is_timed) {
        rhythm = Rhythm { seconds, is_assumed: false, is_rough: true };
        backlogs = assess(rhythm);
    }
    // A shortage of capacity shows in most members, and an unlucky sampling loop in a few.
    if 3 * backlogs.iter().filter(|backlog| backlog.since.is_some()).count() <= 2 * backlogs.len() {
        backlogs.iter_mut().filter(|backlog| backlog.is_slight).for_each(backlog::Backlog::dismiss);
    }
    let workers = units.iter().zip(sums).zip(&backlogs).map(|((rows, sums), backlog)| stall::Worker {
        rows,
        sums,
        behind: backlog.rows.iter().map(|(is_behind, _)| *is_behind).collect(),
    });
    let workers: Vec<stall::Worker> = workers.collect();
    let turns = stall::Turns::find(grid, &workers, since);
    let has_moved = sums.iter().any(|sums| sums.commits[grid.last()] > sums.commits[since]);
    let stalls = stall::Judge { grid, since, rhythm, turns, stall_after: settings.stall_after, has_moved };
    for worker in &workers {
        stalls.find(worker, &mut trend.tracks);
    }

    let judge = unit::Judge { grid, since, rhythm, turns };
    for ((rows, sums), backlog) in units.into_iter().zip(sums).zip(&backlogs) {
        let arrived = rows.iter().map(|row| grid.rows[*row].first).max();
        let owned_since = tenures.get(&grid.rows[rows[0]].owner).copied().max(arrived).unwrap_or(0);
        trend.units.push(judge.unit(rows, sums, backlog, owned_since, &mut trend.tracks));
    }
    rhythm
}

fn judge_lag_only(grid: &Grid, units: Vec<Vec<usize>>, settings: &Settings, trend: &mut Trend) {
    let (units, slopes): (Vec<Unit>, Vec<f64>) =
        units.into_iter().map(|rows| lag_only::judge(grid, rows, settings.skew_floor, &mut trend.tracks)).unzip();
    (trend.units, trend.net_rate) = (units, grid.is_timed.then(|| slopes.iter().sum()));
}

fn traffic_skew(timeline: &Timeline, tracks: &[Track]) -> Vec<(crate::model::Name, Skew)> {
    let topic = |track: &Track| timeline.latest(track.series).topic;
    let skew = |tracks: &[Track]| {
        Skew::of(&mut tracks.iter().map(|track| track.rates.produce.unwrap_or(track.traffic)).collect::<Vec<f64>>())
    };
    tracks.chunk_by(|a, b| topic(a) == topic(b)).filter_map(|tracks| Some((topic(&tracks[0]), skew(tracks)?))).collect()
}

/// The figures of the group as a whole.
fn summarise(grid: &Grid, total: &Sums, rhythm: Rhythm, trend: &mut Trend) {
    for (index, unit) in trend.units.iter().enumerate() {
        unit.tracks.iter().for_each(|row| trend.tracks[*row].unit = index);
    }
    let mut cuts: Vec<usize> =
        trend.breaks.iter().map(|found| found.frame).filter(|frame| *frame <= trend.since).collect();
    cuts.dedup();
    if !trend.is_lag_only {
        trend.phases = phases::split(grid, total, &cuts, rhythm.seconds);
        trend.episodes =
            if grid.is_timed { phases::episodes(grid, total, &trend.phases, rhythm.seconds) } else { Vec::new() };
    }
    let sum = |pick: fn(&Unit) -> Option<f64>| trend.units.iter().map(pick).sum::<Option<f64>>();
    trend.rates = match trend.phases.last().filter(|phase| phase.frames.end > grid.last()) {
        Some(phase) if trend.units.is_empty() => phase.rates,
        Some(_) => super::Rates { produce: sum(|unit| unit.rates.produce), consume: sum(|unit| unit.rates.consume) },
        None => super::Rates::default(),
    };
    trend.net_rate =
        trend.net_rate.or(trend.rates.produce.zip(trend.rates.consume).map(|(produce, consume)| produce - consume));
    let deciding = trend.units.iter().max_by(|a, b| a.verdict.cmp(&b.verdict).then(a.lag.total_cmp(&b.lag)));
    trend.steady_since = deciding.map_or(trend.since, |unit| unit.steady_since);
    trend.cadence = Cadence {
        seconds: rhythm.seconds,
        is_assumed: rhythm.is_assumed,
        normal_lag: trend.rates.produce.map(|rate| rate * rhythm.seconds),
        is_sawtooth: !rhythm.is_assumed && rhythm.seconds >= VISIBLE_CADENCE,
    };
}
