//! The fast path: reads rows that need no repair, and stops at the first line that might.

use super::row::{Cells, Checksum, OwnerFit, TableRow, checksum};
use super::state::Table;
use super::{delimited, names, owner, stray};
use crate::formats::shared::csv_line::plain_cells;
use crate::formats::shared::ledger::Fate;
use crate::formats::shared::number::leading_count;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::{first_word, id_prefix, past};
use crate::ingest::{RawLine, is_clean, may_be_marked, unmark};
use crate::model::{Line, Offset, Offsets, OwnerId, Position};
use crate::settings::Column;

const MOST_CACHED_OWNERS: usize = 1024;
const NAMES: [Column; 6] = [Column::Group, Column::Topic, Column::Member, Column::Host, Column::Client, Column::Owner];
const BATCH_BYTES: usize = 256 << 10;

/// Reads on until a line needs care or a batch is done. Says whether the batch was done.
///
/// A browser optimises a WebAssembly function only for its next call, so this one must be called often and not inlined.
/// It is optimised sooner for being short, so what only some rows need is not inlined into it.
#[inline(never)]
pub fn read_clean_rows(reader: &mut Reader<'_>) -> bool {
    let until = reader.lines.offset() + BATCH_BYTES;
    let mut first = Line(reader.lines.last_number().0 + 1);
    // After a guess or a stray line, the next row's names are compared with care.
    let is_ready =
        |table: &Table<'_>| table.is_plain && !table.recorder.is_guessed && !names::follows_text(reader, first);
    let is_ready = reader.table.as_deref().is_some_and(is_ready);
    let Some(mut table) = reader.table.take_if(|_| is_ready) else { return false };
    table.recorder.row_time = None;
    while reader.lines.offset() < until {
        let before = reader.lines;
        let Some(raw) = reader.lines.next() else { break };
        if raw.text.is_empty() {
            reader.out.ledger.mark(first..=before.last_number(), Fate::Read);
            first = Line(raw.number.0 + 1);
        } else if table.clean_row(reader, raw).is_some() || table.repeated_header(raw) {
            table.last_line = raw.number;
        } else {
            reader.lines = before;
            break;
        }
    }
    reader.accept(first);
    reader.table = Some(table);
    reader.lines.offset() >= until
}

impl<'a> Table<'a> {
    /// `--all-groups` repeats the header for each group, with other widths.
    #[inline(never)]
    fn repeated_header(&mut self, raw: RawLine<'a>) -> bool {
        let known = self.cache.header;
        let is_same = raw.text == known || raw.text.split_ascii_whitespace().eq(known.split_ascii_whitespace());
        if is_same && !known.is_empty() {
            self.cache.header = raw.text;
            self.start_again(Some(raw.number));
        }
        is_same && !known.is_empty()
    }

    #[inline]
    fn clean_row(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>) -> Option<()> {
        match self.header.delimiter {
            Some(delimiter) => self.clean_delimited_row(reader, raw, delimiter),
            None => self.spaced_row(reader, raw),
        }
    }

    #[inline(never)]
    fn clean_delimited_row(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, delimiter: u8) -> Option<()> {
        let cells = delimited::under_headings(&self.header, plain_cells(raw.text, delimiter))?;
        // A log prefix would hide in the first cell, so a new text with a space there needs a closer look.
        let first = cells[self.header.columns[0]];
        let is_known = || self.header.has(Column::Time) || first == reader.out.records.names.text(self.recorder.group);
        (is_clean(raw.text) && (!first.contains(' ') || is_known())).then_some(())?;
        // A mark shows at the edge of a name, and a remark as a space in the last cell.
        let last = cells[*self.header.columns.last()?];
        if NAMES.iter().any(|column| has_odd_edge(cells[*column])) || has_odd_edge(first) || last.contains(' ') {
            let has_remark = !owner::cut_remark(&self.header, &mut { cells }).is_empty();
            (!has_remark && !is_marked(reader, raw)).then_some(())?;
        }
        let row = TableRow::of(&self.header, cells);
        let row = row.as_ref().ok().filter(|row| row.figures.partition.is_some())?;
        self.recorder.record(reader, &self.header, row, raw.number);
        Some(())
    }

    #[inline]
    fn spaced_row(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>) -> Option<()> {
        let has_same_lead =
            !self.cache.lead.is_empty() && past(self.cache.lead.as_bytes(), raw.text.as_bytes()).is_some();
        let lead = if has_same_lead { self.cache.lead } else { self.lead_of(raw.text)? };
        let (partition, offsets, tail) = self.numbers(&raw.text.as_bytes()[lead.len()..])?;
        let tail = &raw.text[raw.text.len() - tail.len()..];
        let owner = match self.cache.tail {
            Some((known, owner)) if past(known.as_bytes(), tail.as_bytes()).is_some_and(<[u8]>::is_empty) => owner,
            _ => self.owner_of(reader, raw, tail, lead)?,
        };
        if !has_same_lead {
            self.take_names(reader, raw, lead)?;
        }
        let (group, topic) = (self.recorder.group, self.recorder.topic);
        let row = Position { group, topic, partition, owner, line: raw.number, block: 0, offsets };
        self.recorder.add(reader, &self.header, row);
        Some(())
    }

    #[inline(never)]
    fn take_names(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, lead: &'a str) -> Option<()> {
        (!(may_be_marked(lead) || lead.starts_with('_')) || !is_marked(reader, raw)).then_some(())?;
        let mut names = lead.split_ascii_whitespace().rev().map(|name| reader.name(name));
        let (topic, group) = (names.next()?, names.next());
        (self.recorder.topic, self.recorder.group) = (topic, group.unwrap_or(reader.context.group));
        self.cache.lead = lead;
        Some(())
    }

