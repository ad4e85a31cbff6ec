//! Moves producers and members through time.

use fastrand::Rng;

use super::capture::PartitionRow;
use super::{Change, Scenario};

/// The shortest step. Samples, changes and commits fall on its multiples.
pub const TICK: f64 = 0.25;
/// Seconds for which a departure from the mean traffic lasts.
const GUST: f64 = 5.0;

struct Partition {
    traffic: f64,
    /// The present departure from the mean traffic.
    gust: f64,
    cost: f64,
    end: f64,
    position: f64,
    /// The position when this step began.
    earlier_position: f64,
    committed: f64,
    is_paused: bool,
    /// Each step's time and log end, from which an offset's wait is read.
    ends: Vec<(f64, f64)>,
}

impl Partition {
    /// When the first uncommitted offset was written, if there is one.
    fn oldest_written(&self) -> Option<f64> {
        let offset = (self.committed + 1e-6).floor() + 1.0;
        let after = self.ends.partition_point(|(_, end)| *end < offset);
        let (time, end) = *self.ends.get(after)?;
        Some(match after.checked_sub(1).map(|before| self.ends[before]) {
            Some((earlier, earlier_end)) => time - (time - earlier) * (end - offset) / (end - earlier_end),
            None => time,
        })
    }
}

struct Member {
    partitions: Vec<usize>,
    speed: f64,
    next_commit: f64,
    /// The place in `partitions` whose turn it is, and what is left of its fetch.
    turn: (usize, f64),
    generation: usize,
}

pub struct Cluster<'a> {
    scenario: &'a Scenario,
    pub rng: Rng,
    pub now: f64,
    /// Those still to come, the next one last.
    changes: Vec<(f64, Change)>,
    /// The present factor of the cycles on traffic.
    level: f64,
    is_silent: bool,
    next_gust: f64,
    speed: f64,
    partitions: Vec<Partition>,
    members: Vec<Member>,
    generation: usize,
}

impl<'a> Cluster<'a> {
    pub fn new(scenario: &'a Scenario) -> Cluster<'a> {
        let mut rng = Rng::with_seed(scenario.seed ^ 0x5eed);
        let partitions = scenario.traffic.iter().zip(&scenario.backlog).map(|(traffic, backlog)| {
            let position = (traffic * (20_000.0 + 500.0 * rng.f64())).floor();
            Partition {
                traffic: *traffic,
                gust: 0.0,
                cost: 1.0,
                end: position + backlog,
                position,
                earlier_position: position,
                committed: position,
                is_paused: false,
                ends: vec![(-backlog / traffic, position), (0.0, position + backlog)],
            }
        });
        let (partitions, mut changes) = (partitions.collect(), scenario.changes.clone());
        changes.sort_by(|one, other| one.0.total_cmp(&other.0));
        changes.reverse();
        let mut cluster = Cluster {
            scenario,
            rng,
            now: 0.0,
            changes,
            level: 1.0,
            is_silent: false,
            next_gust: 0.0,
            speed: scenario.speed,
            partitions,
            members: Vec::new(),
            generation: 0,
        };
        cluster.assign(scenario.members);
        cluster
    }

    /// As the range assignor does.
    fn assign(&mut self, count: usize) {
        let mut partitions = 0..self.partitions.len();
        let total = partitions.len();
        self.partitions.iter_mut().for_each(|partition| partition.committed = partition.position);
        let member = |index: usize| Member {
            partitions: partitions.by_ref().take(total / count + usize::from(index < total % count)).collect(),
            speed: self.scenario.slow_member.filter(|(slow, _)| *slow == index).map_or(1.0, |(_, share)| share),
            next_commit: self.now + self.rng.f64() * self.scenario.commit_interval,
            turn: (0, self.scenario.fetch * self.rng.f64()),
            generation: self.members.get(index).map_or(self.generation, |member| member.generation),
        };
        self.members = (0..count).map(member).collect();
        self.generation += 1;
    }

    /// One step, which stops at `limit` or at the next change.
    pub fn step_towards(&mut self, limit: f64) {
        while let Some((_, change)) = self.changes.pop_if(|(at, _)| *at < self.now + TICK) {
            self.apply(change);
        }
        let next_change = self.changes.last().map_or(f64::INFINITY, |(at, _)| (at / TICK).floor() * TICK);
        let step = self.scenario.step.min(next_change.min(next_tick(limit)) - self.now);
        self.produce(step);
        self.now += step;
        for member in 0..self.members.len() {
            self.consume(member, step);
            self.commit(member, step);
        }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Traffic(factor) => self.partitions.iter_mut().for_each(|partition| partition.traffic *= factor),
            Change::PartitionTraffic(partition, factor) => self.partitions[partition].traffic *= factor,
            Change::Silence(is_silent) => self.is_silent = is_silent,
            Change::Burst(seconds) => {
                self.partitions.iter_mut().for_each(|partition| partition.end += partition.traffic * seconds)
            }
            Change::Speed(factor) => self.speed *= factor,
            Change::MemberSpeed(member, factor) => self.members[member].speed *= factor,
            Change::Cost(partition, factor) => self.partitions[partition].cost *= factor,
            Change::Pause(partition) => self.partitions[partition].is_paused = true,
            Change::Resume(partition) => self.partitions[partition].is_paused = false,
            Change::Hang(member) => self.members[member].speed = 0.0,
            Change::Members(count) => self.assign(count),
            Change::Restart(member) => {
                self.members[member].generation = self.generation;
                self.generation += 1;
            }
            Change::Rotate => {
                let mut handed = self.members.last().unwrap().partitions.clone();
                for member in &mut self.members {
                    std::mem::swap(&mut member.partitions, &mut handed);
                    member.turn.0 = 0;
                }
            }
        }
    }

