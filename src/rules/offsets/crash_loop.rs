//! Members keep being replaced while one commit stands still.

use crate::metrics::Cause;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("crash-loop"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &["partition-skew", "slow-member", "rebalancing", "no-members"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::CrashLoop { replacements, .. } = found.cause else { return None };
    let (case, series) = (subject.case, found.series());
    let title = say!(
        "The owner of {partitions} was replaced {replaced} in {stalled} without one commit",
        "{partitions}的消费者实例在{stalled}内被替换了{replaced}次，始终没有提交",
        partitions = case.partitions(series),
        replaced = Fact::times(replacements),
        stalled = found.span()
    );
    let reading = match case.timeline.latest(series[0]).offsets.committed.get().filter(|_| series.len() == 1) {
        Some(offset) => say!(
            "Each new member starts from offset {offset} and is gone before it commits, as when one record there kills or blocks whoever reads it.",
            "每个新实例都从位点{offset}开始消费，还没提交就退出了，常见于该处的某条消息使消费者崩溃或阻塞。",
            offset = Fact::Id(offset)
        ),
        None => say!(
            "Each new member starts from the same commits and is gone before it moves them, as when one record kills or blocks whoever reads it.",
            "每个新实例都从相同的位点开始消费，还没提交就退出了，常见于某条消息使消费者崩溃或阻塞。"
        ),
    };
    Some(found.standing(title)?.because(reading))
}
