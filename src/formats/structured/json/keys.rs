//! What each key means. A document repeats few keys many times, so each is looked up once.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::dialects::{DIALECTS, USUAL};
use super::field::{Field, KeyRole, partition_in};
use crate::settings::Column;

/// What a key says about the container that it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyHint {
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
pub struct KnownKey {
    pub role: KeyRole,
    pub heading: KeyHint,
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
    known: IndexMap<Box<str>, KnownKey, RandomState>,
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
            .unwrap_or_else(|| self.known.insert_full(text.into(), KnownKey::new(text, self.dialect)).0);
        self.known[self.last].next = id;
        self.last = id;
        id
    }

    pub fn count(&self) -> usize {
        self.known.len()
    }

    pub fn get(&self, id: KeyId) -> &KnownKey {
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

impl KnownKey {
    fn new(text: &str, dialect: usize) -> KnownKey {
        let plain: String =
            text.chars().take(80).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        let rule = DIALECTS[dialect].rules.iter().find(|(key, _)| *key == plain);
        let role = rule.map_or_else(|| field(&plain).map_or(KeyRole::Walk, KeyRole::Value), |(_, role)| *role);
        let mut signatures = DIALECTS.iter().flat_map(|dialect| dialect.signature);
        let is_signature = dialect == USUAL && signatures.any(|signature| signature.rsplit('.').next() == Some(text));
        let gives_way = role == KeyRole::Value(Field::Committed) && !plain.contains("commit");
        KnownKey {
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

fn heading(text: &str, plain: &str, role: KeyRole) -> KeyHint {
    let singular = || plain.strip_suffix('s').and_then(field);
    let field = if let KeyRole::Value(field) = role { Some(field) } else { singular() };
    // Hyphens and dots are common in names and rare in keys.
    let ends_like =
        |endings: &[&str]| !text.contains(['-', '.']) && endings.iter().any(|ending| plain.ends_with(ending));
    match (plain, field) {
        ("groups" | "consumergroups" | "grouplist", _) => KeyHint::ListOf(Field::Group),
        ("topics" | "topiclist", _) => KeyHint::ListOf(Field::Topic),
        (_, Some(side @ (Field::Committed | Field::End | Field::Start | Field::Lag))) => KeyHint::Side(side),
        (
            "partitions" | "offsets" | "partitionoffsets" | "partitionlags" | "topicpartitions" | "snapshots"
            | "members",
            _,
        ) => KeyHint::Structure,
        _ if ends_like(&[
            "rows", "records", "data", "result", "results", "items", "entries", "response", "list", "report",
        ]) =>
        {
            KeyHint::Envelope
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
            KeyHint::Envelope
        }
        (
            "body" | "payload" | "status" | "content" | "kafka" | "output" | "history" | "metrics" | "before" | "after",
            _,
        ) => KeyHint::Envelope,
        _ => KeyHint::Name,
    }
}
