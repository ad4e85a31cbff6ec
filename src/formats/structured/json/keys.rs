//! What each key means. A document repeats few keys many times, so each is looked up once.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::dialects::{DIALECTS, USUAL};
use super::object::Field;
use crate::settings::Column;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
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

/// What a key says about the container that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    /// It may be the name of a group or a topic.
    Name,
    /// Never a name.
    Structure,
    /// Not a name when it is outermost, as in `{"data": …}`.
    Envelope,
    /// The keys or `name` fields inside are groups or topics.
    ListOf(Field),
    /// The numbers inside are of this kind, as in `{"end_offsets": …}`.
    Side(Field),
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub role: Role,
    pub heading: Heading,
    /// For keys such as `3` and `orders-3`: the length of the topic's name, and the partition.
    pub partition: Option<(usize, u32)>,
    pub is_signature: bool,
    /// `position` and `current` stand for the commit only where no key says `committed`.
    pub gives_way: bool,
    /// The key that came after this one last time.
    next: KeyId,
}

pub type KeyId = usize;

#[derive(Default)]
pub struct Keys {
    dialect: usize,
    known: IndexMap<Box<str>, Key, RandomState>,
    last: KeyId,
}

impl Keys {
    pub fn dialect(&self) -> usize {
        self.dialect
    }

    pub fn use_dialect(&mut self, dialect: usize) {
        if dialect != self.dialect {
            *self = Keys { dialect, ..Keys::default() };
        }
    }

    #[inline]
    pub fn find(&mut self, text: &str) -> KeyId {
        let expected = self.known.get_index(self.last).map_or(0, |(_, key)| key.next);
        if self.known.get_index(expected).is_some_and(|(known, _)| **known == *text) {
            self.last = expected;
            return expected;
        }
        let id = self
            .known
            .get_index_of(text)
            .unwrap_or_else(|| self.known.insert_full(text.into(), Key::new(text, self.dialect)).0);
        self.known[self.last].next = id;
        self.last = id;
        id
    }

    pub fn get(&self, id: KeyId) -> &Key {
        &self.known[id]
    }

    pub fn text(&self, id: KeyId) -> &str {
        self.known.get_index(id).map_or("", |(text, _)| text)
    }

    /// The dialect that a key gives away.
    pub fn signed_by(&self, parent: Option<KeyId>, id: KeyId) -> Option<usize> {
        let is_signed = |signature: &&str| match signature.split_once('.') {
            Some((above, key)) => key == self.text(id) && parent.is_some_and(|parent| self.text(parent) == above),
            None => *signature == self.text(id),
        };
        DIALECTS.iter().position(|dialect| dialect.signature.iter().any(is_signed))
    }
}

impl Key {
    fn new(text: &str, dialect: usize) -> Key {
        let plain: String =
            text.chars().take(80).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        let rule = DIALECTS[dialect].rules.iter().find(|(key, _)| *key == plain);
        let role = rule.map_or_else(|| field(&plain).map_or(Role::Walk, Role::Value), |(_, role)| *role);
        let mut signatures = DIALECTS.iter().flat_map(|dialect| dialect.signature);
        let is_signature = dialect == USUAL && signatures.any(|signature| signature.rsplit('.').next() == Some(text));
        let gives_way = role == Role::Value(Field::Committed) && !plain.contains("commit");
        Key {
            role,
            gives_way,
            heading: heading(text, &plain, role),
            partition: partition_in(text),
            is_signature,
            next: 0,
        }
    }
}

fn field(plain: &str) -> Option<Field> {
    Some(match plain {
        "offset" | "kafkaoffset" => Field::Offset,
        "kafkatopic" => Field::Topic,
        "kafkapartition" | "topicpartition" | "tp" => Field::Partition,
        "name" => Field::Name,
        "id" => Field::Id,
        "totallag" | "lagsum" | "sumlag" => Field::TotalLag,
        "message" | "msg" | "log" | "value" | "payload" | "headers" => Field::Message,
        "generatedat" | "observedat" | "checkedat" | "fetchedat" | "timeutc" | "timems" | "unixtime" => Field::Time,
        "groupstate" => Field::State,
        _ => match Column::from_heading(plain) {
            Column::Cluster => Field::Cluster,
            Column::Group => Field::Group,
            Column::Topic => Field::Topic,
            Column::Partition => Field::Partition,
            Column::Committed => Field::Committed,
            Column::End => Field::End,
            Column::Start | Column::StartOffset => Field::Start,
            Column::Lag => Field::Lag,
            Column::Member | Column::Owner => Field::Member,
            Column::Host => Field::Host,
            Column::Client => Field::Client,
            Column::Time => Field::Time,
            Column::Error => Field::Error,
            Column::State => Field::State,
            Column::MemberCount => Field::MemberCount,
            _ => return None,
        },
    })
}

fn heading(text: &str, plain: &str, role: Role) -> Heading {
    let singular = || plain.strip_suffix('s').and_then(field);
    let field = if let Role::Value(field) = role { Some(field) } else { singular() };
    // Hyphens and dots are common in names and rare in keys.
    let ends_like =
        |endings: &[&str]| !text.contains(['-', '.']) && endings.iter().any(|ending| plain.ends_with(ending));
    match (plain, field) {
        ("groups" | "consumergroups" | "grouplist", _) => Heading::ListOf(Field::Group),
        ("topics" | "topiclist", _) => Heading::ListOf(Field::Topic),
        (_, Some(side @ (Field::Committed | Field::End | Field::Start | Field::Lag))) => Heading::Side(side),
        (
            "partitions" | "offsets" | "partitionoffsets" | "partitionlags" | "topicpartitions" | "snapshots"
            | "members",
            _,
        ) => Heading::Structure,
        _ if ends_like(&[
            "rows", "records", "data", "result", "results", "items", "entries", "response", "list", "report",
        ]) =>
        {
            Heading::Envelope
        }
        _ if ends_like(&[
            "offsets",
            "partitions",
            "lags",
            "samples",
            "details",
            "info",
            "values",
            "snapshot",
            "consumers",
        ]) =>
        {
            Heading::Envelope
        }
        (
            "body" | "payload" | "status" | "content" | "kafka" | "output" | "history" | "metrics" | "before" | "after",
            _,
        ) => Heading::Envelope,
        _ => Heading::Name,
    }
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
