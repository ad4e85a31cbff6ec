//! Even growth with room for more members.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("too-few-members"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let (members, partitions) =
        (subject.metrics.member_count? as usize, Fact::partitions(subject.metrics.useful_members()));
    let title = say!(
        "{members} cannot keep up with {partitions}: {growth}",
        "{members}个消费者实例消费{partitions}个分区，处理不过来：{growth}",
        members = Fact::members(members),
        partitions = partitions,
        growth = found.pace()
    );
    let room = say!(
        "Up to {useful} can share the work, unless the limit is a shared database or a quota.",
        "最多可由{useful}个消费者实例分担，除非瓶颈在共用的数据库或配额上。",
        useful = Fact::members(subject.metrics.useful_members())
    );
    Some(found.growing(title).because(room))
}
