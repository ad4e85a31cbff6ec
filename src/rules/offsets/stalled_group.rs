//! All commits stand still.

use crate::rules::prelude::*;
use crate::rules::shared::frozen::{Frozen, Reach};

pub const RULE: Rule = Rule {
    page: page!("stalled-group"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &["partition-skew", "slow-member"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let frozen = Frozen::find(subject, Reach::Group)?;
    let title = say!(
        "Nothing has been committed on any partition for {span}",
        "所有分区已有{span}没有提交",
        span = frozen.span()
    );
    let members = subject.metrics.member_count.filter(|count| *count > 0).map(|count| {
        say!(
            "The group still has {members}. They may be blocked, or reading without committing.",
            "消费组中仍有{members}个成员，它们可能被阻塞，也可能在消费但没有提交。",
            members = Fact::members(count as usize)
        )
    });
    Some(frozen.finding(title).because(members))
}
