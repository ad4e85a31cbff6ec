//! Parts of a document that have one fixed shape: Burrow's commit entries, and members with their partitions.

use serde::Deserialize;

use super::field::Field;
use super::object::Object;
use crate::model::{Name, OwnerId, Records};

#[derive(Deserialize)]
struct BurrowCommit {
    offset: i64,
    timestamp: Option<i64>,
    lag: Option<i64>,
}

/// Reads one entry, or a window of them whose unfilled slots are null.
pub fn add_commits(json: &str, object: &mut Object) -> serde_json::Result<()> {
    let entries: Vec<Option<BurrowCommit>> =
        if json.starts_with('[') { serde_json::from_str(json)? } else { vec![serde_json::from_str(json)?] };
    object.commits.extend(entries.into_iter().flatten().map(|commit| (commit.timestamp, commit.offset, commit.lag)));
    object.commits.sort_by_key(|(time, ..)| *time);
    object.commits.dedup();
    object.set_number(Field::Committed, object.commits.last().map(|(_, offset, _)| *offset));
    Ok(())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Member {
    id: String,
    client_id: String,
    #[serde(alias = "host")]
    client_host: String,
    #[serde(alias = "assignedPartitions")]
    assignments: Option<Vec<Assignment>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Assignment {
    #[serde(alias = "Name", alias = "name", alias = "topicName")]
    topic: String,
    #[serde(alias = "Partitions", alias = "partitionIds")]
    partitions: Vec<u32>,
    partition: Option<u32>,
}

pub type HeldPartition = ((Name, u32), OwnerId);

/// Who holds each topic's partitions, and how many members there are.
pub fn holdings(json: &str, records: &mut Records) -> Option<(Vec<HeldPartition>, usize)> {
    let members = serde_json::from_str::<Option<Vec<Member>>>(json).ok()?.unwrap_or_default();
    let mut holdings = Vec::new();
    for member in &members {
        let owner = records.owner(&member.id, member.client_host.trim_start_matches('/'), &member.client_id);
        for held in member.assignments.iter().flatten() {
            let topic = records.names.intern(&held.topic);
            holdings
                .extend(held.partitions.iter().chain(&held.partition).map(|partition| ((topic, *partition), owner)));
        }
    }
    Some((holdings, members.len()))
}
