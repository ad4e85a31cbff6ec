//! A lagging partition gets far more traffic than its siblings.

use crate::metrics::Cause;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("hot-partition"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions],
    replaces: &["partition-skew"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let (partitions, pace) = (subject.case.partitions(found.series()), found.pace());
    let title = match found.cause {
        Cause::HotPartition { ratio: Some(ratio) } => say!(
            "Traffic on {partitions} is {traffic} times that of the others, and {growth}",
            "{partitions}的流量是其他分区的{traffic}倍，{growth}",
            partitions = partitions,
            traffic = Fact::Ratio(ratio),
            growth = pace
        ),
        _ => say!(
            "Nearly all traffic goes to {partitions}, and {growth}",
            "几乎所有流量都写入{partitions}，{growth}",
            partitions = partitions,
            growth = pace
        ),
    };
    let limit = say!(
        "A partition has one reader, so more members cannot share this load.",
        "一个分区只能由一个消费者实例消费，增加实例无法分担这部分负载。"
    );
    Some(found.growing(title).by(found.owner()).because(limit))
}
