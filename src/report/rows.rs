//! Each partition's present state as plain values, for the JSON report, the CSV and the partition tables.

use std::cmp::Reverse;

use serde::Serialize;

use super::Reporter;
use super::json::DrainFigures;
use crate::metrics::Track;
use crate::model::{OwnerId, WHOLE_TOPIC};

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
pub struct Row<'a> {
    pub cluster: Option<&'a str>,
    pub group: Option<&'a str>,
    pub figures: PartitionFigures<'a>,
}

impl<'a> Reporter<'a> {
    /// The partitions of a group's last snapshot, by topic and number.
    pub fn series_of(&self, group: u32) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let (metrics, timeline) = (self.group(group), self.timeline);
        metrics.topics.iter().flat_map(move |topic| metrics.rows(timeline, topic.series.clone())).map(|(at, _)| at)
    }

    pub fn track(&self, series: usize) -> Option<&'a Track> {
        self.group(self.timeline.latest(series).group).trend.as_ref()?.track(series)
    }

    /// Keeps the `most` partitions with the greatest lag, greatest first. Unknown and negative lag outrank zero.
    pub(super) fn most_behind(&self, mut series: Vec<usize>, most: usize) -> Vec<usize> {
        let order = |series: &usize| {
            let lag = self.timeline.latest(*series).offsets.lag();
            (Reverse((lag.unwrap_or(0).max(0), lag != Some(0))), *series)
        };
        if series.len() > most {
            series.select_nth_unstable_by_key(most, order);
            series.truncate(most);
        }
        series.sort_unstable_by_key(order);
        series
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        let names = &self.timeline.names;
        self.timeline.groups.iter().zip(0..).flat_map(move |(group, index)| {
            let (cluster, group) = (names.given(group.cluster), names.given(group.name));
            self.series_of(index).map(move |series| Row { cluster, group, figures: self.partition_figures(series) })
        })
    }

    pub(super) fn partition_figures(&self, series: usize) -> PartitionFigures<'a> {
        let (row, names, track) = (self.timeline.latest(series), &self.timeline.names, self.track(series));
        let owner = self.timeline.owners.get(row.owner);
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
}

/// Three decimals, or four significant digits of a small figure. More would be noise.
pub(super) fn rounded(figure: f64) -> f64 {
    let scale = [1e3, 1e6, 1e9].into_iter().find(|scale| figure.abs() * scale >= 1e3).unwrap_or(1e9);
    (figure * scale).round() / scale + 0.0
}
