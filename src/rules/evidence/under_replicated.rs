//! Some replicas of a partition have dropped out of sync.

use super::shared::replicas::{self, PartitionReplicas, listed};
use crate::locale::{Fact, say};
use crate::metrics::setting;
use crate::rules::runbook::page;
use crate::rules::{Check, Confidence, Finding, MeasuredCase, Need, Rule, Severity};

pub const RULE: Rule = Rule {
    page: page!("under-replicated"),
    needs: &[Need::TopicDescription],
    replaces: &[],
    check: Check::Case(|case| {
        replicas::findings(case, |one| one.leader.is_some() && one.in_sync < one.replicas, describe)
    }),
};

fn describe(case: &MeasuredCase, short: &[PartitionReplicas]) -> Finding {
    let title = say!(
        "Replicas are out of sync on {affected}: {partitions}",
        "{affected}个分区有副本不同步：{partitions}",
        affected = Fact::partitions(short.len()),
        partitions = listed(case, short)
    );
    let worst = short.iter().min_by_key(|one| one.in_sync).map(|one| {
        say!(
            "Replicas in sync: as few as {in_sync_replicas} of {replicas}.",
            "同步副本最少的分区，{replicas}个副本中只有{in_sync_replicas}个在 ISR 中。",
            in_sync_replicas = one.in_sync,
            replicas = one.replicas
        )
    });
    let topics = short.chunk_by(|a, b| (a.cluster, a.topic) == (b.cluster, b.topic));
    let blocked: Vec<PartitionReplicas> = topics.flat_map(|topic| below_minimum(case, topic)).collect();
    let severity = if blocked.is_empty() { Severity::Warning } else { Severity::Critical };
    Finding::new(severity, Confidence::Observed, title).because(worst).because((!blocked.is_empty()).then(|| {
        say!(
            "On {partitions} that is below min.insync.replicas, so writes with acks=all are refused. From Kafka 3.7 the high watermark also stops, so consumers get nothing new there whatever the producer's acks.",
            "{partitions}的同步副本数低于 min.insync.replicas，acks=all 的写入会被拒绝。从 Kafka 3.7 起高水位也会停止前进，无论生产者的 acks 是多少，消费者都读不到新消息。",
            partitions = listed(case, &blocked)
        )
    }))
}

fn below_minimum<'a>(
    case: &MeasuredCase,
    topic: &'a [PartitionReplicas],
) -> impl Iterator<Item = PartitionReplicas> + use<'a> {
    let own = case.timeline.log_evidence(topic[0].cluster, topic[0].topic, None);
    let minimum = setting(case.timeline, own, "min.insync.replicas").and_then(|value| value.parse().ok()).unwrap_or(0);
    topic.iter().copied().filter(move |one| one.in_sync < minimum)
}
