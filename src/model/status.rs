//! What Kafka Connect and a monitor say of a consumer.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ConnectorState {
    Running,
    Paused,
    Stopped,
    Failed,
    /// No worker has it, as during a rebalance of the workers.
    Unassigned,
    Restarting,
}

/// Burrow's verdict on a group or on one of its partitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MonitorStatus {
    Ok,
    /// Commits advance, and lag rose with each.
    Warn,
    /// Of a group: a partition has stopped, stalled or gone back.
    Err,
    /// No commit for longer than the window of commits that Burrow keeps.
    Stop,
    /// The same offset is committed again and again, with lag.
    Stall,
    Rewind,
}
