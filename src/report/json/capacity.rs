//! A group's capacity and headroom in the JSON report.

use serde::Serialize;

use super::rounded;
use crate::locale::rfc3339;
use crate::metrics::{GroupMetrics, Shown};
use crate::report::ReportContext;

/// What one member can process, in offsets per second.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct CapacityFigures {
    /// Of a typical member.
    pub rate: f64,
    pub low: f64,
    /// Null when members may be able to do more than they showed.
    pub high: Option<f64>,
    /// No backlog showed it: `rate` is the most that members were seen to do.
    pub at_least: bool,
    /// It was measured from this time (RFC 3339) to `until`.
    pub from: Option<String>,
    pub until: Option<String>,
}

/// What a group that keeps up has to spare.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
pub struct HeadroomFigures {
    /// How many times `produce_rate` the group can take before its busiest member falls behind.
    pub factor: f64,
    pub low: f64,
    /// Null when `factor` is only a lower bound.
    pub high: Option<f64>,
    pub at_least: bool,
    /// The peak where traffic has a profile, and otherwise its mean.
    pub produce_rate: f64,
    /// The longest stop within the acceptable delay; null with nothing to spare.
    pub outage_seconds: Option<f64>,
    /// How long the backlog of that stop takes to clear at `factor`.
    pub recovery_seconds: Option<f64>,
}

pub fn capacity_figures(cx: &ReportContext, group: u32) -> Option<CapacityFigures> {
    let trend = cx.timed_trend(group)?;
    let speeds = trend.capacity.as_ref()?.speeds(None).filter(|speeds| speeds.is_of_members)?;
    let (at_least, time) = (speeds.shown == Shown::Floor, |frame: usize| rfc3339(cx.clock_of(&trend.frames[frame])?));
    Some(CapacityFigures {
        rate: rounded(speeds.typical),
        low: rounded(if at_least { speeds.least } else { speeds.least * (1.0 - speeds.error) }),
        high: (!speeds.is_most_a_floor).then(|| rounded(speeds.most * (1.0 + speeds.error))),
        at_least,
        from: time(speeds.from),
        until: time(speeds.until),
    })
}

impl HeadroomFigures {
    pub(in crate::report) fn of(metrics: &GroupMetrics) -> Option<HeadroomFigures> {
        metrics.headroom().map(|headroom| HeadroomFigures {
            factor: rounded(headroom.factor),
            low: rounded(headroom.low),
            high: headroom.high.map(rounded),
            at_least: headroom.high.is_none(),
            produce_rate: rounded(headroom.rate),
            outage_seconds: headroom.outage.map(f64::round),
            recovery_seconds: headroom.recovery(headroom.factor).map(f64::round),
        })
    }
}
