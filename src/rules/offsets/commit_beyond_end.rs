//! Negative lag.

use crate::model::Origin;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("commit-beyond-end"), needs: &[Need::Offsets], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    if subject.metrics.lag.negative == 0 {
        return None;
    }
    let timeline = subject.case.timeline;
    let rows = subject.metrics.rows(timeline, subject.group.series());
    let (series, lags): (Vec<usize>, Vec<f64>) =
        rows.filter_map(|(series, row)| Some((series, -(row.offsets.lag().filter(|lag| *lag < 0)? as f64)))).unzip();
    let furthest = lags.iter().copied().fold(0.0, f64::max);
    let title = say!(
        "Commits on {partitions} are up to {furthest_beyond} beyond the log end",
        "{partitions}的消费位点超过了最大位点，最多超出{furthest_beyond}个位点",
        partitions = subject.case.partitions(&series),
        furthest_beyond = wording::offsets(furthest)
    );
    let is_passing = series.iter().all(|series| match subject.trend() {
        Some(trend) => trend.track(*series).is_some(),
        None => furthest < subject.case.settings.skew_floor,
    });
    let finding = match timeline.has_origin(subject.group, Origin::Monitor) && is_passing {
        true => Finding::new(Severity::Info, Confidence::Suspected, title)
            .because(say!("A monitor that reads the log end just before the commit shows this on a healthy group.", "监控工具先读最大位点、后读消费位点时，正常的消费组也会出现这种情况。")),
        false => Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "These commits cannot come from this log. A member that starts from them is out of range and follows auto.offset.reset.",
            "这些消费位点不可能来自当前日志。消费者实例从这里开始消费会越界，并按 auto.offset.reset 处理。"
        )),
    };
    Some(
        Finding { harm: furthest, ..finding }
            .on(series)
            .because(say!("Negative lag is left out of every total.", "负的积压量未计入任何合计。")),
    )
}
