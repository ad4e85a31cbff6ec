//! The dump: everything that was read, in a versioned form that can be read back.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::locale::{Locale, rfc3339};
use crate::model::{Access, ClockZone, Evidence, Moment, OwnerId, Seen, WHOLE_TOPIC};
use crate::notice::{Location, Notice};
use crate::settings::Settings;
use crate::timeline::{Sample, Timeline};

const SCHEMA: u32 = 2;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Dump<'a> {
    schema: u32,
    /// Pairs of name and value.
    settings: Vec<(&'a str, &'a str)>,
    /// The zone that the input was written in, which a reply gives its times in.
    zone: ClockZone,
    /// How the customer calls Kafka's tools, for each cluster whose commands were pasted. Left out when anonymized.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    access: Vec<DumpAccess<'a>>,
    /// Oldest first.
    snapshots: Vec<DumpSnapshot<'a>>,
    evidence: Vec<DumpEvidence<'a>>,
    notices: Vec<DumpNotice<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DumpAccess<'a> {
    cluster: Option<&'a str>,
    #[serde(flatten)]
    access: &'a Access,
}

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DumpTime {
    /// RFC 3339; null when the input gave no date.
    time: Option<String>,
    /// A clock reading that came without a date, in milliseconds. Only its gaps and its time of day have meaning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock_ms: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DumpSnapshot<'a> {
    #[serde(flatten)]
    time: DumpTime,
    rows: Vec<DumpRow<'a>>,
    /// Lags that a monitor summed over a topic or a group. They have no partition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    totals: Vec<DumpRow<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DumpRow<'a> {
    cluster: Option<&'a str>,
    group: Option<&'a str>,
    topic: Option<&'a str>,
    partition: Option<u32>,
    committed: Option<i64>,
    end: Option<i64>,
    lag: Option<i64>,
    start: Option<i64>,
    member: Option<&'a str>,
    host: Option<&'a str>,
    client: Option<&'a str>,
    /// The input says that no member holds the partition. Without it, a null member is unknown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    unowned: bool,
    /// How much later than its snapshot this row's group was read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    delay_ms: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct DumpEvidence<'a> {
    #[serde(flatten)]
    seen: &'a Seen,
    /// Index into `snapshots`.
    snapshot: Option<u32>,
    #[serde(flatten)]
    time: DumpTime,
    cluster: Option<&'a str>,
    group: Option<&'a str>,
    topic: Option<&'a str>,
    partition: Option<u32>,
    member: Option<&'a str>,
    host: Option<&'a str>,
    client: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct DumpNotice<'a> {
    pub code: &'static str,
    pub source: &'a str,
    pub line: Option<u32>,
    /// How many lines it stands for.
    pub lines: u32,
    /// The figures that the message quotes.
    pub figures: [i64; 2],
    pub message: String,
}

impl<'a> Dump<'a> {
    pub fn new(timeline: &'a Timeline, notices: &'a [Notice], settings: &'a Settings, locale: Locale) -> Dump<'a> {
        let snapshot = |snapshot: &crate::timeline::Snapshot| DumpSnapshot {
            time: DumpTime::new(snapshot.time.filter(|_| !snapshot.is_spaced)),
            rows: Vec::new(),
            totals: Vec::new(),
        };
        let mut snapshots: Vec<DumpSnapshot> = timeline.snapshots.iter().map(snapshot).collect();
        for sample in timeline.samples(timeline.all_series()) {
            let snapshot = &mut snapshots[sample.snapshot as usize];
            let list = if sample.partition == WHOLE_TOPIC { &mut snapshot.totals } else { &mut snapshot.rows };
            list.push(DumpRow::new(timeline, &sample));
        }
        let clusters: BTreeSet<_> = timeline.groups.iter().map(|group| group.cluster).collect();
        let access =
            |cluster| Some(DumpAccess { cluster: timeline.names.given(cluster), access: timeline.access(cluster)? });
        Dump {
            schema: SCHEMA,
            settings: settings.saved().collect(),
            zone: timeline.zone,
            access: clusters.into_iter().filter_map(access).collect(),
            snapshots,
            evidence: timeline.evidence.iter().map(|item| DumpEvidence::new(timeline, item)).collect(),
            notices: notices.iter().map(|notice| DumpNotice::new(timeline, notice, locale)).collect(),
        }
    }
}

impl DumpTime {
    fn new(time: Option<Moment>) -> DumpTime {
        match time {
            Some(time) if time.is_dated() => DumpTime { time: rfc3339(time), clock_ms: None },
            _ => DumpTime { time: None, clock_ms: time.map(|time| time.0) },
        }
    }
}

fn owner_names(timeline: &Timeline, owner: OwnerId) -> [Option<&str>; 3] {
    let owner = timeline.owners.get(owner);
    [owner.member, owner.host, owner.client].map(|name| timeline.names.given(name))
}

impl<'a> DumpRow<'a> {
    fn new(timeline: &'a Timeline, sample: &Sample) -> DumpRow<'a> {
        let (names, group, offsets) = (&timeline.names, &timeline.groups[sample.group as usize], sample.offsets);
        let [member, host, client] = owner_names(timeline, sample.owner);
        let times =
            timeline.time_of(sample.group, sample.snapshot).zip(timeline.snapshots[sample.snapshot as usize].time);
        DumpRow {
            cluster: names.given(group.cluster),
            group: names.given(group.name),
            topic: names.given(sample.topic),
            partition: Some(sample.partition).filter(|partition| *partition != WHOLE_TOPIC),
            committed: offsets.committed.get(),
            end: offsets.end.get(),
            lag: offsets.lag(),
            start: offsets.start.get(),
            member,
            host,
            client,
            unowned: sample.owner == OwnerId::NOBODY,
            delay_ms: times.map(|(own, first)| own.0.saturating_sub(first.0)).filter(|delay| *delay != 0),
        }
    }
}

impl<'a> DumpEvidence<'a> {
    fn new(timeline: &'a Timeline, item: &'a Evidence) -> DumpEvidence<'a> {
        let [cluster, group, topic] = [item.cluster, item.group, item.topic].map(|name| timeline.names.given(name));
        let [member, host, client] = owner_names(timeline, item.owner);
        let Evidence { seen, snapshot, partition, time, .. } = item;
        DumpEvidence {
            seen,
            snapshot: *snapshot,
            time: DumpTime::new(*time),
            cluster,
            group,
            topic,
            partition: *partition,
            member,
            host,
            client,
        }
    }
}

impl<'a> DumpNotice<'a> {
    pub fn new(timeline: &'a Timeline, notice: &'a Notice, locale: Locale) -> DumpNotice<'a> {
        let (source, line) = match &notice.place {
            Location::Line(line) => {
                let (source, number) = timeline.sources.locate(*line);
                (source, Some(number))
            }
            Location::Named { source, line } => (source.as_str(), *line),
        };
        DumpNotice {
            code: notice.issue.code(),
            source,
            line,
            lines: notice.lines,
            figures: notice.figures,
            message: locale.say(&notice.message()),
        }
    }
}
