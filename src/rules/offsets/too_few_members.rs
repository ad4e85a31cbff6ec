//! Even growth with room for more members.

use crate::rules::prelude::*;
use crate::rules::shared::growth::{Growth, Reason};

pub const RULE: Rule = Rule {
    page: page!("too-few-members"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let growth = Growth::of(subject).filter(|growth| matches!(growth.reason, Reason::TooFewMembers))?;
    let (members, partitions) = (subject.metrics.member_count? as usize, subject.metrics.useful_members());
    let title = say!(
        "{members} cannot keep up with {partitions}: {pace}",
        "{members}个成员处理不过来{partitions}个分区：{pace}",
        members = Fact::members(members),
        partitions = Fact::partitions(partitions),
        pace = growth.pace()
    );
    let room = say!(
        "Up to {partitions} members can share the work, unless the limit is a shared database or a quota.",
        "最多可由{partitions}个成员分担，除非瓶颈在共用的数据库或配额上。",
        partitions = partitions
    );
    Some(growth.finding(title).because(room))
}
