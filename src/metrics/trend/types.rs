//! The results of trend analysis. Frames are named by their index in `Trend::frames`.

use std::ops::Range;

use crate::metrics::{Age, Drain, Rates, Skew, Verdict};
use crate::model::{Moment, Name, OwnerId};

#[derive(Debug, Default)]
pub struct Trend {
    /// The snapshots that were used: without those cut short, repeated by a monitor or lacking the time that others have.
    pub frames: Vec<Frame>,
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
    pub cadence: Cadence,
    pub breaks: Vec<Break>,
    pub phases: Vec<Phase>,
    /// Spells of growth, oldest first.
    pub episodes: Vec<Episode>,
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
    /// Commits and log ends of a monitor both stand still from this frame on, after steady traffic.
    pub stale_since: Option<usize>,
    /// Offsets written and committed from `since` to the last frame.
    pub written: Option<f64>,
    pub committed: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub snapshot: u32,
    pub time: Option<Moment>,
    /// Since the first frame. Without times, a nominal minute for each gap.
    pub seconds: f64,
    /// Summed over the tracks. A track missing from this frame is filled in from its neighbours.
    pub lag: f64,
    /// Since the frame before. Unknown across a break.
    pub rates: Rates,
}

/// How often the group commits, and the lag that this alone causes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cadence {
    pub seconds: f64,
    /// Neither seen in the data nor given: Kafka's default is assumed.
    pub is_assumed: bool,
    /// The lag that one commit interval of traffic makes, over the whole group.
    pub normal_lag: Option<f64>,
    /// Commits are rare enough for lag to rise and fall visibly.
    pub is_sawtooth: bool,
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

/// A stretch of steady rates. It shares its last frame with the next one, unless a break lies between.
#[derive(Clone, Debug)]
pub struct Phase {
    pub frames: Range<usize>,
    pub rates: Rates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    ProducerSurge,
    ConsumerSlowdown,
    /// Growth began before the capture, or neither side changed enough.
    Unseen,
}

#[derive(Clone, Debug)]
pub struct Episode {
    /// Growth began about here.
    pub onset: usize,
    /// Where growth stopped; `None` while it goes on.
    pub peak: Option<usize>,
    pub cause: Cause,
    pub before: Rates,
    pub during: Rates,
}

/// One partition over time.
#[derive(Clone, Debug, Default)]
pub struct Track {
    pub series: usize,
    /// Index into `Trend::units`.
    pub unit: usize,
    pub lag: f64,
    /// From `Trend::since` to the last frame.
    pub lag_change: f64,
    pub rates: Rates,
    /// The produce rate times the span of the capture. Comparable between tracks even without times.
    pub traffic: f64,
    /// Its lag is above what commits alone explain.
    pub is_behind: bool,
    /// At its own rates, with no help from its siblings.
    pub drain: Drain,
    pub stall: Option<Stall>,
}

/// Commits that stand still at the end of the capture while offsets wait.
#[derive(Clone, Copy, Debug)]
pub struct Stall {
    /// The first frame at which offsets waited behind this commit.
    pub since: usize,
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
#[derive(Clone, Debug, Default)]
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
    /// The first frame of its latest steady phase.
    pub steady_since: usize,
    /// The verdict rests on few samples, a short span, or a lag that slow commits could explain.
    pub is_tentative: bool,
    /// See `Forecast::needs_handover`.
    pub needs_handover: bool,
}

impl Trend {
    pub fn track(&self, series: usize) -> Option<&Track> {
        self.tracks.binary_search_by_key(&series, |track| track.series).ok().map(|index| &self.tracks[index])
    }

    /// Seconds from `frame` to the last one.
    pub fn seconds_after(&self, frame: usize) -> f64 {
        self.frames[self.frames.len() - 1].seconds - self.frames[frame].seconds
    }
}
