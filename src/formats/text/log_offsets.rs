//! The answers of `kafka-get-offsets` (`orders:0:150`) and `kcat -Q` (`orders [0] offset 150`).

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{char, digit1, i64 as integer, space1, u32 as unsigned};
use nom::combinator::{eof, opt, rest, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};

use crate::error::Error;
use crate::formats::shared::number::Parsed;
use crate::formats::shared::reader::{Asked, Reader};
use crate::ingest::{RawLine, leading_time, strip_log_prefix};
use crate::model::{Seen, is_topic_name};
use crate::notice::Issue;

type PartitionOffset<'t> = (&'t str, u32, Option<i64>);

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let answer = |text| alt((get_offsets, kcat)).parse(text).ok();
    let Some((error, (topic, partition, offset))) = answer(line.trim()).or_else(|| answer(strip_log_prefix(line)))
    else {
        return Ok(false);
    };
    // `10:15:30` is a time, so only a command or a mark can vouch for a topic without letters.
    let is_asked = matches!(reader.context.asked, Asked::LogOffsets(_) | Asked::OffsetsAt(_));
    if leading_time(line).is_some_and(|(length, _)| length == line.len())
        || !(is_asked || topic.contains(char::is_alphabetic))
    {
        return Ok(false);
    }
    reader.accept(raw.number);
    if !error.is_empty() {
        reader.notice(raw.number, Issue::RowError);
    } else if let Some(offset) = offset.filter(|offset| *offset >= 0) {
        let seen = match reader.context.asked {
            Asked::LogOffsets(side) => Seen::LogOffset { side, offset },
            Asked::OffsetsAt(epoch_ms) => Seen::OffsetAtTime { offset, epoch_ms },
            Asked::OtherOffsets => return Ok(true),
            _ => Seen::LogOffset { side: reader.settings.bare_offsets, offset },
        };
        let topic = reader.name(topic);
        reader.partition_evidence(seen, raw.number, topic, partition);
    }
    Ok(true)
}

fn topic(text: &str) -> Parsed<'_, &str> {
    verify(take_till1(|c| c == ':' || c == ' '), is_topic_name).parse(text)
}

/// Up to Kafka 1.1 older offsets follow the newest, and up to 3.1 the offset is blank when there is none.
fn get_offsets(text: &str) -> Parsed<'_, PartitionOffset<'_>> {
    let offset = terminated(opt(integer), (many0_count((char(','), digit1)), eof));
    (topic, delimited(char(':'), unsigned, char(':')), offset).parse(text)
}

fn kcat(text: &str) -> Parsed<'_, PartitionOffset<'_>> {
    let partition = delimited((space1, char('[')), unsigned, (char(']'), space1, tag("offset"), space1));
    let (error, answer) = (topic, partition, integer.map(Some)).parse(text)?;
    alt((eof, preceded(char(':'), rest))).parse(error).map(|_| (error, answer))
}
