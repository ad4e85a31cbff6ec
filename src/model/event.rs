//! What a broker's or a client's log says happened.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum LogEvent {
    PollTimeout,
    CommitFailed,
    Rebalance,
    OutOfRange,
    /// Where the client moved to. A first start logs this too, so alone it proves nothing.
    PositionReset,
    /// Heartbeats stopped, or got no answer.
    SessionExpired,
    /// The client learnt that it is no member any more, and not why.
    Evicted,
    /// Two instances share a `group.instance.id`.
    InstanceFenced,
    /// The member did not give up its partitions in time.
    RevokeTimeout,
    /// The record at the offset could not be decoded or handled.
    PoisonRecord,
    /// A framework gave up on the record at the offset, and went on.
    RecordSkipped,
    SlowHandler,
    CoordinatorUnavailable,
    /// The broker rolled back a transaction that stayed open.
    TransactionTimeout,
    /// A Connect worker, and none of its consumers, missed a rebalance.
    WorkerTimeout,
    /// A Connect task died, and stays dead until it is restarted.
    TaskFailed,
    /// A static member shut down. It keeps its partitions until it returns or its session ends.
    StaticMemberClosed,
    /// The consumer may not use its group or a topic.
    Denied,
}

impl LogEvent {
    /// Its name in JSON.
    pub fn code(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

/// Whose log a line is from. What holds for one client's settings and threads does not hold for another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Speaker {
    Broker,
    Java,
    Spring,
    Streams,
    Connect,
    Librdkafka,
    Sarama,
    FranzGo,
    KafkaGo,
    #[serde(rename = "kafkajs")]
    KafkaJs,
    KafkaPython,
}

impl Speaker {
    /// It logs a slow handler, a pause or a skip as an ordinary rebalance, or not at all.
    pub fn is_quiet(self) -> bool {
        matches!(self, Speaker::Sarama | Speaker::FranzGo | Speaker::KafkaGo)
    }

    /// It has no `max.poll.records`.
    pub fn has_no_poll_batch(self) -> bool {
        use Speaker::*;
        matches!(self, Librdkafka | Sarama | FranzGo | KafkaGo | KafkaJs)
    }
}

/// Why a rebalance began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    Joined,
    /// The member closed, or unsubscribed.
    Left,
    SessionExpired,
    PollTimeout,
    /// It joined and never synced.
    SyncTimeout,
    /// A subscription or the assignor changed, or the leader asked.
    Reassignment,
}
