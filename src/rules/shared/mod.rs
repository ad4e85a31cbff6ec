//! Reasoning and wording that several rules use, so that no rule imports another.

pub mod frozen;
pub mod group_ids;
pub mod growth;
pub mod outliers;
pub mod refusals;
pub mod wording;
