//! Reasoning and wording that several rules use, so that no rule imports another.

pub mod cause;
pub mod group_ids;
pub mod logged;
pub mod moment;
pub mod outliers;
pub mod rebalances;
pub mod refusals;
pub mod wording;
