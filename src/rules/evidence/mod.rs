//! Rules that rest on topic descriptions, settings and client logs. They rank after the rules on offsets.

mod application_errors;
mod commit_failed;
mod coordinator_unavailable;
mod lagging_broker;
mod offline_partition;
mod offset_out_of_range;
mod partitions_missing;
mod poison_record;
mod poll_timeout;
mod risky_setting;
mod session_expired;
mod shared;
mod slow_handler;
mod transaction_timeout;
mod under_replicated;
mod worker_timeout;

use super::Rule;

pub const RULES: &[Rule] = &[
    offline_partition::RULE,
    offset_out_of_range::RULE,
    poison_record::RULE,
    poll_timeout::RULE,
    session_expired::RULE,
    slow_handler::RULE,
    worker_timeout::RULE,
    coordinator_unavailable::RULE,
    commit_failed::RULE,
    transaction_timeout::RULE,
    application_errors::RULE,
    lagging_broker::RULE,
    under_replicated::RULE,
    partitions_missing::RULE,
    risky_setting::RULE,
];
