//! A group is behind on all the partitions that one broker leads, and on no others.

use std::collections::BTreeSet;

use super::shared::replicas::PartitionReplicas;
use crate::locale::{Fact, say};
use crate::metrics::thresholds::PARTITIONS_TO_BLAME;
use crate::model::{Line, OwnerId};
use crate::rules::runbook::page;
use crate::rules::{Check, Confidence, Finding, Need, Rule, Severity, Subject};

pub const RULE: Rule = Rule {
    page: page!("lagging-broker"),
    needs: &[Need::Offsets, Need::TopicDescription],
    replaces: &["partition-skew"],
    check: Check::Group(check),
};

struct LedPartition {
    series: usize,
    leader: u32,
    lag: i64,
    owner: OwnerId,
    line: Line,
}

fn check(subject: &Subject) -> Option<Finding> {
    let (case, settings) = (&subject.case, subject.case.settings);
    let led = subject.rows().filter_map(|(series, row)| {
        let described = PartitionReplicas::latest(case.timeline.log_evidence(
            subject.group.cluster,
            row.topic,
            Some(row.partition),
        ))?;
        Some(LedPartition {
            series,
            leader: described.leader?,
            lag: row.offsets.lag()?.max(0),
            owner: row.owner,
            line: described.line,
        })
    });
    let led: Vec<LedPartition> = led.collect();
    let broker = led.iter().max_by_key(|row| row.lag)?.leader;
    let (behind, others): (Vec<&LedPartition>, Vec<&LedPartition>) = led.iter().partition(|row| row.leader == broker);
    let (least, most_elsewhere) = (behind.iter().map(|row| row.lag).min()?, others.iter().map(|row| row.lag).max()?);
    let stands_out = least as f64 >= settings.skew_floor.max(settings.skew_ratio * most_elsewhere as f64).max(1.0);
    // One slow member explains the same numbers, if it holds exactly these partitions.
    let members: BTreeSet<OwnerId> = behind.iter().map(|row| row.owner).filter(|owner| owner.is_member()).collect();
    let is_one_member = members.len() == 1 && !others.iter().any(|row| members.contains(&row.owner));
    if !stands_out || is_one_member || behind.len().min(others.len()) < PARTITIONS_TO_BLAME {
        return None;
    }
    let series: Vec<usize> = behind.iter().map(|row| row.series).collect();
    let title = say!(
        "Lag gathers on the {led} led by broker {broker}",
        "积压集中在 Broker {broker}作为 Leader 的{led}个分区上",
        led = Fact::partitions(behind.len()),
        broker = Fact::Id(broker.into())
    );
    let contrast = say!(
        "Each of {partitions} is at least {least_lag} behind, while no partition of another leader is more than {others_greatest_lag} behind.",
        "{partitions}的积压量均不低于{least_lag}，而其他 Leader 的分区均不超过{others_greatest_lag}。",
        partitions = case.partitions(&series),
        least_lag = Fact::Offsets(least.into()),
        others_greatest_lag = Fact::Offsets(most_elsewhere.into())
    );
    let spread = (members.len() > 1).then(|| {
        say!(
            "They belong to {members}, so one slow member does not explain it.",
            "这些分区属于{members}个消费者实例，单个实例变慢无法解释。",
            members = Fact::members(members.len())
        )
    });
    let finding = Finding::new(Severity::Warning, Confidence::Suspected, title).because(contrast).because(spread);
    Some(finding.on(series).at(behind.iter().map(|row| row.line)))
}
