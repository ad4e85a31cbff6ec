//! Reads the cells after the numbers: member, host and client. Ids may hold spaces, touch each other or be cut.

use super::grammar;
use super::row::{Cells, OwnerFit};
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::header::Header;
use crate::formats::shared::number::{figure, is_number, is_placeholder};
use crate::formats::shared::words::{
    after, before, ends_in_uuid, first_cell, first_word, from, gapped_cells, head, id_prefix,
};
use crate::ingest::leading_time;
use crate::locale::find_time;
use crate::model::{OwnerId, Records};
use crate::settings::Column::{self, Client, Host, Instance, Member, Owner};

const LONGEST_TAIL: usize = 2048;

/// Fills in the owner cells, and returns their fit and the text after them.
pub fn read_tail<'t>(columns: &[Column], text: &'t str, cells: &mut Cells<'t>) -> (OwnerFit, &'t str) {
    let window = head(text, LONGEST_TAIL);
    let (fit, rest) = match columns {
        [] if !looks_like_owner(window) => (OwnerFit::Confirmed, window),
        [] => kafka_tail(0, window, cells),
        [Member] | [Member, Host] | [Member, Host, Client] => kafka_tail(columns.len(), window, cells),
        // The header itself was cut in the middle of a heading.
        [Member, Column::Unknown] | [Member, Host, Column::Unknown] => kafka_tail(1, window, cells),
        [Owner] => owner_cell(window, cells),
        _ => other_tail(columns, window, cells),
    };
    (fit, from(text, rest).trim_ascii())
}

/// Takes a remark out of the last cell of a delimited row, and returns it.
pub fn cut_remark<'t>(header: &Header, cells: &mut Cells<'t>) -> &'t str {
    let Some(column) = header.columns.last().copied() else { return "" };
    let (cell, (word, rest)) = (cells[column], first_word(cells[column]));
    let client = id_prefix(cells[Member]).filter(|id| cell.strip_prefix(id).is_some_and(|more| more.starts_with(' ')));
    let kept = match column {
        Client if let Some(client) = client => &cell[..client.len()],
        Member | Client | Host | Owner if is_placeholder(word) => word,
        Member | Client => first_cell(cell).0,
        Owner => old_owner(first_cell(cell).0),
        Host => word,
        _ if column.is_numeric() && figure(cell).is_none() && !rest.starts_with(|c: char| c.is_ascii_digit()) => word,
        _ => return "",
    };
    cells[column] = kept;
    after(cell, kept)
}

/// `client_/host` ends with the word that holds its host.
fn old_owner(cell: &str) -> &str {
    match cell.find("_/") {
        Some(at) => &cell[..at + first_word(&cell[at..]).0.len()],
        None if is_placeholder(first_word(cell).0) => first_word(cell).0,
        None => cell,
    }
}

pub fn looks_like_owner(text: &str) -> bool {
    let mut words = text.split_ascii_whitespace();
    words.clone().take(3).eq(["-"; 3]) || words.next().is_some_and(ends_in_uuid) || first_word(text).1.starts_with('/')
}

pub fn intern(records: &mut Records, cells: &Cells<'_>) -> OwnerId {
    let given = |column: Column| if is_given(cells[column]) { cells[column] } else { "" };
    let member = if cells[Member].is_empty() { given(Owner) } else { given(Member) };
    let host = Some(given(Host)).filter(|host| !host.is_empty()).or(given(Owner).rsplit_once("_/").map(|pair| pair.1));
    let host = host.unwrap_or_default();
    match records.owner(member, host.rsplit('/').next().unwrap_or(host), given(Client)) {
        OwnerId::BLANK if is_redacted(cells[Member]) => OwnerId::UNKNOWN,
        // The old tools print `none` whenever ZooKeeper does not know the owner.
        OwnerId::BLANK if cells[Owner] == "none" => OwnerId::UNKNOWN,
        OwnerId::BLANK
            if [Member, Host, Client, Owner].iter().any(|column| cells[*column].ends_with(['-', '–', '—'])) =>
        {
            OwnerId::NOBODY
        }
        owner => owner,
    }
}

