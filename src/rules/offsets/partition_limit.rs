//! Even growth with a member for every partition already.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("partition-limit"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let title = say!(
        "Every partition already has a member of its own, yet {growth}",
        "每个分区都已有独立的消费者实例，但{growth}",
        growth = found.pace()
    );
    let limit = say!(
        "With {partitions}, more members would sit idle: each must get faster, or the topic needs more partitions.",
        "只有{partitions}个分区，再增加消费者实例也只会空闲：需要提高单个实例的处理速度，或增加分区。",
        partitions = Fact::partitions(subject.metrics.useful_members())
    );
    Some(found.growing(title).because(limit))
}
