//! The tool failed for another reason.

use crate::model::Failure;
use crate::rules::prelude::*;
use crate::rules::shared::refusals;

pub const RULE: Rule = Rule { page: page!("command-failed"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    refusals::findings(case, |failure| match failure {
        Failure::Timeout => Some(say!("The command timed out", "命令执行超时")),
        Failure::ResetOfActiveGroup => Some(say!(
            "An offset reset was refused because the group has members",
            "消费组仍有消费者实例，重置位点被拒绝"
        )),
        Failure::Other => Some(say!("The command failed", "命令执行失败")),
        Failure::NoSuchGroup | Failure::OtherGroupType | Failure::Denied => None,
    })
}
