//! The fast path for JSON Lines: a line that is spelled exactly like the row before it needs no parser.
//!
//! It takes only clean rows. Anything else, from an escape to a lag that does not add up, goes to the walker.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::field::{Field, KeyRole};
use super::keys::Keys;
use super::object::Object;
use crate::formats::shared::number::leading_count;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::past;
use crate::model::{Offset, Offsets, OwnerId, Position, Records};

const NAMES: [Field; 5] = [Field::Group, Field::Topic, Field::Member, Field::Host, Field::Client];
const NUMBERS: [Field; 6] = [Field::Partition, Field::Committed, Field::Offset, Field::End, Field::Start, Field::Lag];

/// The text between the values that vary. A time or a cluster is part of that text, so all rows share one block.
pub struct Template<'a> {
    /// Each value's field, with the text before it.
    parts: Vec<(&'a [u8], Field)>,
    ending: &'a [u8],
    model: Position,
    has_group: bool,
}

/// The last row, whose names the next one mostly repeats.
struct Latest<'a> {
    /// For each name, its spelling together with the text before it.
    spans: [&'a [u8]; 5],
    texts: [&'a str; 5],
    row: Position,
}

impl<'a> Template<'a> {
    /// `model` is the row that the walker read from `line`.
    pub fn learn(line: &'a str, model: Position, keys: &mut Keys) -> Option<Template<'a>> {
        let entries: BTreeMap<&str, &RawValue> = serde_json::from_str(line).ok()?;
        let (mut values, mut seen) = (Vec::new(), Object::default());
        for (key, value) in entries {
            let id = keys.find(key);
            match keys.get(id).role {
                _ if value.get().starts_with(['{', '[']) => return None,
                KeyRole::Value(field) if NAMES.contains(&field) || NUMBERS.contains(&field) => {
                    (!seen.has(field)).then(|| seen.note(field))?;
                    values.push((value.get().as_ptr().addr() - line.as_ptr().addr(), value.get().len(), field));
                }
                KeyRole::Walk | KeyRole::Value(Field::Time | Field::Cluster | Field::Error | Field::Message) => {}
                _ => return None,
            }
        }
        let has_one_commit = seen.has(Field::Committed) != seen.has(Field::Offset);
        (has_one_commit && [Field::Topic, Field::Partition, Field::End].iter().all(|field| seen.has(*field)))
            .then_some(())?;
        values.sort_unstable_by_key(|(start, ..)| *start);
        let mut from = 0;
        let part =
            |(start, length, field)| (&line.as_bytes()[std::mem::replace(&mut from, start + length)..start], field);
        let parts = values.into_iter().map(part).collect();
        Some(Template { parts, ending: &line.as_bytes()[from..], model, has_group: seen.has(Field::Group) })
    }

    /// Reads the lines that fit, and returns how many there were.
    pub fn read_on(&self, reader: &mut Reader<'a>) -> usize {
        let mut latest =
            Latest { spans: [&[]; 5], texts: [""; 5], row: Position { offsets: Offsets::default(), ..self.model } };
        let first = reader.out.records.positions.len();
        let mut ahead = reader.lines;
        while let Some(raw) = ahead.next() {
            let Some(row) = self.row(raw.text, &mut latest, &mut reader.out.records) else { break };
            reader.push_position(Position { line: raw.number, ..row });
            reader.lines = ahead;
        }
        reader.out.records.positions.len() - first
    }

    #[inline(never)]
    fn row(&self, line: &'a str, latest: &mut Latest<'a>, records: &mut Records) -> Option<Position> {
        let (bytes, row) = (line.as_bytes(), &mut latest.row);
        let (mut lag, mut at, mut is_new) = (None, 0, [false; 5]);
        for (before, field) in &self.parts {
            let (name, start) = (NAMES.iter().position(|name| name == field), at);
            if let Some(span) = name
                .map(|name| latest.spans[name])
                .filter(|span| !span.is_empty() && past(span, &bytes[at..]).is_some())
            {
                at += span.len();
                continue;
            }
            past(before, &bytes[at..])?;
            at += before.len();
            match (name, field) {
                (Some(name), _) => {
                    latest.texts[name] = text(line, &mut at)?;
                    (latest.spans[name], is_new[name]) = (&bytes[start..at], true);
                }
                (_, Field::Partition) => row.partition = i32::try_from(count(line, &mut at)?).ok()?.unsigned_abs(),
                (_, Field::End) => row.offsets.end = Offset::at(Some(count(line, &mut at)?)),
                (_, Field::Start) => row.offsets.start = Offset::at(Some(count(line, &mut at)?)),
                (_, Field::Lag) => lag = Some(count(line, &mut at)?),
                _ => row.offsets.committed = Offset::at(Some(count(line, &mut at)?)),
            }
        }
        (bytes[at..] == *self.ending && lag.is_none_or(|lag| row.offsets.computed_lag() == Some(lag))).then_some(())?;
        row.offsets.printed_lag = Offset::signed(lag);
        let [group, topic, member, host, client] = latest.texts;
        if topic.is_empty() || (group.is_empty() && self.has_group) {
            return None;
        }
        if is_new[0] {
            row.group = records.names.intern(group);
        }
        if is_new[1] {
            row.topic = records.names.intern(topic);
        }
        if is_new[2..].contains(&true) && self.model.owner != OwnerId::UNKNOWN {
            row.owner = records.owner(Field::Member.tidy(member), Field::Host.tidy(host), Field::Client.tidy(client));
        }
        Some(*row)
    }
}

/// A string without escapes, or null.
#[inline]
fn text<'a>(line: &'a str, at: &mut usize) -> Option<&'a str> {
    let rest = &line.as_bytes()[*at..];
    let Some(body) = rest.strip_prefix(b"\"") else {
        *at += rest.starts_with(b"null").then_some(4)?;
        return Some("");
    };
    let length = memchr::memchr2(b'"', b'\\', body).filter(|length| body[*length] == b'"')?;
    *at += length + 2;
    line.get(*at - length - 1..*at - 1)
}

/// A whole number that cannot overflow. What follows it is checked as part of the template.
#[inline]
fn count(line: &str, at: &mut usize) -> Option<i64> {
    let (number, rest) = leading_count(&line.as_bytes()[*at..])?;
    *at = line.len() - rest.len();
    Some(number)
}
