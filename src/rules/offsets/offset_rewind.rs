//! Commits went back.

use crate::metrics::BreakKind;
use crate::rules::prelude::*;
use crate::rules::shared::breaks::Breaks;

pub const RULE: Rule = Rule {
    page: page!("offset-rewind"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let breaks = Breaks::find(subject, BreakKind::Rewind)?;
    let title = say!(
        "Commits on {partitions} went back by {went_back}, which are read again",
        "{partitions}的消费位点回退了约{went_back}条消息，这部分会被重复消费",
        partitions = subject.case.partitions(&breaks.series),
        went_back = wording::offsets(breaks.size)
    );
    let reading = match breaks.trend.since < breaks.last.frame {
        true => say!(
            "The step is small, as when a new owner replays after a rebalance or two clients commit for one partition.",
            "回退幅度不大，常见于重平衡后接手的实例重复消费，或两个客户端在提交同一分区。"
        ),
        false => say!(
            "A step this long suggests an offset reset. Rates come from after it.",
            "回退幅度较大，很可能是重置了位点。速率取自回退之后。"
        ),
    };
    let finding = Finding::new(Severity::Warning, breaks.confidence, title).because(breaks.when()).because(reading);
    Some(Finding { harm: breaks.size, ..finding }.on(breaks.series))
}
