//! A live group holds commits on a topic that it does not read.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("unowned-topic"),
    needs: &[Need::Offsets, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (timeline, metrics) = (subject.scene.timeline, subject.metrics);
    let left = || metrics.topics.iter().filter(|topic| topic.is_left);
    left().next()?;
    let lag: f64 = left().map(|topic| topic.lag.backlog() as f64).sum();
    let topics = Fact::list(left().map(|topic| timeline.names.text(topic.topic)));
    let title = say!(
        "No member reads {topics}, where old commits show a lag of {lag}",
        "没有成员在消费{topics}，遗留的位点显示堆积{lag}",
        topics = topics,
        lag = Fact::about(lag)
    );
    let reading = say!(
        "Either the group has left it and the lag is false, or the service that read it is down. It counts in the total but not in the verdict.",
        "可能是消费组已不再订阅（堆积是假象），也可能是消费它的服务已停止。这部分计入合计，但不影响结论。"
    );
    let series = left().flat_map(|topic| metrics.rows(timeline, topic.series.clone())).map(|(series, _)| series);
    Some(
        Finding::new(if lag > 0.0 { Severity::Warning } else { Severity::Info }, Confidence::Suspected, title)
            .on(series)
            .because(reading),
    )
}
