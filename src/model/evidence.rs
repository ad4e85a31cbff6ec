//! Everything in the input that is not a group's position. It holds no free text, so it cannot carry a secret.

use serde::{Deserialize, Serialize};

use super::{ConnectorState, Line, LogEvent, Moment, MonitorStatus, Name, OwnerId, Reason, Speaker, Thread};

#[derive(Clone, Debug)]
pub struct Evidence {
    pub seen: Seen,
    pub line: Line,
    pub time: Option<Moment>,
    /// How many blocks had been read before it, which ties a notice to the table that follows.
    pub next_block: u32,
    /// The snapshot that it describes, once the timeline knows.
    pub snapshot: Option<u32>,
    pub cluster: Name,
    pub group: Name,
    pub topic: Name,
    pub partition: Option<u32>,
    pub owner: OwnerId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Seen {
    /// The group's state, from a notice or a state table.
    State {
        state: GroupState,
    },
    MemberCount {
        members: u32,
    },
    /// One row of a members table, with the number of partitions held.
    Member {
        partitions: Option<u32>,
    },
    /// The group was named, with nothing else about it.
    Listed,
    Origin {
        origin: Origin,
    },
    Failed {
        failure: Failure,
    },
    /// A log offset that came without a group.
    LogOffset {
        side: Side,
        offset: i64,
    },
    /// The first offset written at or after a time.
    OffsetAtTime {
        offset: i64,
        epoch_ms: i64,
    },
    /// A commit that a later one replaced.
    EarlierCommit {
        offset: i64,
        epoch_ms: Option<i64>,
    },
    ResetPreview {
        offset: i64,
    },
    OpenTransaction {
        offset: i64,
    },
    /// A producer of the partition that has no transaction open.
    IdleProducer,
    PartitionCount {
        partitions: u32,
        replication: Option<u32>,
    },
    Replicas {
        leader: Option<u32>,
        replicas: u32,
        in_sync: u32,
    },
    /// A known setting whose value is a number or one of its known words.
    Setting {
        scope: Scope,
        key: Box<str>,
        value: Box<str>,
    },
    Logged {
        event: LogEvent,
        offset: Option<i64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        speaker: Option<Speaker>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        reason: Option<Reason>,
    },
    /// One class of the application's exceptions, counted over a minute of a log or, without times, over all of it.
    Thrown {
        class: Box<str>,
        count: u32,
    },
    /// What the consumer settings beside it were written for, or taken from.
    SettingsOf {
        source: SettingSource,
    },
    /// The state of a Connect connector, or of one of its tasks.
    Connector {
        task: Option<u32>,
        state: ConnectorState,
    },
    /// A monitor's verdict on a group, or on one of its partitions.
    Reported {
        status: MonitorStatus,
    },
    /// A thread dump was read, with or without a consumer thread in it.
    ThreadDump,
    Thread(Box<Thread>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum GroupState {
    Stable,
    Empty,
    Rebalancing,
}

/// A source whose numbers need different care from those of `kafka-consumer-groups`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// Ends may be read before commits, and a sample may be repeated.
    Monitor,
    /// Start offset plus lag is not the log end.
    ShareGroup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Failure {
    NoSuchGroup,
    /// The id belongs to a share group or a streams group.
    OtherGroupType,
    Denied,
    Timeout,
    ResetOfActiveGroup,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    Start,
    End,
    /// `kafka-get-offsets` and kcat do not repeat the question in their answer.
    Unstated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    Consumer,
    Producer,
    Topic,
    Broker,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SettingSource {
    /// A client's log, which lists the defaults too.
    Log,
    /// Its listener container commits for the application.
    Spring,
    /// Spring commits only what the listener acknowledges.
    ManualAcks,
    /// It hands over one record at a time.
    Librdkafka,
}

impl Evidence {
    pub fn is_event(&self, wanted: LogEvent) -> bool {
        matches!(self.seen, Seen::Logged { event, .. } if event == wanted)
    }

    pub fn new(seen: Seen, line: Line) -> Evidence {
        Evidence {
            seen,
            line,
            time: None,
            next_block: 0,
            snapshot: None,
            cluster: Name::NONE,
            group: Name::NONE,
            topic: Name::NONE,
            partition: None,
            owner: OwnerId::UNKNOWN,
        }
    }
}

impl Seen {
    /// Whether it holds for one instant only, unlike a setting or the shape of a topic.
    pub fn describes_a_moment(&self) -> bool {
        use Seen::*;
        matches!(
            self,
            State { .. }
                | MemberCount { .. }
                | Member { .. }
                | Failed { .. }
                | LogOffset { .. }
                | Logged { .. }
                | Connector { .. }
                | Reported { .. }
        )
    }
}
