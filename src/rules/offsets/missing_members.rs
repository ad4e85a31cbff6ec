//! Members left and the lag then grew, or there are fewer than the user expects.

use crate::metrics::{Cause, Presence};
use crate::model::Seen;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("missing-members"),
    needs: &[Need::ExpectedMembers, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    departed(subject).or_else(|| unexpected(subject))
}

fn departed(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let Cause::MembersLeft { before, after, at } = found.cause else { return None };
    let title = say!(
        "The group went from {before} to {after}, and {growth}",
        "消费者实例从{before}个减少到{after}个，{growth}",
        before = Fact::members(before as usize),
        after = Fact::members(after as usize),
        growth = found.pace()
    );
    let when = say!(
        "They left {step}, and have not come back.",
        "减少的实例于{step}退出，至今没有恢复。",
        step = wording::step(found.trend, at)
    );
    Some(found.growing(title).because(when))
}

fn unexpected(subject: &Subject) -> Option<Finding> {
    let (metrics, expected) = (subject.metrics, subject.case.settings.expect_members?);
    let members = metrics
        .member_count
        .map(|count| count as usize)
        .filter(|count| *count < expected && metrics.presence == Presence::Members)?;
    let is_listed =
        subject.evidence().iter().any(|item| matches!(item.seen, Seen::Member { .. } | Seen::MemberCount { .. }));
    let title = say!(
        "The group shows {members} of the {expected_members} expected",
        "消费组只有{members}个消费者实例，预期为{expected_members}个",
        members = Fact::members(members),
        expected_members = expected
    );
    let finding = match !is_listed && metrics.lag.sums == 0 && members >= metrics.useful_members() {
        true => Finding::new(Severity::Info, Confidence::Suspected, title).because(say!(
            "Every partition has a member of its own, and this table omits idle members. The rest may be there.",
            "每个分区都已有独立的消费者实例，而此表不列出空闲实例，其余实例可能也在线。"
        )),
        false => Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "The others are down, cannot connect, or use another group id.",
            "其余实例可能已停止、无法连接，或使用了别的消费组 ID。"
        )),
    };
    Some(finding.at(subject.first_lines()))
}
