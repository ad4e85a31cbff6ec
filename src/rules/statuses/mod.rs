//! Rules that rest on what a connector, a monitor or a thread dump says of a consumer.

mod blocked_thread;
mod connector_stopped;
mod reported_status;
mod sightings;

use super::{Finding, Rule};

/// A stated cause ranks before what offsets suggest.
pub const CAUSES: &[Rule] = &[connector_stopped::RULE];
pub const RULES: &[Rule] = &[blocked_thread::RULE, reported_status::RULE];

/// A connector that still has running tasks names no rows, and explains no standstill.
pub fn may_explain(finding: &Finding) -> bool {
    finding.code != connector_stopped::RULE.page.name || !finding.series.is_empty()
}
