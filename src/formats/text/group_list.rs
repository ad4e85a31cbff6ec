//! The answer of `kafka-consumer-groups --list`: one group id a line, known only by the command above it.

use crate::error::Error;
use crate::formats::shared::ledger::Fate;
use crate::formats::shared::reader::{Asked, Reader};
use crate::ingest::{RawLine, clean};
use crate::model::{Line, Seen};

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if reader.context.asked != Asked::GroupList {
        return Ok(false);
    }
    let goes_on = reader.out.ledger.fate(Line(raw.number.0 - 1)) == Fate::Read;
    let is_sentence =
        line.ends_with(['.', ':', '?', '!', '。', '：', '？']) || line.split_ascii_whitespace().count() > 4;
    if !goes_on || is_sentence {
        return Ok(false);
    }
    // Nothing but the id stands here, so what looks like a mark is part of it.
    let group = reader.name(clean(raw.text).trim());
    reader.evidence(Seen::Listed, raw.number).group = group;
    reader.accept(raw.number);
    Ok(true)
}
