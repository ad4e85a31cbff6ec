//! Every rule, in the order in which findings of equal severity are ranked.

use super::{Rule, evidence};

/// The first rules are about loss and breaks in the offsets. They lead whatever else is found.
pub const LEADING: usize = 0;

pub fn rules() -> impl Iterator<Item = &'static Rule> {
    evidence::RULES.iter()
}