    #[inline(never)]
    fn lead_of(&self, line: &'a str) -> Option<&'a str> {
        let rest = self.header.lead().iter().fold(line, |rest, _| first_word(rest).1);
        Some(&line[..line.len() - rest.len()])
            .filter(|lead| is_clean(lead) && !lead.starts_with('"') && !rest.is_empty())
            .filter(|lead| !lead.contains('\t') || !stray::is_sheet_total(line))
    }

    #[inline]
    fn numbers(&self, mut text: &'a [u8]) -> Option<(u32, Offsets, &'a [u8])> {
        let (mut partition, mut offsets) = (None, Offsets::default());
        for column in &self.header.columns[self.header.run.clone()] {
            let (rest, number) = match text {
                [b'-', rest @ ..] => (rest, None),
                _ => leading_count(text).map(|(number, rest)| (rest, Some(number)))?,
            };
            text = skip_spaces(rest);
            if text.len() == rest.len() && !rest.is_empty() {
                return None;
            }
            match column {
                Column::Partition => partition = number,
                Column::Committed => offsets.committed = Offset::signed(number),
                Column::End => offsets.end = Offset::signed(number),
                Column::Start => offsets.start = Offset::signed(number),
                Column::Lag => offsets.printed_lag = Offset::signed(number),
                _ => {}
            }
        }
        let is_uncommitted = !offsets.committed.is_known() && !offsets.printed_lag.is_known();
        let partition = i32::try_from(partition?).ok()? as u32;
        (checksum(&offsets) == Checksum::Passed || is_uncommitted).then_some((partition, offsets, text))
    }

    #[inline(never)]
    fn owner_of(&mut self, reader: &mut Reader<'a>, raw: RawLine<'a>, tail: &'a str, lead: &str) -> Option<OwnerId> {
        let owner = match self.cache.owners.get(tail) {
            Some(owner) => *owner,
            None => {
                let owner = match usual_owner(self.header.tail(), tail) {
                    Some([member, host, client]) => reader.out.records.owner(member, host, client),
                    None => self.unusual_owner(reader, raw, tail, lead)?,
                };
                if self.cache.owners.len() == MOST_CACHED_OWNERS {
                    self.cache.owners.clear();
                }
                *self.cache.owners.entry(tail).or_insert(owner)
            }
        };
        self.cache.tail = Some((tail, owner));
        Some(owner)
    }

    #[inline(never)]
    fn unusual_owner(&self, reader: &mut Reader<'a>, raw: RawLine<'a>, tail: &str, lead: &str) -> Option<OwnerId> {
        let mut cells = Cells::default();
        let (fit, rest) = owner::read_tail(self.header.tail(), tail, &mut cells);
        // A doubtful end is no wrap when the next line is another row.
        let is_ended = || fit == OwnerFit::Loose && reader.lines.peek().is_some_and(|next| next.text.starts_with(lead));
        let is_plain = matches!(tail.as_bytes(), [] | [b'-', ..]) && tail.is_ascii() || is_clean(tail);
        let is_shifted = first_word(tail).0.parse::<i64>().is_ok();
        let is_plain = is_plain && !(may_be_marked(tail) && is_marked(reader, raw));
        if !rest.is_empty() || !is_plain || is_shifted || !(fit >= OwnerFit::Whole || is_ended()) {
            return None;
        }
        let owner = owner::intern(&mut reader.out.records, &cells);
        Some(if owner == OwnerId::BLANK { OwnerId::UNKNOWN } else { owner })
    }
}

/// Member, host and client as Kafka prints them for a dynamic member: `client-UUID /address client`.
fn usual_owner<'t>(columns: &[Column], tail: &'t str) -> Option<[&'t str; 3]> {
    let (member, rest) = first_word(tail);
    let (host, rest) = first_word(rest);
    let (host, client) = (host.strip_prefix('/')?, rest.trim_ascii_end());
    let consists_of = |text: &str, marks: [u8; 3]| {
        let is_plain =
            |byte: u8| byte.is_ascii_alphanumeric() | marks.iter().fold(false, |is, mark| is | (byte == *mark));
        text.bytes().fold(true, |all, byte| all & is_plain(byte))
    };
    let is_usual = matches!(columns, [Column::Member, Column::Host, Column::Client])
        && id_prefix(member) == Some(client)
        && member.as_bytes()[client.len()] == b'-'
        && !has_odd_edge(client)
        && client.starts_with(|first: char| first.is_ascii_alphabetic())
        && host.starts_with(|first: char| first.is_ascii_digit())
        && consists_of(client, *b"-._")
        && consists_of(host, *b".:%")
        && owner::is_given(client);
    is_usual.then_some([member, host, client])
}

#[inline]
fn has_odd_edge(cell: &str) -> bool {
    let is_usual = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'/';
    cell.len() > 1 && !(cell.as_bytes().first().is_some_and(is_usual) && cell.as_bytes().last().is_some_and(is_usual))
}

#[cold]
fn is_marked(reader: &Reader<'_>, raw: RawLine<'_>) -> bool {
    unmark(raw.text, &|name| reader.knows_name(name)).text.len() != raw.text.len()
        || names::may_be_cut_italics(reader, raw.text)
}

/// Padding is most of a row, so it is skipped eight bytes at a time.
#[inline(always)]
fn skip_spaces(mut text: &[u8]) -> &[u8] {
    while let Some((chunk, rest)) = text.split_first_chunk::<8>() {
        match u64::from_le_bytes(*chunk) ^ u64::from_le_bytes([b' '; 8]) {
            0 => text = rest,
            other => return &text[other.trailing_zeros() as usize / 8..],
        }
    }
    text.trim_ascii_start()
}
