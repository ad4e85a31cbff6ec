//! A monitor keeps serving the same values.

use crate::metrics::Lapse;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("stale-metrics"),
    needs: &[Need::SecondSnapshot, Need::Times],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let trend = subject.trend().filter(|trend| trend.lapse == Some(Lapse::StaleMonitor))?;
    let title = say!(
        "Commits and log ends have both stood still since {since}",
        "自{since}起，消费位点和最大位点都没有变化",
        since = wording::frame(trend, trend.frames.len() - 1)
    );
    let reading = say!(
        "They stopped together on every partition, as when the exporter is stale or the cluster is down. A stuck consumer would not stop the log ends, so the present state is unknown.",
        "所有分区的两个位点同时停止，常见于 exporter 数据未更新或集群不可用。消费者卡住不会让最大位点停止，因此当前状态未知。"
    );
    Some(
        Finding::new(Severity::Info, Confidence::Suspected, title)
            .at(subject.rows().map(|(_, row)| row.line))
            .because(reading),
    )
}
