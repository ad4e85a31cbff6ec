//! A seeded simulation of producers, members, fetches and commits, over minutes or days, that knows the truth.
//!
//! A `Scenario` runs on a `Cluster` and gives a `Capture`. A `Story` stages one kind of incident among some groups.

mod capture;
mod cluster;
mod print;
mod scenario;
mod staging;
mod story;
mod tests;
mod traffic;

pub use capture::{Capture, Incident};
pub use print::Form;
pub use scenario::{Change, Scenario};
pub use staging::Kind;
pub use story::{Group, Story, Timing};
pub use traffic::Cycle;

pub const MINUTE: f64 = 60.0;
pub const HOUR: f64 = 60.0 * MINUTE;
pub const DAY: f64 = 24.0 * HOUR;
/// Every simulation starts on Monday 2026-03-02 at 09:00 UTC, and counts seconds from there.
pub const START: i64 = 1_772_442_000;

/// As many seeds as `usual`, times `LAGLENS_EFFORT` for a long run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("LAGLENS_EFFORT").map_or(1, |effort| effort.parse::<std::num::NonZeroU64>().unwrap().get())
}
