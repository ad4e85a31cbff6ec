//! The slowness stayed with a partition when its owner changed.

use crate::metrics::Cause;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("slow-partition"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &["partition-skew"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::SlowPartition { pace, moved } = found.cause else { return None };
    let title = say!(
        "Reading {partitions} is slow whoever owns it, and {growth}",
        "{partitions}无论由谁消费都很慢，{growth}",
        partitions = subject.case.partitions(found.series()),
        growth = found.pace()
    );
    let reading = say!(
        "Another member took over {step}, and it too gets through only {pace} of what the other members do. That points to the records or to the partition's broker, not to an instance.",
        "{step}换了消费者实例，其消费速率同样只有其他实例的{pace}。问题更可能出在消息本身或该分区所在的 Broker，而不是某个实例。",
        step = wording::step(found.trend, moved),
        pace = Fact::Share(pace)
    );
    Some(found.growing(title).because(reading))
}
