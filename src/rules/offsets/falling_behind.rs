//! Growth whose cause cannot be narrowed.

use crate::model::WHOLE_TOPIC;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("falling-behind"), needs: &[Need::SecondSnapshot], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let found = OngoingCause::of(subject, RULE.page.name)?;
    let (trend, series) = (found.trend, found.series());
    let title = say!(
        "On {partitions}, {growth}",
        "{partitions}的{growth}",
        partitions = subject.case.partitions(series),
        growth = found.pace()
    );
    let unknown = if trend.is_lag_only {
        say!(
            "Lag alone cannot tell whether producers sped up or consumers slowed or stopped.",
            "仅凭积压量无法判断是生产变快，还是消费变慢或停止。"
        )
    } else if subject.case.timeline.latest(series[0]).partition == WHOLE_TOPIC {
        say!(
            "Totals cannot tell a hot or stuck partition from a slow member, or from too few.",
            "仅凭合计值无法区分是热点分区、分区卡住、个别消费者实例慢，还是实例数量不足。"
        )
    } else if series
        .iter()
        .filter_map(|series| trend.track(*series))
        .all(|track| trend.units[track.unit].needs_handover)
    {
        say!(
            "Its member gains on its other partitions, and may turn to this one when they are done.",
            "同一消费者实例正在追赶其他分区的积压，追平之后可能会转来处理这些分区。"
        )
    } else if subject.metrics.members.is_empty() {
        say!(
            "The data names no members, so one slow member cannot be told from too few.",
            "数据中没有消费者实例信息，无法区分是个别实例慢还是实例数量不足。"
        )
    } else {
        say!(
            "Neither traffic nor the assignment sets these partitions apart.",
            "这些分区在流量和分配上都没有明显异常。"
        )
    };
    Some(found.growing(title).because(found.onset()).because(unknown))
}
