//! All commits stand still.

use crate::metrics::Scope;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("stalled-group"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &["partition-skew", "slow-member"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let title = match found.attribution.scope {
        Scope::Group => say!(
            "Nothing has been committed on any partition for {stalled}",
            "所有分区已有{stalled}没有提交",
            stalled = found.span()
        ),
        _ => say!(
            "Nothing has been committed on {topics} for {stalled}",
            "{topics}已有{stalled}没有提交",
            topics = subject.case.partitions(found.series()),
            stalled = found.span()
        ),
    };
    let members = subject.metrics.member_count.filter(|count| *count > 0).map(|count| {
        say!(
            "The group still has {members}. They may be blocked, or reading without committing.",
            "消费组中仍有{members}个消费者实例，它们可能被阻塞，也可能在消费但没有提交。",
            members = Fact::members(count as usize)
        )
    });
    Some(found.standing(title)?.because(members))
}
