//! Rows of the tables that hold no offsets: members, group states, lists of groups and producers.

use super::owner;
use super::row::Cells;
use crate::formats::shared::group_state;
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{Figure, figure, is_number, partition};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::{after, before, first_cell, first_word, from, id_prefix, last_word};
use crate::model::{Line, Name, Seen};
use crate::settings::Column;

const GROUP_TYPES: [&str; 5] = ["Classic", "Consumer", "Share", "Streams", "Unknown"];

/// A group whose state the tool does not know is at least there.
pub fn state(word: &str) -> Option<Seen> {
    let is_unknown = || ["unknown", "notready"].contains(&group_state::plain(word).as_str());
    group_state::named(word).or_else(|| is_unknown().then_some(Seen::Listed))
}

/// The cells of a space-padded row.
pub fn split<'t>(header: &Header, line: &'t str) -> Option<Cells<'t>> {
    match header.kind {
        TableContent::Members if header.has(Column::PartitionCount) => member_cells(header, line),
        TableContent::Groups if header.has(Column::Coordinator) => state_cells(line),
        TableContent::Groups => list_cells(line),
        _ => {
            let (mut cells, mut words) = (Cells::default(), line.split_ascii_whitespace());
            for column in header.columns.iter().filter(|column| **column != Column::Instance) {
                cells[*column] = words.next().filter(|word| !column.is_numeric() || figure(word).is_some())?;
            }
            let is_member = cells[Column::Member].len() >= 16 || cells[Column::Host].contains(['/', '.']);
            (is_member || header.kind != TableContent::Members).then_some(cells)
        }
    }
}

fn member_cells<'t>(header: &Header, line: &'t str) -> Option<Cells<'t>> {
    let mut cells = Cells::default();
    let mut rest = line.trim_ascii_start();
    if header.has(Column::Group) {
        (cells[Column::Group], rest) = group_before_member(rest);
    }
    (cells[Column::Member], rest) = owner::member_id(rest);
    if header.has(Column::Instance) {
        cells[Column::Member] = first_cell(cells[Column::Member]).0;
        // The ids of the new protocol have no UUID to end them.
        if let Some((id, _)) = cells[Column::Member].split_once(' ').filter(|(id, _)| id.len() == 22) {
            cells[Column::Member] = id;
        }
        rest =
            rest.split_ascii_whitespace().take(3).find(|word| word.contains('/')).map_or(rest, |host| from(rest, host));
    }
    (cells[Column::Host], rest) = first_word(rest);
    // A client id that repeats the start of the member id may hold numbers.
    let client = id_prefix(cells[Column::Member]).filter(|client| rest.starts_with(client));
    let words = client.map_or(1, |client| client.split_ascii_whitespace().count().max(1));
    let count = rest.split_ascii_whitespace().skip(words).take(8).find(|word| partition(word).is_some())?;
    (cells[Column::Client], cells[Column::PartitionCount]) = (before(rest, count), count);
    (cells[Column::Host].contains(['/', '.']) && !cells[Column::Group].ends_with(':')).then_some(cells)
}

/// A group id with spaces shows again in the default client id, or else ends at the padding.
fn group_before_member(line: &str) -> (&str, &str) {
    let (cell, after_cell) = first_cell(line);
    let repeated = cell.find(" consumer-").map(|at| &cell[..at]);
    match repeated.or(cell.split_once(" /").is_none().then_some(cell)) {
        Some(group)
            if group.len() < cell.len()
                || !after_cell.starts_with('/') && after_cell.contains(" /") && cell.len() < 36 =>
        {
            (group, after(line, group))
        }
        _ => first_word(line),
    }
}

/// The coordinator is `host:port (id)`; the strategy after it may be blank.
fn state_cells(line: &str) -> Option<Cells<'_>> {
    let mut cells = Cells::default();
    let is_id = |word: &&str| word.strip_prefix('(').and_then(|id| id.strip_suffix(')')).is_some_and(is_number);
    let id = line.split_ascii_whitespace().rfind(is_id)?;
    cells[Column::Group] = last_word(before(line, id)).1;
    cells[Column::State] = after(line, id).split_ascii_whitespace().find(|word| state(word).is_some())?;
    cells[Column::MemberCount] = last_word(line).0;
    Some(cells)
}

fn list_cells(line: &str) -> Option<Cells<'_>> {
    let mut cells = Cells::default();
    let is_capitalised = |word: &str| word.starts_with(|c: char| c.is_ascii_uppercase());
    let is_known = |word: &&str| GROUP_TYPES.contains(word) || (is_capitalised(word) && state(word).is_some());
    let known = line.split_ascii_whitespace().skip(1).find(is_known)?;
    (cells[Column::Group], cells[Column::State]) = (before(line, known), last_word(line).0);
    (from(line, known).split_ascii_whitespace().count() <= 3).then_some(cells)
}

/// Says whether the cells made a row.
pub fn record(reader: &mut Reader<'_>, kind: TableContent, cells: &Cells<'_>, line: Line) -> bool {
    let context = reader.context;
    let group = |reader: &mut Reader<'_>| reader.name(cells[Column::Group]).or(context.group);
    match kind {
        TableContent::Members if figure(cells[Column::Member]).is_none() && !is_number(cells[Column::Client]) => {
            let (group, owner) = (group(reader), owner::intern(&mut reader.out.records, cells));
            let evidence = reader.evidence(Seen::Member { partitions: partition(cells[Column::PartitionCount]) }, line);
            (evidence.group, evidence.owner) = (group, owner);
        }
        TableContent::Groups if !cells[Column::Group].is_empty() || !cells[Column::State].is_empty() => {
            let group = group(reader);
            reader.evidence(state(cells[Column::State]).unwrap_or(Seen::Listed), line).group = group;
            record_member_count(reader, group, cells, line);
        }
        TableContent::Producers => {
            let seen = match figure(cells[Column::TransactionStart]) {
                Some(Figure::Exact(offset @ 0..)) => Seen::OpenTransaction { offset },
                Some(_) => Seen::IdleProducer,
                None => return false,
            };
            let evidence = reader.evidence(seen, line);
            (evidence.topic, evidence.partition) = (context.topic, context.partition);
        }
        _ => return false,
    }
    true
}

pub fn record_member_count(reader: &mut Reader<'_>, group: Name, cells: &Cells<'_>, line: Line) {
    // Tools count no members for a group that they did not find.
    let exists = !matches!(state(cells[Column::State]), Some(Seen::Failed { .. }));
    if let Some(members) = partition(cells[Column::MemberCount]).filter(|members| exists || *members > 0) {
        reader.evidence(Seen::MemberCount { members }, line).group = group;
    }
}
