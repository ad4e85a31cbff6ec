//! All of one member's commits stand still.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("stalled-member"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &["partition-skew", "slow-member"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = Found::of(subject, RULE.page.name)?;
    let title = say!(
        "No commit for {stalled} from {members}, on {partitions}",
        "{members}已有{stalled}没有提交，涉及{partitions}",
        stalled = found.span(),
        members = Fact::list(found.attribution.owners.iter().map(|owner| subject.scene.member(*owner))),
        partitions = subject.scene.partitions(found.series())
    );
    let contrast = say!(
        "Other members go on committing, which points to the instance and not to the data.",
        "其他消费者实例仍在正常提交，问题更可能出在该实例而不是数据上。"
    );
    Some(found.standing(title)?.by(found.owner()).because(contrast))
}
