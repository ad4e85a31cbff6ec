//! The tool knows no such consumer group.

use crate::model::Failure;
use crate::rules::prelude::*;
use crate::rules::shared::refusals;

pub const RULE: Rule = Rule { page: page!("group-not-found"), needs: &[], replaces: &[], check: Check::Case(check) };

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let missing = refusals::findings(case, |failure| {
        (failure == Failure::NoSuchGroup)
            .then(|| say!("The tool says that the group does not exist", "工具提示该消费组不存在"))
    });
    let of_other_type = refusals::findings(case, |failure| {
        (failure == Failure::OtherGroupType).then(|| {
            say!(
                "This id belongs to another type of group, which needs its own tool",
                "此 ID 属于其他类型的组，需要使用对应的工具"
            )
        })
    });
    missing.into_iter().map(with_doubt).chain(of_other_type).collect()
}

/// The finding is only information when a later run worked, and then needs no caveat.
fn with_doubt(finding: Finding) -> Finding {
    let doubt = (finding.severity > Severity::Info).then(|| {
        say!(
            "Tools that know only the classic protocol, such as kaf, say the same of a healthy group that uses group.protocol=consumer; kafka-consumer-groups.sh from Kafka 4 sees both kinds.",
            "kaf 等只支持经典协议的工具，对使用 group.protocol=consumer 的正常消费组也会这样提示；Kafka 4 的 kafka-consumer-groups.sh 两种都能识别。"
        )
    });
    finding.because(doubt)
}
