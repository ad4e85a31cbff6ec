//! A table's columns, and what kind of table they make.

use std::ops::Range;

use super::words::first_word;
use crate::settings::Column;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableContent {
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
    pub kind: TableContent,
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
        let (kind, prefix) = (TableContent::Unused, Prefix::default());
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
        Header { kind: TableContent::Unknown, ..Header::new(Vec::new(), None) }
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

    /// Whether the clean rows under it can take the fast path.
    pub fn suits_fast_path(&self) -> bool {
        use Column::*;
        let is_usual = || {
            matches!(self.lead(), [Group, Topic] | [Topic])
                && self.columns[self.run.clone()].iter().all(|column| column.is_numeric() && *column != StartOffset)
                && [Committed, End, Lag].iter().all(|column| self.has(*column))
                && !self.has(Error)
        };
        self.kind == TableContent::Positions
            && self.delimiter.map_or_else(is_usual, |delimiter| b",;\t".contains(&delimiter))
    }

    fn place(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|other| *other == column)
    }

    fn find_kind(&self) -> TableContent {
        use Column::*;
        let any = |columns: &[Column]| columns.iter().any(|column| self.has(*column));
        match self.has(Partition) {
            _ if self.has(TransactionStart) => TableContent::Producers,
            true if self.has(NewOffset) => TableContent::ResetPreview,
            true if any(&[Committed, Lag]) || (self.is_share_group() && self.has(Group)) => TableContent::Positions,
            true if any(&[End, Start]) => TableContent::LogOffsets,
            // A column that is not known might be the partition.
            false if self.has(Lag) && any(&[Group, Topic]) && (!self.has(Unknown) || any(&[MemberCount, State])) => {
                TableContent::Totals
            }
            false if self.columns.starts_with(&[Host, Client]) && self.has(Topic) && !self.has(Member) => {
                TableContent::Assignments
            }
            false if self.has(Member) && any(&[Host, Client]) && !any(&[Committed, End]) => TableContent::Members,
            false if self.has(State) && any(&[Group, Coordinator]) => TableContent::Groups,
            false if self.columns.starts_with(&[Group, UnusedText]) => TableContent::Groups,
            _ => TableContent::Unused,
        }
    }

    fn find_tool(&self) -> &'static str {
        let comes_before = |a, b| self.place(a).zip(self.place(b)).is_some_and(|(a, b)| a < b);
        match self.kind {
            TableContent::Totals => "totals",
            _ if self.is_share_group() => "share-groups",
            _ if !self.has(Column::Committed) => "lag-table",
            _ if comes_before(Column::End, Column::Committed) => "end-first-table",
            _ if comes_before(Column::Client, Column::Host) => "rpk",
            _ => "table",
        }
    }

    /// Ordinary sentences hold words like “group” and “lag” too, so the less a header names, the purer it must be.
    pub fn is_plausible(&self) -> bool {
        let (known, all) = (self.known_columns(), self.columns.len());
        let is_by_partition =
            matches!(self.kind, TableContent::Positions | TableContent::LogOffsets | TableContent::ResetPreview);
        match self.kind {
            _ if self.prefix != Prefix::default() => known >= 4 && known == all,
            TableContent::Unused => {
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

impl Prefix {
    /// The row without the prefix, if it is long enough to have one.
    pub fn strip(self, row: &str) -> Option<&str> {
        let rest = (0..self.words).fold(row, |rest, _| first_word(rest).1);
        rest.splitn(self.colons + 1, ':').nth(self.colons)
    }
}
