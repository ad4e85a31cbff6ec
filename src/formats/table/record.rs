//! Turns the rows of an open table into positions and evidence, and decides which block each belongs to.

use super::row::{Cells, Checksum, Figures, OwnerFit, TableRow};
use super::{names, owner, roster};
use crate::formats::shared::clock::{Role, cell_time, serial_time};
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{is_number, is_placeholder};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::table_state::Recorder;
use crate::model::{Line, Name, Offsets, Origin, OwnerId, Position, Seen, Side};
use crate::notice::Issue;
use crate::settings::Column;

impl Recorder {
    pub fn record(&mut self, reader: &mut Reader<'_>, header: &Header, row: &TableRow<'_>, line: Line) {
        let TableRow { ref cells, figures: Figures { partition, mut offsets, checksum }, .. } = *row;
        self.read_names(reader, header, cells, line);
        let (group, topic, owner) = (self.group, self.topic, self.read_owner(reader, header, row, line));
        let Some(partition) = partition else {
            let evidence = reader.evidence(Seen::Member { partitions: Some(0) }, line);
            return (evidence.group, evidence.owner) = (group, owner);
        };
        if header.has(Column::Error) && !is_placeholder(cells[Column::Error]) && cells[Column::Error] != "0" {
            offsets = Offsets::default();
            reader.notice(line, Issue::RowError);
        } else if checksum == Checksum::Failed {
            let figures = [offsets.printed_lag.get(), offsets.lag()].map(Option::unwrap_or_default);
            reader.notice_with_figures(line, Issue::LagMismatch, figures);
        }
        let mut position = Position { group, topic, partition, owner, line, block: 0, offsets };
        match header.kind {
            TableContent::LogOffsets | TableContent::ResetPreview => {
                record_evidence(reader, header.kind, &position, cells)
            }
            _ if header.has(Column::Time) || header.has(Column::Cluster) => {
                position.block = self.block_of_cells(reader, header, cells, line);
                reader.push_position(position);
            }
            _ => self.add_or_replace(reader, header, position),
        }
        if header.kind != TableContent::Positions || header.has(Column::Unknown) || topic.is_none() {
            remark(reader, header, cells, &position);
        }
    }

    /// Doubts a row whose group nearly is that of the row `above`, if either had to be guessed.
    pub fn compare_groups(&mut self, reader: &mut Reader<'_>, above: Name, is_guessed: bool, line: Line) {
        let (was_guessed, known) = (std::mem::replace(&mut self.is_guessed, is_guessed), &reader.out.records.names);
        if (is_guessed || was_guessed)
            && above != self.group
            && names::is_variant(known.text(above), known.text(self.group))
        {
            reader.notice(line, Issue::NameDoubtful);
        }
    }

    /// A diff shows a changed row twice. A removed row that nothing replaces was only marked to colour it.
    fn add_or_replace(&mut self, reader: &mut Reader<'_>, header: &Header, row: Position) {
        let (key, rows) = ((row.group, row.topic, row.partition), &mut reader.out.records.positions);
        if reader.removed_line == Some(row.line) {
            self.removed.insert(key, rows.len());
        } else if !self.removed.is_empty()
            && let Some(old) = self.removed.remove(&key).map(|index| &mut rows[index])
        {
            let line = std::mem::replace(old, Position { block: old.block, ..row }).line;
            return reader.notice(line, Issue::RowReplaced);
        }
        self.add(reader, header, row);
    }

    /// Adds a row to the open block. When the block's first partition comes round again, a new pass has begun.
    #[inline]
    pub fn add(&mut self, reader: &mut Reader<'_>, header: &Header, mut row: Position) {
        let rows = &reader.out.records.positions;
        let goes_on = |(_, first): &(u32, usize)| {
            let (start, is_second) = (&rows[*first], *first + 1 == rows.len());
            (start.partition, start.topic, start.group) != (row.partition, row.topic, row.group)
                || (is_second && start.offsets == row.offsets && self.row_time.is_none())
        };
        row.block = match self.block.filter(goes_on) {
            Some((block, _)) => block,
            None => self.open_block(reader, header, &row),
        };
        reader.push_position(row);
    }

    fn open_block(&mut self, reader: &mut Reader<'_>, header: &Header, row: &Position) -> u32 {
        let line = match (self.header_line.take(), self.row_time) {
            (Some(header), _) if reader.stamps.last().is_some_and(|stamp| stamp.line == header) => header,
            (_, Some(time)) => {
                reader.stamp(row.line, time, Role::Opens);
                row.line
            }
            (header, None) => header.unwrap_or(row.line),
        };
        if header.is_share_group() {
            reader.evidence(Seen::Origin { origin: Origin::ShareGroup }, line).group = row.group;
        }
        let block = reader.open_block(header.tool, line, None);
        self.block = Some((block, reader.out.records.positions.len()));
        block
    }

