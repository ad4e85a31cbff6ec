//! The JSON report's types. Fields may be added; none may change its meaning. Doc comments become the schema's.

use std::collections::BTreeMap;

use serde::Serialize;

use super::PartitionFigures;
use crate::metrics::{ChangeKind, Effect, Verdict};
use crate::report::dump::DumpNotice;
use crate::report::triage::Standing;
use crate::rules::{Confidence, Need, Severity};

/// A LagLens diagnosis. Unknown is null, never zero. Rates are offsets per second.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct Report<'a> {
    pub schema: u32,
    pub title: Option<&'a str>,
    pub notes: Option<&'a str>,
    /// The verdict in words.
    pub summary: String,
    pub snapshots: usize,
    /// In input order.
    #[cfg_attr(test, schemars(with = "Vec<GroupReport<'a>>"), ts(as = "Vec<GroupReport<'a>>"))]
    pub groups: LazyGroups<'a>,
    /// How many groups the `exclude` setting set aside. They count nowhere else.
    pub excluded_groups: usize,
    /// Most important first.
    pub findings: Vec<FindingReport<'a>>,
    /// Oldest first.
    pub incidents: Vec<IncidentReport<'a>>,
    pub topics: Vec<TopicReport<'a>>,
    /// What no group has.
    pub not_checked: Vec<NotChecked>,
    pub notices: Vec<DumpNotice<'a>>,
    pub settings: Vec<SettingUsed>,
    /// The zone of the times in worded text.
    pub zone: String,
    /// What a huge case leaves out of this report.
    pub omitted: Option<String>,
}

/// Builds each group as it is written, so that a million of them are never held at once.
pub struct LazyGroups<'a> {
    pub count: usize,
    pub build: Box<dyn Fn(usize) -> GroupReport<'a> + 'a>,
}

impl Serialize for LazyGroups<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.count).map(&self.build))
    }
}

macro_rules! json_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[non_exhaustive]
        #[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
        $item
    )*};
}

