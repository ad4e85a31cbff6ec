//! Recognises a header line, and what kind of table it heads.

use std::ops::Range;

use super::delimited;
use crate::formats::shared::number::is_number;
use crate::formats::shared::words::{before, first_word, from, head};
use crate::settings::Column;

const LONGEST_HEADER: usize = 4096;
const MOST_WORDS_IN_A_HEADING: usize = 4;
const MOST_WORDS_IN_A_PREFIX: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A group's position on each partition.
    Positions,
    /// Lag summed by group or topic.
    Totals,
    /// Log starts or ends, with no group.
    LogOffsets,
    ResetPreview,
    Members,
    /// Groups with their state or type.
    Groups,
    Producers,
    /// Members by host and client, with the partitions that they hold.
    Assignments,
    /// Known headings that tell nothing about lag.
    Unused,
    /// Numbers under headings that are not known.
    Unknown,
}

/// What a logger or `grep` put before the header, and so perhaps before each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prefix {
    pub words: usize,
    pub colons: usize,
}

#[derive(Clone, Debug)]
pub struct Header {
    pub columns: Vec<Column>,
    pub kind: Kind,
    /// `None` when cells are padded with spaces.
    pub delimiter: Option<u8>,
    pub prefix: Prefix,
    /// The columns from the first number to the last cell that locates or measures a row.
    pub run: Range<usize>,
    /// Tells one tool's tables from another's, whose rows are then merged rather than taken for a later snapshot.
    pub tool: &'static str,
    /// Where each heading of a padded header starts, in characters. Empty for any other.
    pub starts: Vec<usize>,
    present: u32,
}

impl Header {
    pub fn new(mut columns: Vec<Column>, delimiter: Option<u8>) -> Header {
        settle_repeats(&mut columns);
        let present = columns.iter().fold(0, |present, column| present | 1 << *column as u32);
        let locates =
            |column: &Column| matches!(column, Column::Group | Column::Topic | Column::Time | Column::Cluster);
        let start = columns.iter().position(|column| column.is_numeric()).unwrap_or(0);
        let end = columns.iter().rposition(|column| column.is_numeric() || locates(column)).map_or(0, |last| last + 1);
        let (kind, prefix) = (Kind::Unused, Prefix::default());
        let mut header =
            Header { columns, kind, delimiter, prefix, run: start..end, tool: "", starts: Vec::new(), present };
        (header.kind, header.tool) = (header.find_kind(), header.find_tool());
        header
    }

    /// The user's mapping, for a table of `length` columns.
    pub fn mapped(mapping: &[Column], length: usize, delimiter: Option<u8>) -> Header {
        let skipped = |column: &Column| if *column == Column::Unknown { Column::UnusedText } else { *column };
        let columns = mapping.iter().map(skipped).chain(std::iter::repeat(Column::UnusedText));
        Header::new(columns.take(length.max(mapping.len())).collect(), delimiter)
    }

    pub fn unknown() -> Header {
        Header { kind: Kind::Unknown, ..Header::new(Vec::new(), None) }
    }

