//! One JSON document and the places where its reader puts what it finds.

use serde::Deserialize;

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::structured::account::Problems;
use crate::formats::structured::series::{Gauges, Query};
use crate::ingest::Lines;
use crate::model::Line;
use crate::notice::Issue;

pub struct Document<'d, 'a> {
    pub reader: &'d mut Reader<'a>,
    pub gauges: &'d mut Gauges,
    pub problems: Problems,
    pub query: Query,
    /// From the opening bracket to the end of the source, since only parsing finds the document's end.
    pub text: &'d str,
    /// The document's length in bytes, once it has been parsed.
    pub length: usize,
    /// A cursor that has just returned the document's first line.
    pub start: Lines<'d>,
    pub cursor: Lines<'d>,
    /// Set by a reader that must refuse the whole input.
    pub refusal: Option<Error>,
}

impl<'d> Document<'d, '_> {
    pub fn is_array(&self) -> bool {
        self.text.starts_with('[')
    }

    pub fn parse<T: Deserialize<'d>>(&mut self) -> serde_json::Result<T> {
        let mut values = serde_json::Deserializer::from_str(self.text).into_iter();
        let value = values.next().unwrap_or_else(|| Err(serde::de::Error::custom("no document")))?;
        self.length = values.byte_offset();
        Ok(value)
    }

    /// The line of a part borrowed from the text. Parts must be asked for in order.
    #[inline]
    pub fn line_of(&mut self, part: &str) -> Line {
        let source = self.cursor.source();
        let offset = part.as_ptr().addr().wrapping_sub(source.as_ptr().addr());
        while (self.cursor.offset()..source.len()).contains(&offset) {
            self.cursor.next();
        }
        self.cursor.last_number()
    }

    /// Notes a problem with the document as a whole.
    pub fn flag(&mut self, issue: Issue) {
        self.problems.add(self.start.last_number(), issue);
    }

    /// Forgets a reading that failed or must be done again.
    pub fn rewind(&mut self) {
        (self.cursor, self.problems) = (self.start, Problems::default());
    }
}
