//! The tool knows no such consumer group.

use crate::model::Failure;
use crate::rules::prelude::*;
use crate::rules::shared::refusals;

pub const RULE: Rule = Rule { page: page!("group-not-found"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(scene: &Scene) -> Vec<Finding> {
    refusals::findings(scene, |failure| match failure {
        Failure::NoSuchGroup => Some(say!("The cluster has no group with this id", "集群中不存在此 ID 的消费组")),
        Failure::OtherGroupType => Some(say!(
            "This id belongs to another type of group, which needs its own tool",
            "此 ID 属于其他类型的组，需要使用对应的工具"
        )),
        _ => None,
    })
}
