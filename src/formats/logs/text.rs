//! Picks names and numbers out of a message.

use std::borrow::Cow;

use super::above::Above;
use super::name::{name, word};
use crate::model::is_topic_name;

pub struct Message<'t> {
    pub line: &'t str,
    pub above: Above<'t>,
    /// Has the same length, so a place in one is a place in the other.
    lower: String,
}

/// A message in JSON has its quotes escaped, and some encoders escape more.
pub fn unescaped(line: &str) -> Cow<'_, str> {
    const ESCAPES: [(&str, &str); 6] =
        [("\\\"", "\""), ("\\n", " "), ("\\t", " "), ("\\/", "/"), ("\\u003d", "="), ("\\u0027", "'")];
    match line.contains('\\') {
        true => ESCAPES.iter().fold(line.to_owned(), |line, (escape, plain)| line.replace(escape, plain)).into(),
        false => line.into(),
    }
}

/// Every label is given in lower case, and matches in any.
impl<'t> Message<'t> {
    pub fn new(line: &'t str) -> Message<'t> {
        Message { line, above: Above::default(), lower: line.to_ascii_lowercase() }
    }

    pub fn below(self, above: Above<'t>) -> Message<'t> {
        Message { above, ..self }
    }

    pub fn has(&self, words: &str) -> bool {
        self.lower.contains(words)
    }

    pub fn has_any(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|words| self.has(words))
    }

    pub fn after(&self, label: &str) -> Option<&'t str> {
        self.lower.find(label).map(|at| &self.line[at + label.len()..])
    }

    pub fn before(&self, label: &str) -> Option<&'t str> {
        self.lower.find(label).map(|at| &self.line[..at])
    }

    /// A name that may hold spaces.
    pub fn between(&self, label: &str, end: &str) -> Option<&'t str> {
        name(self.after(label)?.split_once(end)?.0)
    }

    pub fn word_after(&self, label: &str) -> Option<&'t str> {
        word(self.after(label)?)
    }

    pub fn number_after(&self, label: &str) -> Option<i64> {
        number(self.after(label)?)
    }

    /// The value of `"key":"value"`, `key=value` or `key: value`.
    pub fn field(&self, key: &str) -> Option<&'t str> {
        word(self.value(key)?)
    }

    /// The rest of the line from the start of a field's value.
    pub fn value(&self, key: &str) -> Option<&'t str> {
        self.lower.match_indices(key).find_map(|(at, _)| {
            let is_whole = !self.line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
            let rest = self.line[at + key.len()..].trim_start_matches(['"', '\'', ' ']).strip_prefix([':', '='])?;
            is_whole.then(|| rest.trim_start_matches([' ', '"', '\'']))
        })
    }

    /// The fields `topic` and `partition`.
    pub fn partition_fields(&self) -> Option<(&'t str, u32)> {
        partition(self.field("topic")?, self.field("partition")?)
    }
}

pub fn number(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Only a legal topic name is kept, so that no part of a message can pass for one.
pub fn partition<'t>(topic: &'t str, partition: &str) -> Option<(&'t str, u32)> {
    Some((name(topic).filter(|topic| is_topic_name(topic))?, number(partition)?.try_into().ok()?))
}

/// `orders-3`, as Java prints a partition.
pub fn dashed_partition(text: &str) -> Option<(&str, u32)> {
    let (topic, number) = word(text)?.split(['=', ':', '@']).next()?.rsplit_once('-')?;
    partition(topic, number)
}
