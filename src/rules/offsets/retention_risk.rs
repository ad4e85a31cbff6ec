//! The log start is gaining on a commit.

use crate::metrics::thresholds::{LOSS_HORIZON, URGENT_LOSS};
use crate::rules::prelude::*;

pub const RULE: Rule = Rule { page: page!("retention-risk"), needs: &[], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let retention = subject.metrics.retention.as_deref()?;
    let (seconds, (earliest, latest)) =
        retention.loss_seconds.zip(retention.loss_range).filter(|(seconds, _)| *seconds < LOSS_HORIZON)?;
    let title = say!(
        "Retention will start to delete unread records in about {until_loss}, first on {partition}",
        "约{until_loss}后，未消费的消息将开始过期删除，最先是{partition}",
        until_loss = Fact::Seconds(seconds),
        partition = subject.case.partitions(&retention.at_risk[..1])
    );
    let basis = match latest {
        Some(latest) => say!(
            "The log start moves faster than the commits. It moves a segment at a time, so expect the first loss in {earliest} to {latest}.",
            "最小位点比消费位点前进得更快。由于按日志段删除，首次丢失预计在{earliest}至{latest}之后。",
            earliest = Fact::Seconds(earliest),
            latest = Fact::Seconds(latest)
        ),
        None => say!(
            "This is when the backlog reaches the age of retention.ms at the present rates. A segment may be deleted later than that.",
            "这是按当前速率积压达到 retention.ms 的时间，日志段的实际删除可能更晚。"
        ),
    };
    let confidence = if retention.is_from_setting { Confidence::Suspected } else { Confidence::Estimated };
    let severity = if retention.is_from_setting && seconds > URGENT_LOSS { Severity::Info } else { Severity::Warning };
    let finding = Finding::new(severity, confidence, title).on(retention.at_risk.iter().copied()).because(basis);
    Some(Finding { harm: 1.0 / seconds, ..finding })
}