pub fn is_given(cell: &str) -> bool {
    !is_placeholder(cell) && !is_redacted(cell)
}

/// Were these read as names, all members would seem to be one.
fn is_redacted(cell: &str) -> bool {
    let is_struck_out = cell.len() >= 3 && cell.chars().all(|c| matches!(c, 'x' | 'X' | '*' | '.' | '…' | '/'));
    is_struck_out || cell.trim_matches(['<', '>', '[', ']']).eq_ignore_ascii_case("redacted")
}

fn kafka_tail<'t>(wanted: usize, text: &'t str, cells: &mut Cells<'t>) -> (OwnerFit, &'t str) {
    if let Ok((rest, dashes @ 1..)) = grammar::dashes(text) {
        cells[Member] = "-";
        return (if dashes < wanted { OwnerFit::Cut } else { OwnerFit::Confirmed }, rest);
    }
    let (member, rest) = member_id(text);
    let (host, after_host) = first_word(rest);
    let is_host = host.contains('/') || (wanted > 1 && !host.is_empty());
    let (host, rest) = if is_host { (host, after_host) } else { ("", rest) };
    let prefix = id_prefix(member);
    let client = if is_host { client_id(rest, prefix) } else { &rest[..0] };
    (cells[Member], cells[Host], cells[Client]) = (member, host, client);
    let fit = match prefix {
        _ if [member, host, client][..wanted].contains(&"") => OwnerFit::Cut,
        Some(prefix) if prefix == client => OwnerFit::Confirmed,
        Some(prefix) if wanted == 3 && prefix.starts_with(client) => OwnerFit::Loose,
        _ if member.contains(' ') || (wanted > 1 && !host.contains('/')) => OwnerFit::Loose,
        _ => OwnerFit::Whole,
    };
    (fit, after(rest, client))
}

/// A member id ends with a UUID or before the host's slash. Kafka 0.10.2 to 1.0 print no space there.
pub fn member_id(text: &str) -> (&str, &str) {
    let (word, rest) = first_word(text);
    if ends_in_uuid(word) {
        return (word, rest);
    }
    // The client id repeats the start of the member id, whatever words that holds.
    if let Some(slash) = head(text, 512).find(" /") {
        let (id, rest) = (text[..slash].trim_ascii(), &text[slash + 1..]);
        if id_prefix(id).is_some_and(|prefix| !prefix.is_empty() && first_word(rest).1.starts_with(prefix)) {
            return (id, rest);
        }
    }
    for (place, word) in text.split_ascii_whitespace().take(8).enumerate() {
        if place > 0 && word.starts_with('/') {
            return (before(text, word), from(text, word));
        }
        let ends = word.match_indices('/').map(|(at, _)| at).chain([word.len()]);
        if let Some(id) = ends.map(|end| &word[..end]).find(|id| ends_in_uuid(id)) {
            let rest = after(text, id);
            return (before(text, rest), rest);
        }
        if place > 0 && is_number(word) {
            break;
        }
    }
    let slash = word.rfind('/').filter(|at| *at > 0 && word[at + 1..].starts_with(|c: char| c.is_ascii_digit()));
    let id = &word[..slash.unwrap_or(word.len())];
    (id, after(text, id))
}

/// Kafka 3.8 and 3.9 end the last row without a newline, so a time or a prompt may touch the client id.
fn client_id<'t>(text: &'t str, prefix: Option<&str>) -> &'t str {
    if let Some(rest) = prefix.and_then(|prefix| text.strip_prefix(prefix)).filter(|rest| starts_other_text(rest)) {
        return &text[..text.len() - rest.len()];
    }
    let (word, rest) = first_word(text);
    let marks = ["###", "===", "---", "$ ", "[", "Consumer group '", "Warning: ", "Error: "];
    let mark =
        || marks.iter().filter_map(|mark| head(text, word.len() + 16).find(mark)).filter(|at| *at < word.len()).min();
    let time = || find_time(head(text, word.len() + 48)).map(|(span, _)| span.start).filter(|at| *at < word.len());
    if rest.is_empty() && !word.contains([':', '#', '=']) {
        return word;
    }
    match mark().or_else(time) {
        Some(end) => &text[..end],
        None => lone_cell(text),
    }
}

