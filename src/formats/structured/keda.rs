//! The lag of each partition, as KEDA's Kafka scaler logs it at debug level.

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{i64 as integer, u32 as unsigned};
use nom::sequence::{preceded, terminated};

use crate::error::Error;
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::number::Parsed;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::until;
use crate::ingest::RawLine;
use crate::locale::{SpelledTime, find_time};
use crate::model::{Moment, Offset, Offsets, Position, Records};

const PHRASE: &str = " has a lag of ";
const KIND: &str = "keda";
/// The lines of one poll are logged within this time.
const ONE_POLL_MS: u64 = 2000;

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let Ok((_, (group, lag, topic, partition))) = figures(line) else { return Ok(false) };
    let time = time(line).and_then(|time| reader.moment(&time, raw.number));
    let offsets = Offsets { printed_lag: Offset::at(Some(lag)), ..Offsets::default() };
    let (group, topic) = (reader.name(group), reader.name(topic));
    let row = Position { group, topic, partition, line: raw.number, offsets, ..Position::default() };
    let open = open_poll(&reader.out.records, &row, time).filter(|block| *block as usize >= reader.first.block);
    let block = open.unwrap_or_else(|| reader.open_block(KIND, raw.number, time));
    reader.push_position(Position { block, ..row });
    reader.accept(raw.number);
    Ok(true)
}

/// `Group G has a lag of N for topic T and partition P`
fn figures(line: &str) -> Parsed<'_, (&str, i64, &str, u32)> {
    let lag = terminated(integer, tag(" for topic "));
    preceded(until("Group "), (until(PHRASE), lag, until(" and partition "), unsigned)).parse(line)
}

/// Its logger writes a date or an epoch, in JSON or at the start of the line.
fn time(line: &str) -> Option<SpelledTime> {
    let own = line.split_once("\"ts\":").map_or(line, |(_, rest)| rest).trim_start_matches([' ', '"']);
    let first = own.split([',', '"', '\t', '}']).next().unwrap_or_default();
    cell_time(first).or_else(|| Some(find_time(line.split_once("Group ")?.0)?.1))
}

/// The block of the poll that `row` continues.
fn open_poll(records: &Records, row: &Position, time: Option<Moment>) -> Option<u32> {
    let last = records.positions.last().filter(|last| last.group == row.group)?;
    let block = &records.blocks[last.block as usize];
    let is_soon = block.time.zip(time).is_none_or(|(first, own)| first.0.abs_diff(own.0) <= ONE_POLL_MS);
    let mut polled = records.positions.iter().rev().take_while(|other| other.block == last.block);
    let is_open = block.kind == KIND && is_soon;
    (is_open && polled.all(|other| (other.topic, other.partition) != (row.topic, row.partition))).then_some(last.block)
}
