//! Some members have no partition.

use crate::metrics::Presence;
use crate::model::Seen;
use crate::rules::prelude::*;

pub const RULE: Rule =
    Rule { page: page!("idle-members"), needs: &[Need::MemberList], replaces: &[], check: Check::Group(check) };

fn check(subject: &Subject) -> Option<Finding> {
    let metrics = subject.metrics;
    let members = metrics.member_count.filter(|_| metrics.presence == Presence::Members)? as usize;
    let current = || subject.evidence().iter().filter(|item| item.snapshot >= metrics.last_snapshot);
    let listed_idle = || current().filter(|item| item.seen == Seen::Member { partitions: Some(0) });
    let listed = listed_idle().map(|item| item.owner).collect::<foldhash::HashSet<_>>().len();
    // A table cut short lacks owners too, so without a list only members beyond the partitions count.
    let beyond = if metrics.lag.partitions() > 0 && metrics.absent_partitions + metrics.lag.sums == 0 {
        members.saturating_sub(metrics.lag.partitions())
    } else {
        0
    };
    let has_list = current().any(|item| matches!(item.seen, Seen::Member { partitions: Some(_) }));
    let idle = Some(if has_list { listed } else { beyond }).filter(|idle| *idle > 0)?;
    let title = say!(
        "No partition is assigned to {idle_members} of {members}",
        "{members}个消费者实例中有{idle_members}个没有分到分区",
        idle_members = idle,
        members = Fact::members(members)
    );
    let reading = say!(
        "They only stand by, and adding more cannot raise throughput.",
        "它们只是备用，继续增加消费者实例不会提高吞吐量。"
    );
    let count = current().filter(|item| matches!(item.seen, Seen::MemberCount { .. })).take(1);
    Some(
        Finding::new(Severity::Info, Confidence::Observed, title)
            .at(listed_idle().chain(count).map(|item| item.line))
            .because(reading),
    )
}
