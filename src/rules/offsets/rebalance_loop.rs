//! Membership keeps changing and progress suffers.

use crate::metrics::{Cause, StallGrade, Verdict};
use crate::rules::prelude::*;
use crate::rules::shared::rebalances::Rebalances;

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
    check: Check::GroupOrLog(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let logged = Rebalances::of(subject);
    let finding = seen_in_offsets(subject).or_else(|| seen_in_log(subject, logged.as_ref()?))?;
    let logged = logged.as_ref();
    Some(finding.because(logged.map(Rebalances::origin)).because(logged.and_then(Rebalances::restarts)))
}

fn seen_in_log(subject: &Subject, logged: &Rebalances) -> Option<Finding> {
    if !logged.are_a_loop() || OngoingCause::of(subject, "crash-loop").is_some() {
        return None;
    }
    let span = logged
        .seconds()
        .map_or(say!("", ""), |seconds| say!(" in {span}", "在{span}内", span = Fact::Seconds(seconds)));
    let title = say!(
        "The group rebalanced {rebalanced}{span}",
        "消费组{span}发生了{rebalanced}次重平衡",
        rebalanced = Fact::times(logged.all.len()),
        span = span
    );
    let severity = if subject.metrics.verdict == Verdict::KeepingUp { Severity::Info } else { Severity::Warning };
    // The log may be of another time than the offsets, so it explains none of their findings.
    let is_history = subject.has_rows();
    let finding = Finding { is_history, ..Finding::new(severity, Confidence::Observed, title) };
    Some(finding.at(logged.all.iter().map(|(item, _)| item.line)))
}

fn seen_in_offsets(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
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
