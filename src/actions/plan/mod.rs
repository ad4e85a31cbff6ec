//! What if the group had other members, another speed or other traffic; and what a deadline asks for.
//!
//! Real partitions are assigned to members, and the slowest member decides.

mod basis;
mod conditions;
mod deadline;
mod members;
mod words;
mod workload;

use conditions::Conditions;
use deadline::Due;
use members::{MemberSpeeds, PresentMembers};
use workload::{Demand, Workload};

use super::{Options, Target};
use crate::error::Error;
use crate::locale::say;
use crate::metrics::thresholds::{CLEARLY_FASTER, REBALANCE_PAUSE};
use crate::metrics::{Drain, Load, Shown, Trend};
use crate::model::WHOLE_TOPIC;
use crate::settings::{Settings, whole};
use crate::sorting::Sorting;

pub const OPTIONS: &[&str] = &["members", "speed", "traffic", "deadline", "current-members"];
pub const JSON_FILE: &str = "plan.json";
pub const PAGE_FILE: &str = "plan.html";

/// Every count up to this is tried. Above it counts grow by a twentieth, to keep the work linear.
const EVERY_COUNT_UP_TO: usize = 128;

/// Seconds until every member is back to its normal lag. Infinite stands for never.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub seconds: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn exactly(seconds: f64) -> Estimate {
        Estimate { seconds, low: seconds, high: seconds }
    }
}

/// One count of members, under the requested speed and traffic.
#[derive(Clone, Copy)]
pub struct Point {
    pub members: usize,
    pub drain: Estimate,
    pub most_partitions: usize,
}

/// One member's part in the plan.
pub struct Share {
    pub series: Vec<usize>,
    pub load: Demand,
    pub capacity: Option<f64>,
    pub seconds: Option<f64>,
}

/// What it takes to finish in time.
pub struct Deadline {
    pub due: Due,
    pub group_rate: f64,
    /// What the busiest of the planned members has to reach.
    pub member_rate: Option<f64>,
    /// The factor on present speed that the planned members need.
    pub speed: Option<f64>,
    /// The fewest members whose estimate is in time, and the fewest whose whole range is.
    pub members: Option<usize>,
    pub safe_members: Option<usize>,
}

pub struct Plan<'a> {
    pub target: Target<'a>,
    pub request: Conditions,
    workload: Workload,
    present: Option<PresentMembers>,
    is_traffic_typed: bool,
    /// `None` unless both it and the traffic are known.
    pub capacity: Option<MemberSpeeds>,
    /// Without a capacity: the most that a typical member was seen to do.
    floor: Option<f64>,
    /// Members were added during the capture, and the group did no more for it.
    has_shared_limit: bool,
    /// Partitions whose commits stand still. Every drain time assumes that they move again.
    pub stalled: Vec<usize>,
    /// By count of members. Empty without a capacity.
    pub curve: Vec<Point>,
}

