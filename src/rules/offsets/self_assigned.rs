//! Commits move although the group has no members.

use crate::metrics::{Absence, Verdict};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("self-assigned"),
    needs: &[Need::SecondSnapshot, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    if subject.metrics.absence() != Some(Absence::SelfAssigned) || subject.metrics.verdict == Verdict::Stalled {
        return None;
    }
    let lines = subject.first_lines();
    if let Some(doubt) = wording::monitor_blind_spot(subject) {
        let title =
            say!("Commits move although the monitor shows no members", "监控显示没有消费者实例，但消费位点在前进");
        let reading = say!(
            "A client is alive. It may assign partitions itself, as Flink and Spark do, or the count may be wrong.",
            "客户端仍在运行。它可能像 Flink、Spark 那样自行分配分区，也可能是监控统计的实例数不准。"
        );
        return Some(
            Finding::new(Severity::Info, Confidence::Suspected, title).at(lines).because(reading).because(doubt),
        );
    }
    let title = say!("Commits move although the group has no members", "消费组没有消费者实例，但消费位点在前进");
    let reading = say!(
        "The client is alive and assigns partitions itself, as Flink and Spark do, so Kafka lists no members.",
        "客户端仍在运行，只是像 Flink、Spark 那样自行分配分区，所以 Kafka 不显示消费者实例。"
    );
    Some(Finding::new(Severity::Info, Confidence::Observed, title).at(lines).because(reading))
}
