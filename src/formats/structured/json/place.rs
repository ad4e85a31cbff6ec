//! What the objects and keys around a row say about its group, topic, time and meaning.

use super::dialects::Treatment;
use super::field::Field;
use super::keys::KeyHint;
use super::rows::Walk;
use super::scope::{Enclosure, RowKind};
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::reader::Reader;
use crate::model::{Line, Moment, Name, OwnerId};

/// All that a scope and those above it say.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    pub cluster: Name,
    pub group: Name,
    topic: Name,
    pub owner: OwnerId,
    pub time: Option<Moment>,
    /// The two nearest keys that may be names, innermost first.
    pub keys: [Name; 2],
    /// The same, counting keys such as `backlog` that may also say what the numbers are.
    keys_with_sides: [Name; 2],
    /// The key just above, if it was passed over as an envelope. Right above partitions, it is a topic after all.
    envelope: Name,
    pub side: Option<Field>,
    lists: Option<Field>,
}

impl Surroundings {
    pub fn outermost(time: Option<Moment>) -> Surroundings {
        Surroundings { time, ..Surroundings::default() }
    }

    fn push_key(&mut self, name: Name, is_side: bool) {
        if self.topic.is_none() {
            self.keys_with_sides = [name, self.keys_with_sides[0]];
            self.keys = if is_side { self.keys } else { [name, self.keys[0]] };
        }
    }

    fn name_as(&mut self, field: Field, name: Name) {
        match field {
            _ if name.is_none() => {}
            Field::Group => {
                (self.group, self.keys, self.keys_with_sides) = (name, Default::default(), Default::default())
            }
            _ => self.topic = name,
        }
    }

    /// The group and the topic, from the row itself, from fields above it, or else from keys.
    pub fn subject(&self, row: (Name, Name), kind: RowKind, treatment: Treatment) -> (Name, Name) {
        let (group, topic) = (row.0.or(self.group), row.1.or(self.topic));
        let keys = if kind == RowKind::Row && topic.is_none() { self.keys_with_sides } else { self.keys };
        let (outer, topic) = match topic {
            _ if kind == RowKind::Sum && topic.is_none() && keys[1].is_none() && group.is_none() => (keys[0], topic),
            Name::NONE => (keys[1], keys[0]),
            _ => (if keys[0] == topic { keys[1] } else { keys[0] }, topic),
        };
        (if matches!(treatment, Treatment::Script | Treatment::Typed(_)) { group.or(outer) } else { group }, topic)
    }
}

impl Walk<'_, '_, '_> {
    pub fn place(&mut self, scope: &Enclosure, above: Surroundings) -> Surroundings {
        let mut place = Surroundings { lists: None, envelope: Name::NONE, ..above };
        if scope.is_keyed && !above.envelope.is_none() {
            place.push_key(above.envelope, false);
        }
        let mut list_of_this = None;
        if let Some(id) = scope.key {
            let (reader, text) = (&mut *self.document.reader, self.memory.keys.text(id));
            match (above.lists, self.memory.keys.get(id).heading) {
                (Some(field), heading) if heading != KeyHint::ListOf(field) => place.name_as(field, reader.name(text)),
                (_, KeyHint::ListOf(field)) if scope.is_element => list_of_this = Some(field),
                (_, KeyHint::ListOf(field)) => place.lists = Some(field),
                (_, KeyHint::Structure) => {}
                (_, KeyHint::Envelope) if above.keys[0].is_none() && above.side.is_none() => {
                    place.envelope = reader.name(text)
                }
                (_, KeyHint::Side(side)) if above.side.is_none() => {
                    place.side = Some(side);
                    place.push_key(reader.name(text), true);
                }
                _ => match time_in_key(text, reader, self.document.start.last_number()) {
                    Some(time) => place.time = Some(time),
                    None => place.push_key(reader.name(text), false),
                },
            }
        }
        match list_of_this {
            Some(field) => place.name_as(field, scope.name),
            None if !scope.name.is_none() && scope.name != place.keys[0] => place.push_key(scope.name, false),
            None => {}
        }
        place.name_as(Field::Group, scope.group);
        place.name_as(Field::Topic, scope.topic);
        let owner = if scope.owner.is_member() { scope.owner } else { above.owner };
        Surroundings { cluster: scope.cluster.or(above.cluster), time: scope.time.or(place.time), owner, ..place }
    }
}

fn time_in_key(key: &str, reader: &mut Reader, line: Line) -> Option<Moment> {
    if !key.starts_with(|c: char| c.is_ascii_digit()) || !key.ends_with(|c: char| c.is_ascii_digit() || c == 'Z') {
        return None;
    }
    reader.moment(&cell_time(key)?, line)
}
