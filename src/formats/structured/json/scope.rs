//! The objects of a document that are rows or hold some.

use super::keys::KeyId;
use crate::model::{Line, Moment, Name, OwnerId, Seen};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RowKind {
    #[default]
    Row,
    /// A lag without a partition.
    Sum,
    /// A start or an end, and no commit.
    Log,
    /// KafkaJS's `fetchTopicOffsets`, whose `offset` repeats the end.
    RepeatedEnd,
    /// Only an `offset`. kcat repeats the partition and the topic inside their own keys.
    Offset { is_echoed: bool },
    /// A number under a partition's key.
    Bare,
}

/// An object that is a row or holds some.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Enclosure {
    pub parent: u32,
    pub key: Option<KeyId>,
    pub is_element: bool,
    /// Its key is a partition.
    pub is_keyed: bool,
    pub kind: RowKind,
    pub cluster: Name,
    pub group: Name,
    pub topic: Name,
    pub name: Name,
    pub owner: OwnerId,
    pub time: Option<Moment>,
}

impl Enclosure {
    pub const NONE: u32 = u32::MAX;
}

/// Evidence whose subject is that of its scope.
pub struct PendingEvidence {
    pub scope: u32,
    pub seen: Seen,
    pub partition: Option<u32>,
    pub line: Line,
}
