//! Commits stand still on single partitions.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("stuck-partition"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets, Need::Partitions],
    replaces: &["partition-skew", "slow-member"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let (case, series) = (subject.case, found.series());
    let row = case.timeline.latest(series[0]);
    let title = match row.offsets.committed.get().filter(|_| series.len() == 1) {
        Some(offset) => say!(
            "{partition} has stood at offset {offset} for {stalled}",
            "{partition}停在位点{offset}已有{stalled}",
            partition = case.partitions(series),
            offset = Fact::Id(offset),
            stalled = found.span()
        ),
        None => say!(
            "Commits on {partitions} have stood still for {stalled}",
            "{partitions}的消费位点已有{stalled}未变化",
            partitions = case.partitions(series),
            stalled = found.span()
        ),
    };
    let unit = &found.trend.units[found.trend.track(series[0])?.unit];
    let works_elsewhere = unit
        .tracks
        .iter()
        .map(|track| &found.trend.tracks[*track])
        .any(|track| track.stall.is_none() && track.traffic > 0.0);
    let owner = row.owner.is_member().then(|| match works_elsewhere {
        true => say!(
            "Its owner, {member}, goes on committing on its other partitions.",
            "负责该分区的消费者实例{member}在其他分区上仍正常提交。",
            member = case.member(row.owner)
        ),
        false => say!(
            "Its owner, {member}, has no other busy partition, so the instance itself may be at fault.",
            "负责该分区的消费者实例{member}没有其他活跃分区，因此也可能是该实例本身的问题。",
            member = case.member(row.owner)
        ),
    });
    Some(found.standing(title)?.by(row.owner).because(owner))
}
