//! The results of trend analysis. Frames are named by their index in `Trend::frames`.

use serde::Serialize;

use super::Noise;
use super::frames::Frames;
use super::schedule::Schedule;
use crate::metrics::thresholds::DAY;
use crate::metrics::{Age, Attribution, Drain, Incident, Load, Rates, Recurrence, Skew, Traffic, Verdict};
use crate::model::{Name, OwnerId};

#[derive(Debug)]
pub struct Trend {
    /// The snapshots that were used: without those cut short, repeated by a monitor or lacking the time that others have.
    pub frames: Frames,
    /// Without times, nothing here is per second: rates are `None`, and durations are not to be shown.
    pub is_timed: bool,
    /// The input has lag but no commits, so producers and consumers cannot be told apart.
    pub is_lag_only: bool,
    /// The first frame after the last break. Nothing is fitted across it.
    pub since: usize,
    /// The first frame of the latest steady phase, which the rates come from.
    pub steady_since: usize,
    /// In the latest steady phase of each unit, summed.
    pub rates: Rates,
    pub net_rate: Option<f64>,
    /// The produce rates are means over whole cycles or swings of `traffic`, not those of the last minutes.
    pub is_over_cycles: bool,
    pub traffic: Traffic,
    pub capacity: Option<crate::metrics::Capacity>,
    pub noise: Noise,
    pub schedule: Option<Schedule>,
    /// `None` while the group has members, or the input does not say.
    pub absence: Option<Absence>,
    pub breaks: Vec<Break>,
    /// What makes lag grow now, with each cause's share of that growth.
    pub causes: Vec<Attribution>,
    /// Oldest first.
    pub incidents: Vec<Incident>,
    pub recurrence: Option<Recurrence>,
    pub silences: Vec<Silence>,
    pub change: Option<Change>,
    /// The partitions that the group still reads and has a lag on, in series order.
    pub tracks: Vec<Track>,
    pub units: Vec<Unit>,
    pub age: Option<Age>,
    /// The greatest age that was proven at any frame, with that frame.
    pub peak_age: Option<(f64, usize)>,
    /// Skew of the produce rate within each topic.
    pub traffic_skew: Vec<(Name, Skew)>,
    /// Frames at which a partition had another owner than before, or the group was rebalancing.
    pub reassignments: Vec<usize>,
    /// Member ids seen over the whole capture.
    pub member_ids: usize,
    /// Series that first appear later on, numbered above the rest of their topic, with the frame.
    pub added: Vec<(usize, usize)>,
    /// Why the last frame does not show the present, so that there is no verdict.
    pub lapse: Option<Lapse>,
    /// Offsets written and committed from `since` to the last frame.
    pub written: Option<f64>,
    pub committed: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    /// Commits and log ends of a monitor both stand still from the last frame on, after steady traffic.
    StaleMonitor,
    /// A later snapshot has no time, and shows another state.
    UntimedSnapshot,
}

/// What it means that a group has no members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    /// Commits have stood still for longer than any usual interval.
    Stopped,
    /// Members were seen, and it is too early to say more.
    JustLeft,
    /// Neither a member nor a commit was seen.
    Unexplained,
    /// Commits move, so the client assigns partitions itself.
    SelfAssigned,
    /// It is a scheduled job.
    BetweenRuns,
    /// Members keep leaving and joining.
    BetweenMembers,
}

impl Absence {
    /// Nothing is known to read for the group.
    pub fn is_deserted(self) -> bool {
        matches!(self, Absence::Stopped | Absence::JustLeft | Absence::Unexplained)
    }
}

/// The latest change of members, owners or speed.
#[derive(Clone, Debug)]
pub struct Change {
    pub kind: ChangeKind,
    pub before: Side,
    pub after: Side,
    pub effect: Effect,
    /// Members were added under a backlog, and throughput did not rise.
    pub members_add_nothing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// Their number changed.
    Members,
    /// They were restarted, or got other partitions.
    Owners,
    Speed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    Worked,
    TooLittle,
    Nothing,
    Worse,
    /// There was no backlog before, and there is none now.
    Harmless,
    /// Too little follows the change to judge it.
    TooEarly,
}

/// The group on one side of a change, from one frame to another.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub from: usize,
    pub to: usize,
    pub members: Option<u32>,
    pub rates: Rates,
    /// At `to`.
    pub lag: f64,
}

impl Side {
    pub fn net_rate(&self) -> Option<f64> {
        Some(self.rates.produce? - self.rates.consume?)
    }
}

