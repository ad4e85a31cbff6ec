//! What is known of the open table.

use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::table_state::Recorder;
pub use crate::formats::shared::table_state::Table;
use crate::model::{Line, Name};
use crate::settings::Column;

impl<'a> Table<'a> {
    pub(super) fn new(header: Header, last_line: Line) -> Box<Table<'a>> {
        let (recorder, cache, assignments) = Default::default();
        let (is_plain, wrap_width, failed_joins) = (header.suits_fast_path(), None, 0);
        Box::new(Table { header, recorder, cache, assignments, is_plain, last_line, wrap_width, failed_joins })
    }

    /// The rows that follow are another run of the same table.
    pub fn start_again(&mut self, header_line: Option<Line>) {
        self.recorder = Recorder::default();
        (self.recorder.header_line, self.cache.lead) = (header_line, "");
    }

    /// The group of a row whose cells start under their headings: a mark put into its name would have shifted them.
    pub fn aligned_group<'t>(&self, line: &'t str) -> Option<&'t str> {
        let ([_, second, others @ ..], line) = (&self.header.starts[..], line.trim_start()) else { return None };
        let cell_start = |place: usize| {
            let (at, first) = line.char_indices().nth(place)?;
            (first != ' ' && line[..at].ends_with(' ')).then_some(at)
        };
        let group =
            cell_start(*others.first().unwrap_or(second)).and(cell_start(*second)).map(|end| line[..end].trim_end())?;
        Some(group).filter(|_| self.header.columns[0] == Column::Group && group.starts_with(char::is_alphanumeric))
    }

    /// The index of the first row of its present run.
    pub fn first_row(&self) -> Option<usize> {
        self.recorder.block.map(|(_, first)| first)
    }

    /// Whether `line` comes right after the table, with at most a blank line between.
    pub(super) fn touches(&self, line: Line) -> bool {
        line.0.saturating_sub(self.last_line.0) <= 2
    }

    /// The group and the topic of its last row.
    pub(super) fn names<'r>(&self, reader: &'r Reader<'_>) -> [&'r str; 2] {
        [self.recorder.group, self.recorder.topic].map(|name| reader.out.records.names.text(name))
    }

    /// Whether losing one of its rows could change the diagnosis.
    pub(super) fn has_rows(&self) -> bool {
        !matches!(self.header.kind, TableContent::Unused | TableContent::Assignments | TableContent::Groups)
    }
}

/// Names the rows that end just above `line`, if they have no group. The two streams of a tool come in either order.
pub fn name_rows_above(reader: &mut Reader<'_>, line: Line, group: Name) {
    let table = reader.table.as_ref().filter(|table| table.touches(line) && table.recorder.group.is_none());
    if let Some((_, first)) = table.and_then(|table| table.recorder.block) {
        let unnamed = reader.out.records.positions[first..].iter_mut().take_while(|row| row.group.is_none());
        unnamed.for_each(|row| row.group = group);
    }
}
