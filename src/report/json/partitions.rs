//! Each partition's present state as plain values, for the JSON report and the CSV.

use serde::Serialize;

use super::{DrainFigures, rounded};
use crate::model::{OwnerId, WHOLE_TOPIC};
use crate::report::ReportContext;

/// A partition as of its group's last snapshot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct PartitionFigures<'a> {
    pub topic: Option<&'a str>,
    /// Null for a lag that a monitor summed over the topic.
    pub partition: Option<u32>,
    pub committed: Option<i64>,
    pub end: Option<i64>,
    pub start: Option<i64>,
    pub lag: Option<i64>,
    pub member: Option<&'a str>,
    pub host: Option<&'a str>,
    pub client: Option<&'a str>,
    /// The input says that no member holds the partition.
    pub unowned: bool,
    pub produce_rate: Option<f64>,
    pub consume_rate: Option<f64>,
    /// At the partition's own rates, with no help from its member's other partitions.
    pub drain: DrainFigures,
}

/// One partition with the group that reads it.
pub struct PartitionRow<'a> {
    pub cluster: Option<&'a str>,
    pub group: Option<&'a str>,
    pub figures: PartitionFigures<'a>,
}

pub fn partition_rows<'a>(cx: &ReportContext<'a>) -> impl Iterator<Item = PartitionRow<'a>> {
    let names = &cx.timeline.names;
    cx.timeline.groups.iter().zip(0..).flat_map(move |(group, index)| {
        let (cluster, group) = (names.given(group.cluster), names.given(group.name));
        cx.series_of(index).map(move |series| PartitionRow { cluster, group, figures: partition_figures(cx, series) })
    })
}

pub fn partition_figures<'a>(cx: &ReportContext<'a>, series: usize) -> PartitionFigures<'a> {
    let (row, names, track) = (cx.timeline.latest(series), &cx.timeline.names, cx.track(series));
    let owner = cx.timeline.owners.get(row.owner);
    PartitionFigures {
        topic: names.given(row.topic),
        partition: Some(row.partition).filter(|partition| *partition != WHOLE_TOPIC),
        committed: row.offsets.committed.get(),
        end: row.offsets.end.get(),
        start: row.offsets.start.get(),
        lag: row.offsets.lag(),
        member: names.given(owner.member),
        host: names.given(owner.host),
        client: names.given(owner.client),
        unowned: row.owner == OwnerId::NOBODY,
        produce_rate: track.and_then(|track| track.rates.produce).map(rounded),
        consume_rate: track.and_then(|track| track.rates.consume).map(rounded),
        drain: track.map(|track| track.drain).unwrap_or_default().into(),
    }
}
