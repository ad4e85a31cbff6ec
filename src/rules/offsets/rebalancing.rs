//! The tool said that the group was rebalancing.

use crate::metrics::Presence;
use crate::model::{GroupState, Seen};
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("rebalancing"), needs: &[Need::Owners], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let notices =
        || subject.evidence().iter().filter(|item| item.seen == Seen::State { state: GroupState::Rebalancing });
    notices().next()?;
    let finding = match subject.metrics.presence {
        Presence::Rebalancing => Finding::new(
            Severity::Info,
            Confidence::Observed,
            say!("The group was rebalancing at the last snapshot", "最后一个快照时消费组正在重平衡"),
        )
        .because(say!(
            "Owners may be missing for a moment. One sighting cannot show a loop.",
            "此时分区可能暂时没有消费者实例。仅凭一次观察无法断定在反复重平衡。"
        )),
        _ => Finding::new(
            Severity::Info,
            Confidence::Observed,
            say!(
                "The group was seen rebalancing {times}, and has settled",
                "观察到{times}次重平衡，目前已稳定",
                times = Fact::times(notices().count())
            ),
        ),
    };
    Some(finding.at(notices().map(|item| item.line)))
}
