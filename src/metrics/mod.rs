//! Numbers about each group and topic. Rules and reports read these; none derives a rate of its own.

mod age;
mod capacity;
mod context;
mod figures;
mod fit;
mod harm;
mod incidents;
mod known_settings;
mod load;
mod outlook;
mod projection;
mod retention;
pub mod thresholds;
mod topics;
mod traffic;
mod trend;

pub use capacity::{Capacity, Headroom, Shown, Speeds, range_assignment};
pub use figures::{Age, Drain, Forecast, Rates, Retention, Total, Verdict};
pub use fit::{median, outliers};
pub use incidents::{Attribution, Cause, Incident, Recurrence, Scope, Standstill};
pub use known_settings::setting;
pub use load::{MemberLoad, Presence, Skew, TopicLoad};
pub use projection::Load;
pub use topics::{TopicBacklog, TopicMetrics};
pub use traffic::{Pattern, Traffic};
pub use trend::{
    Absence, Break, BreakKind, Change, ChangeKind, Effect, Frame, Lapse, Side, Stall, StallGrade, Track, Trend, Unit,
};

use crate::kinds::{self, Clues, Habits, Kind};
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
    /// In any snapshot.
    pub has_had_members: bool,
    /// With idle members, when the input lists them.
    pub member_count: Option<u32>,
    /// Those that hold a partition, in the order of their ids.
    pub members: Box<[MemberLoad]>,
    pub topics: Box<[TopicLoad]>,
    pub verdict: Verdict,
    /// `None` for a plain application.
    pub kind: Option<&'static Kind>,
    pub habits: Habits,
    pub harm: harm::Harm,
    /// Needs two snapshots.
    pub trend: Option<Box<Trend>>,
    /// Measured, or else from the rates that the user typed in.
    pub forecast: Option<Box<Forecast>>,
    /// Needs times, or offsets looked up by time.
    pub age: Option<Box<Age>>,
    /// Needs log starts or the topic's retention.
    pub retention: Option<Box<Retention>>,
}

impl Metrics {
    #[inline(never)]
    pub fn measure(timeline: &Timeline, settings: &Settings) -> Metrics {
        let has_log_facts = timeline
            .evidence
            .iter()
            .any(|item| matches!(item.seen, Seen::Setting { .. } | Seen::LogOffset { .. } | Seen::OffsetAtTime { .. }));
        let groups =
            (0..timeline.groups.len() as u32).map(|group| measure_group(timeline, group, settings, has_log_facts));
        let mut groups: Vec<GroupMetrics> = groups.collect();
        context::link_slowdowns(timeline, &mut groups);
        context::link_silences(timeline, &mut groups);
        let topics = topics::across_groups(timeline, &groups);
        harm::assess(timeline, &mut groups, &topics, settings);
        Metrics { groups, topics }
    }
}

// Kept apart, so that a browser can optimise it between calls.
#[inline(never)]
fn measure_group(timeline: &Timeline, group: u32, settings: &Settings, has_log_facts: bool) -> GroupMetrics {
    let mut metrics = load::measure(timeline, &timeline.groups[group as usize]);
    if let Some((kind, habits)) = kinds::recognise(&clues(timeline, group, &metrics)) {
        (metrics.kind, metrics.habits) = (Some(kind), habits);
    }
    // A group that was never seen with members may be a job that commits at checkpoints.
    if metrics.presence == Presence::NoMembers && !metrics.has_had_members {
        metrics.habits.commits.get_or_insert((thresholds::LONGEST_USUAL_INTERVAL, thresholds::USUAL_CHECKPOINT));
    }
    if timeline.snapshots.len() > 1 {
        add_trend(timeline, group, &mut metrics, settings);
    }
    if metrics.rates().consume.is_none() {
        metrics.forecast = outlook::typed(&metrics, settings).map(Box::new).or(metrics.forecast.take());
    }
    metrics.age = age::measure(timeline, group, &metrics, has_log_facts).map(Box::new);
    let mut samples = timeline.samples(timeline.groups[group as usize].series());
    if has_log_facts || samples.any(|sample| sample.offsets.start.is_known()) {
        metrics.retention = retention::measure(timeline, group, &metrics).map(Box::new);
    }
    metrics
}

#[inline(never)]
fn add_trend(timeline: &Timeline, group: u32, metrics: &mut GroupMetrics, settings: &Settings) {
    let Some(trend) = trend::measure(timeline, group, metrics, settings) else { return };
    metrics.verdict = outlook::verdict(timeline, metrics, &trend, settings);
    metrics.forecast = Some(Box::new(outlook::measured(&trend, metrics.verdict)));
    metrics.kind = kind_at_work(metrics, &trend);
    metrics.trend = Some(Box::new(trend));
}

fn clues<'a>(timeline: &'a Timeline, group: u32, metrics: &GroupMetrics) -> Clues<'a> {
    let owner = metrics.members.first().map(|member| timeline.owners.get(member.owner));
    Clues {
        group: timeline.names.text(timeline.groups[group as usize].name),
        client: owner.map_or("", |owner| timeline.names.text(owner.client.or(owner.member))),
        topics: metrics.live_topics().map(|load| timeline.names.text(load.topic)).collect(),
    }
}

/// A name is only a hint, so what a group was seen to do outranks a name that calls it disposable.
fn kind_at_work(metrics: &GroupMetrics, trend: &Trend) -> Option<&'static Kind> {
    let shown = match (trend.schedule, trend.absence) {
        (Some(_), _) if !trend.is_lag_only => Some(&kinds::SCHEDULED),
        (_, Some(Absence::SelfAssigned)) => Some(&kinds::SELF_ASSIGNED),
        _ => None,
    };
    if metrics.habits.is_disposable { shown.or(metrics.kind) } else { metrics.kind.or(shown) }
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

    /// The same over every topic that the group still reads.
    pub fn live_rows<'a>(&'a self, timeline: &'a Timeline) -> impl Iterator<Item = (usize, &'a Sample)> + Clone {
        self.live_topics().flat_map(move |topic| self.rows(timeline, topic.series.clone()))
    }

    /// What it means that the group has no members; `None` when it has some, or the input does not say.
    pub fn absence(&self) -> Option<Absence> {
        let explained = self.trend.as_ref().and_then(|trend| trend.absence);
        (self.presence == Presence::NoMembers).then(|| explained.unwrap_or(Absence::Unexplained))
    }

    pub fn rates(&self) -> Rates {
        self.forecast.as_ref().map(|forecast| forecast.rates).unwrap_or_default()
    }

    pub fn drain(&self) -> Drain {
        self.forecast.as_ref().map(|forecast| forecast.drain).unwrap_or_default()
    }

    /// Whether the log start of any partition is known.
    pub fn is_retention_checked(&self) -> bool {
        self.retention.as_ref().is_some_and(|retention| retention.checked > 0)
    }

    pub fn loss_seconds(&self) -> Option<f64> {
        self.retention.as_ref()?.loss_seconds
    }
}