impl<'a> Plan<'a> {
    pub fn new(target: Target<'a>, settings: &Settings, options: Options) -> Result<Plan<'a>, Error> {
        require_partitions(target)?;
        let request = Conditions::read(options, target, settings)?;
        let workload = Workload::of(target, settings.produce_rate, target.commit_interval(settings.commit_interval));
        let present = PresentMembers::of(target, &workload, options.read("current-members", whole)?);
        let learnt = target
            .trend()
            .and_then(|trend| trend.capacity.as_ref()?.speeds(present.as_ref().map(|present| present.members)));
        let learnt = learnt.filter(|speeds| speeds.is_of_members);
        let floor = learnt.as_ref().filter(|speeds| speeds.shown == Shown::Floor).map(|speeds| speeds.typical);
        let capacity = match settings.consume_rate {
            _ if !workload.is_traffic_known => None,
            Some(rate) => present.as_ref().and_then(|present| MemberSpeeds::typed(rate, present)),
            None => learnt
                .filter(|_| floor.is_none())
                .map(|speeds| MemberSpeeds::measured(speeds, target, present.as_ref())),
        };
        let has_shared_limit = target.trend().is_some_and(Trend::members_add_nothing);
        let stalled = target.rows().map(|(series, _)| series).filter(|series| target.is_stalled(*series)).collect();
        let is_traffic_typed = settings.produce_rate.is_some();
        let mut plan = Plan {
            target,
            request,
            workload,
            present,
            is_traffic_typed,
            capacity,
            floor,
            has_shared_limit,
            stalled,
            curve: Vec::new(),
        };
        plan.curve = plan.counts().into_iter().filter_map(|members| plan.point(members, request)).collect();
        Ok(plan)
    }

    pub fn present_members(&self) -> Option<usize> {
        self.present.as_ref().map(|present| present.members)
    }

    pub fn members(&self) -> Option<usize> {
        self.request.members.or(self.present_members())
    }

    pub fn useful_members(&self) -> usize {
        self.target.metrics.useful_members()
    }

    /// The backlog, and the traffic at its mean rate.
    pub fn total(&self) -> Demand {
        self.workload.total()
    }

    pub fn is_traffic_known(&self) -> bool {
        self.workload.is_traffic_known
    }

    pub fn is_a_change(&self) -> bool {
        self.members() != self.present_members() || self.request.speed != 1.0 || self.request.traffic != 1.0
    }

    /// The drain time if nothing changes.
    pub fn as_now(&self) -> Option<Estimate> {
        if !self.stalled.is_empty() {
            return Some(Estimate::exactly(f64::INFINITY));
        }
        let unchanged = Conditions { speed: 1.0, traffic: 1.0, ..self.request };
        let point = self.present_members().and_then(|members| self.point(members, unchanged));
        point.map(|point| point.drain).or(self.diagnosed())
    }

    /// The report's own drain time, so that the two never disagree about the group as it is.
    fn diagnosed(&self) -> Option<Estimate> {
        let is_typed =
            self.is_traffic_typed || self.capacity.as_ref().is_some_and(|capacity| capacity.measured.is_none());
        match self.target.metrics.drain() {
            _ if is_typed || !self.stalled.is_empty() => None,
            Drain::In { seconds, low, high } => Some(Estimate { seconds, low, high }),
            Drain::CaughtUp => Some(Estimate::exactly(0.0)),
            Drain::Never => Some(Estimate::exactly(f64::INFINITY)),
            Drain::InGaps(_) | Drain::Unknown => None,
        }
    }

    pub fn planned(&self) -> Option<Point> {
        self.point(self.members()?, self.request)
    }

    /// The members that get a partition. Their rates are those asked about.
    pub fn shares(&self) -> Vec<Share> {
        let Some(members) = self.members() else { return Vec::new() };
        let (assignment, dilution) = (self.assignment(members), self.dilution(members));
        let share = |(member, load): (usize, Demand)| {
            let capacity =
                self.capacity.as_ref().map(|speeds| speeds.of(member) * self.request.speed / dilution.unwrap_or(1.0));
            let load = Demand { produce: load.produce * self.request.traffic, ..load };
            let clears = |capacity| load.on(capacity, 1.0).clears(&self.workload.traffic, 0.0).unwrap_or(f64::INFINITY);
            // How members divide a shared limit among themselves is unknown.
            Share { series: Vec::new(), load, capacity, seconds: capacity.filter(|_| dilution.is_none()).map(clears) }
        };
        let mut shares: Vec<Share> = self.workload.loads(&assignment).into_iter().enumerate().map(share).collect();
        self.target.rows().zip(assignment).for_each(|((series, _), member)| shares[member].series.push(series));
        shares
    }

    pub fn deadline(&self) -> Option<Deadline> {
        let due = self.request.deadline?;
        let (seconds, traffic, shares) = (due.seconds, &self.workload.traffic, self.shares());
        let needed = |share: &Share| share.load.on(0.0, 1.0).capacity_needed(traffic, seconds);
        let speed = |share: &Share| Some(needed(share) / share.capacity? * self.request.speed);
        let fewest = |time: fn(&Estimate) -> f64| {
            self.curve.iter().find(|point| time(&point.drain) <= seconds).map(|point| point.members)
        };
        Some(Deadline {
            due,
            group_rate: self.total().on(0.0, self.request.traffic).capacity_needed(traffic, seconds),
            member_rate: shares.iter().map(needed).reduce(f64::max),
            speed: shares.iter().filter_map(speed).reduce(f64::max),
            members: fewest(|drain| drain.seconds),
            safe_members: fewest(|drain| drain.high),
        })
    }

    /// The present and the planned count, and each one that is clearly faster than the one listed before it.
    pub fn counts_of_note(&self) -> Vec<Point> {
        let asked = [self.present_members(), self.members(), Some(self.useful_members())];
        let mut listed: Vec<Point> = Vec::new();
        for point in &self.curve {
            if asked.contains(&Some(point.members)) || listed.last().is_none_or(|last| is_clearly_faster(point, last)) {
                listed.push(*point);
            }
        }
        listed
    }

    /// Partitions that get more than even the fastest member could process.
    pub fn overloaded(&self) -> Vec<usize> {
        let known = self.capacity.as_ref().filter(|capacity| !capacity.is_most_a_floor() && !self.has_shared_limit);
        let most = known.map_or(f64::INFINITY, |capacity| capacity.most * self.request.speed);
        let rows = self.target.rows().zip(&self.workload.partitions);
        rows.filter(|(_, load)| load.produce * self.request.traffic > most).map(|((series, _), _)| series).collect()
    }

    fn counts(&self) -> Vec<usize> {
        let next = |count: &usize| Some(count + if *count < EVERY_COUNT_UP_TO { 1 } else { count / 20 });
        let useful = self.useful_members();
        let mut counts: Vec<usize> = std::iter::successors(Some(1), next).take_while(|count| *count < useful).collect();
        counts.extend([Some(useful), self.members(), self.present_members()].into_iter().flatten());
        counts.order();
        counts.dedup();
        counts
    }

    fn assignment(&self, members: usize) -> Vec<usize> {
        match &self.present {
            Some(present) if present.members == members => present.assignment.clone(),
            _ => self.workload.range_assignment(members),
        }
    }

    /// Under a shared limit: how many times as many members as now would divide it, if that is more.
    fn dilution(&self, members: usize) -> Option<f64> {
        let present = self.present.as_ref().filter(|present| self.has_shared_limit && members > present.members)?;
        Some((members.min(self.useful_members()) as f64 / present.holders() as f64).max(1.0))
    }

    fn point(&self, members: usize, request @ Conditions { speed, traffic, .. }: Conditions) -> Option<Point> {
        let (capacity, loads) = (self.capacity.as_ref()?, self.workload.loads(&self.assignment(members)));
        let most_partitions = loads.iter().map(|load| load.partitions).max()?;
        if self.dilution(members).is_some() {
            return Some(Point { members, most_partitions, ..self.point(self.present_members()?, request)? });
        }
        let is_reassigned = self.present_members() != Some(members);
        // After a rebalance, the slowest or the fastest member may get any share.
        let slowest = |extreme: Option<f64>, lean: f64| {
            let load = |(member, load): (usize, &Demand)| {
                let rate = extreme.filter(|_| is_reassigned).unwrap_or(capacity.of(member)) * speed;
                // A member that keeps up with this very traffic has shown that it can.
                let lean = if load.backlog == 0.0 && !is_reassigned && traffic <= speed { 0.0 } else { lean };
                load.on(rate * (1.0 - lean * capacity.error), traffic * (1.0 + lean * self.workload.error))
            };
            let loads = loads.iter().enumerate().map(load).collect();
            Load::all_clear(loads, &self.workload.traffic, lean).unwrap_or(f64::INFINITY)
        };
        let (seconds, high) = (slowest(None, 0.0), slowest(Some(capacity.least), 1.0));
        let pause = if is_reassigned && high > 0.0 { REBALANCE_PAUSE } else { 0.0 };
        let drain = Estimate { seconds, low: slowest(Some(capacity.most), -1.0), high: high + pause };
        let drain = self.diagnosed().filter(|_| !is_reassigned && speed == 1.0 && traffic == 1.0).unwrap_or(drain);
        Some(Point { members, drain, most_partitions })
    }
}

fn is_clearly_faster(point: &Point, than: &Point) -> bool {
    point.drain.seconds < than.drain.seconds * CLEARLY_FASTER
}

fn require_partitions(target: Target) -> Result<(), Error> {
    target.require_rows()?;
    if target.rows().any(|(_, row)| row.partition == WHOLE_TOPIC)
        || target.rows().all(|(_, row)| row.offsets.lag().is_none())
    {
        return Err(Error::request(say!(
            "A plan needs the lag of each partition, and the input does not give it for {name}.",
            "制定计划需要每个分区的积压量，而输入中没有{name}的这些数据。",
            name = target.name()
        )));
    }
    Ok(())
}