/// A topic that had steady traffic, and has had none since a frame.
#[derive(Clone, Copy, Debug)]
pub struct Silence {
    pub topic: Name,
    pub since: usize,
    /// The produce rate before.
    pub rate: f64,
    /// A group on other topics whose commits stopped at that moment.
    pub upstream: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreakKind {
    LogReset,
    Rewind,
    Skip,
}

/// A discontinuity between `frame` and the one before.
#[derive(Clone, Debug)]
pub struct Break {
    pub kind: BreakKind,
    pub frame: usize,
    /// Each series, with the offsets that it fell back or leapt over.
    pub sizes: Vec<(usize, f64)>,
    /// False for a skip that a very fast consumer could also explain.
    pub is_sure: bool,
}

/// One partition over time.
#[derive(Clone, Debug)]
pub struct Track {
    pub series: usize,
    /// Index into `Trend::units`.
    pub unit: usize,
    pub lag: f64,
    /// From `Trend::since` to the last frame.
    pub lag_change: f64,
    pub rates: Rates,
    /// Offsets written per second, or per nominal second when there are no times.
    pub traffic: f64,
    /// Its lag is above what commits alone explain.
    pub is_behind: bool,
    /// At its own rates, with no help from its siblings.
    pub drain: Drain,
    /// The one that lasts to the end of the capture.
    pub stall: Option<Stall>,
}

/// Commits that stand still while offsets wait.
#[derive(Clone, Copy, Debug)]
pub struct Stall {
    /// The first frame at which offsets waited behind this commit.
    pub since: usize,
    /// The frame at which the commit had moved again.
    pub until: Option<usize>,
    pub seconds: f64,
    pub grade: StallGrade,
    /// The log end moved meanwhile.
    pub has_traffic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StallGrade {
    /// Slow commits or a member that serves partitions in turns would look the same.
    Possible,
    /// Far longer than this group's own rhythm, but shorter than the threshold.
    Likely,
    Firm,
}

/// A unit of capacity: a member with its partitions, or one partition when owners are unknown.
#[derive(Clone, Debug)]
pub struct Unit {
    pub owner: OwnerId,
    /// Indexes into `Trend::tracks`.
    pub tracks: Vec<usize>,
    pub lag: f64,
    /// The consume rate is its capacity only while `is_behind`.
    pub rates: Rates,
    /// Offsets committed per second, or per nominal second when there are no times.
    pub pace: f64,
    pub is_behind: bool,
    pub verdict: Verdict,
    pub drain: Drain,
    /// What was projected: the partitions that have had a backlog.
    pub load: Option<Load>,
    /// The first frame of its latest steady phase.
    pub steady_since: usize,
    /// The verdict rests on few samples, a short span, or a lag that slow commits could explain.
    pub is_tentative: bool,
    /// See `Forecast::needs_handover`.
    pub needs_handover: bool,
    /// Its members or its speed changed in the last step, so no present rate is known.
    pub has_just_changed: bool,
}

impl Trend {
    pub fn track(&self, series: usize) -> Option<&Track> {
        self.tracks.binary_search_by_key(&series, |track| track.series).ok().map(|index| &self.tracks[index])
    }

    /// The lag that one commit interval of traffic makes, over the whole group.
    pub fn normal_lag(&self) -> Option<f64> {
        self.rates.produce.map(|rate| rate * self.noise.commit_interval)
    }

    pub fn members_add_nothing(&self) -> bool {
        self.change.as_ref().is_some_and(|change| change.members_add_nothing)
    }

    /// The lag that a day adds, when the rates are those of whole days.
    pub fn daily_gain(&self) -> Option<f64> {
        let is_daily = (self.is_over_cycles && self.traffic.has_days()) || self.seconds_after(self.steady_since) >= DAY;
        self.net_rate.filter(|rate| is_daily && *rate > 0.0).map(|rate| rate * DAY)
    }

    /// The low, likely and high lag in `seconds`. Each draining unit's band ends where its range does.
    pub fn lag_in(&self, seconds: f64) -> [f64; 3] {
        let steady = Traffic::default();
        let traffic = if self.is_over_cycles { &self.traffic } else { &steady };
        let of_unit = |unit: &Unit, bound: usize| {
            let Drain::In { seconds: likely, low, high } = unit.drain else { return unit.lag };
            let load = unit.load.unwrap_or(Load { backlog: unit.lag, produce: 0.0, capacity: unit.lag / likely });
            let (end, backlog) = ([low, likely, high][bound], |seconds| load.backlog_in(traffic, seconds, 0.0));
            let left = if seconds < end { backlog(seconds) - backlog(end) * seconds / end } else { 0.0 };
            (left.max(0.0) + unit.lag - load.backlog).max(0.0)
        };
        let [low, likely, high] =
            [0, 1, 2].map(|bound| self.units.iter().map(|unit| of_unit(unit, bound)).sum::<f64>());
        [low.min(likely), likely, high.max(likely)]
    }

    /// Seconds from `frame` to the last one.
    pub fn seconds_after(&self, frame: usize) -> f64 {
        self.frames[self.frames.len() - 1].seconds - self.frames[frame].seconds
    }
}
