//! No partition has an owner.

use crate::metrics::Absence;
use crate::metrics::thresholds::RESIDUAL_LAG;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("no-members"),
    needs: &[Need::Owners],
    replaces: &[
        "partition-skew",
        "falling-behind",
        "stalled-group",
        "stuck-partition",
        "missing-members",
        "residual-lag",
    ],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let metrics = subject.metrics;
    if !subject.is_deserted() {
        return None;
    }
    let harm = metrics.lag.backlog() as f64;
    let doubt = wording::monitor_blind_spot(subject);
    let nobody = match doubt {
        Some(_) => say!("The monitor shows no members", "监控显示消费组没有消费者实例"),
        None => say!("The group has no members", "消费组没有消费者实例"),
    };
    let waiting = say!(
        "{nobody}, and the backlog is {lag}",
        "{nobody}，已积压约{lag}条消息",
        nobody = nobody.clone(),
        lag = wording::offsets(harm)
    );
    // In a cluster, a job between two checkpoints is likelier than an outage that has only just begun.
    let is_near = !metrics.harm.is_far_behind() || harm < subject.case.settings.skew_floor;
    let may_be_at_work = metrics.absence() == Some(Absence::Unexplained) && is_near;
    let unproven = if may_be_at_work && subject.case.is_cluster() { Severity::Info } else { Severity::Warning };
    let found = OngoingCause::of(subject, RULE.page.name);
    let finding = match found.and_then(|found| Some((found, found.cause.standstill()?))) {
        Some((found, _)) if found.trend.is_lag_only => Finding::new(Severity::Critical, Confidence::Estimated, waiting)
            .because(say!("Lag has grown for {stalled} with nobody to read it.", "积压已持续增长{stalled}，期间无人消费。", stalled = found.span())),
        Some((found, standstill)) if standstill.has_traffic => Finding::new(Severity::Critical, Confidence::Observed, waiting)
            .because(say!("Commits have stood still for {stalled} while producers kept writing.", "消费位点已有{stalled}未变化，而生产仍在继续。", stalled = found.span())),
        Some((found, _)) => Finding::new(Severity::Warning, Confidence::Observed, waiting)
            .because(say!("Commits have stood still for {stalled}, and nothing new has been written.", "消费位点已有{stalled}未变化，期间也没有新消息。", stalled = found.span())),
        None if subject.rows().any(|(_, row)| row.offsets.backlog() > RESIDUAL_LAG) => Finding::new(unproven, Confidence::Suspected, waiting).because(say!(
            "It may have stopped, or it may be a client that assigns partitions itself, such as Flink or Spark. Commits that move over a few minutes would prove it alive.",
            "它可能已经停止，也可能是 Flink、Spark 这类自行分配分区的客户端。若几分钟内消费位点有变化，即可证明它仍在运行。"
        )),
        None if harm > 0.0 => Finding::new(Severity::Info, Confidence::Suspected, say!("{nobody}, and a lag of only {lag}", "{nobody}，积压只有{lag}条", nobody = nobody, lag = Fact::about(harm)))
            .because(say!("So small a lag does not show that the consumer is running.", "积压很小并不说明消费者在运行。")),
        None => Finding::new(Severity::Info, Confidence::Suspected, nobody)
            .because(say!("No backlog is known, but that does not show that the consumer is running.", "目前没有已知的积压，但这并不说明消费者在运行。")),
    };
    let finding =
        found.into_iter().fold(finding, |finding, found| finding.during(found.trend, found.attribution.from, None));

    let lines = subject.evidence().last().map(|item| item.line).into_iter().chain(subject.first_lines());
    Some(Finding { harm, ..finding }.because(doubt).at(lines))
}
