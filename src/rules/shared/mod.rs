//! Reasoning and wording that several rules use, so that no rule imports another.

pub mod breaks;
pub mod cause;
pub mod group_ids;
pub mod logged;
pub mod one_snapshot;
pub mod outliers;
pub mod rebalances;
pub mod refusals;
pub mod wording;
