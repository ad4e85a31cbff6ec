//! Members were added and throughput did not rise.

use crate::metrics::Verdict;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("shared-bottleneck"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets, Need::Owners],
    replaces: &["standing-backlog"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend()?;
    let change = trend.change.as_ref().filter(|change| change.members_add_nothing)?;
    let title = say!(
        "Going from {before} to {after} gained nothing: consumption was {consumed_before} and is {consumed_after}",
        "消费者实例从{before}个增加到{after}个，没有效果：消费速率此前为{consumed_before}，现在为{consumed_after}",
        before = Fact::members(change.before.members? as usize),
        after = Fact::members(change.after.members? as usize),
        consumed_before = Fact::Rate(change.before.rates.consume?),
        consumed_after = Fact::Rate(change.after.rates.consume?)
    );
    let reading = say!(
        "The members had a backlog before and after, so something that they share sets the limit, such as a database or a quota.",
        "扩容前后各实例都有积压，说明瓶颈在它们共用的环节，例如数据库或配额。"
    );
    let finding = match OngoingCause::of(subject, RULE.page.name) {
        Some(found) => found.growing(title),
        None if subject.metrics.verdict == Verdict::Draining => {
            Finding::new(Severity::Info, Confidence::Estimated, title)
        }
        None => Finding::new(Severity::Warning, Confidence::Estimated, title),
    };
    Some(finding.during(trend, change.after.from, None).because(reading))
}
