//! Groups that nobody uses any more.

use crate::rules::prelude::*;
use crate::sorting::Sorting;

/// The finding's `groups` hold them all.
const MOST_NAMED: usize = 8;

pub const RULE: Rule = Rule {
    page: page!("abandoned-group"),
    needs: &[Need::Owners],
    replaces: &[
        "no-members",
        "replaced-group",
        "sla-breach",
        "partition-skew",
        "records-lost",
        "retention-risk",
        "residual-lag",
        "traffic-stopped",
    ],
    check: Check::Case(check),
};

fn check(case: &MeasuredCase) -> Vec<Finding> {
    let mut abandoned: Vec<Subject> = case.subjects().filter(|subject| subject.metrics.harm.is_abandoned).collect();
    abandoned.order_by_key(|subject| std::cmp::Reverse(subject.metrics.lag.backlog()));
    let lag: f64 = abandoned.iter().map(|subject| subject.metrics.lag.backlog() as f64).sum();
    let title = say!(
        "{abandoned} without members, probably abandoned",
        "{abandoned}个消费组没有消费者实例，很可能已经废弃",
        abandoned = Fact::groups(abandoned.len())
    );
    let reading = say!(
        "Each looks a day or more behind, or belongs to a console tool, a trial or a dead-letter topic. Their lag, {lag} in all, holds up nobody if so.",
        "它们看起来已落后一天以上，或者属于控制台工具、临时测试或死信主题。若确实如此，其积压（共{lag}条）不影响任何业务。",
        lag = wording::offsets(lag)
    );
    let list = say!(
        "To clean up, once their owners confirm it, largest first: {names}.",
        "经负责人确认后可以清理（按积压从大到小）：{names}。",
        names = Fact::list(abandoned.iter().take(MOST_NAMED).map(Subject::name))
    );
    let finding = Finding::new(Severity::Info, Confidence::Suspected, title)
        .at(abandoned.iter().take(MOST_NAMED).filter_map(|subject| subject.rows().next()).map(|(_, row)| row.line))
        .because(reading)
        .because(list);
    let groups: Vec<u32> = abandoned.iter().map(|subject| subject.index).collect();
    (!groups.is_empty()).then_some(Finding { groups, ..finding }).into_iter().collect()
}
