//! What several snapshots show about one group: its history frame by frame, its units as they stand, its incidents.

mod absence;
mod backlog;
mod breaks;
mod change;
mod direction;
mod frames;
mod grid;
mod history;
mod lag_only;
mod membership;
mod noise;
mod schedule;
mod silence;
mod stall;
mod types;
mod unit;
mod waits;
mod window;

pub(super) use change::gained_nothing;
pub use frames::Frame;
pub(super) use history::{History, Holding};
pub(super) use membership::member_ids;
pub use noise::Noise;
pub(super) use stall::Stalls;
pub use types::*;

use super::incidents::{self, Present};
use super::thresholds::*;
use super::{Drain, GroupMetrics, Presence, Rates, Skew, Traffic, Verdict, fit};
use crate::model::Name;
use crate::settings::Settings;
use crate::sorting::Sorting;
use crate::timeline::Timeline;
use frames::{Frames, MeasuredFrame};
use grid::{Content, GridFrame};

pub fn measure(timeline: &Timeline, group: u32, metrics: &GroupMetrics, settings: &Settings) -> Option<Trend> {
    let history = History::new(timeline, group, metrics, settings)?;
    let (grid, since, last) = (&history.grid, history.since, history.grid.last());
    let stalls = Stalls::find(&history, settings.stall_after);
    let traffic = match grid.is_timed && grid.content == Content::CommitsAndEnds {
        true => Traffic::learn(&grid.times, &history.total.ends),
        false => Traffic::default(),
    };
    let judged = judge(&history, &stalls, &traffic, settings.skew_floor);
    let lapse = lapse(&history, metrics, &judged);
    let Judged { units, tracks, net_rate, is_over_cycles } = if lapse.is_some() { judged.lapsed() } else { judged };
    let absence = (metrics.presence == Presence::NoMembers).then(|| absence::explain(&history, &units, &tracks));
    let present = Present {
        units: &units,
        tracks: &tracks,
        absence,
        traffic: &traffic,
        is_over_cycles,
        has_lapsed: lapse.is_some(),
    };
    let (causes, incidents) = incidents::find(&history, &stalls, &present);

    let rates = if lapse.is_some() { Rates::default() } else { group_rates(&history, &units) };
    let deciding = units.iter().max_by(|a, b| a.verdict.cmp(&b.verdict).then(a.lag.total_cmp(&b.lag)));
    let advance = |values: &[f64], alone| {
        [Content::CommitsAndEnds, alone].contains(&grid.content).then(|| values[last] - values[since])
    };
    Some(Trend {
        frames: frames(&history),
        is_timed: grid.is_timed,
        is_lag_only: history.is_lag_only(),
        since,
        steady_since: deciding.map_or(since, |unit| unit.steady_since),
        lapse,
        rates,
        net_rate: net_rate.or(rates.produce.zip(rates.consume).map(|(produce, consume)| produce - consume)),
        is_over_cycles,
        noise: history.noise,
        schedule: history.schedule,
        absence,
        age: history.waits.now.filter(|_| lapse.is_none() && !units.is_empty()),
        peak_age: history.waits.peak,
        traffic_skew: traffic_skew(&history, &tracks),
        reassignments: history.membership.changes.clone(),
        member_ids: member_ids(grid, 0..grid.rows.len(), 0..last + 1),
        added: membership::added_partitions(timeline, metrics, grid),
        silences: silence::find(&history),
        written: advance(&history.total.ends, Content::Ends),
        committed: advance(&history.total.commits, Content::Commits),
        capacity: super::Capacity::learn(&history, &stalls, (&units, &tracks), (&causes, &incidents)),
        recurrence: incidents::recurrence(&history, &incidents),
        change: change::find(&history, &units, rates, &incidents).filter(|_| lapse.is_none()),
        breaks: history.breaks,
        traffic,
        tracks,
        units,
        causes,
        incidents,
    })
}

struct Judged {
    units: Vec<Unit>,
    tracks: Vec<Track>,
    /// Only of lag alone. Otherwise it follows from the rates.
    net_rate: Option<f64>,
    is_over_cycles: bool,
}

