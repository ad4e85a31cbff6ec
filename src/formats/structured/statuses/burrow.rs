//! The verdicts in Burrow's `/status` and `/lag`. The general reader takes their offsets.

use serde::Deserialize;

use crate::formats::structured::document::Document;
use crate::model::{MonitorStatus, Name, Seen};

#[derive(Deserialize)]
#[serde(untagged)]
enum StatusReply {
    Whole { status: GroupVerdict },
    Inner(GroupVerdict),
}

#[derive(Deserialize)]
struct GroupVerdict {
    #[serde(default)]
    cluster: String,
    group: String,
    status: String,
    partitions: Option<Vec<PartitionVerdict>>,
}

#[derive(Deserialize)]
struct PartitionVerdict {
    topic: String,
    partition: u32,
    status: String,
}

pub fn read_verdicts(document: &mut Document) -> serde_json::Result<bool> {
    let (StatusReply::Whole { status: answer } | StatusReply::Inner(answer)) = document.parse()?;
    let Some(overall) = status(&answer.status) else { return Ok(false) };
    let (line, reader) = (document.start.last_number(), &mut *document.reader);
    let (cluster, group) = (reader.name(&answer.cluster), reader.name(&answer.group));
    let mut verdicts = vec![(overall, Name::NONE, None)];
    for row in answer.partitions.iter().flatten() {
        let trouble = status(&row.status).filter(|status| *status != MonitorStatus::Ok);
        verdicts.extend(trouble.map(|status| (status, reader.name(&row.topic), Some(row.partition))));
    }
    for (status, topic, partition) in verdicts {
        let evidence = reader.evidence(Seen::Reported { status }, line);
        (evidence.cluster, evidence.group) = (cluster.or(evidence.cluster), group);
        (evidence.topic, evidence.partition) = (topic, partition);
    }
    Ok(true)
}

fn status(word: &str) -> Option<MonitorStatus> {
    Some(match word {
        "OK" => MonitorStatus::Ok,
        "WARN" => MonitorStatus::Warn,
        "ERR" => MonitorStatus::Err,
        "STOP" => MonitorStatus::Stop,
        "STALL" => MonitorStatus::Stall,
        "REWIND" => MonitorStatus::Rewind,
        _ => return None,
    })
}
