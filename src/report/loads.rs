//! The partitions, members and readers that hold a lag.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::ReportContext;
use super::context::GroupOnTopic;
use crate::metrics::{MemberLoad, Skew, TopicMetrics, Unit};
use crate::model::Name;
use crate::sorting::Sorting;

/// Keeps the `most` partitions with the greatest lag, greatest first. Unknown and negative lag outrank zero.
pub fn most_behind(cx: &ReportContext, mut series: Vec<usize>, most: usize) -> Vec<usize> {
    let order = |series: &usize| {
        let lag = cx.timeline.latest(*series).offsets.lag();
        (Reverse((lag.unwrap_or(0).max(0), lag != Some(0))), *series)
    };
    if series.len() > most {
        series.select_nth_unstable_by_key(most, order);
        series.truncate(most);
    }
    series.order_by_key(order);
    series
}

/// Each member that holds a partition, with its rates when they were measured.
pub fn member_loads<'a>(
    cx: &ReportContext<'a>,
    group: u32,
) -> impl Iterator<Item = (&'a MemberLoad, Option<&'a Unit>)> + use<'a> {
    let metrics = cx.group(group);
    let units: HashMap<_, _> =
        metrics.trend.iter().flat_map(|trend| &trend.units).map(|unit| (unit.owner, unit)).collect();
    metrics.members.iter().map(move |load| (load, units.get(&load.owner).copied()))
}

/// Furthest behind first.
pub fn readers(cx: &ReportContext, topic: &TopicMetrics) -> Vec<GroupOnTopic> {
    let mut readers = topic.readers.clone();
    readers.order_by_key(|reader| Reverse(cx.topic_load(*reader).lag.backlog()));
    readers
}

pub fn traffic_skew(cx: &ReportContext, group: u32, topic: Name) -> Option<Skew> {
    let skews = &cx.group(group).trend.as_ref()?.traffic_skew;
    skews.binary_search_by_key(&topic, |(topic, _)| *topic).ok().map(|index| skews[index].1)
}
