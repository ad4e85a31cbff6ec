//! A scaling plan as JSON. Rates are offsets per second, times are seconds, and unknown is null.

use serde::Serialize;

use crate::actions::plan::{Estimate, Plan, Point, Share};
use crate::locale::{Locale, Phrase, rfc3339};
use crate::report::json::HeadroomFigures;
use crate::report::wording;

#[derive(Serialize)]
pub struct PlanJson<'a> {
    schema: u32,
    group: Option<&'a str>,
    members: Option<usize>,
    speed: f64,
    traffic: f64,
    current_members: Option<usize>,
    useful_members: usize,
    backlog: f64,
    produce_rate: Option<f64>,
    capacity: Option<CapacityJson>,
    headroom: Option<HeadroomFigures>,
    drain: DrainJson,
    current_drain: DrainJson,
    deadline: Option<DeadlineJson>,
    stalled: Vec<String>,
    overloaded: Vec<String>,
    assignment: Vec<ShareJson>,
    curve: Vec<PointJson>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct CapacityJson {
    rate: f64,
    slowest: f64,
    fastest: f64,
    basis: &'static str,
}

#[derive(Serialize)]
struct DrainJson {
    outcome: &'static str,
    seconds: Option<f64>,
    low: Option<f64>,
    /// Null while draining means that the range reaches never.
    high: Option<f64>,
}

#[derive(Serialize)]
struct DeadlineJson {
    seconds: f64,
    at: Option<String>,
    group_rate: Option<f64>,
    member_rate: Option<f64>,
    speed: Option<f64>,
    members: Option<usize>,
    safe_members: Option<usize>,
}

#[derive(Serialize)]
struct ShareJson {
    partitions: Vec<String>,
    backlog: f64,
    produce_rate: Option<f64>,
    capacity: Option<f64>,
    seconds: Option<f64>,
}

#[derive(Serialize)]
struct PointJson {
    members: usize,
    most_partitions: usize,
    drain: DrainJson,
}

impl<'a> PlanJson<'a> {
    pub fn new(plan: &Plan<'a>, locale: Locale) -> PlanJson<'a> {
        let Plan { target, request, .. } = plan;
        let labels =
            |series: &[usize]| series.iter().map(|series| target.label(target.timeline.latest(*series))).collect();
        let with_traffic = |rate: f64| plan.is_traffic_known().then(|| rounded(rate));
        let share = |share: &Share| ShareJson {
            partitions: labels(&share.series),
            backlog: share.load.backlog.round(),
            produce_rate: with_traffic(share.load.produce),
            capacity: share.capacity.map(rounded),
            seconds: share.seconds.and_then(finite),
        };
        let point = |&Point { members, most_partitions, drain }: &Point| PointJson {
            members,
            most_partitions,
            drain: Some(drain).into(),
        };
        let notes: Vec<Phrase> =
            [plan.answer(), wording::headroom_sentences(target.metrics), plan.limits(), plan.basis()].concat();
        PlanJson {
            schema: 1,
            group: target.timeline.names.given(target.group.name),
            members: plan.members(),
            speed: request.speed,
            traffic: request.traffic,
            current_members: plan.present_members(),
            useful_members: plan.useful_members(),
            backlog: plan.total().backlog.round(),
            produce_rate: with_traffic(plan.total().produce),
            capacity: plan.capacity.as_ref().map(|capacity| CapacityJson {
                rate: rounded(capacity.typical),
                slowest: rounded(capacity.least),
                fastest: rounded(capacity.most),
                basis: if capacity.measured.is_none() { "typed" } else { "measured" },
            }),
            headroom: HeadroomFigures::of(target.metrics),
            drain: plan.planned().map(|point| point.drain).into(),
            current_drain: plan.as_now().into(),
            deadline: plan.deadline().map(|deadline| DeadlineJson {
                seconds: deadline.due.seconds,
                at: deadline.due.at.and_then(rfc3339),
                group_rate: with_traffic(deadline.group_rate),
                member_rate: deadline.member_rate.and_then(with_traffic),
                speed: deadline.speed.map(rounded),
                members: deadline.members,
                safe_members: deadline.safe_members,
            }),
            stalled: labels(&plan.stalled),
            overloaded: labels(&plan.overloaded()),
            assignment: plan.shares().iter().map(share).collect(),
            curve: plan.curve.iter().map(point).collect(),
            notes: notes.iter().map(|note| locale.say(note)).collect(),
        }
    }
}

impl From<Option<Estimate>> for DrainJson {
    fn from(estimate: Option<Estimate>) -> DrainJson {
        let without_figures = |outcome| DrainJson { outcome, seconds: None, low: None, high: None };
        match estimate {
            None => without_figures("unknown"),
            Some(Estimate { seconds: 0.0, .. }) => without_figures("caught-up"),
            Some(Estimate { seconds: f64::INFINITY, .. }) => without_figures("never"),
            Some(Estimate { seconds, low, high }) => {
                DrainJson { outcome: "draining", seconds: finite(seconds), low: finite(low), high: finite(high) }
            }
        }
    }
}

fn finite(seconds: f64) -> Option<f64> {
    seconds.is_finite().then(|| seconds.round())
}

fn rounded(rate: f64) -> f64 {
    (rate * 1e3).round() / 1e3
}