    fn block_of_cells(&mut self, reader: &mut Reader<'_>, header: &Header, cells: &Cells<'_>, line: Line) -> u32 {
        let texts = [cells[Column::Date], cells[Column::Time], cells[Column::Cluster]];
        if let Some((_, block)) = self.latest.as_ref().filter(|(latest, _)| latest.iter().map(|text| &**text).eq(texts))
        {
            return *block;
        }
        let key = texts.map(Box::from);
        let block = *self.blocks.entry(key.clone()).or_insert_with(|| {
            let [date, clock, cluster] = texts;
            let block = reader.open_block(header.tool, line, None);
            reader.out.records.blocks[block as usize].cluster = reader.context.cluster.or(reader.name(cluster));
            match cell_time(format!("{date} {clock}").trim()).or_else(|| cell_time(date)).or_else(|| serial_time(clock))
            {
                Some(time) => reader.stamp(line, time, Role::Cell(block)),
                None if header.has(Column::Time) => reader.notice(line, Issue::UnreadableTime),
                None => {}
            }
            block
        });
        self.latest = Some((key, block));
        block
    }

    /// A blank name under a filled one is a merged cell of a spreadsheet or a console.
    #[inline]
    fn read_names(&mut self, reader: &mut Reader<'_>, header: &Header, cells: &Cells<'_>, line: Line) {
        let context = reader.context;
        let names = [(Column::Group, &mut self.group, context.group), (Column::Topic, &mut self.topic, context.topic)];
        for (column, name, named_before) in names {
            match cells[column] {
                "" if header.has(column) && !name.is_none() => reader.notice(line, Issue::NameCarried),
                "" => *name = named_before,
                text if text == reader.out.records.names.text(*name) => {}
                text => *name = reader.name(text),
            }
        }
    }

    #[inline]
    fn read_owner(&mut self, reader: &mut Reader<'_>, header: &Header, row: &TableRow<'_>, line: Line) -> OwnerId {
        let (records, cells) = (&mut reader.out.records, &row.cells);
        let last = records.owners.get(self.owner);
        let is_same = |name: Name, column: Column| records.names.text(name) == cells[column].trim_start_matches('/');
        let is_repeat = self.owner.is_member()
            && is_same(last.member, Column::Member)
            && is_same(last.host, Column::Host)
            && is_same(last.client, Column::Client);
        if !is_repeat {
            self.owner = owner::intern(records, cells);
        }
        if row.fit == OwnerFit::Cut {
            reader.notice(line, Issue::OwnerCut);
        }
        let has_cells = [Column::Member, Column::Host, Column::Client, Column::Owner].iter().any(|c| header.has(*c));
        if self.owner == OwnerId::BLANK && (row.fit == OwnerFit::Cut || !has_cells) {
            OwnerId::UNKNOWN
        } else {
            self.owner
        }
    }
}

fn record_evidence(reader: &mut Reader<'_>, kind: TableContent, row: &Position, cells: &Cells<'_>) {
    let Position { line, topic, partition, offsets, .. } = *row;
    if let (TableContent::ResetPreview, Some(offset)) = (kind, offsets.committed.get()) {
        reader.partition_evidence(Seen::ResetPreview { offset }, line, topic, partition).group = row.group;
    }
    let time = cell_time(cells[Column::Time]).and_then(|time| reader.moment(&time, line));
    for (side, offset) in [(Side::Start, offsets.start), (Side::End, offsets.end)] {
        if let Some(offset) = offset.get() {
            reader.partition_evidence(Seen::LogOffset { side, offset }, line, topic, partition).time = time;
        }
    }
}

/// What else an unusual row says, or leaves unsaid.
fn remark(reader: &mut Reader<'_>, header: &Header, cells: &Cells<'_>, row: &Position) {
    if header.kind == TableContent::Totals {
        roster::record_member_count(reader, row.group, cells, row.line);
        if let Some(state) = roster::state(cells[Column::State]) {
            reader.evidence(state, row.line).group = row.group;
        }
    } else if row.topic.is_none() {
        reader.notice(row.line, Issue::TopicUnnamed);
    }
    let lacks_offset =
        header.kind != TableContent::ResetPreview && !(header.has(Column::Committed) && header.has(Column::End));
    if lacks_offset && header.kind != TableContent::Totals && is_number(cells[Column::Unknown]) {
        reader.notice(row.line, Issue::ColumnUnused);
    }
}
