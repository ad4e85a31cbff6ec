//! Keeps the JSON answers of monitors within the limits while they are parsed.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

use crate::formats::structured::document::Document;
use crate::settings::Limit;

/// Runs a reader, and has the input refused if it met a limit.
pub fn read_within_limits(
    document: &mut Document,
    read: fn(&mut Document) -> serde_json::Result<bool>,
) -> serde_json::Result<bool> {
    let result = read(document);
    // Serde's errors carry nothing but text.
    let stopped_at = |limit: &Limit| result.as_ref().is_err_and(|error| error.to_string().starts_with(&mark(*limit)));
    let refusal = match [Limit::Series, Limit::Snapshots].into_iter().find(stopped_at) {
        Some(limit) => Some(limit.refusal()),
        None => Limit::check_records(&document.reader.out.records).err(),
    };
    document.refusal = document.refusal.take().or(refusal);
    result
}

/// A list with an item for each series.
pub fn series<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(BoundedList(Limit::Series, PhantomData))
}

/// A list with an item for each instant.
pub fn instants<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(BoundedList(Limit::Snapshots, PhantomData))
}

/// A whole document that is a list of series.
#[derive(serde::Deserialize)]
#[serde(bound = "T: Deserialize<'de>")]
pub struct SeriesArray<T>(#[serde(deserialize_with = "series")] pub Vec<T>);

fn mark(limit: Limit) -> String {
    format!("past the limit on {limit:?}")
}

struct BoundedList<T>(Limit, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for BoundedList<T> {
    type Value = Vec<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == self.0.most() {
                return Err(A::Error::custom(mark(self.0)));
            }
            list.push(item);
        }
        Ok(list)
    }
}
