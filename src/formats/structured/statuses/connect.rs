//! Kafka Connect's `/connectors/NAME/status` and `/connectors?expand=status`. A failure's trace is never kept.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::formats::structured::document::Document;
use crate::model::{ConnectorState, Name, OwnerId, Seen};

#[derive(Deserialize)]
#[serde(untagged)]
enum StatusReply {
    One(ConnectorStatus),
    Expanded(BTreeMap<String, Expanded>),
    /// What `jq` leaves of an expanded answer.
    Entry(Expanded),
    List(Vec<ConnectorStatus>),
}

#[derive(Deserialize)]
struct Expanded {
    status: ConnectorStatus,
}

#[derive(Deserialize)]
struct ConnectorStatus {
    name: String,
    connector: WorkState,
    #[serde(default)]
    tasks: Vec<WorkState>,
    #[serde(rename = "type")]
    kind: Option<String>,
}

#[derive(Deserialize)]
struct WorkState {
    id: Option<u32>,
    state: String,
}

pub fn read(document: &mut Document) -> serde_json::Result<bool> {
    let statuses = match document.parse()? {
        StatusReply::One(status) | StatusReply::Entry(Expanded { status }) => vec![status],
        StatusReply::Expanded(all) => all.into_values().map(|entry| entry.status).collect(),
        StatusReply::List(all) => all,
    };
    let (line, reader) = (document.start.last_number(), &mut *document.reader);
    let before = reader.out.records.evidence.len();
    for status in statuses.iter().filter(|status| state(&status.connector).is_some()) {
        // A source has no consumer group, so its name stands as a client's.
        let (group, owner) = match status.kind.as_deref() {
            Some("source") => (Name::NONE, reader.out.records.owner("", "", &status.name)),
            _ => (reader.name(&format!("connect-{}", status.name)), OwnerId::UNKNOWN),
        };
        let tasks = status.tasks.iter().zip(0..).map(|(task, index)| (task.id.or(Some(index)), task));
        for (task, part) in [(None, &status.connector)].into_iter().chain(tasks) {
            if let Some(state) = state(part) {
                let evidence = reader.evidence(Seen::Connector { task, state }, line);
                (evidence.group, evidence.owner) = (group, owner);
            }
        }
    }
    Ok(reader.out.records.evidence.len() > before)
}

fn state(part: &WorkState) -> Option<ConnectorState> {
    Some(match part.state.as_str() {
        "RUNNING" => ConnectorState::Running,
        "PAUSED" => ConnectorState::Paused,
        "STOPPED" => ConnectorState::Stopped,
        "FAILED" => ConnectorState::Failed,
        "UNASSIGNED" => ConnectorState::Unassigned,
        "RESTARTING" => ConnectorState::Restarting,
        _ => return None,
    })
}
