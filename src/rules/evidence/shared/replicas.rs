//! The latest description of each partition, and findings about sets of partitions.

use foldhash::HashMap;

use crate::locale::Fact;
use crate::metrics::thresholds::SEPARATE_TOPICS;
use crate::model::{Evidence, Line, Name, Seen};
use crate::rules::shared::wording;
use crate::rules::{Finding, MeasuredCase};

#[derive(Clone, Copy)]
pub struct PartitionReplicas {
    pub cluster: Name,
    pub topic: Name,
    pub partition: u32,
    pub leader: Option<u32>,
    pub replicas: u32,
    pub in_sync: u32,
    pub line: Line,
}

impl PartitionReplicas {
    /// From the evidence about one partition, oldest first.
    pub fn latest(evidence: &[Evidence]) -> Option<PartitionReplicas> {
        evidence.iter().rev().find_map(|item| {
            let Seen::Replicas { leader, replicas, in_sync } = item.seen else { return None };
            let Evidence { cluster, topic, line, .. } = *item;
            Some(PartitionReplicas { cluster, topic, partition: item.partition?, leader, replicas, in_sync, line })
        })
    }
}

/// Makes a finding of each topic's `affected` partitions, and ties it to the groups that read them.
pub fn findings(
    case: &MeasuredCase,
    affected: fn(&PartitionReplicas) -> bool,
    describe: fn(&MeasuredCase, &[PartitionReplicas]) -> Finding,
) -> Vec<Finding> {
    let place = |item: &Evidence| (item.group, item.cluster, item.topic, item.partition);
    let partitions = case.timeline.evidence.chunk_by(|a, b| place(a) == place(b));
    let partitions: Vec<PartitionReplicas> =
        partitions.filter_map(PartitionReplicas::latest).filter(affected).collect();
    let mut sets: Vec<&[PartitionReplicas]> =
        partitions.chunk_by(|a, b| (a.cluster, a.topic) == (b.cluster, b.topic)).collect();
    if sets.len() > SEPARATE_TOPICS {
        sets = vec![&partitions];
    }
    let finding = |set: &[PartitionReplicas]| {
        let mut finding = describe(case, set).at(set.iter().map(|partition| partition.line));
        if set.iter().all(|partition| partition.topic == set[0].topic) {
            (finding.topic, finding.partitions) = (set[0].topic, set.iter().map(|one| one.partition).collect());
        }
        Finding { groups: readers(case, set), harm: set.len() as f64, ..finding }
    };
    sets.into_iter().map(finding).collect()
}

fn readers(case: &MeasuredCase, set: &[PartitionReplicas]) -> Vec<u32> {
    let clusters: HashMap<(Name, u32), Name> =
        set.iter().map(|one| ((one.topic, one.partition), one.cluster)).collect();
    let readers = case.subjects().filter(|subject| {
        subject.rows().any(|(_, row)| clusters.get(&(row.topic, row.partition)) == Some(&subject.group.cluster))
    });
    readers.map(|subject| subject.index).collect()
}

/// Names partitions as `orders [3, 7], payments [0]`.
pub fn listed(case: &MeasuredCase, set: &[PartitionReplicas]) -> Fact {
    Fact::list(
        set.chunk_by(|a, b| a.topic == b.topic).map(|same| {
            wording::numbered(case.timeline.names.text(same[0].topic), same.iter().map(|one| one.partition))
        }),
    )
}
