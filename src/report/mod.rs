//! Ranked and worded views of an analysis, and the versioned JSON types.

pub mod dump;
