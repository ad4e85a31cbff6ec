//! Streams through a document with serde, and hands each object to `rows` as it closes.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::field::{Field, KeyRole};
use super::keys::KeyId;
use super::object::{Object, Scalar, whole};
use super::rows::{Slot, Stop, Walk};
use super::typed_parts;
use crate::settings::MAX_JSON_DEPTH;

/// Walks the value at the start of `text` and returns its length.
pub fn walk(walk: &mut Walk, text: &str, owner: &mut Object, slot: Slot) -> Result<usize, Stop> {
    let mut input = serde_json::Deserializer::from_str(text);
    input.disable_recursion_limit();
    match (Seed { walk, owner, slot }).deserialize(&mut input) {
        Ok(()) => Ok(input.into_iter::<IgnoredAny>().byte_offset()),
        Err(_) => Err(walk.stop.unwrap_or(Stop::Syntax)),
    }
}

/// Expects one value, which belongs to `owner`.
struct Seed<'s, 'w, 'd, 'a> {
    walk: &'s mut Walk<'w, 'd, 'a>,
    owner: &'s mut Object,
    slot: Slot,
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_, '_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl Seed<'_, '_, '_, '_> {
    #[inline]
    fn scalar<E>(self, value: Scalar) -> Result<(), E> {
        let Seed { walk, owner, slot } = self;
        match (slot.role, value) {
            (KeyRole::Value(field), _) if slot.index.is_none() || field == Field::Error => {
                owner.set(field, value, &mut walk.document.reader.out.records.names, &mut walk.memory.recent);
            }
            (KeyRole::Only(expected), Scalar::Text(text)) => walk.is_unrelated |= text != expected,
            (KeyRole::Walk, _) => walk.plain_value(slot, whole(value)),
            _ => {}
        }
        Ok(())
    }

    fn halt<E: de::Error>(&mut self, stop: Stop) -> E {
        self.walk.stop = Some(stop);
        E::custom("stopped")
    }

    fn descend<E: de::Error>(&mut self) -> Result<(), E> {
        self.slot.depth += 1;
        if self.slot.depth > MAX_JSON_DEPTH { Err(self.halt(Stop::TooDeep)) } else { Ok(()) }
    }

    /// Reads an object's entries into the owner.
    fn fill<'de, A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some(id) = entries.next_key_seed(KeySeed(self.walk))? {
            let key = *self.walk.memory.keys.get(id);
            if let Some(dialect) =
                key.is_signature.then(|| self.walk.memory.keys.signed_by(self.slot.key, id)).flatten()
            {
                return Err(self.halt(Stop::Dialect(dialect)));
            }
            if let Some(limit) = self.walk.passed_limit() {
                return Err(self.halt(Stop::Past(limit)));
            }
            if self.owner.line.0 == 0 {
                self.owner.line = self.walk.document.cursor.last_number();
            }
            let role = if key.gives_way && self.owner.has(Field::Committed) { KeyRole::Skip } else { key.role };
            let slot = Slot { key: Some(id), role, index: None, ..self.slot };
            match key.role {
                KeyRole::Commits(_) | KeyRole::Assignments => {
                    self.typed_part(entries.next_value::<&RawValue>()?.get(), slot)
                }
                _ => entries.next_value_seed(Seed { walk: self.walk, owner: self.owner, slot })?,
            }
        }
        Ok(())
    }

    fn typed_part(&mut self, json: &str, slot: Slot) {
        if let KeyRole::Commits(field) = slot.role {
            if typed_parts::add_commits(json, self.owner).is_err() {
                self.embedded(json, Slot { role: KeyRole::Value(field), ..slot });
            }
        } else if let Some((holdings, members)) =
            typed_parts::holdings(json, &mut self.walk.document.reader.out.records)
        {
            self.owner.set_number(Field::MemberCount, Some(members as i64));
            self.walk.holdings = Some(holdings);
        }
    }

    /// Spark and Kubernetes put JSON inside strings. Text that only looks like JSON is passed over.
    fn embedded(&mut self, json: &str, slot: Slot) {
        let mark = self.walk.mark();
        if walk(self.walk, json, self.owner, slot) == Err(Stop::Syntax) {
            self.walk.roll_back(mark);
        }
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_, '_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.scalar(Scalar::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.scalar(Scalar::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<(), E> {
        self.scalar(Scalar::Whole(number))
    }

    #[inline]
    fn visit_u64<E>(self, number: u64) -> Result<(), E> {
        self.scalar(number.try_into().map_or(Scalar::Real(number as f64), Scalar::Whole))
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.scalar(Scalar::Real(number))
    }

    #[inline]
    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        let is_name =
            matches!(self.slot.role, KeyRole::Value(Field::Group | Field::Member | Field::Client) | KeyRole::Skip);
        if !text.starts_with('{') || is_name {
            return self.scalar(Scalar::Text(text));
        }
        self.embedded(text, self.slot);
        self.walk.stop.map_or(Ok(()), |stop| Err(self.halt(stop)))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        self.descend()?;
        let role = if let KeyRole::Length(_) = self.slot.role { KeyRole::Skip } else { self.slot.role };
        let mut count = 0;
        while let Some(()) = elements.next_element_seed(Seed {
            walk: self.walk,
            owner: self.owner,
            slot: Slot { role, index: Some(count), ..self.slot },
        })? {
            count += 1;
        }
        if let KeyRole::Length(field) = self.slot.role {
            self.owner.set_number(field, Some(count.into()));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.descend()?;
        let Seed { walk, owner, slot } = self;
        match slot.role {
            KeyRole::Inline => Seed { walk, owner, slot }.fill(entries),
            KeyRole::Skip => {
                while entries.next_key::<IgnoredAny>()?.is_some() {
                    entries.next_value_seed(Seed { walk, owner, slot })?;
                }
                Ok(())
            }
            _ => {
                let (mark, mut object) = (walk.open(slot), Object::default());
                Seed { walk, owner: &mut object, slot: Slot { scope: mark.scopes as u32, ..slot } }.fill(entries)?;
                walk.close(&mut object, owner, slot, mark);
                Ok(())
            }
        }
    }
}

struct KeySeed<'s, 'w, 'd, 'a>(&'s mut Walk<'w, 'd, 'a>);

impl<'de> DeserializeSeed<'de> for KeySeed<'_, '_, '_, '_> {
    type Value = KeyId;

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<KeyId, D::Error> {
        input.deserialize_str(self)
    }
}

impl Visitor<'_> for KeySeed<'_, '_, '_, '_> {
    type Value = KeyId;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a key")
    }

    #[inline]
    fn visit_str<E>(self, text: &str) -> Result<KeyId, E> {
        self.0.document.line_of(text);
        Ok(self.0.memory.keys.find(text))
    }
}
