//! Membership keeps changing and progress suffers.

use crate::metrics::{Cause, StallGrade};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("rebalance-loop"),
    needs: &[Need::SecondSnapshot, Need::Owners, Need::MemberIds],
    replaces: &[
        "rebalancing",
        "no-members",
        "slow-member",
        "uneven-assignment",
        "standing-backlog",
        "partition-skew",
        "unowned-topic",
        "self-assigned",
    ],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let found = Found::of(subject, RULE.page.name)?;
    let Cause::RebalanceLoop { standstill, changes } = found.cause else { return None };
    let (severity, confidence) = match standstill.map(|standstill| standstill.grade) {
        _ if found.attribution.is_tentative => (Severity::Warning, Confidence::Suspected),
        Some(StallGrade::Firm) => (Severity::Critical, Confidence::Observed),
        _ => (Severity::Warning, Confidence::Estimated),
    };
    let title = say!(
        "Partitions changed hands at least {changed} in {span}, and progress suffers",
        "{span}内分区至少被重新分配了{changed}次，消费进度受到影响",
        changed = Fact::times(changes),
        span = found.span()
    );
    let ids = found.trend.member_ids;
    let ids = (ids > 1).then(|| {
        say!("The capture shows {member_ids} member ids.", "采集期间共出现{member_ids}个成员 ID。", member_ids = ids)
    });
    let frozen = standstill.map(|_| {
        say!(
            "Nothing has been committed in that time, as when each batch outlasts max.poll.interval.ms and is then retried.",
            "期间没有任何提交，常见于每批消息的处理时间都超过 max.poll.interval.ms 并被反复重试。"
        )
    });
    let finding = Finding { harm: subject.metrics.lag.backlog() as f64, ..Finding::new(severity, confidence, title) };
    let lines = subject.rows().map(|(_, row)| row.line);
    Some(finding.during(found.trend, found.attribution.from, None).at(lines).because(frozen).because(ids))
}
