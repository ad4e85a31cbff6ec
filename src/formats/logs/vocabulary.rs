//! How a broker or a client describes the words of its log.

use std::borrow::Cow;

use super::name::word;
use super::text::Message;
use crate::formats::shared::words::{UUID_LENGTH, id_prefix};
use crate::model::{LogEvent, Reason, Speaker};

const LONGEST_ID: usize = 255;

/// All words are in lower case. Of two phrases in one line, the one listed first counts.
pub struct Vocabulary {
    pub speaker: Speaker,
    /// Words that show a line to be this speaker's and nobody else's.
    pub marks: &'static [&'static str],
    pub phrases: &'static [(&'static str, Says)],
    /// Phrases that others use too, which count only beside a mark.
    pub common: &'static [(&'static str, Says)],
    /// Fills in the event that a phrase stands for. It may add others, or find that there is none.
    pub read: for<'t> fn(&Message<'t>, Event<'t>) -> Vec<Event<'t>>,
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

    pub fn is(&self, event: LogEvent) -> bool {
        self.says == Says::Event(event)
    }

    /// The position lay outside the log, and the client went on from another.
    pub fn moved(&self, from: Option<i64>, to: Option<i64>) -> Vec<Event<'t>> {
        vec![self.with(LogEvent::OutOfRange, from), self.with(LogEvent::PositionReset, to)]
    }

    /// Another event of the same member and partition.
    pub fn with(&self, event: LogEvent, offset: Option<i64>) -> Event<'t> {
        Event { says: Says::Event(event), offset, reason: None, ..self.clone() }
    }
}

/// The id at the start of `text`. A classic member's ends in a UUID, and holds spaces if its client's id does.
pub fn member_at(text: &str) -> Option<&str> {
    let first = word(text)?;
    let spaced = || {
        let end = text.find(")-")? + ")-".len() + UUID_LENGTH;
        text.get(..end).filter(|id| id[first.len()..].starts_with(" (") && end <= LONGEST_ID && client_of(id).is_some())
    };
    spaced().or(Some(first))
}

/// A classic member's id is its client's id and a UUID.
pub fn client_of(member: &str) -> Option<Cow<'_, str>> {
    id_prefix(member).map(Cow::from)
}