    fn produce(&mut self, step: f64) {
        let Scenario { cycles, seed, noise, .. } = self.scenario;
        let factors = cycles.iter().map(|cycle| cycle.factor(self.now + step / 2.0, *seed));
        self.level = if self.is_silent { 0.0 } else { factors.product() };
        if self.now >= self.next_gust {
            self.next_gust = self.now + GUST;
            // The gusts within a long step partly cancel.
            let reach = noise * 3f64.sqrt() * (GUST / step.max(GUST)).sqrt();
            self.partitions.iter_mut().for_each(|partition| partition.gust = reach * (2.0 * self.rng.f64() - 1.0));
        }
        for partition in &mut self.partitions {
            partition.end += partition.traffic * self.level * (1.0 + partition.gust) * step;
            partition.earlier_position = partition.position;
            if self.now <= self.scenario.duration {
                partition.ends.push((self.now + step, partition.end));
            }
        }
    }

    fn consume(&mut self, index: usize, step: f64) {
        let speed = self.speed.min(self.scenario.ceiling / self.members.len() as f64);
        let member = &mut self.members[index];
        let mut budget = speed * member.speed * step * (0.97 + 0.06 * self.rng.f64());
        let mut empty_turns = 0;
        while budget > 1e-9 && empty_turns <= member.partitions.len() && !member.partitions.is_empty() {
            let partition = &mut self.partitions[member.partitions[member.turn.0]];
            let waiting = if partition.is_paused { 0.0 } else { partition.end.floor() - partition.position };
            let taken = (budget / partition.cost).min(member.turn.1).min(waiting);
            (partition.position, budget, member.turn.1) =
                (partition.position + taken, budget - taken * partition.cost, member.turn.1 - taken);
            empty_turns = if taken > 1e-9 { 0 } else { empty_turns + 1 };
            if budget > 1e-9 {
                member.turn = ((member.turn.0 + 1) % member.partitions.len(), self.scenario.fetch);
            }
        }
    }

    /// A commit inside a long step takes the position that the member had then.
    fn commit(&mut self, index: usize, step: f64) {
        let Scenario { commit_interval, commit_drift, .. } = *self.scenario;
        let (member, mut latest) = (&mut self.members[index], None);
        while member.next_commit <= self.now {
            latest = Some(next_tick(member.next_commit));
            let delay = if commit_drift > 0.0 { commit_drift * self.rng.f64() } else { 0.0 };
            member.next_commit += commit_interval * (1.0 + delay);
        }
        let Some(latest) = latest else { return };
        for partition in &member.partitions {
            let Partition { position, earlier_position, committed, .. } = &mut self.partitions[*partition];
            *committed = *position - (*position - *earlier_position) * (self.now - latest) / step;
        }
    }

    /// For each partition, whether it is within one commit interval of its traffic.
    pub fn caught_up(&self) -> impl Iterator<Item = bool> {
        let seconds = self.level * self.scenario.commit_interval;
        self.partitions
            .iter()
            .map(move |partition| partition.end - partition.committed <= partition.traffic * seconds + 2.0)
    }

    pub fn table(&self) -> Vec<PartitionRow> {
        let row = |(index, partition): (usize, &Partition)| PartitionRow {
            partition: index,
            committed: (partition.committed + 1e-6) as i64,
            end: partition.end as i64,
            member: self
                .members
                .iter()
                .position(|member| member.partitions.contains(&index))
                .map(|owner| (owner, self.members[owner].generation)),
            wait: partition.oldest_written().map_or(0.0, |written| self.now - written),
        };
        self.partitions.iter().enumerate().map(row).collect()
    }
}

fn next_tick(time: f64) -> f64 {
    (time / TICK).ceil() * TICK
}
