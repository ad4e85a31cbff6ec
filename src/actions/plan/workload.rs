//! The work that a group has before it, and how long given members take over it.

use crate::actions::Target;
use crate::metrics::Trend;
use crate::metrics::thresholds::{CLOCK_ERROR, TYPED_ERROR};

/// Rates are never claimed to be better than this.
const LEAST_ERROR: f64 = 0.02;

/// What one partition, or all of a member's, asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Load {
    pub partitions: usize,
    /// Offsets above the lag that commits alone explain.
    pub backlog: f64,
    pub produce: f64,
}

impl Load {
    pub fn add(&mut self, other: &Load) {
        self.partitions += other.partitions;
        self.backlog += other.backlog;
        self.produce += other.produce;
    }

    /// Infinite when the member never catches up, or falls behind.
    pub fn seconds(&self, capacity: f64, traffic: f64) -> f64 {
        match capacity - self.produce * traffic {
            spare if self.backlog == 0.0 && spare >= 0.0 => 0.0,
            spare if spare > 0.0 => self.backlog / spare,
            _ => f64::INFINITY,
        }
    }

    pub fn rate_needed(&self, traffic: f64, deadline: f64) -> f64 {
        self.produce * traffic + self.backlog / deadline
    }
}

pub struct Workload {
    /// In the order of `Target::rows`.
    pub partitions: Vec<Load>,
    /// How many of them each topic has.
    topic_sizes: Vec<usize>,
    pub is_traffic_known: bool,
    /// Relative error of the produce rates.
    pub error: f64,
}

impl Workload {
    pub fn of(target: Target, typed_produce: Option<f64>, commit_interval: f64) -> Workload {
        let rates = target.produce_rates(typed_produce);
        let load = |(index, (series, row)): (usize, (usize, &crate::timeline::Sample))| {
            let produce = rates.as_ref().map_or(0.0, |rates| rates[index]);
            let is_caught_up = target.trend().is_some_and(|trend| {
                trend.track(series).is_some_and(|track| !track.is_behind && !trend.units[track.unit].is_behind)
            });
            let excess = (row.offsets.backlog() as f64 - produce * commit_interval).max(0.0);
            Load { partitions: 1, backlog: if is_caught_up { 0.0 } else { excess }, produce }
        };
        Workload {
            partitions: target.rows().enumerate().map(load).collect(),
            topic_sizes: target.metrics.live_topics().map(|topic| topic.lag.partitions()).collect(),
            is_traffic_known: rates.is_some(),
            error: target.trend().filter(|_| typed_produce.is_none()).map_or(TYPED_ERROR, traffic_error),
        }
    }

    pub fn total(&self) -> Load {
        let mut total = Load::default();
        self.partitions.iter().for_each(|load| total.add(load));
        total
    }

    /// Each partition's member under the range assignor: every topic is cut into runs, and the first members
    /// take the longer ones.
    pub fn range_assignment(&self, members: usize) -> Vec<usize> {
        let topic = move |size: &usize| {
            let (each, extra) = (size / members, size % members);
            (0..members.min(*size))
                .flat_map(move |member| std::iter::repeat_n(member, each + usize::from(member < extra)))
        };
        self.topic_sizes.iter().flat_map(topic).collect()
    }

    pub fn loads(&self, assignment: &[usize]) -> Vec<Load> {
        let mut loads = vec![Load::default(); assignment.iter().max().map_or(0, |last| last + 1)];
        assignment.iter().zip(&self.partitions).for_each(|(member, load)| loads[*member].add(load));
        loads
    }
}

/// The error of a consume rate measured from `frame` on: a commit may be a whole interval old at either end.
pub fn consume_error(trend: &Trend, frame: usize) -> f64 {
    ((trend.noise.commit_interval + CLOCK_ERROR) / trend.seconds_after(frame)).clamp(LEAST_ERROR, 0.5)
}

/// The clock's error, and the difference between the two halves of the steady phase.
fn traffic_error(trend: &Trend) -> f64 {
    let gaps: Vec<(f64, f64)> = (trend.frames[trend.steady_since..].windows(2))
        .filter_map(|pair| Some((pair[1].seconds - pair[0].seconds, pair[1].rates.produce?)))
        .collect();
    let mean = |gaps: &[(f64, f64)]| {
        gaps.iter().map(|(seconds, rate)| seconds * rate).sum::<f64>() / gaps.iter().map(|gap| gap.0).sum::<f64>()
    };
    let (early, late) = gaps.split_at(gaps.len() / 2);
    let drift = Some((mean(early) - mean(late)).abs() / 2.0 / mean(&gaps)).filter(|drift| drift.is_finite());
    (drift.unwrap_or(TYPED_ERROR) + CLOCK_ERROR / trend.seconds_after(trend.steady_since)).clamp(LEAST_ERROR, 0.5)
}
