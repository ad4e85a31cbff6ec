//! One member or host is behind on all that it owns while its peers are not.

use std::collections::BTreeMap;

use crate::metrics::thresholds::PARTITIONS_TO_BLAME;
use crate::metrics::{Cause, Verdict};
use crate::model::OwnerId;
use crate::rules::prelude::*;
use crate::rules::shared::{one_snapshot, outliers};

pub const RULE: Rule = Rule {
    page: page!("slow-member"),
    needs: &[Need::Offsets, Need::Partitions, Need::Owners, Need::MemberIds],
    replaces: &["partition-skew", "uneven-assignment"],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    match subject.metrics.verdict {
        Verdict::Unknown => suspected(subject),
        _ => measured(subject),
    }
}

fn measured(subject: &Subject) -> Option<Finding> {
    let (case, found) = (subject.case, OngoingCause::of(subject, RULE.page.name)?);
    let Cause::SlowMember { pace } = found.cause else { return None };
    let partitions = case.partitions(found.series());
    let who = match &found.attribution.owners[..] {
        [] => say!("The reader of {partitions}", "{partitions}的消费者", partitions = partitions.clone()).into(),
        owners => Fact::list(owners.iter().map(|owner| case.member(*owner))),
    };
    let title = say!(
        "{who}: only {pace} of the pace of the other members, and {growth}",
        "{who}的消费速率只有其他实例的{pace}，{growth}",
        who = who,
        pace = Fact::Share(pace),
        growth = found.pace()
    );
    let mut finding = found.growing(title).by(found.owner()).because(found.onset());
    finding.evidence.insert(0, say!("It holds {partitions}.", "它负责{partitions}。", partitions = partitions));
    Some(if found.owner().is_member() { finding } else { Finding { confidence: Confidence::Suspected, ..finding } })
}

/// The partitions that stand out are all that one member holds, or all that one host's members hold.
fn suspected(subject: &Subject) -> Option<Finding> {
    let (case, timeline) = (subject.case, subject.case.timeline);
    let high = Some(outliers::all_lagging(subject))
        .filter(|high| high.len() >= PARTITIONS_TO_BLAME && subject.metrics.members.len() >= 2)?;
    let mut by_owner: BTreeMap<OwnerId, Vec<usize>> = BTreeMap::new();
    high.iter().for_each(|series| by_owner.entry(timeline.latest(*series).owner).or_default().push(*series));
    let members = || subject.metrics.members.iter();
    let behind: Vec<_> = members()
        .filter(|member| by_owner.get(&member.owner).is_some_and(|high| high.len() == member.lag.counted as usize))
        .collect();
    let host = |owner: OwnerId| timeline.owners.get(owner).host;
    let first = behind.first()?.owner;
    let is_one_host = !host(first).is_none()
        && members().all(|member| (host(member.owner) == host(first)) == by_owner.contains_key(&member.owner));
    let series: Vec<usize> = behind.iter().flat_map(|member| by_owner[&member.owner].clone()).collect();
    if series.len() < PARTITIONS_TO_BLAME || 2 * series.len() <= high.len() || (behind.len() > 1 && !is_one_host) {
        return None;
    }
    let who = if behind.len() == 1 {
        case.member(first)
    } else {
        say!("the members on {host}", "{host}上的消费者实例", host = timeline.names.text(host(first))).into()
    };
    let lag: f64 = behind.iter().map(|member| member.lag.backlog() as f64).sum();
    let total = subject.metrics.lag.backlog() as f64;
    let title =
        say!("{lag} of the lag is held by {who}", "{lag}的积压集中在{who}", lag = Fact::Share(lag / total), who = who);
    let others = subject
        .rows()
        .filter(|(_, row)| behind.binary_search_by_key(&row.owner, |member| member.owner).is_err())
        .map(|(_, row)| row.offsets.backlog())
        .max()?;
    let spread = say!(
        "{lag} of {total} offsets are on {partitions}, which is everything held there. No other partition is above {others}.",
        "总共{total}条积压中有{lag}条在{partitions}上，这些正是它负责的全部分区。其他分区均不超过{others}条。",
        lag = Fact::about(lag),
        total = Fact::about(total),
        partitions = case.partitions(&series),
        others = Fact::about(others as f64)
    );
    let topic = subject.metrics.live_topics().max_by_key(|topic| topic.lag.backlog())?;
    let doubt = say!(
        "That points to the instance more than to the size of the group. Whether it is stuck, slow or recovering cannot be told yet.",
        "这更像是该实例的问题，而不是实例数量不足。它是卡住、偏慢还是正在恢复，目前还无法判断。"
    );
    Some(
        Finding::new(Severity::Warning, Confidence::Suspected, title)
            .on(series)
            .by(first)
            .because(spread)
            .because(doubt)
            .because(one_snapshot::other_readers(subject, topic)),
    )
}
