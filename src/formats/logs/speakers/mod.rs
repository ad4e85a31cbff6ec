//! What each broker and client writes, one file for each.

mod broker;
mod connect;
mod franz_go;
mod java;
mod kafka_go;
mod kafka_python;
mod kafkajs;
mod librdkafka;
mod sarama;
mod spring;
mod streams;

use std::borrow::Cow;

use super::text::{Text, word};
use crate::model::{LogEvent, Reason, Speaker};

/// The length of a dash and a UUID.
const UUID_SUFFIX: usize = 37;
const LONGEST_ID: usize = 255;

/// Earlier speakers are asked first, so a framework comes before the client whose words it quotes.
pub const DIALECTS: [Dialect; 11] = [
    broker::DIALECT,
    connect::DIALECT,
    librdkafka::DIALECT,
    kafkajs::DIALECT,
    franz_go::DIALECT,
    sarama::DIALECT,
    kafka_go::DIALECT,
    kafka_python::DIALECT,
    streams::DIALECT,
    spring::DIALECT,
    java::DIALECT,
];

/// All words are in lower case. Of two phrases in one line, the one listed first counts.
pub struct Dialect {
    pub speaker: Speaker,
    /// Words that show a line to be this speaker's and nobody else's.
    pub marks: &'static [&'static str],
    pub phrases: &'static [(&'static str, Says)],
    /// Phrases that others use too, which count only beside a mark.
    pub common: &'static [(&'static str, Says)],
    /// Fills in the event that a phrase stands for. It may add others, or find that there is none.
    pub read: for<'t> fn(&Text<'t>, Event<'t>) -> Vec<Event<'t>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Says {
    Event(LogEvent),
    Denied,
}

#[derive(Clone)]
pub struct Event<'t> {
    pub says: Says,
    pub group: Option<Cow<'t, str>>,
    pub member: Option<&'t str>,
    pub client: Option<Cow<'t, str>>,
    pub partition: Option<(&'t str, u32)>,
    pub offset: Option<i64>,
    pub reason: Option<Reason>,
    /// How many seconds after the event the line may have been written.
    pub delay: f64,
}

impl<'t> Event<'t> {
    pub fn new(says: Says) -> Event<'t> {
        Event { says, group: None, member: None, client: None, partition: None, offset: None, reason: None, delay: 0.0 }
    }

    fn is(&self, event: LogEvent) -> bool {
        self.says == Says::Event(event)
    }

    /// The position lay outside the log, and the client went on from another.
    fn moved(&self, from: Option<i64>, to: Option<i64>) -> Vec<Event<'t>> {
        vec![self.with(LogEvent::OutOfRange, from), self.with(LogEvent::PositionReset, to)]
    }

    /// Another event of the same member and partition.
    fn with(&self, event: LogEvent, offset: Option<i64>) -> Event<'t> {
        Event { says: Says::Event(event), offset, reason: None, ..self.clone() }
    }
}

/// The id at the start of `text`. A classic member's ends in a UUID, and holds spaces if its client's id does.
fn member_at(text: &str) -> Option<&str> {
    let first = word(text)?;
    let spaced = || {
        let end = text.find(")-")? + 1 + UUID_SUFFIX;
        text.get(..end).filter(|id| id[first.len()..].starts_with(" (") && end <= LONGEST_ID && client_of(id).is_some())
    };
    spaced().or(Some(first))
}

/// A classic member's id is its client's id and a UUID.
fn client_of(member: &str) -> Option<Cow<'_, str>> {
    let (client, uuid) = member.split_at_checked(member.len().checked_sub(UUID_SUFFIX)?)?;
    let is_uuid = uuid.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
    is_uuid.then_some(client.into())
}
