//! Fewer members than the user expects.

use crate::metrics::Presence;
use crate::model::Seen;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("missing-members"),
    needs: &[Need::ExpectedMembers, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (metrics, expected) = (subject.metrics, subject.scene.settings.expect_members?);
    let members = metrics
        .member_count
        .map(|count| count as usize)
        .filter(|count| *count < expected && metrics.presence == Presence::Members)?;
    let is_listed =
        subject.evidence().iter().any(|item| matches!(item.seen, Seen::Member { .. } | Seen::MemberCount { .. }));
    let title = say!(
        "The group shows {members} of the {expected} expected",
        "消费组只有{members}个成员，预期为{expected}个",
        members = Fact::members(members),
        expected = expected
    );
    let finding = match !is_listed && members >= metrics.useful_members() {
        true => Finding::new(Severity::Info, Confidence::Suspected, title).because(say!(
            "Every partition has a member of its own, and this table omits idle members. The rest may be there.",
            "每个分区都已有独立的成员，而此表不列出空闲成员，其余成员可能也在线。"
        )),
        false => Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "The others are down, cannot connect, or use another group id.",
            "其余实例可能已停止、无法连接，或使用了别的消费组 ID。"
        )),
    };
    Some(finding.at(subject.rows().take(3).map(|(_, row)| row.line)))
}
