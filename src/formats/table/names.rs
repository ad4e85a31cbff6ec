//! Signs that a name is not as the tool printed it.

use crate::formats::shared::ledger::Fate;
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, strip_log_prefix};
use crate::model::Line;
use crate::notice::Issue;

/// How the names of Kafka's and its vendors' own groups and topics go on after their underscores.
const INTERNAL: [&str; 7] = ["confluent", "consumer", "transaction", "schemas", "amazon", "strimzi", "redpanda"];

/// What is left of a mark whose other half was lost, or of a prefix. A name that is all marks was redacted.
pub fn has_stray_mark(name: &str) -> bool {
    let is_marked = |word: &str| {
        let has_mark = ["~~", "==", "++", "{{", "}}", "{color", "<code>", "\">"].iter().any(|mark| word.contains(mark));
        let has_edge = word.starts_with(['*', '+']) || (word.ends_with(['*', '+']) && !word.ends_with("***"));
        (has_mark || has_edge || (word.contains('=') && word.contains('>'))) && word.contains(char::is_alphanumeric)
    };
    let has_sign = (name.starts_with('-') || name.ends_with("->")) && name.contains(char::is_alphanumeric);
    let bare = name.trim_start_matches('_');
    name.split(' ').any(is_marked) || has_sign || strip_log_prefix(bare).len() < bare.len()
}

/// In the last row of a paste, an underscore may open italics whose end was cut off.
pub fn may_be_cut_italics(reader: &Reader<'_>, name: &str) -> bool {
    let is_internal = || INTERNAL.iter().any(|word| name.trim_start_matches('_').starts_with(word));
    let left = &reader.lines.source()[reader.lines.offset()..];
    name.starts_with('_') && !is_internal() && left.len() < 160 && !left.contains(&name[..name.floor_char_boundary(8)])
}

/// A topic that a wrap broke in two leaves its start as the last word of the group.
pub fn may_hold_start_of_topic(group: &str, topic: &str) -> bool {
    group.rsplit_once(' ').is_some_and(|(_, last)| last.contains('.') || topic.starts_with(['.', '-']))
}

/// Ignored words just above a row may be the start of its name.
pub fn follows_text(reader: &Reader<'_>, line: Line) -> bool {
    let mut above = (1..=2).map(|back| reader.out.ledger.fate(Line(line.0.saturating_sub(back))));
    above.find(|fate| *fate != Fate::Noise) == Some(Fate::Flagged(Issue::OtherText))
}

/// As [`follows_text`], where that text is a few words that end as a name does and not as a sentence.
pub fn is_below_bare_words(reader: &Reader<'_>, raw: RawLine<'_>) -> bool {
    let above = reader.lines.source()[..raw.offset].trim_end().rsplit(['\n', '\r']).next().unwrap_or_default();
    let words = above
        .rsplit("-> ")
        .next()
        .unwrap_or(above)
        .split_whitespace()
        .filter(|word| word.contains(char::is_alphanumeric));
    follows_text(reader, raw.number) && above.ends_with(|c: char| c.is_ascii_alphanumeric()) && words.count() <= 2
}

/// Whether one name is the other with a piece, a space or a remark more.
pub fn is_variant(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.replace(' ', ""));
    !one.is_empty() && !other.is_empty() && (one.contains(&other) || other.contains(&one))
}
