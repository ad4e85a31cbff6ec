//! Each topic across the groups that read it.

use std::sync::OnceLock;

use super::{GroupMetrics, Metrics, Total};
use crate::model::{Name, WHOLE_TOPIC};
use crate::sorting::Sorting;
use crate::timeline::Timeline;

/// Only the groups in the input count, dead ones included.
#[derive(Debug)]
pub struct TopicMetrics {
    pub cluster: Name,
    pub topic: Name,
    /// Each group that holds commits on it, with the index into that group's `topics`.
    pub readers: Vec<(u32, u32)>,
    /// Worked out when it is first asked for, since a report shows few of a cluster's topics.
    backlog: OnceLock<Box<TopicBacklog>>,
}

#[derive(Debug)]
pub struct TopicBacklog {
    pub partitions: usize,
    /// Per partition the smallest lag, summed.
    pub read_by_no_group: Option<i128>,
    /// Per partition the largest lag, summed.
    pub not_read_by_every_group: Option<i128>,
    pub sum_over_groups: Total,
}

/// A cluster and a topic, with one of its readers.
type Subscription = ((Name, Name), (u32, u32));

pub fn across_groups(timeline: &Timeline, groups: &[GroupMetrics]) -> Vec<TopicMetrics> {
    let mut shares: Vec<Subscription> = Vec::new();
    for (index, (group, metrics)) in timeline.groups.iter().zip(groups).enumerate() {
        shares.extend(
            metrics.topics.iter().zip(0..).map(|(load, share)| ((group.cluster, load.topic), (index as u32, share))),
        );
    }
    shares.order();
    let topic = |run: &[Subscription]| {
        let ((cluster, topic), readers) = (run[0].0, run.iter().map(|(_, reader)| *reader).collect());
        TopicMetrics { cluster, topic, readers, backlog: OnceLock::new() }
    };
    shares.chunk_by(|a, b| a.0 == b.0).map(topic).collect()
}

/// A partition's smallest and largest lag over the groups that have one.
type Bounds = (u32, Option<(i64, i64)>);

impl TopicMetrics {
    pub fn backlog(&self, timeline: &Timeline, metrics: &Metrics) -> &TopicBacklog {
        self.backlog.get_or_init(|| Box::new(measure(timeline, &metrics.groups, &self.readers)))
    }
}

fn measure(timeline: &Timeline, groups: &[GroupMetrics], readers: &[(u32, u32)]) -> TopicBacklog {
    let mut sum_over_groups = Total::default();
    let mut bounds: Vec<Bounds> = Vec::new();
    let mut compacted = 0;
    for (group, share) in readers {
        let group = &groups[*group as usize];
        let load = &group.topics[*share as usize];
        sum_over_groups.join(load.lag);
        for (place, (_, row)) in group.rows(timeline, load.series.clone()).enumerate() {
            let lag = row.offsets.lag().filter(|lag| *lag >= 0).map(|lag| (lag, lag));
            // Groups nearly always list the same partitions, so the place is the first guess.
            match bounds.get_mut(place).filter(|(partition, _)| *partition == row.partition) {
                Some((_, known)) => widen(known, lag),
                None => bounds.push((row.partition, lag)),
            }
        }
        if bounds.len() > 2 * compacted {
            compacted = compact(&mut bounds);
        }
    }
    compact(&mut bounds);
    // A sum over the topic cannot be compared with single partitions.
    let is_mixed = bounds.len() > 1 && bounds.iter().any(|(partition, _)| *partition == WHOLE_TOPIC);
    let sum = |pick: fn((i64, i64)) -> i64| {
        bounds
            .iter()
            .filter_map(|(_, lags)| *lags)
            .map(|lags| i128::from(pick(lags)))
            .reduce(|a, b| a + b)
            .filter(|_| !is_mixed)
    };
    let (read_by_no_group, not_read_by_every_group) = (sum(|lags| lags.0), sum(|lags| lags.1));
    let partitions = bounds.iter().filter(|(partition, _)| *partition != WHOLE_TOPIC).count();
    TopicBacklog { partitions, read_by_no_group, not_read_by_every_group, sum_over_groups }
}

#[inline(always)]
fn widen(known: &mut Option<(i64, i64)>, other: Option<(i64, i64)>) {
    *known = known.zip(other).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1))).or(*known).or(other);
}

fn compact(bounds: &mut Vec<Bounds>) -> usize {
    bounds.order_by_key(|(partition, _)| *partition);
    bounds.dedup_by(|next, kept| (next.0 == kept.0).then(|| widen(&mut kept.1, next.1)).is_some());
    bounds.len()
}
