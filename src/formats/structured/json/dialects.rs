//! What each tool's JSON means where it departs from the usual spellings. One entry for each tool.
//!
//! rpk's groups, kaf, kcl, kt, Confluent, KafkaJS and `kcat -Q` need no entry.

use super::field::Field::*;
use super::field::KeyRole::{self, *};
use crate::formats::structured::document::Document;
use crate::formats::structured::series::{cloudwatch, datadog, prometheus_api};
use crate::formats::structured::statuses::{burrow, connect};
use crate::formats::structured::{arrays, dump};

/// Reads a whole document by its types, and says whether it was of its kind.
pub type TypedReader = fn(&mut Document) -> serde_json::Result<bool>;

pub struct Dialect {
    /// Keys that only this tool writes, exactly as spelled; `parent.key` where the key alone is too common.
    pub signature: &'static [&'static str],
    /// Keys, in lower case without punctuation, that mean something else than usual.
    pub rules: &'static [(&'static str, KeyRole)],
    pub treatment: Treatment,
}

#[derive(Clone, Copy)]
pub enum Treatment {
    /// Anyone's script: keys may name groups, and a printed lag is checked.
    Script,
    Tool,
    /// The partition is the row's index in its array.
    Indexed,
    /// An unknown log end is written as 0, with a lag of 0.
    ZeroForUnknown,
    /// Every commit ever made, of which only the last is a position.
    CommitLog,
    /// Looks like rows, but says nothing about a group's offsets.
    Unrelated,
    /// Is read as a script's output if the typed reader declines.
    Typed(TypedReader),
    /// A tool's rows, beside which the typed reader finds verdicts.
    Judged(TypedReader),
}

const fn tool(signature: &'static [&'static str], rules: &'static [(&'static str, KeyRole)]) -> Dialect {
    Dialect { signature, rules, treatment: Treatment::Tool }
}

/// A series of Prometheus and one of Datadog both have a `metric`.
fn read_metrics(document: &mut Document) -> serde_json::Result<bool> {
    if prometheus_api::read(document).unwrap_or(false) { Ok(true) } else { datadog::read(document) }
}

pub const USUAL: usize = 0;

pub const DIALECTS: &[Dialect] = &[
    Dialect { signature: &[], rules: &[], treatment: Treatment::Script },
    Dialect {
        signature: &["schema"],
        rules: &[("evidence", Skip), ("notices", Skip), ("findings", Skip), ("schema", Skip)],
        treatment: Treatment::Typed(dump::read),
    },
    Dialect { signature: &["resultType", "metric"], rules: &[], treatment: Treatment::Typed(read_metrics) },
    Dialect {
        signature: &["MetricDataResults", "Datapoints"],
        rules: &[],
        treatment: Treatment::Typed(cloudwatch::read),
    },
    Dialect {
        signature: &["res_type", "pointlist", "group_tags"],
        rules: &[],
        treatment: Treatment::Typed(datadog::read),
    },
    Dialect { signature: &["columns"], rules: &[], treatment: Treatment::Typed(arrays::read) },
    // Burrow's status and lag. `start` and `end` are commits, not bounds of the log.
    Dialect {
        signature: &["status.complete", "partitions.complete", "status.totallag", "start.timestamp", "end.timestamp"],
        rules: &[
            ("start", Commits(Start)),
            ("end", Commits(End)),
            ("owner", Value(Host)),
            ("status", Value(State)),
            ("partitioncount", Value(RowCount)),
            ("totallag", Skip),
            ("maxlag", Skip),
            ("request", Skip),
        ],
        treatment: Treatment::Judged(burrow::read_verdicts),
    },
    // Burrow's consumer detail.
    Dialect {
        signature: &["current-lag"],
        rules: &[
            ("offsets", Commits(Offset)),
            ("owner", Value(Host)),
            ("request", Inline),
            ("url", Value(Url)),
            ("host", Skip),
        ],
        treatment: Treatment::Indexed,
    },
    // kafkactl
    tool(&["Group.ProtocolType", "Partitions.newestOffset"], &[("members", Assignments), ("totallag", Skip)]),
    // rpk topic describe
    tool(
        &["summary.internal"],
        &[("summary", Inline), ("name", Value(Topic)), ("configs", Skip), ("leader", Skip), ("replicas", Skip)],
    ),
    // kcat -L
    tool(
        &["originating_broker"],
        &[("leader", Value(Leader)), ("replicas", Length(Replicas)), ("isrs", Length(InSync)), ("query", Skip)],
    ),
    // Kafka UI
    Dialect {
        signature: &["inherit", "simple"],
        rules: &[("coordinator", Skip)],
        treatment: Treatment::ZeroForUnknown,
    },
    // AKHQ
    tool(&["simpleConsumerGroup"], &[("id", Value(Group)), ("members", Assignments), ("coordinator", Skip)]),
    // Redpanda Console
    tool(&["topicOffsets"], &[("members", Assignments)]),
    // Kafdrop
    Dialect { signature: &["partitions.firstOffset"], rules: &[("size", Value(End))], treatment: Treatment::Script },
    // Kafka Connect, perhaps inside a ConfigMap.
    tool(&["partition.kafka_topic"], &[]),
    Dialect {
        signature: &["connector.state", "connector.worker_id"],
        rules: &[],
        treatment: Treatment::Typed(connect::read),
    },
    // Aliyun
    tool(&["ConsumerProgress", "TotalDiff"], &[("rebalanceinfolist", Inline)]),
    // Tencent
    tool(&["Result.TotalCount"], &[("totalcount", Value(TopicCount))]),
    // Spark. A batch's end is the consumer's position.
    tool(
        &["runId", "numInputRows"],
        &[
            ("startoffset", Skip),
            ("endoffset", Value(Committed)),
            ("name", Skip),
            ("metrics", Skip),
            ("sink", Skip),
            ("observedmetrics", Skip),
        ],
    ),
    // librdkafka. `ts` is not a date, and `committed_offset` is repeated under a misspelling.
    tool(
        &["replyq", "hi_offset"],
        &[
            ("hioffset", Value(End)),
            ("looffset", Value(Start)),
            ("type", Only("consumer")),
            ("ts", Skip),
            ("name", Skip),
            ("clientid", Skip),
            ("brokers", Skip),
            ("cgrp", Skip),
        ],
    ),
    // The formatter of `__consumer_offsets`, from Kafka 3.9.
    Dialect {
        signature: &["data.commitTimestamp"],
        rules: &[("key", Inline), ("value", Inline), ("data", Inline), ("committimestamp", Value(Time))],
        treatment: Treatment::CommitLog,
    },
    // kafka-log-dirs, whose lag is a replica's.
    Dialect { signature: &["logDirs"], rules: &[], treatment: Treatment::Unrelated },
];
