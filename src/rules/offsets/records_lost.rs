//! The log start has passed a commit.

use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("records-lost"),
    needs: &[Need::LogStarts],
    replaces: &["retention-risk"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let retention = subject.metrics.retention.as_deref().filter(|retention| !retention.lost.is_empty())?;
    let series: Vec<usize> = retention.lost.iter().map(|(series, _)| *series).collect();
    let lost: f64 = retention.lost.iter().map(|(_, count)| *count as f64).sum();
    let title = say!(
        "At least {lost} on {partitions} were deleted before they were committed",
        "{partitions}上至少有{lost}条消息在提交前已被删除",
        lost = wording::offsets(lost),
        partitions = subject.case.partitions(&series)
    );
    let outlook = match retention.loss_seconds == Some(0.0) {
        true => say!(
            "{readable} can still be read. With auto.offset.reset=latest, the default, a member that starts now skips those too.",
            "目前仍可读取{readable}条。若使用默认的 auto.offset.reset=latest，此时启动的消费者实例会把这些也全部跳过。",
            readable = wording::offsets(retention.readable as f64)
        ),
        false => say!("The commits have since moved past the log start.", "此后消费位点已越过最小位点。"),
    };
    let caveat = say!(
        "On a compacted topic, or after a deliberate deletion, this is no loss.",
        "如果主题只启用了日志压实（compact）或数据是被有意删除的，则不算丢失。"
    );
    Some(
        Finding { harm: lost, ..Finding::new(Severity::Critical, Confidence::Observed, title) }
            .on(series)
            .because(outlook)
            .because(caveat),
    )
}
