//! The scenarios for each kind of incident. Each is drawn so strongly that the samples allow one reading.

use std::ops::Range;

use fastrand::Rng;

use super::{Change, Cycle, DAY, HOUR, MINUTE, Scenario};

/// Seconds between samples, and the length of the capture. A seed takes them in turn.
const PACES: [(f64, f64); 4] =
    [(30.0, 5.0 * HOUR), (5.0 * MINUTE, 3.0 * DAY), (15.0 * MINUTE, 5.0 * DAY), (MINUTE, 1.5 * DAY)];
/// A slowed member gets through this share of its mean traffic, which is far too little even at night.
const CRAWL: f64 = 0.3;
/// Raised traffic is this many times the capacity, even at night.
const FLOOD: f64 = 1.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Healthy,
    NoMembers,
    StalledGroup,
    StuckPartition,
    ConsumerSlowdown,
    ProducerSurge,
    MissingMembers,
    CrashLoop,
    ScheduledConsumer,
    RecurringBacklog,
    SlowPartition,
    SharedSlowdown,
    TrafficStopped,
    HotPartitionAndSlowMember,
    StuckPartitionAndSurge,
}

impl Kind {
    pub const ALL: [Kind; 15] = [
        Kind::Healthy,
        Kind::NoMembers,
        Kind::StalledGroup,
        Kind::StuckPartition,
        Kind::ConsumerSlowdown,
        Kind::ProducerSurge,
        Kind::MissingMembers,
        Kind::CrashLoop,
        Kind::ScheduledConsumer,
        Kind::RecurringBacklog,
        Kind::SlowPartition,
        Kind::SharedSlowdown,
        Kind::TrafficStopped,
        Kind::HotPartitionAndSlowMember,
        Kind::StuckPartitionAndSurge,
    ];

    /// One scenario for each group, all sampled at the same times. The first has the incident.
    pub fn stage(self, seed: u64) -> Vec<Scenario> {
        let rng = &mut Rng::with_seed(!seed ^ ((self as u64) << 32));
        let (gap, duration) = match self {
            // It takes several nights to show that a backlog recurs.
            Kind::RecurringBacklog => (PACES[1 + seed as usize % 2].0, 5.0 * DAY + 4.0 * HOUR),
            _ => PACES[seed as usize % PACES.len()],
        };
        let start = duration * (0.3 + 0.1 * rng.f64());
        let length = if duration < DAY { 28.0 * MINUTE } else { (1.5 * HOUR).max(10.0 * gap) };
        let period = &(start..start + length * (1.0 + 0.4 * rng.f64()));
        let holes = Vec::from_iter((rng.usize(..3) == 0).then_some(0.1 * duration..0.15 * duration));
        let group = |rng: &mut Rng| Scenario { holes: holes.clone(), ..calm(gap, duration, rng) };
        let first = group(rng);
        match self {
            Kind::SharedSlowdown => {
                let slowed = [first, group(rng), group(rng)].map(|group| slowdown(group, "shared-slowdown", period));
                slowed.into_iter().chain([group(rng), group(rng)]).collect()
            }
            // Without a neighbour that moves, it could be a monitor that repeats itself.
            Kind::TrafficStopped => vec![self.strike(first, period, rng), group(rng)],
            _ => vec![self.strike(first, period, rng)],
        }
    }

    fn strike(self, group: Scenario, period: &Range<f64>, rng: &mut Rng) -> Scenario {
        let (members, partitions) = (group.members, group.traffic.len());
        let (partition, each) = (rng.usize(..partitions), partitions / members);
        match self {
            Kind::Healthy => restless(group, rng),
            Kind::NoMembers => {
                group.during(period, Change::Members(0), Change::Members(members)).caused("no-members", period, &[])
            }
            Kind::StalledGroup => (0..partitions)
                .fold(group, |group, index| group.during(period, Change::Pause(index), Change::Resume(index)))
                .caused("stalled-group", period, &[]),
            Kind::StuckPartition => stuck(group, "stuck-partition", period, partition),
            Kind::ConsumerSlowdown | Kind::SharedSlowdown => slowdown(group, "consumer-slowdown", period),
            Kind::ProducerSurge => surge(group, period),
            Kind::MissingMembers => {
                let group = group.sized(6, 1).during(period, Change::Members(1), Change::Members(6));
                group.caused("missing-members", period, &[])
            }
            Kind::CrashLoop => every(MINUTE + 2.0 * MINUTE * rng.f64(), period)
                .fold(stuck(group, "crash-loop", period, partition), |group, at| {
                    group.with(at, Change::Restart(partition / each))
                }),
            Kind::ScheduledConsumer => scheduled(group),
            Kind::RecurringBacklog => recurring(group, f64::from(rng.u8(..3))),
            Kind::SlowPartition => {
                // With one partition apiece, no sibling suffers along with it.
                let (partition, cost) = (partition % 4, group.capacity() / CRAWL);
                let group = group.sized(4, 1).with(period.start.midpoint(period.end), Change::Rotate);
                let group = group.during(period, Change::Cost(partition, cost), Change::Cost(partition, 1.0 / cost));
                group.caused("slow-partition", period, &[partition])
            }
            Kind::TrafficStopped => {
                let group = group.during(period, Change::Silence(true), Change::Silence(false));
                group.caused("traffic-stopped", period, &[])
            }
            Kind::HotPartitionAndSlowMember => {
                let (hot, slow) = (partition % 8, (partition % 8 / 2 + 1) % 4);
                let (heat, share) = (2.0 * flood(&group) - 1.0, CRAWL / group.capacity());
                group
                    .sized(4, 2)
                    .during(period, Change::PartitionTraffic(hot, heat), Change::PartitionTraffic(hot, 1.0 / heat))
                    .during(period, Change::MemberSpeed(slow, share), Change::MemberSpeed(slow, 1.0 / share))
                    .caused("hot-partition", period, &[hot])
                    .caused("slow-member", period, &[2 * slow, 2 * slow + 1])
            }
            Kind::StuckPartitionAndSurge => {
                let later = period.start + 0.3 * (period.end - period.start)..period.end;
                stuck(surge(group, period), "stuck-partition", &later, partition)
            }
        }
    }
}

