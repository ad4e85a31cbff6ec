//! The names of a group's states, in the spelling of any tool.

use crate::model::{Failure, GroupState, Seen};

/// A dead group is one that does not exist.
pub fn named(word: &str) -> Option<Seen> {
    let state = match plain(word).as_str() {
        "stable" => GroupState::Stable,
        "empty" => GroupState::Empty,
        "preparingrebalance" | "completingrebalance" | "awaitingsync" | "assigning" | "reconciling" | "rebalancing" => {
            GroupState::Rebalancing
        }
        "dead" | "notfound" => return Some(Seen::Failed { failure: Failure::NoSuchGroup }),
        _ => return None,
    };
    Some(Seen::State { state })
}

pub fn plain(word: &str) -> String {
    word.to_ascii_lowercase().replace(['_', ' '], "")
}