    /// The header that `line` starts with, and any rows that follow it on the same line.
    pub fn parse(line: &str) -> Option<(Header, &str)> {
        let spaced = || spaced(line).filter(|(header, _)| header.is_plausible());
        let delimited = delimited::header(line).filter(|_| line.len() <= LONGEST_HEADER);
        let after_prefix = || {
            let (prefix, rest) = skip_prefix(line)?;
            Some(delimited::header(rest)?.with_prefix(prefix)).filter(Header::is_plausible)
        };
        match delimited.filter(Header::is_plausible) {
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

    pub fn with_prefix(self, prefix: Prefix) -> Header {
        Header { prefix, ..self }
    }

    pub fn has(&self, column: Column) -> bool {
        self.present & 1 << column as u32 != 0
    }

    pub fn lead(&self) -> &[Column] {
        &self.columns[..self.run.start]
    }

    pub fn tail(&self) -> &[Column] {
        &self.columns[self.run.end..]
    }

    pub fn known_columns(&self) -> usize {
        self.columns.iter().filter(|column| **column != Column::Unknown).count()
    }

    /// START-OFFSET is a share group's position, and the log start beside a commit or an end.
    pub fn is_share_group(&self) -> bool {
        self.has(Column::StartOffset) && !self.has(Column::Committed) && !self.has(Column::End)
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|other| *other == column)
    }

    fn find_kind(&self) -> Kind {
        use Column::*;
        let any = |columns: &[Column]| columns.iter().any(|column| self.has(*column));
        match self.has(Partition) {
            _ if self.has(TransactionStart) => Kind::Producers,
            true if self.has(NewOffset) => Kind::ResetPreview,
            true if any(&[Committed, Lag]) || (self.is_share_group() && self.has(Group)) => Kind::Positions,
            true if any(&[End, Start]) => Kind::LogOffsets,
            // A column that is not known might be the partition.
            false if self.has(Lag) && any(&[Group, Topic]) && (!self.has(Unknown) || any(&[MemberCount, State])) => {
                Kind::Totals
            }
            false if self.columns.starts_with(&[Host, Client]) && self.has(Topic) && !self.has(Member) => {
                Kind::Assignments
            }
            false if self.has(Member) && any(&[Host, Client]) && !any(&[Committed, End]) => Kind::Members,
            false if self.has(State) && any(&[Group, Coordinator]) => Kind::Groups,
            false if self.columns.starts_with(&[Group, UnusedText]) => Kind::Groups,
            _ => Kind::Unused,
        }
    }

    fn find_tool(&self) -> &'static str {
        let comes_before = |a, b| self.place(a).zip(self.place(b)).is_some_and(|(a, b)| a < b);
        match self.kind {
            Kind::Totals => "totals",
            _ if self.is_share_group() => "share-groups",
            _ if !self.has(Column::Committed) => "lag-table",
            _ if comes_before(Column::End, Column::Committed) => "end-first-table",
            _ if comes_before(Column::Client, Column::Host) => "rpk",
            _ => "table",
        }
    }

    /// Ordinary sentences hold words like “group” and “lag” too, so the less a header names, the purer it must be.
    fn is_plausible(&self) -> bool {
        let (known, all) = (self.known_columns(), self.columns.len());
        let is_by_partition = matches!(self.kind, Kind::Positions | Kind::LogOffsets | Kind::ResetPreview);
        match self.kind {
            _ if self.prefix != Prefix::default() => known >= 4 && known == all,
            Kind::Unused => {
                known >= 2 && known == all && !self.columns.iter().any(|column| column.is_offset() && all < 6)
            }
            _ if self.delimiter.is_some() => is_by_partition || known * 2 >= all,
            _ => known == all || (known >= 3 && known * 2 >= all),
        }
    }
}

/// Of two time columns the first is the date. Any other repeat is not understood.
fn settle_repeats(columns: &mut [Column]) {
    let mut first_places = [None; Column::COUNT];
    for place in 0..columns.len() {
        let column = columns[place];
        match *first_places[column as usize].get_or_insert(place) {
            first if first == place || matches!(column, Column::UnusedNumber | Column::UnusedText) => {}
            first if column == Column::Time && first + 1 == place => columns[first] = Column::Date,
            _ => columns[place] = Column::Unknown,
        }
    }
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
        let is_pair = matches!(
            (best.0, Column::from_heading(last)),
            (Column::Committed, Column::Lag) | (Column::Member | Column::Client, Column::Host)
        );
        match Column::from_heading(before(text, rest)) {
            Column::Unknown => {}
            _ if is_pair && !text.contains("  ") => {}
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
        let name = word
            .split([',', ';'])
            .next()?
            .rsplit(':')
            .next()
            .filter(|name| ["GROUP", "TOPIC", "Group", "CONSUMER-ID"].contains(name))?;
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

impl Prefix {
    /// The row without the prefix, if it is long enough to have one.
    pub fn strip(self, row: &str) -> Option<&str> {
        let rest = (0..self.words).fold(row, |rest, _| first_word(rest).1);
        rest.splitn(self.colons + 1, ':').nth(self.colons)
    }
}
