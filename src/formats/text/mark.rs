//! The `### TIME label` lines of a capture script, which say what the next output is and when it was asked for.

use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::number::partition;
use crate::formats::shared::reader::{Asked, Context, Reader};
use crate::formats::shared::words::head;
use crate::ingest::{RawLine, leading_time};
use crate::model::{Name, Side};

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let is_marked = head(raw.text, 80).contains("##");
    let Some((length, time)) = is_marked.then(|| leading_time(line)).flatten() else {
        return Ok(false);
    };
    let words: Vec<&str> = line[length..].split_ascii_whitespace().take(4).collect();
    let mut context = Context { asked: Asked::Unknown, topic: Name::NONE, partition: None, ..reader.context };
    match words[..] {
        // A commented-out row with a time before it may start with any of these words.
        [_, _, _, _] => return Ok(false),
        ["log-start", ..] => context.asked = Asked::LogOffsets(Side::Start),
        ["log-end", ..] => context.asked = Asked::LogOffsets(Side::End),
        ["offsets-at", time] => context.asked = time.parse().map_or(Asked::OtherOffsets, Asked::OffsetsAt),
        ["describe-producers", topic, number] => {
            (context.topic, context.partition) = (reader.name(topic), partition(number))
        }
        ["topic" | "config", topic] => context.topic = reader.name(topic),
        ["begin" | "end" | "state" | "members" | "topic" | "config", ..] => {}
        _ => return Ok(false),
    }
    (reader.context, reader.table) = (context, None);
    reader.stamp(raw.number, time, if words[0] == "end" { Role::Closes } else { Role::Opens });
    reader.accept(raw.number);
    Ok(true)
}
