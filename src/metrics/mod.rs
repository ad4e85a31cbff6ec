//! Numbers about each group and topic. Rules and reports read these; none derives a rate of its own.

mod figures;
mod fit;
mod load;
mod topics;
mod trend;

pub use figures::{Age, Drain, Forecast, Rates, Retention, Total, Verdict};
pub use load::{HostLoad, MemberLoad, Presence, Skew, TopicLoad};
pub use topics::TopicMetrics;
pub use trend::{Break, BreakKind, Cadence, Cause, Episode, Frame, Phase, Stall, StallGrade, Track, Trend, Unit};

use crate::model::Seen;
use crate::settings::Settings;
use crate::timeline::{Sample, Timeline};

#[derive(Debug, Default)]
pub struct Metrics {
    /// In the order of `Timeline::groups`.
    pub groups: Vec<GroupMetrics>,
    pub topics: Vec<TopicMetrics>,
}

/// A group as it stands in its last snapshot, and how it got there.
#[derive(Debug, Default)]
pub struct GroupMetrics {
    /// `None` for a group without rows.
    pub last_snapshot: Option<u32>,
    pub lag: Total,
    /// Partitions of earlier snapshots that the last one lacks. No figure covers them.
    pub absent_partitions: u32,
    pub presence: Presence,
    /// With idle members, when the input lists them.
    pub member_count: Option<u32>,
    /// Those that hold a partition, in the order of their ids.
    pub members: Box<[MemberLoad]>,
    pub topics: Box<[TopicLoad]>,
    pub verdict: Verdict,
    /// Needs two snapshots.
    pub trend: Option<Box<Trend>>,
    /// Measured, or else from the rates that the user typed in.
    pub forecast: Option<Box<Forecast>>,
    /// Needs log starts or the topic's retention.
    pub retention: Option<Box<Retention>>,
}

impl Metrics {
    pub fn measure(timeline: &Timeline, settings: &Settings) -> Metrics {
        let groups: Vec<GroupMetrics> =
            (0..timeline.groups.len()).map(|group| measure_group(timeline, group, settings)).collect();
        let topics = topics::across_groups(timeline, &groups);
        Metrics { groups, topics }
    }
}

fn measure_group(timeline: &Timeline, group: usize, settings: &Settings) -> GroupMetrics {
    let _ = settings;
    load::measure(timeline, &timeline.groups[group])
}

impl GroupMetrics {
    /// The rows of the last snapshot among `series`, each with its series.
    pub fn rows<'a>(
        &self,
        timeline: &'a Timeline,
        series: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (usize, &'a Sample)> + Clone + use<'a> {
        let last = self.last_snapshot;
        series.map(|series| (series, timeline.latest(series))).filter(move |(_, row)| Some(row.snapshot) == last)
    }

    pub fn rates(&self) -> Rates {
        self.forecast.as_ref().map(|forecast| forecast.rates).unwrap_or_default()
    }

    pub fn drain(&self) -> Drain {
        self.forecast.as_ref().map(|forecast| forecast.drain).unwrap_or_default()
    }

    pub fn loss_seconds(&self) -> Option<f64> {
        self.retention.as_ref()?.loss_seconds
    }
}

/// The latest value of a known setting for a group or a topic, or else one that was pasted for no one in particular.
pub fn setting<'a>(timeline: &'a Timeline, own: &'a [crate::model::Evidence], key: &str) -> Option<&'a str> {
    let cluster =
        own.first().map(|item| item.cluster).or(timeline.groups.first().map(|group| group.cluster)).unwrap_or_default();
    let general = timeline.log_evidence(cluster, crate::model::Name::NONE, None);
    general.iter().chain(own).rev().find_map(|item| match &item.seen {
        Seen::Setting { key: known, value, .. } if **known == *key => Some(&**value),
        _ => None,
    })
}
