//! Commits leapt to the end faster than anything could have been read.

use crate::metrics::BreakKind;
use crate::rules::prelude::*;
use crate::rules::shared::breaks::Breaks;

pub const RULE: Rule = Rule {
    page: page!("offset-skip"),
    needs: &[Need::SecondSnapshot, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let breaks = Breaks::find(subject, BreakKind::Skip)?;
    let title = say!(
        "Commits leapt to the end of {partitions}: about {skipped} may have been skipped",
        "{partitions}的消费位点直接跳到了末尾：可能跳过了约{skipped}条消息",
        partitions = subject.case.partitions(&breaks.series),
        skipped = wording::offsets(breaks.size)
    );
    let finding = match breaks.confidence {
        Confidence::Suspected => Finding::new(Severity::Warning, Confidence::Suspected, title).because(say!(
            "The group's capacity was not seen before the leap, so a very fast consumer could also explain it.",
            "跳跃之前未观察到该消费组的处理能力，因此也可能只是消费得非常快。"
        )),
        _ => Finding::new(Severity::Critical, Confidence::Estimated, title).because(say!(
            "That is many times what the group managed while it had the backlog, so do not read the low lag as a recovery.",
            "这远超该消费组在积压期间的处理速度，因此不能把积压下降当作已经恢复。"
        )),
    };
    Some(Finding { harm: breaks.size, ..finding }.because(breaks.when()).on(breaks.series))
}
