//! A seeded simulation of producers, members, fetches and commits, printed as `kafka-consumer-groups` would.

use std::fmt::Write;

use fastrand::Rng;

const STEP: f64 = 0.25;
const START_OF_DAY: f64 = 9.0 * 3600.0;
const LONGEST_DRAIN: f64 = 20_000.0;

#[derive(Clone, Debug)]
pub enum Change {
    /// Multiplies the traffic of every partition.
    Traffic(f64),
    /// Multiplies the speed of every member.
    Speed(f64),
    /// The group rebalances to this many members. Zero stops it.
    Members(usize),
    /// The owner stops reading one partition.
    Pause(usize),
    /// One member stops processing and keeps its partitions.
    Hang(usize),
    /// Writes this many seconds of traffic at once.
    Burst(f64),
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub seed: u64,
    /// Records a second, for each partition.
    pub traffic: Vec<f64>,
    /// Offsets waiting at the start, for each partition.
    pub backlog: Vec<f64>,
    pub members: usize,
    /// Records a second that one member can process.
    pub speed: f64,
    /// A member that has only this share of the speed.
    pub slow_member: Option<(usize, f64)>,
    pub commit_interval: f64,
    /// Records of one partition that a member works through before it turns to the next.
    pub fetch: f64,
    /// Seconds between samples, to which up to `jitter` is added.
    pub gap: f64,
    pub jitter: f64,
    pub duration: f64,
    /// How far traffic strays from its mean over five seconds, as a share.
    pub noise: f64,
    pub changes: Vec<(f64, Change)>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub partition: usize,
    pub committed: i64,
    pub end: i64,
    /// The member's number, and how many rebalances came before it joined.
    pub member: Option<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Capture {
    /// Seconds since the start, with the table printed then.
    pub samples: Vec<(f64, Vec<Row>)>,
    /// From the last sample until every partition had been within one commit interval of its traffic.
    pub drain_seconds: Option<f64>,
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
            backlog: vec![0.0; members * each],
            members,
            speed: capacity * rate * each as f64,
            slow_member: None,
            commit_interval: 5.0,
            fetch: rate / 2.0,
            gap: [10.0, 15.0, 20.0, 30.0, 45.0, 60.0][rng.usize(..6)],
            jitter: [1.0, 3.0, 10.0][rng.usize(..3)],
            duration: 600.0 + 300.0 * rng.f64(),
            noise: 0.15 * rng.f64(),
            changes: Vec::new(),
        }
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

    /// The samples of the first `duration` seconds.
    pub fn capture(&self) -> Capture {
        self.run(false)
    }

    /// The same, and then runs on, with any later changes, to measure the true drain time.
    pub fn capture_and_drain(&self) -> Capture {
        self.run(true)
    }

    fn run(&self, drains: bool) -> Capture {
        let mut cluster = Cluster::new(self);
        let mut samples: Vec<(f64, Vec<Row>)> = Vec::new();
        let mut next = 2.0 * self.commit_interval + cluster.rng.f64() * self.gap;
        while next <= self.duration {
            cluster.run_until(next);
            // The time is printed first, and the tool takes a while to start.
            samples.push(((next - 1.0 - cluster.rng.f64()).floor(), cluster.table()));
            next += self.gap + cluster.rng.f64() * self.jitter;
        }
        let (last, mut is_done) = (cluster.now, vec![false; self.traffic.len()]);
        while drains && is_done.contains(&false) && cluster.now < last + LONGEST_DRAIN {
            cluster.run_until(cluster.now + STEP);
            for (partition, is_done) in cluster.partitions.iter().zip(&mut is_done) {
                *is_done |= partition.end - partition.committed <= partition.traffic * self.commit_interval + 2.0;
            }
        }
        Capture { samples, drain_seconds: (!is_done.contains(&false)).then_some(cluster.now - last) }
    }
}

struct Partition {
    traffic: f64,
    /// The present departure from the mean traffic.
    gust: f64,
    end: f64,
    position: f64,
    committed: f64,
    is_paused: bool,
}

struct Member {
    partitions: Vec<usize>,
    speed: f64,
    next_commit: f64,
    /// The place in `partitions` whose turn it is, and what is left of its fetch.
    turn: (usize, f64),
    generation: usize,
}

struct Cluster<'a> {
    scenario: &'a Scenario,
    rng: Rng,
    now: f64,
    speed: f64,
    partitions: Vec<Partition>,
    members: Vec<Member>,
    generation: usize,
}

