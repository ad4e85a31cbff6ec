//! Rules that rest on offsets, owners and the tool's own notices, in the order in which equals are ranked.

mod abandoned_group;
mod access_denied;
mod command_failed;
mod commit_beyond_end;
mod commit_sawtooth;
mod consumer_slowdown;
mod crash_loop;
mod falling_behind;
mod generated_group_ids;
mod group_not_found;
mod hot_partition;
mod idle_members;
mod large_backlog;
mod log_reset;
mod missing_members;
mod mixed_subscriptions;
mod never_committed;
mod no_members;
mod offset_rewind;
mod offset_skip;
mod partition_limit;
mod partition_skew;
mod partitions_added;
mod producer_surge;
mod rebalance_loop;
mod rebalancing;
mod records_lost;
mod recurring_backlog;
mod replaced_group;
mod residual_lag;
mod retention_risk;
mod scheduled_consumer;
mod self_assigned;
mod shared_bottleneck;
mod shared_slowdown;
mod shared_stall;
mod sla_breach;
mod slow_member;
mod slow_partition;
mod stale_metrics;
mod stalled_group;
mod stalled_member;
mod standing_backlog;
mod stuck_partition;
mod too_few_members;
mod traffic_stopped;
mod uneven_assignment;
mod unowned_topic;

use super::Rule;

/// Loss and breaks in the offsets lead whatever else is found.
pub const LEADING: &[Rule] = &[
    records_lost::RULE,
    retention_risk::RULE,
    log_reset::RULE,
    offset_rewind::RULE,
    offset_skip::RULE,
    commit_beyond_end::RULE,
];

pub const RULES: &[Rule] = &[
    shared_stall::RULE,
    crash_loop::RULE,
    rebalance_loop::RULE,
    no_members::RULE,
    stalled_group::RULE,
    stalled_member::RULE,
    stuck_partition::RULE,
    never_committed::RULE,
    hot_partition::RULE,
    slow_partition::RULE,
    slow_member::RULE,
    uneven_assignment::RULE,
    producer_surge::RULE,
    shared_slowdown::RULE,
    consumer_slowdown::RULE,
    shared_bottleneck::RULE,
    too_few_members::RULE,
    partition_limit::RULE,
    falling_behind::RULE,
    sla_breach::RULE,
    standing_backlog::RULE,
    recurring_backlog::RULE,
    partition_skew::RULE,
    large_backlog::RULE,
    traffic_stopped::RULE,
    generated_group_ids::RULE,
    abandoned_group::RULE,
    replaced_group::RULE,
    unowned_topic::RULE,
    missing_members::RULE,
    mixed_subscriptions::RULE,
    access_denied::RULE,
    group_not_found::RULE,
    command_failed::RULE,
    stale_metrics::RULE,
    rebalancing::RULE,
    scheduled_consumer::RULE,
    self_assigned::RULE,
    commit_sawtooth::RULE,
    idle_members::RULE,
    partitions_added::RULE,
    residual_lag::RULE,
];