/// A group with over twice the capacity that it needs.
fn calm(gap: f64, duration: f64, rng: &mut Rng) -> Scenario {
    let (members, each) = [(2, 3), (3, 2), (4, 1), (4, 2)][rng.usize(..4)];
    let group = Scenario::random(rng.u64(..), 2.1 + 0.3 * rng.f64()).sized(members, each).monitored(gap, duration);
    let group = Scenario { commit_interval: [5.0, 5.0, 30.0][rng.usize(..3)], ..group };
    group.cycling(Cycle::Daily(daily_swing(duration))).cycling(Cycle::Wander(0.05))
}

fn daily_swing(duration: f64) -> f64 {
    if duration < DAY { 0.0 } else { 0.2 }
}

fn every(interval: f64, period: &Range<f64>) -> impl Iterator<Item = f64> + use<> {
    let Range { start, end } = *period;
    (0..).map(move |count| start + interval * f64::from(count)).take_while(move |at| *at < end)
}

fn flood(group: &Scenario) -> f64 {
    FLOOD * group.capacity() / (1.0 - daily_swing(group.duration))
}

fn stuck(group: Scenario, code: &'static str, period: &Range<f64>, partition: usize) -> Scenario {
    group.during(period, Change::Pause(partition), Change::Resume(partition)).caused(code, period, &[partition])
}

fn slowdown(group: Scenario, code: &'static str, period: &Range<f64>) -> Scenario {
    let share = CRAWL / group.capacity();
    group.during(period, Change::Speed(share), Change::Speed(1.0 / share)).caused(code, period, &[])
}

fn surge(group: Scenario, period: &Range<f64>) -> Scenario {
    let factor = flood(&group);
    group.during(period, Change::Traffic(factor), Change::Traffic(1.0 / factor)).caused("producer-surge", period, &[])
}

/// Members come for three tenths of each round, and have read everything in half that time.
fn scheduled(group: Scenario) -> Scenario {
    let (members, round) = (group.members, (30.0 * MINUTE).max(24.0 * group.gap));
    let rounds = every(round, &(0.7 * round..group.duration));
    let group = Scenario { members: 0, speed: 4.0 * group.speed, ..group };
    rounds.fold(group, |group, at| group.during(&(at..at + 0.3 * round), Change::Members(members), Change::Members(0)))
}

fn recurring(group: Scenario, hour: f64) -> Scenario {
    let (length, factor) = (2.0 * HOUR, flood(&group));
    // The simulation starts at 09:00.
    let nights = every(DAY, &((15.0 + hour) * HOUR..group.duration));
    let group = Scenario { holes: Vec::new(), ..group }.cycling(Cycle::Nightly { hour, length, factor });
    nights.fold(group, |group, at| group.caused("recurring-backlog", &(at..at + length), &[]))
}

/// Much happens, and no offset waits for long.
fn restless(group: Scenario, rng: &mut Rng) -> Scenario {
    let (members, capacity, duration) = (group.members, group.capacity(), group.duration);
    match rng.usize(..6) {
        0 => {
            let group = group.monitored(15.0 * MINUTE, (14.0 + rng.f64()) * DAY);
            group.cycling(Cycle::Daily(0.4)).cycling(Cycle::Weekly(0.4))
        }
        // The crests pass the capacity, so a short queue comes and goes.
        1 => Scenario { speed: group.speed * 1.6 / capacity, ..group }
            .cycling(Cycle::Waves { period: (4.0 + 8.0 * rng.f64()) * MINUTE, swing: 0.8 }),
        2 => group.cycling(Cycle::Nightly { hour: 1.0, length: HOUR, factor: capacity }),
        3 => every(0.3 * duration, &(0.25 * duration..duration)).fold(group, |group, deployment| {
            (0..members)
                .fold(group, |group, index| group.with(deployment + MINUTE * index as f64, Change::Restart(index)))
        }),
        4 => group.sized(3, 2).during(&(0.3 * duration..0.7 * duration), Change::Members(6), Change::Members(3)),
        _ => Scenario { commit_interval: MINUTE, ..group }.cycling(Cycle::Daily(0.4)),
    }
}
