//! Words each part of a report, one file for each.

mod advice;
mod change;
mod figures;
mod findings;
mod groups;
mod headroom;
mod incidents;
mod input;
mod members;
mod partitions;
mod risk;
mod settings;
mod topics;
mod verdict;

pub(super) use figures::changes;
pub(super) use findings::merged;
pub(super) use headroom::headroom_sentences;
pub(super) use incidents::{recovery_fact, wait_fact};
pub use input::{notice_items, notice_kinds};
