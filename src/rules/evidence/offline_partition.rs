//! A partition has no leader, so it can be neither read nor written.

use super::shared::replicas::{self, PartitionReplicas, listed};
use crate::locale::{Fact, say};
use crate::rules::runbook::page;
use crate::rules::{Check, Confidence, Finding, MeasuredCase, Need, Rule, Severity};

pub const RULE: Rule = Rule {
    page: page!("offline-partition"),
    needs: &[Need::TopicDescription],
    replaces: &[],
    check: Check::Case(|case| replicas::findings(case, |partition| partition.leader.is_none(), describe)),
};

fn describe(case: &MeasuredCase, offline: &[PartitionReplicas]) -> Finding {
    let title = say!(
        "No leader for {offline}: {partitions}",
        "{offline}个分区没有 Leader：{partitions}",
        offline = Fact::partitions(offline.len()),
        partitions = listed(case, offline)
    );
    let has_no_copy = offline.iter().any(|partition| partition.replicas == 1);
    Finding::new(Severity::Critical, Confidence::Observed, title)
        .because(say!(
            "Without a leader a partition can be neither read nor written, and its lag cannot be measured.",
            "没有 Leader 的分区既不能读也不能写，其积压量也无法测量。"
        ))
        .because(has_no_copy.then(|| {
            say!(
                "Where there is only one replica, the partition comes back only with its broker.",
                "只有一个副本的分区，必须等所在的 Broker 恢复后才可用。"
            )
        }))
}