/// What follows a static member's instance id may be more of its client id instead.
fn starts_other_text(text: &str) -> bool {
    let (word, rest) = first_word(text);
    let is_more_id = !text.starts_with(' ') && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
    let has_time = || leading_time(text).is_some() || cell_time(word).is_some();
    text.is_empty() || !is_more_id || word.starts_with("--") || has_time() || (word == "Consumer" && !rest.is_empty())
}

/// A last cell may hold spaces, unless numbers after it show that the next row follows on the same line.
fn lone_cell(text: &str) -> &str {
    let cell = first_cell(text).0;
    let has_more = text.split_ascii_whitespace().take(12).filter(|word| is_number(word)).count() > 1;
    if has_more { first_word(text).0 } else { cell }
}

fn owner_cell<'t>(text: &'t str, cells: &mut Cells<'t>) -> (OwnerFit, &'t str) {
    let cell = old_owner(lone_cell(text));
    cells[Owner] = cell;
    (if cell.is_empty() { OwnerFit::Cut } else { OwnerFit::Whole }, after(text, cell))
}

/// rpk and the like leave cells blank: all of an absent member's, or the instance id, or the error.
fn other_tail<'t>(columns: &[Column], text: &'t str, cells: &mut Cells<'t>) -> (OwnerFit, &'t str) {
    let mut texts: Vec<&str> = gapped_cells(text).take(columns.len()).collect();
    if texts.len() == 1 && columns.contains(&Column::Error) && !texts[0].split(' ').any(ends_in_uuid) {
        cells[Column::Error] = texts[0];
        return (OwnerFit::Whole, after(text, texts[0]));
    }
    let required = columns.iter().filter(|column| matches!(column, Member | Client | Host)).count();
    // Words with no id and no address among them are a remark beside blank cells.
    let is_remark = text.contains([' ', '(']) && !text.contains(|c: char| c.is_ascii_digit() || "-.:@".contains(c));
    if (texts.is_empty() || is_remark) && columns.first() == Some(&Member) {
        cells[Member] = "-";
        return (OwnerFit::Loose, text);
    } else if texts.len() < required {
        texts = collapsed_cells(text).take(columns.len()).collect();
    }
    let has_instance =
        texts.len() >= columns.len() || (texts.len() > required && texts.last().is_some_and(|cell| is_address(cell)));
    let mut rest = text;
    for (column, cell) in columns.iter().filter(|column| has_instance || **column != Instance).zip(&texts) {
        (cells[*column], rest) = (cell, after(text, cell));
    }
    let fit = match id_prefix(cells[Member]) {
        _ if texts.len() < required => OwnerFit::Cut,
        _ if columns.contains(&Host) && !is_address(cells[Host]) => OwnerFit::Loose,
        Some(prefix) if prefix == cells[Client] => OwnerFit::Confirmed,
        _ => OwnerFit::Whole,
    };
    (fit, rest)
}

fn is_address(cell: &str) -> bool {
    cell.contains(['.', ':']) && !cell.contains(' ') && !cell.ends_with(':')
}

/// The words of `text`, but for a member id and the client id after it, which may hold spaces.
fn collapsed_cells(text: &str) -> impl Iterator<Item = &str> {
    let (member, rest) = member_id(text);
    let is_client = |prefix: &&str| rest.strip_prefix(prefix).is_some_and(|more| more.starts_with(' '));
    let (client, rest) = rest.split_at(id_prefix(member).filter(is_client).map_or(0, str::len));
    [member, client].into_iter().filter(|cell| !cell.is_empty()).chain(rest.split_ascii_whitespace())
}
