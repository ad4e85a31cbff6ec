//! A log end went back.

use crate::metrics::BreakKind;
use crate::rules::prelude::*;
use crate::rules::shared::breaks::Breaks;

pub const RULE: Rule = Rule {
    page: page!("log-reset"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &["offset-rewind", "commit-beyond-end", "offset-skip"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let breaks = Breaks::find(subject, BreakKind::LogReset)?;
    let timeline = subject.case.timeline;
    let title = say!(
        "The log end of {partitions} went back by {went_back}",
        "{partitions}的最大位点回退了{went_back}个位点",
        partitions = subject.case.partitions(&breaks.series),
        went_back = wording::offsets(breaks.size)
    );
    let snapshot = breaks.trend.frames[breaks.last.frame].snapshot;
    let starts_anew = breaks.last.sizes.iter().all(|(series, fall)| {
        timeline
            .series(*series)
            .iter()
            .any(|row| row.snapshot == snapshot && row.offsets.end.get().is_some_and(|end| (end as f64) < *fall))
    });
    let reading = match starts_anew {
        true => say!(
            "It fell to a fraction, as when a topic is re-created or the output comes from another cluster.",
            "位点降到了很低的水平，常见于主题被重建，或输出来自另一个集群。"
        ),
        false => say!(
            "It fell only part of the way, as after an unclean leader election or when snapshots are out of order.",
            "位点只回退了一部分，常见于非同步副本当选 Leader，或快照顺序有误。"
        ),
    };
    let finding = Finding::new(Severity::Warning, breaks.confidence, title).because(breaks.when()).because(reading);
    let periods = say!(
        "The capture is read as separate periods; rates come from the last.",
        "采集数据按前后两段分别处理，速率取自最后一段。"
    );
    Some(Finding { harm: breaks.size, ..finding }.because(periods).on(breaks.series))
}
