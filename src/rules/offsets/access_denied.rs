//! The tool was refused access.

use crate::model::Failure;
use crate::rules::prelude::*;
use crate::rules::shared::refusals;

pub const RULE: Rule = Rule { page: page!("access-denied"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(scene: &Scene) -> Vec<Finding> {
    refusals::findings(scene, |failure| {
        (failure == Failure::Denied).then(|| say!("Kafka refused access", "Kafka 拒绝了访问"))
    })
}
