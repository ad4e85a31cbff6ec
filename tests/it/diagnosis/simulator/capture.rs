//! Samples a running scenario, and measures the truth beside the samples.

use std::ops::Range;

use super::Scenario;
use super::cluster::Cluster;
use super::scenario::Cause;

/// A backlog never clears if it outlasts both this many seconds and four times the capture.
const LONGEST_DRAIN: f64 = 20_000.0;

#[derive(Clone, Debug)]
pub struct PartitionRow {
    pub partition: usize,
    pub committed: i64,
    pub end: i64,
    /// The member's number, and how many rebalances came before it joined.
    pub member: Option<(usize, usize)>,
    /// Seconds for which the oldest uncommitted offset has waited. No output shows it.
    pub wait: f64,
}

#[derive(Clone, Debug)]
pub struct Incident {
    pub cause: Cause,
    /// When its partitions had caught up after the cause ended, if that was by the last sample.
    pub end: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Capture {
    /// Seconds since the start, with the table printed then.
    pub samples: Vec<(f64, Vec<PartitionRow>)>,
    pub incidents: Vec<Incident>,
    /// From the last sample until every partition had been within one commit interval of its traffic.
    pub drain_seconds: Option<f64>,
}

/// Watches for the moment by which each of some partitions has caught up once.
struct Recovery {
    from: f64,
    is_done: Vec<bool>,
    end: Option<f64>,
}

impl Recovery {
    fn new(from: f64, partitions: &[usize], count: usize) -> Recovery {
        let is_done = (0..count).map(|index| !partitions.is_empty() && !partitions.contains(&index)).collect();
        Recovery { from, is_done, end: None }
    }

    fn watch(&mut self, cluster: &Cluster) {
        if self.end.is_none() && cluster.now >= self.from {
            self.is_done.iter_mut().zip(cluster.caught_up()).for_each(|(is_done, is_level)| *is_done |= is_level);
            self.end = (!self.is_done.contains(&false)).then_some(cluster.now);
        }
    }
}

impl Scenario {
    /// The samples of the first `duration` seconds.
    pub fn capture(&self) -> Capture {
        self.sample(&mut Cluster::new(self))
    }

    /// The same, and then runs on, with any later changes, to measure the true drain time.
    pub fn capture_and_drain(&self) -> Capture {
        let mut cluster = Cluster::new(self);
        let capture = self.sample(&mut cluster);
        let mut drain = Recovery::new(cluster.now, &[], self.traffic.len());
        let limit = drain.from + LONGEST_DRAIN.max(4.0 * self.duration);
        while drain.end.is_none() && cluster.now < limit {
            cluster.step_towards(limit);
            drain.watch(&cluster);
        }
        Capture { drain_seconds: drain.end.map(|end| end - drain.from), ..capture }
    }

    fn sample(&self, cluster: &mut Cluster) -> Capture {
        let recovery = |cause: &Cause| Recovery::new(cause.period.end, &cause.partitions, self.traffic.len());
        let mut recoveries: Vec<Recovery> = self.causes.iter().map(recovery).collect();
        let (mut samples, is_monitored) = (Vec::new(), self.jitter == 0.0);
        let mut next = if is_monitored { self.gap } else { 2.0 * self.commit_interval + cluster.rng.f64() * self.gap };
        while next <= self.duration {
            if self.holes.iter().all(|hole| !hole.contains(&next)) {
                while cluster.now < next {
                    cluster.step_towards(next);
                    recoveries.iter_mut().for_each(|recovery| recovery.watch(cluster));
                }
                // A script prints the time first, and the tool takes a while to start.
                let time = if is_monitored { next } else { (next - 1.0 - cluster.rng.f64()).floor() };
                samples.push((time, cluster.table()));
            }
            next += self.gap + cluster.rng.f64() * self.jitter;
        }
        let incidents = self.causes.iter().zip(recoveries).filter(|(cause, _)| cause.period.start < cluster.now);
        let incidents = incidents.map(|(cause, recovery)| Incident { cause: cause.clone(), end: recovery.end });
        Capture { samples, incidents: incidents.collect(), drain_seconds: None }
    }
}

impl Capture {
    /// Some of the samples, with the incidents as they stood at the last of them.
    pub fn slice(&self, samples: Range<usize>) -> Capture {
        let samples = self.samples[samples].to_vec();
        let last = samples.last().unwrap().0;
        let begun = self.incidents.iter().filter(|incident| incident.cause.period.start < last).cloned();
        let incidents = begun.map(|incident| Incident { end: incident.end.filter(|end| *end <= last), ..incident });
        Capture { samples, incidents: incidents.collect(), drain_seconds: None }
    }

    pub fn until(&self, time: f64) -> Capture {
        self.slice(0..self.samples.partition_point(|(at, _)| *at <= time))
    }

    /// The total lag of the last sample.
    pub fn lag(&self) -> i64 {
        self.samples.last().unwrap().1.iter().map(|row| row.end - row.committed).sum()
    }

    /// How long the oldest uncommitted offset had waited at the last sample.
    pub fn wait(&self) -> f64 {
        self.samples.last().unwrap().1.iter().map(|row| row.wait).fold(0.0, f64::max)
    }
}
