//! The work that a group has before it, and the traffic still to come.

use crate::actions::Target;
use crate::metrics::thresholds::{CLOCK_ERROR, LEAST_RATE_ERROR, TYPED_ERROR, WIDEST_RATE_ERROR};
use crate::metrics::{Load, Traffic, Trend, range_assignment};
use crate::timeline::Sample;

/// What one partition, or all of a member's, asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    pub partitions: usize,
    /// Offsets above the lag that commits alone explain.
    pub backlog: f64,
    /// The mean rate. The traffic model spreads it over time.
    pub produce: f64,
}

impl Demand {
    pub fn add(&mut self, other: &Demand) {
        self.partitions += other.partitions;
        self.backlog += other.backlog;
        self.produce += other.produce;
    }

    /// Given to a member of this capacity, with `traffic` as a factor on the produce rate.
    pub fn on(&self, capacity: f64, traffic: f64) -> Load {
        Load { backlog: self.backlog, produce: self.produce * traffic, capacity }
    }
}

pub struct Workload {
    /// In the order of `Target::rows`.
    pub partitions: Vec<Demand>,
    /// How many of them each topic has.
    topic_sizes: Vec<usize>,
    pub is_traffic_known: bool,
    pub traffic: Traffic,
    /// Relative error of the produce rates, beyond the spread of `traffic`.
    pub error: f64,
}

impl Workload {
    pub fn of(target: Target, typed_produce: Option<f64>, commit_interval: f64) -> Workload {
        let rates = target.produce_rates(typed_produce);
        let measured = target.trend().filter(|_| typed_produce.is_none() && rates.is_some());
        let means = measured.and_then(Trend::level_shares);
        let load = |(index, (series, row)): (usize, (usize, &Sample))| {
            let produce = rates.as_ref().map_or(0.0, |rates| rates[index]);
            let is_caught_up = target.trend().is_some_and(|trend| {
                trend.track(series).is_some_and(|track| !track.is_behind && !trend.units[track.unit].is_behind)
            });
            let excess = (row.offsets.backlog() as f64 - produce * commit_interval).max(0.0);
            let mean = means.as_ref().zip(track_index(target, series)).map_or(produce, |(means, track)| means[track]);
            Demand { partitions: 1, backlog: if is_caught_up { 0.0 } else { excess }, produce: mean }
        };
        Workload {
            partitions: target.rows().enumerate().map(load).collect(),
            topic_sizes: target.metrics.live_topics().map(|topic| topic.lag.partitions()).collect(),
            is_traffic_known: rates.is_some(),
            traffic: measured.map(|trend| trend.traffic.clone()).unwrap_or_default(),
            error: measured.map_or(TYPED_ERROR, traffic_error),
        }
    }

    pub fn total(&self) -> Demand {
        let mut total = Demand::default();
        self.partitions.iter().for_each(|load| total.add(load));
        total
    }

    pub fn range_assignment(&self, members: usize) -> Vec<usize> {
        range_assignment(&self.topic_sizes, members)
    }

    pub fn loads(&self, assignment: &[usize]) -> Vec<Demand> {
        let mut loads = vec![Demand::default(); assignment.iter().max().map_or(0, |last| last + 1)];
        assignment.iter().zip(&self.partitions).for_each(|(member, load)| loads[*member].add(load));
        loads
    }
}

pub fn track_index(target: Target, series: usize) -> Option<usize> {
    target.trend()?.tracks.binary_search_by_key(&series, |track| track.series).ok()
}

/// For steady traffic: the clock's error, and the difference between the two halves of the steady phase.
fn traffic_error(trend: &Trend) -> f64 {
    if !trend.traffic.is_steady() {
        // A profile's spread already holds the error of its level.
        return if trend.traffic.reach() > 0.0 { 0.0 } else { trend.traffic.error.min(WIDEST_RATE_ERROR) };
    }
    let gaps: Vec<(f64, f64)> = (trend.frames[trend.steady_since..].windows(2))
        .filter_map(|pair| Some((pair[1].seconds - pair[0].seconds, pair[1].rates.produce?)))
        .collect();
    let mean = |gaps: &[(f64, f64)]| {
        gaps.iter().map(|(seconds, rate)| seconds * rate).sum::<f64>() / gaps.iter().map(|gap| gap.0).sum::<f64>()
    };
    let (early, late) = gaps.split_at(gaps.len() / 2);
    let drift = Some((mean(early) - mean(late)).abs() / 2.0 / mean(&gaps)).filter(|drift| drift.is_finite());
    (drift.unwrap_or(TYPED_ERROR) + CLOCK_ERROR / trend.seconds_after(trend.steady_since))
        .clamp(LEAST_RATE_ERROR, WIDEST_RATE_ERROR)
}
