//! What the value of a key can mean.

use crate::formats::shared::number::is_placeholder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Cluster,
    Group,
    Topic,
    /// Of a group or a topic, depending on where it stands.
    Name,
    Member,
    Host,
    Client,
    Partition,
    /// A commit, unless its surroundings say otherwise.
    Offset,
    Committed,
    End,
    Start,
    Lag,
    TotalLag,
    Id,
    MemberCount,
    /// How many rows or topics the tool says there are.
    RowCount,
    TopicCount,
    Leader,
    Replicas,
    InSync,
    Time,
    State,
    Error,
    /// Burrow's request path, which names the cluster and the group.
    Url,
    /// Marks the object as a log line or a consumed record.
    Message,
}

impl Field {
    /// A name without the marks that tools add, and empty where they have none.
    pub fn tidy(self, text: &str) -> &str {
        match self {
            Field::Member | Field::Host | Field::Client if text.len() < 8 && is_placeholder(text) => "",
            Field::Host => text.trim_start_matches('/'),
            _ => text,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyRole {
    /// A plain value gives this field. A container is walked.
    Value(Field),
    /// A plain value means nothing. A container is walked.
    Walk,
    Skip,
    /// The fields inside belong to the enclosing object.
    Inline,
    /// The length of the array gives this field.
    Length(Field),
    /// Burrow's commit entries. A plain value gives the field instead.
    Commits(Field),
    /// Members with the partitions that they hold.
    Assignments,
    /// Any other value makes the document unrelated.
    Only(&'static str),
}

/// Reads `3`, `partition_3`, `orders-3` or `orders[3]`.
pub fn partition_in(text: &str) -> Option<(usize, u32)> {
    let text = text.strip_suffix(']').unwrap_or(text);
    let before = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let partition = text[before.len()..].parse().ok().filter(|number| *number <= i32::MAX as u32)?;
    let topic = before.strip_suffix(['-', ':', '/', '[', '_', ' ']).map(str::trim_end);
    match topic {
        _ if before.is_empty() || topic.unwrap_or(before).eq_ignore_ascii_case("partition") => Some((0, partition)),
        Some(topic) if !topic.is_empty() && !before.ends_with(['_', ' ']) => Some((topic.len(), partition)),
        _ => None,
    }
}
