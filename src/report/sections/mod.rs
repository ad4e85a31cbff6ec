//! The parts of a report, one file for each. `outline` puts them in order.

mod change;
mod findings;
mod groups;
mod incidents;
mod input;
mod members;
mod outline;
mod partitions;
mod settings;
mod topics;
mod verdict;

pub use outline::{document, parts};
