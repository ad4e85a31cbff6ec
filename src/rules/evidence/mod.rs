//! Rules that rest on topic descriptions, settings and client logs. They rank after the rules on offsets.

mod commit_failed;
mod lagging_broker;
mod offline_partition;
mod offset_out_of_range;
mod partitions_missing;
mod poll_timeout;
mod risky_setting;
mod shared;
mod under_replicated;

use super::Rule;

pub const RULES: &[Rule] = &[
    offline_partition::RULE,
    offset_out_of_range::RULE,
    poll_timeout::RULE,
    commit_failed::RULE,
    lagging_broker::RULE,
    under_replicated::RULE,
    partitions_missing::RULE,
    risky_setting::RULE,
];