json_types! {
    /// A consumer group as of its last snapshot.
    pub struct GroupReport<'a> {
        pub name: Option<&'a str>,
        pub cluster: Option<&'a str>,
        /// The group's place when ranked by harm, from 1.
        pub rank: usize,
        pub standing: Standing,
        /// Such as `application`, `connect-sink`, `streams` or `throw-away`.
        pub kind: &'static str,
        pub verdict: Verdict,
        /// The last snapshot's sum of known, non-negative partition lags.
        pub total_lag: Option<i128>,
        pub coverage: Coverage,
        /// The kinds of data that this group lacks, named as `needs` is in the report's `not_checked`.
        #[cfg_attr(test, ts(type = "Array<string>"))]
        pub not_checked: Vec<Need>,
        pub member_count: Option<u32>,
        pub produce_rate: Option<f64>,
        pub consume_rate: Option<f64>,
        pub drain: DrainFigures,
        pub forecast: Option<ForecastBasis>,
        pub change: Option<ChangeReport>,
        /// Until retention first overtakes a commit; null when it will not or that cannot be told.
        pub loss_seconds: Option<f64>,
        /// Offsets below the log start that were never committed; null without log starts.
        pub lost: Option<i128>,
        /// Uncommitted offsets that are still in the log; null without log starts.
        pub readable: Option<i128>,
        pub age: Option<AgeFigures>,
        /// The likely wait of the oldest uncommitted offset, or else the least that it can be.
        pub age_seconds: Option<f64>,
        pub capacity: Option<super::CapacityFigures>,
        /// Null unless the group keeps up, and the capture shows what it has to spare.
        pub headroom: Option<super::HeadroomFigures>,
        /// This and the following lists are null for a group that a huge case leaves without detail.
        pub topics: Option<Vec<GroupTopic<'a>>>,
        pub members: Option<Vec<MemberReport<'a>>>,
        pub hosts: Option<Vec<HostReport<'a>>>,
        /// A tool's total is a row whose `partition` is null.
        pub partitions: Option<Vec<PartitionFigures<'a>>>,
        pub member_skew: Option<SkewFigures>,
    }

    /// Numbers of partitions: those in a total, and those that it leaves out.
    pub struct Coverage {
        pub counted: u32,
        pub unknown: u32,
        pub negative: u32,
        /// Seen earlier, but missing from the last snapshot.
        pub absent: u32,
        /// Rows that are a tool's own sum over a topic or the group. They count in none of the other numbers.
        pub totals: u32,
    }

    /// Whether the backlog clears.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum DrainOutcome {
        CaughtUp,
        Draining,
        Never,
        Unknown,
    }

    /// Seconds from the last snapshot until lag is back to normal. Low to high should hold nine times in ten.
    pub struct DrainFigures {
        pub outcome: DrainOutcome,
        pub seconds: Option<f64>,
        pub low: Option<f64>,
        pub high: Option<f64>,
        /// Without times: the drain time in units of the gap between the last two snapshots.
        pub gaps: Option<f64>,
        /// When it is likely to be clear, and the two ends of the range (RFC 3339). Null without dated snapshots.
        pub at: Option<String>,
        pub earliest: Option<String>,
        pub latest: Option<String>,
        /// For a group's backlog that never clears, when whole days were seen: the offsets that a day adds.
        pub gain_per_day: Option<f64>,
    }

    /// The latest change of members, owners or speed.
    pub struct ChangeReport {
        pub kind: ChangeKind,
        pub effect: Effect,
        pub summary: String,
        pub before: ChangeSide,
        pub after: ChangeSide,
    }

    /// The group on one side of a change.
    pub struct ChangeSide {
        /// RFC 3339.
        pub from: Option<String>,
        pub until: Option<String>,
        pub members: Option<u32>,
        pub produce_rate: Option<f64>,
        pub consume_rate: Option<f64>,
        /// At `until`.
        pub lag: f64,
    }

    /// What a drain time rests on.
    pub struct ForecastBasis {
        /// The rates were typed in, not measured.
        pub typed: bool,
        /// The rates were measured from this time (RFC 3339) to `until`.
        pub from: Option<String>,
        pub until: Option<String>,
        /// The change of lag per second.
        pub net_rate: Option<f64>,
        /// The produce rate at which the slowest member stops gaining.
        pub break_even_rate: Option<f64>,
        /// The drain time if producers stopped.
        pub floor_seconds: Option<f64>,
        /// The forecast reaches far beyond the span observed.
        pub far: bool,
        /// The forecast counts on capacity that a member frees as its other partitions finish.
        pub needs_handover: bool,
        pub commit_interval_seconds: Option<f64>,
        pub commit_interval_assumed: Option<bool>,
    }

    /// How long the oldest uncommitted offset has waited, in seconds.
    pub struct AgeFigures {
        pub at_least: f64,
        pub at_most: Option<f64>,
        pub guess: Option<f64>,
    }

    /// The largest figure against the median of the others.
    pub struct SkewFigures {
        pub largest: f64,
        pub median_of_others: f64,
        pub ratio: Option<f64>,
    }

    /// A group's lag on one topic.
    pub struct GroupTopic<'a> {
        pub name: Option<&'a str>,
        pub lag: Option<i128>,
        /// 0 when the input gives only a total, which does not say how many partitions it sums.
        pub partitions: usize,
        /// The group has members, and none of them holds this topic. A client may still read it with `assign()`.
        pub left: bool,
        pub lag_skew: Option<SkewFigures>,
        /// The ratio of the busiest partition's traffic to the median of the others.
        pub traffic_skew: Option<f64>,
    }

    /// A member and the partitions that it holds.
    pub struct MemberReport<'a> {
        pub member: Option<&'a str>,
        pub host: Option<&'a str>,
        pub client: Option<&'a str>,
        pub partitions: usize,
        pub lag: Option<i128>,
        pub produce_rate: Option<f64>,
        pub consume_rate: Option<f64>,
        pub drain: DrainFigures,
    }

    /// A group's members on one host.
    pub struct HostReport<'a> {
        pub host: &'a str,
        pub members: usize,
        pub partitions: usize,
        pub lag: Option<i128>,
    }

    /// Something that a rule found.
    pub struct FindingReport<'a> {
        /// Also the name of its page in the runbook.
        pub code: &'static str,
        pub severity: Severity,
        pub confidence: Confidence,
        /// Null for a finding about several groups or none.
        pub group: Option<&'a str>,
        pub groups: Vec<&'a str>,
        pub topic: Option<&'a str>,
        pub partitions: Vec<u32>,
        pub member: Option<&'a str>,
        pub host: Option<&'a str>,
        /// When it began (RFC 3339). Null without dates, and for a finding that has no period.
        pub start: Option<String>,
        /// Null too while it goes on.
        pub end: Option<String>,
        pub title: String,
        pub evidence: Vec<String>,
        /// The figures of the title and the evidence. Each name ends in its unit, as in `lag_offsets`.
        #[cfg_attr(test, ts(type = "Record<string, number>"))]
        pub facts: BTreeMap<String, Number>,
        pub lines: Vec<SourceLine<'a>>,
    }

    /// Counts and offsets keep every digit.
    #[derive(Copy)]
    #[serde(untagged)]
    pub enum Number {
        Whole(i128),
        Real(f64),
    }

    /// One backlog, from when its cause began until it was cleared. Times are RFC 3339, and null without dates.
    pub struct IncidentReport<'a> {
        pub group: Option<&'a str>,
        pub cluster: Option<&'a str>,
        /// The finding code of its main cause.
        pub code: &'static str,
        /// The time of the first snapshot, if it began earlier.
        pub start: Option<String>,
        /// Null while it is open.
        pub end: Option<String>,
        /// It was under way at the first snapshot, so its start, peak and longest wait are only bounds.
        pub began_earlier: bool,
        /// Its backlog had not cleared by the last snapshot.
        pub open: bool,
        /// The snapshot's place in the input, from 1.
        pub start_snapshot: u32,
        pub end_snapshot: Option<u32>,
        #[serde(flatten)]
        pub reach: Reach<'a>,
        /// Summed over its partitions.
        pub peak_lag: i128,
        pub peak_at: Option<String>,
        /// The longest wait of an offset. Lag alone cannot show it.
        pub peak_age_seconds: Option<f64>,
        pub members_before: Option<u32>,
        /// At its end, or now while it is open.
        pub members_after: Option<u32>,
        /// When its last cause ended, or the first snapshot's time if that was earlier.
        pub recovery_start: Option<String>,
        /// From `recovery_start` to `end`.
        pub recovery_seconds: Option<f64>,
        /// The main one first. Never empty.
        pub causes: Vec<CauseReport<'a>>,
        /// What the logs say happened during it, in the order in which each kind first came.
        pub events: Vec<EventCount>,
    }

    /// One kind of logged event.
    pub struct EventCount {
        /// Such as `poll-timeout` or `rebalance`.
        pub event: String,
        pub count: usize,
    }

    /// One cause's part in an incident.
    pub struct CauseReport<'a> {
        /// A finding code.
        pub code: &'static str,
        /// Its part of the growth, where 1 is all: of the group's while it goes on, and else of its incident's.
        pub share: f64,
        pub start: Option<String>,
        pub end: Option<String>,
        /// It goes on at the last snapshot.
        pub open: bool,
        /// It rests on few samples, a short span, or a lag that slow commits could explain.
        pub tentative: bool,
        #[serde(flatten)]
        pub reach: Reach<'a>,
    }

    /// The part of a group that an incident or a cause affects.
    pub struct Reach<'a> {
        pub scope: ScopeKind,
        /// Null for a whole group, and for partitions of several topics.
        pub topic: Option<&'a str>,
        /// Of `topic`. Empty without one, and for a lag that a monitor summed.
        pub partitions: Vec<u32>,
        /// Each topic with its partitions. Empty for a whole group.
        pub topics: Vec<TopicPartitions<'a>>,
        /// Null unless the scope is a member.
        pub member: Option<&'a str>,
        pub host: Option<&'a str>,
    }

    /// Whether it is a whole group, a topic, what one member holds, or single partitions.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "kebab-case")]
    pub enum ScopeKind {
        Group,
        Topic,
        Member,
        Partitions,
    }

    /// Some partitions of one topic.
    pub struct TopicPartitions<'a> {
        pub name: Option<&'a str>,
        pub partitions: Vec<u32>,
    }

    /// Where the input shows something.
    pub struct SourceLine<'a> {
        pub source: &'a str,
        pub line: u32,
        /// How many lines it stands for, from `line` on.
        pub lines: usize,
    }

    /// Only the groups in the input count, dead ones included.
    pub struct TopicReport<'a> {
        pub name: Option<&'a str>,
        pub cluster: Option<&'a str>,
        /// 0 when the input gives only totals.
        pub partitions: usize,
        /// Per partition the smallest lag, summed.
        pub read_by_no_group: Option<i128>,
        /// Per partition the largest lag, summed.
        pub not_read_by_every_group: Option<i128>,
        pub sum_over_groups: Option<i128>,
        pub groups: Vec<TopicReader<'a>>,
    }

    pub struct TopicReader<'a> {
        pub name: Option<&'a str>,
        pub lag: Option<i128>,
        /// It has no members, or none that holds this topic.
        pub dead: bool,
    }

    /// Findings that were neither raised nor ruled out, for want of one kind of data.
    pub struct NotChecked {
        #[cfg_attr(test, ts(type = "string"))]
        pub needs: Need,
        pub codes: Vec<&'static str>,
        pub message: String,
    }

    pub struct SettingUsed {
        pub name: String,
        pub value: String,
        /// It was not set.
        pub default: bool,
    }
}

impl Number {
    /// Whole numbers above 2^53 are rounded.
    pub fn as_f64(self) -> f64 {
        match self {
            Number::Whole(number) => number as f64,
            Number::Real(number) => number,
        }
    }
}
