//! What is simulated: one group, its traffic, its sampling, and what happens to it.

use std::ops::Range;

use fastrand::Rng;

use super::cluster::TICK;
use super::{Cycle, MINUTE};

#[derive(Clone, Debug)]
pub enum Change {
    /// Multiplies the traffic of every partition.
    Traffic(f64),
    /// Multiplies the traffic of one partition.
    PartitionTraffic(usize, f64),
    /// The producers stop, or start again.
    Silence(bool),
    /// Writes this many seconds of traffic at once.
    Burst(f64),
    /// Multiplies the speed of every member.
    Speed(f64),
    /// Multiplies the speed of one member, until the next rebalance.
    MemberSpeed(usize, f64),
    /// Multiplies the work that one partition's records take, whoever reads them.
    Cost(usize, f64),
    /// The owner stops reading one partition.
    Pause(usize),
    Resume(usize),
    /// One member stops processing and keeps its partitions.
    Hang(usize),
    /// The group rebalances to this many members. Zero stops it.
    Members(usize),
    /// One member comes back with a new id.
    Restart(usize),
    /// Each member hands its partitions to the next.
    Rotate,
}

/// What was staged. Only running the scenario tells when its backlog clears.
#[derive(Clone, Debug)]
pub struct Cause {
    /// The finding code that names it.
    pub code: &'static str,
    pub period: Range<f64>,
    /// Empty for the whole group.
    pub partitions: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    /// Mean records a second, for each partition.
    pub traffic: Vec<f64>,
    pub cycles: Vec<Cycle>,
    /// How far traffic strays from its mean over five seconds, as a share.
    pub noise: f64,
    /// Offsets waiting at the start, for each partition.
    pub backlog: Vec<f64>,
    pub members: usize,
    /// Records a second that one member can process.
    pub speed: f64,
    /// A member that has only this share of the speed.
    pub slow_member: Option<(usize, f64)>,
    /// Records a second that all members together can process, as when they share a database.
    pub ceiling: f64,
    pub commit_interval: f64,
    /// Each commit comes later than the interval by up to this share, so that commits drift against the samples.
    pub commit_drift: f64,
    /// Records of one partition that a member works through before it turns to the next.
    pub fetch: f64,
    /// Seconds between samples, to which up to `jitter` is added. Without jitter, a monitor samples on the dot.
    pub gap: f64,
    pub jitter: f64,
    /// Periods without samples.
    pub holes: Vec<Range<f64>>,
    pub duration: f64,
    /// The longest step of the simulation, in seconds.
    pub step: f64,
    pub changes: Vec<(f64, Change)>,
    pub causes: Vec<Cause>,
}

impl Scenario {
    /// A group of random size, traffic and sampling whose members can do `capacity` times their share of the work.
    pub fn random(seed: u64, capacity: f64) -> Scenario {
        let mut rng = Rng::with_seed(seed);
        let (members, each) = (rng.usize(2..=4), rng.usize(2..=3));
        let rate = [20.0, 60.0, 250.0, 4000.0][rng.usize(..4)] * (0.5 + rng.f64());
        Scenario {
            seed,
            traffic: vec![rate; members * each],
            cycles: Vec::new(),
            backlog: vec![0.0; members * each],
            members,
            speed: capacity * rate * each as f64,
            slow_member: None,
            ceiling: f64::INFINITY,
            commit_interval: 5.0,
            commit_drift: 0.0,
            fetch: rate / 2.0,
            gap: [10.0, 15.0, 20.0, 30.0, 45.0, 60.0][rng.usize(..6)],
            jitter: [1.0, 3.0, 10.0][rng.usize(..3)],
            holes: Vec::new(),
            duration: 600.0 + 300.0 * rng.f64(),
            noise: 0.15 * rng.f64(),
            step: TICK,
            changes: Vec::new(),
            causes: Vec::new(),
        }
    }

    /// Sampled by a monitor for hours or days, and simulated in steps long enough to make that quick.
    pub fn monitored(self, gap: f64, duration: f64) -> Scenario {
        let step = (gap / 4.0).min(MINUTE);
        Scenario { gap, jitter: 0.0, duration, step, fetch: self.traffic[0] * step / 2.0, commit_drift: 0.05, ..self }
    }

    /// Another number of members, with `each` partitions apiece and the same capacity against the traffic.
    pub fn sized(self, members: usize, each: usize) -> Scenario {
        let (rate, count) = (self.traffic[0], members * each);
        let speed = self.capacity() * rate * each as f64;
        Scenario { members, speed, traffic: vec![rate; count], backlog: vec![0.0; count], ..self }
    }

    /// What the members can process, against the mean traffic.
    pub fn capacity(&self) -> f64 {
        self.speed * self.members as f64 / self.traffic.iter().sum::<f64>()
    }

    /// Gives each partition a backlog of this many seconds of its traffic.
    pub fn behind_by(mut self, seconds: f64) -> Scenario {
        self.backlog = self.traffic.iter().map(|rate| rate * seconds).collect();
        self
    }

    pub fn with(mut self, at: f64, change: Change) -> Scenario {
        self.changes.push((at, change));
        self
    }

    pub fn cycling(mut self, cycle: Cycle) -> Scenario {
        self.cycles.push(cycle);
        self
    }

    /// Makes one change at the start of `period`, and undoes it with the other at its end.
    pub fn during(self, period: &Range<f64>, change: Change, undo: Change) -> Scenario {
        self.with(period.start, change).with(period.end, undo)
    }

    /// Names what the changes of `period` amount to.
    pub fn caused(mut self, code: &'static str, period: &Range<f64>, partitions: &[usize]) -> Scenario {
        self.causes.push(Cause { code, period: period.clone(), partitions: partitions.to_vec() });
        self
    }
}
