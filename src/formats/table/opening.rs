//! Opens a table at its header line.

use super::headings::{has_first_heading, has_parted_headings, parse_header};
use super::state::Table;
use super::taking::{account, prefix_time, unprefixed};
use super::wrap;
use crate::error::Error;
use crate::formats::shared::clock::Role;
use crate::formats::shared::header::{Header, Prefix, TableContent};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::table_state::Assignments;
use crate::formats::shared::words::{first_word, head};
use crate::ingest::RawLine;
use crate::locale::find_time;
use crate::notice::Issue;
use crate::settings::Column;

pub fn header<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !Column::may_be_named_in(head(line, 1024)) {
        return Ok(false);
    }
    let text = unprefixed(line);
    if !has_first_heading(text) && !has_parted_headings(text) {
        return Ok(false);
    }
    let joined = wrap::join_header(text, reader.lines).filter(|joined| parse_header(&joined.text).is_some());
    let Some((header, rest)) = parse_header(joined.as_ref().map_or(text, |joined| &joined.text)) else {
        return Ok(false);
    };
    let header = remapped(header, &reader.settings.columns);
    let is_bare = header.prefix == Prefix::default() && text.len() == line.len();
    let in_other_prefix = || find_time(head(text, 96)).filter(|_| !is_bare).map(|(_, time)| time);
    if let Some(time) = prefix_time(line, text).or_else(in_other_prefix) {
        reader.stamp(raw.number, time, Role::Opens);
    }
    account(reader, raw, text, joined.as_ref(), rest);
    let mut table = Table::new(header, reader.lines.last_number());
    table.recorder.header_line = Some(raw.number);
    table.wrap_width = joined.as_ref().map(|_| wrap::width(raw));
    table.is_plain &= is_bare && joined.is_none();
    table.cache.header = if rest.is_empty() { raw.text } else { "" };
    if let Some(above) = reader.table.take().filter(|above| above.touches(raw.number)) {
        table.follow(reader, &above);
    }
    reader.table = Some(table);
    Ok(true)
}

/// Parts a line in which one of Kafka's headers follows other text, as when line ends were lost.
pub fn split_at_header(line: &str) -> (&str, &str) {
    let is_header = |at: &usize| first_word(&line[at + "TOPIC".len()..]).0 == "PARTITION";
    let Some(at) = line.match_indices("TOPIC").map(|(at, _)| at).find(is_header) else { return (line, "") };
    line.split_at(line[..at].trim_end().strip_suffix("GROUP").map_or(at, str::len))
}

/// Takes the prose before such a header.
pub fn text_before_header<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let (text, header) = split_at_header(line);
    let is_found = !text.trim().is_empty() && parse_header(header).is_some();
    if is_found {
        reader.notice(raw.number, Issue::OtherText);
        reader.leave(raw, header);
    }
    Ok(is_found)
}

/// Whether `line` is the header of a table that leaves its topic to a title.
pub fn lacks_topic(line: &str) -> bool {
    parse_header(line).is_some_and(|(header, _)| header.has(Column::Partition) && !header.has(Column::Topic))
}

/// The user's mapping replaces a header of its own length, or the start of one that is not wholly known.
fn remapped(header: Header, mapping: &[Column]) -> Header {
    let length = header.columns.len();
    let fits =
        mapping.len() == length || (!mapping.is_empty() && mapping.len() < length && header.has(Column::Unknown));
    match header.kind {
        TableContent::Members | TableContent::Groups | TableContent::Producers => header,
        _ if fits => Header::mapped(mapping, length, header.delimiter).with_prefix(header.prefix),
        _ => header,
    }
}

impl Table<'_> {
    /// Kafka UI nests partitions under a topic's total, and kafkactl lists the members below the offsets.
    fn follow(&mut self, reader: &mut Reader<'_>, above: &Table<'_>) {
        match (self.header.kind, above.recorder.block) {
            (TableContent::Assignments, Some((_, first))) => self.assignments = Assignments::of_rows(reader, first),
            _ if above.header.kind == TableContent::Totals && !self.header.has(Column::Topic) => {
                reader.context.topic = above.recorder.topic.or(reader.context.topic);
            }
            _ => {}
        }
    }
}