fn judge(history: &History, stalls: &Stalls, traffic: &Traffic, floor: f64) -> Judged {
    // With nothing to catch up on, the present rates say more than a cycle's mean.
    let is_working = |rows: &[usize]| rows.iter().all(|row| stalls.present(*row).is_none());
    let has_backlog = history.crew.iter().any(|holding| holding.backlog.since.is_some() && is_working(&holding.rows));
    let (is_over_cycles, steady) = (has_backlog && !traffic.is_steady(), traffic.flattened());
    let (mut units, mut tracks, mut slopes) = (Vec::new(), Vec::new(), Vec::new());
    for holding in &history.crew {
        let (unit, own) = match history.is_lag_only() {
            true => {
                let (unit, own, slope) = lag_only::judge(history, holding, floor);
                slopes.push(slope);
                (unit, own)
            }
            false => unit::judge(history, stalls, if is_over_cycles { traffic } else { &steady }, holding),
        };
        tracks.extend(own.into_iter().map(|track| Track { unit: units.len(), ..track }));
        units.push(unit);
    }
    tracks.order_by_key(|track| track.series);
    let net_rate = slopes.into_iter().reduce(|a, b| a + b).filter(|_| history.grid.is_timed);
    Judged { units, tracks, net_rate, is_over_cycles }
}

impl Judged {
    /// What is left to say when the last frame is no longer the present.
    fn lapsed(self) -> Judged {
        let (rates, drain) = (Rates::default(), Drain::Unknown);
        let unit = |unit| Unit { verdict: Verdict::Unknown, drain, rates, load: None, ..unit };
        let track = |track| Track { drain, rates, stall: None, ..track };
        let (units, tracks) =
            (self.units.into_iter().map(unit).collect(), self.tracks.into_iter().map(track).collect());
        Judged { units, tracks, net_rate: None, is_over_cycles: false }
    }
}

fn lapse(history: &History, metrics: &GroupMetrics, judged: &Judged) -> Option<Lapse> {
    let (grid, timeline) = (&history.grid, history.timeline);
    if grid.is_stale {
        return Some(Lapse::StaleMonitor);
    }
    let (snapshot, latest) = (grid.frames[grid.last()].snapshot, |track: &Track| timeline.latest(track.series));
    let is_untimed = |track: &&Track| {
        Some(latest(track).snapshot) == metrics.last_snapshot
            && timeline.time_of(latest(track).group, latest(track).snapshot).is_none()
    };
    // Lag that moved by no more than the rates explain over a few gaps is of the same moment.
    let has_moved_on = |track: &Track| {
        let framed = timeline.series(track.series).iter().rev().find(|sample| sample.snapshot <= snapshot);
        let has_committed = framed.is_some_and(|sample| sample.offsets.committed != latest(track).offsets.committed);
        let near = (history.noise.blur() * track.rates.produce.unwrap_or(0.0))
            .max(LAG_ALONE_LOW * track.lag)
            .max(SMALLEST_BACKLOG);
        if track.stall.is_some() {
            has_committed
        } else {
            (latest(track).offsets.backlog() as f64 - track.lag).abs() > near
        }
    };
    (grid.is_timed && judged.tracks.iter().filter(is_untimed).any(has_moved_on)).then_some(Lapse::UntimedSnapshot)
}

fn frames(history: &History) -> Frames {
    let (grid, total) = (&history.grid, &history.total);
    let frame = |(index, &GridFrame { snapshot, time }): (usize, &GridFrame)| {
        let is_joined = index > 0 && !history.is_broken(index - 1, index);
        let advance =
            |values: &[f64], alone| (is_joined && grid.has_rate(alone)).then(|| values[index] - values[index - 1]);
        let (written, committed) = (advance(&total.ends, Content::Ends), advance(&total.commits, Content::Commits));
        MeasuredFrame { snapshot, time, seconds: grid.times[index], lag: total.lag(index), written, committed }
    };
    Frames::new(&grid.frames.iter().enumerate().map(frame).collect::<Vec<_>>())
}

/// The sum over the units; where only commits or only log ends are known, their latest rate.
fn group_rates(history: &History, units: &[Unit]) -> Rates {
    let (grid, last) = (&history.grid, history.grid.last());
    if !units.is_empty() {
        return units.iter().map(|unit| unit.rates).sum();
    }
    let from = grid.frame_at(grid.times[last] - BASELINE).min(last - 1).max(history.since);
    let rate = |values: &[f64]| fit::chord(&grid.times, values, from, last);
    grid.rates(rate(&history.total.ends), rate(&history.total.commits))
}

fn traffic_skew(history: &History, tracks: &[Track]) -> Vec<(Name, Skew)> {
    let topic = |track: &Track| history.timeline.latest(track.series).topic;
    let skew = |tracks: &[Track]| Skew::of(&mut tracks.iter().map(|track| track.traffic).collect::<Vec<f64>>());
    let topics = tracks.chunk_by(|a, b| topic(a) == topic(b)).filter(|_| !history.is_lag_only());
    topics.filter_map(|tracks| Some((topic(&tracks[0]), skew(tracks)?))).collect()
}
