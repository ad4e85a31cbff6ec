//! Recognises a header line.

use super::delimited::{DELIMITERS, split};
use crate::formats::shared::header::{Header, Prefix};
use crate::formats::shared::number::is_number;
use crate::formats::shared::words::{before, first_word, from, head};
use crate::settings::Column;

const LONGEST_HEADER: usize = 4096;
const MOST_WORDS_IN_A_HEADING: usize = 4;
const MOST_WORDS_IN_A_PREFIX: usize = 8;
/// Those with which Kafka's own tables start.
const FIRST_HEADINGS: [&str; 4] = ["GROUP", "TOPIC", "Group", "CONSUMER-ID"];

/// Holds for every header that is padded with spaces or follows a prefix.
pub fn has_first_heading(line: &str) -> bool {
    let starts_one = |at: usize| FIRST_HEADINGS.iter().any(|first| line[at..].starts_with(first));
    let mut initials = memchr::memchr3_iter(b'G', b'T', b'C', line.as_bytes());
    (Column::may_begin_with(first_word(line).0) && heading(line).0 != Column::Unknown) || initials.any(starts_one)
}

/// Holds for every other header.
pub fn has_parted_headings(line: &str) -> bool {
    DELIMITERS.into_iter().any(|delimiter| line.as_bytes().contains(&delimiter) && has_two_headings(line, delimiter))
}

fn has_two_headings(line: &str, delimiter: u8) -> bool {
    let cells = line.split(delimiter as char).take(200);
    cells.filter(|cell| Column::from_heading(cell) != Column::Unknown).nth(1).is_some()
}

/// The header that `line` starts with, and any rows that follow it on the same line.
pub fn parse_header(line: &str) -> Option<(Header, &str)> {
    let spaced = || spaced(line).filter(|(header, _)| header.is_plausible());
    let parted = delimited(line).filter(|_| line.len() <= LONGEST_HEADER);
    let after_prefix = || {
        let (prefix, rest) = skip_prefix(line)?;
        Some(delimited(rest)?.with_prefix(prefix)).filter(Header::is_plausible)
    };
    match parted.filter(Header::is_plausible) {
        Some(header) if header.columns[0] == Column::Unknown && header.delimiter != Some(b'\t') => {
            Some((after_prefix().unwrap_or(header), ""))
        }
        // Tabs may be mere padding between some of the headings.
        Some(header) if header.delimiter == Some(b'\t') && header.has(Column::Unknown) => {
            spaced().filter(|(spaced, _)| !spaced.has(Column::Unknown)).or(Some((header, "")))
        }
        Some(header) => Some((header, "")),
        None => spaced(),
    }
}

/// The reading of a header line in which the most headings are known.
fn delimited(line: &str) -> Option<Header> {
    let reading = |delimiter: u8| {
        has_two_headings(line, delimiter).then_some(())?;
        let cells = split(line, delimiter);
        let columns = Column::from_headings(&cells);
        (!cells.iter().any(|cell| is_number(cell))).then(|| Header::new(columns, Some(delimiter)))
    };
    let present = DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
    present.filter_map(reading).max_by_key(Header::known_columns)
}

/// The column that the first words of `text` name, and the text after them.
pub fn heading(text: &str) -> (Column, &str) {
    let (word, after_word) = first_word(text);
    let mut best = (Column::from_heading(word), after_word);
    let (mut last, mut rest) = (word, after_word);
    for _ in 1..MOST_WORDS_IN_A_HEADING {
        if rest.is_empty() || from(text, last).len() - rest.len() != last.len() + 1 {
            break;
        }
        (last, rest) = first_word(rest);
        // With spaces collapsed, “Offset Lag” and “Client Host” are two columns each.
        let is_pair = || {
            matches!(
                (best.0, Column::from_heading(last)),
                (Column::Committed, Column::Lag) | (Column::Member | Column::Client, Column::Host)
            )
        };
        match Column::from_heading(before(text, rest)) {
            Column::Unknown => {}
            _ if is_pair() && !text.contains("  ") => {}
            _ if !last.contains(char::is_alphanumeric) || !word.contains(char::is_alphanumeric) => {}
            column => best = (column, rest),
        }
    }
    best
}

fn spaced(line: &str) -> Option<(Header, &str)> {
    let window = head(line, LONGEST_HEADER);
    let (mut prefix, mut rest) = skip_prefix(window)?;
    let has_rows = rest.split_ascii_whitespace().take(40).any(is_number);
    let (start, is_padded, mut columns) = (rest, rest.contains("  "), Vec::new());
    // One plain word before TOPIC is the group's heading, cut or renamed.
    if prefix.words == 1 && rest.starts_with("TOPIC") && before(window, rest).chars().all(char::is_alphabetic) {
        (prefix, columns) = (Prefix::default(), vec![Column::Group]);
    }
    let mut starts = Vec::new();
    while !rest.is_empty() && columns.len() < 40 {
        let (column, after) = heading(rest);
        let is_repeat = columns.contains(&column) && !matches!(column, Column::UnusedNumber | Column::UnusedText);
        if has_rows && (column == Column::Unknown || is_repeat) {
            break;
        }
        let follows_one_space = !start[..start.len() - rest.len()].ends_with("  ");
        if !(column == Column::Unknown && is_padded && follows_one_space && columns.last() == Some(&column)) {
            columns.push(column);
            starts.push(start[..start.len() - rest.len()].chars().count());
        }
        rest = after;
    }
    let mut header = Header::new(columns, None).with_prefix(prefix);
    if is_padded && starts.len() == header.columns.len() {
        header.starts = starts;
    }
    if start.contains(" logSize ") {
        header.tool = "offset-checker";
    }
    let is_whole = rest.is_empty() || (header.has(Column::Partition) && header.columns.len() >= 3);
    is_whole.then(|| (header, from(line, rest)))
}

/// Skips to the first heading. After a prefix that must be the first heading of one of Kafka's own tables.
fn skip_prefix(line: &str) -> Option<(Prefix, &str)> {
    let first = line.split_ascii_whitespace().take(MOST_WORDS_IN_A_PREFIX + 1).enumerate().find_map(|(words, word)| {
        let name = word.split([',', ';']).next()?.rsplit(':').next().filter(|name| FIRST_HEADINGS.contains(name))?;
        Some((Prefix { words, colons: before(word, name).matches(':').count() }, from(line, name)))
    });
    let starts_with_heading = heading(line).0 != Column::Unknown && !first_word(line).0.ends_with(':');
    // A command or a notice before the header has to be read for its own sake.
    let first = first.filter(|(_, rest)| !["--", " group '"].iter().any(|sign| before(line, rest).contains(sign)));
    if starts_with_heading && !line.starts_with("Consumer group '") {
        Some((Prefix::default(), line.trim_ascii_start()))
    } else {
        first
    }
}