impl<'a> Cluster<'a> {
    fn new(scenario: &'a Scenario) -> Cluster<'a> {
        let mut rng = Rng::with_seed(scenario.seed ^ 0x5eed);
        let partitions = scenario.traffic.iter().zip(&scenario.backlog).map(|(traffic, backlog)| {
            let position = (traffic * (20_000.0 + 500.0 * rng.f64())).floor();
            Partition {
                traffic: *traffic,
                gust: 0.0,
                end: position + backlog,
                position,
                committed: position,
                is_paused: false,
            }
        });
        let partitions = partitions.collect();
        let mut cluster =
            Cluster { scenario, rng, now: 0.0, speed: scenario.speed, partitions, members: Vec::new(), generation: 0 };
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

    fn run_until(&mut self, time: f64) {
        while self.now < time {
            let due = self.scenario.changes.iter().filter(|(at, _)| (self.now..self.now + STEP).contains(at));
            due.cloned().collect::<Vec<_>>().into_iter().for_each(|(_, change)| self.apply(change));
            self.produce();
            self.now += STEP;
            (0..self.members.len()).for_each(|member| self.consume(member));
        }
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Traffic(factor) => self.partitions.iter_mut().for_each(|partition| partition.traffic *= factor),
            Change::Speed(factor) => self.speed *= factor,
            Change::Members(count) => self.assign(count),
            Change::Pause(partition) => self.partitions[partition].is_paused = true,
            Change::Hang(member) => self.members[member].speed = 0.0,
            Change::Burst(seconds) => {
                self.partitions.iter_mut().for_each(|partition| partition.end += partition.traffic * seconds)
            }
        }
    }

    fn produce(&mut self) {
        for partition in &mut self.partitions {
            if self.now % 5.0 == 0.0 {
                partition.gust = self.scenario.noise * 3f64.sqrt() * (2.0 * self.rng.f64() - 1.0);
            }
            partition.end += partition.traffic * (1.0 + partition.gust) * STEP;
        }
    }

    fn consume(&mut self, index: usize) {
        let member = &mut self.members[index];
        let mut budget = self.speed * member.speed * STEP * (0.97 + 0.06 * self.rng.f64());
        let mut empty_turns = 0;
        while budget > 1e-9 && empty_turns <= member.partitions.len() && !member.partitions.is_empty() {
            let partition = &mut self.partitions[member.partitions[member.turn.0]];
            let waiting = if partition.is_paused { 0.0 } else { partition.end.floor() - partition.position };
            let taken = budget.min(member.turn.1).min(waiting);
            (partition.position, budget, member.turn.1) =
                (partition.position + taken, budget - taken, member.turn.1 - taken);
            empty_turns = if taken > 1e-9 { 0 } else { empty_turns + 1 };
            if budget > 1e-9 {
                member.turn = ((member.turn.0 + 1) % member.partitions.len(), self.scenario.fetch);
            }
        }
        if self.now >= member.next_commit {
            member.next_commit += self.scenario.commit_interval;
            for partition in &member.partitions {
                self.partitions[*partition].committed = self.partitions[*partition].position;
            }
        }
    }

    fn table(&self) -> Vec<Row> {
        let row = |(index, partition): (usize, &Partition)| Row {
            partition: index,
            committed: (partition.committed + 1e-6) as i64,
            end: partition.end as i64,
            member: self
                .members
                .iter()
                .position(|member| member.partitions.contains(&index))
                .map(|owner| (owner, self.members[owner].generation)),
        };
        self.partitions.iter().enumerate().map(row).collect()
    }
}

impl Capture {
    pub fn text(&self) -> String {
        self.text_as("billing", "orders")
    }

    pub fn text_as(&self, group: &str, topic: &str) -> String {
        let mut text = String::new();
        for (seconds, rows) in &self.samples {
            let clock = (START_OF_DAY + seconds) as i64;
            writeln!(text, "2026-03-02T{:02}:{:02}:{:02}Z", clock / 3600, clock / 60 % 60, clock % 60).unwrap();
            if rows.iter().all(|row| row.member.is_none()) {
                writeln!(text, "Consumer group '{group}' has no active members.").unwrap();
            }
            text.push_str("\nGROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n");
            for Row { partition, committed, end, member } in rows {
                let owner = member.map_or("- - -".to_owned(), |(index, generation)| {
                    format!(
                        "{group}-{index}-0000000{index}-aaaa-4bbb-8ccc-{generation:012} /10.0.0.{} {group}-{index}",
                        index + 1
                    )
                });
                writeln!(text, "{group} {topic} {partition} {committed} {end} {} {owner}", end - committed).unwrap();
            }
        }
        text
    }

    /// The same samples without owners, as a script or an exporter would give them.
    pub fn csv(&self) -> String {
        let mut text = String::from("time,group,topic,partition,committed,end\n");
        for (seconds, rows) in &self.samples {
            for Row { partition, committed, end, .. } in rows {
                writeln!(text, "{},billing,orders,{partition},{committed},{end}", 1_772_442_000 + *seconds as i64)
                    .unwrap();
            }
        }
        text
    }

    pub fn slice(&self, samples: std::ops::Range<usize>) -> Capture {
        Capture { samples: self.samples[samples].to_vec(), drain_seconds: None }
    }
}
