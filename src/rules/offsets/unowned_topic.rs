//! A live group holds commits on a topic that none of its members holds.

use crate::metrics::TopicLoad;
use crate::model::OwnerId;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("unowned-topic"),
    needs: &[Need::Offsets, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (timeline, metrics) = (subject.case.timeline, subject.metrics);
    let left = || metrics.topics.iter().filter(|topic| topic.is_left);
    left().next()?;
    let lag: f64 = left().map(|topic| topic.lag.backlog() as f64).sum();
    let topics = Fact::list(left().map(|topic| timeline.names.text(topic.topic)));
    let title = say!(
        "No member holds {topics}, where commits show a lag of {lag}",
        "{topics}没有分配给任何消费者实例，其位点显示积压约{lag}条消息",
        topics = topics,
        lag = Fact::about(lag)
    );
    // A member's last commit comes as it lets go, so only one between two unowned samples counts.
    let commits_alone = |series: usize| {
        matches!(timeline.series(series).last_two(), Some([before, last]) if before.owner == OwnerId::NOBODY
            && before.offsets.committed.get().is_some_and(|offset| Some(offset) < last.offsets.committed.get()))
    };
    let is_read = |topic: &TopicLoad| topic.series.clone().any(commits_alone);
    let reading = match left().all(is_read) {
        true => say!(
            "Its commits move, so a client is probably reading it with assign().",
            "其位点在前进，很可能有客户端通过 assign() 在消费。"
        ),
        false => say!(
            "A client may read it with assign(), the service that read it may be down, or the group may have dropped it. Commits that move between runs would show a reader.",
            "可能有客户端通过 assign() 在消费，可能是消费它的服务已停止，也可能是消费组已取消订阅。若多次查询之间位点在前进，即说明仍有人消费。"
        ),
    };
    let scope = say!("It counts in the total but not in the verdict.", "这部分计入合计，但不影响结论。");
    let severity = if lag > 0.0 { Severity::Warning } else { Severity::Info };
    let series = left().flat_map(|topic| metrics.rows(timeline, topic.series.clone())).map(|(series, _)| series);
    Some(Finding::new(severity, Confidence::Suspected, title).on(series).because(reading).because(scope))
}
