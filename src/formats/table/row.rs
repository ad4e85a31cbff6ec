//! One reading of a row: its cells, its figures, and how well they fit. LAG = end − committed is the checksum.

use std::ops::{Index, IndexMut};

use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{Figure, figure, is_placeholder, partition};
use crate::model::{Offset, Offsets, WHOLE_TOPIC, is_topic_name};
use crate::notice::Issue;
use crate::settings::Column;

/// A row's text by column. A column that the table lacks is blank.
#[derive(Clone, Copy, Debug)]
pub struct Cells<'t>([&'t str; Column::COUNT]);

impl Default for Cells<'_> {
    fn default() -> Self {
        Cells([""; Column::COUNT])
    }
}

impl<'t> Index<Column> for Cells<'t> {
    type Output = &'t str;

    fn index(&self, column: Column) -> &&'t str {
        &self.0[column as usize]
    }
}

impl IndexMut<Column> for Cells<'_> {
    fn index_mut(&mut self, column: Column) -> &mut Self::Output {
        &mut self.0[column as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Checksum {
    Failed,
    /// One of the three figures is missing.
    Absent,
    Passed,
}

/// How sure it is that the owner cells are all there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OwnerFit {
    Cut,
    Loose,
    Whole,
    /// The client id is the start of the member id, or all cells are dashes.
    Confirmed,
}

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    /// `None` in the row of a member that holds no partition.
    pub partition: Option<u32>,
    pub offsets: Offsets,
    pub checksum: Checksum,
}

#[derive(Clone, Copy, Debug)]
pub struct TableRow<'t> {
    pub cells: Cells<'t>,
    pub figures: Figures,
    /// There is one word for each name column.
    pub is_lead_exact: bool,
    /// A figure is left over or out of place, as when the digits of a name are taken for one.
    pub is_shifted: bool,
    pub fit: OwnerFit,
    /// Text after the row on the same line.
    pub rest: &'t str,
}

impl<'t> TableRow<'t> {
    /// A row whose cells needed no guessing.
    pub fn of(header: &Header, mut cells: Cells<'t>) -> Result<TableRow<'t>, Issue> {
        // A spreadsheet's totals row may sum the partition numbers too.
        let is_named = !cells[Column::Group].is_empty() && !cells[Column::Topic].is_empty();
        if !is_named
            && header
                .columns
                .first()
                .is_some_and(|first| is_total_word(cells[*first]) && !cells[*first].starts_with(char::is_lowercase))
        {
            return Err(Issue::LineSkipped);
        }
        let figures = Figures::read(header, &mut cells)?;
        Ok(TableRow { cells, figures, is_lead_exact: true, is_shifted: false, fit: OwnerFit::Confirmed, rest: "" })
    }

    pub fn is_sound(&self) -> bool {
        !self.is_shifted && self.figures.checksum != Checksum::Failed
    }

    /// Of two readings, the greater is the likelier.
    pub fn merit(&self) -> impl Ord + Copy + use<> {
        (self.is_sound(), self.figures.checksum, self.is_lead_exact, self.fit, self.rest.is_empty())
    }
}

pub fn is_total_word(word: &str) -> bool {
    const TOTALS: [&str; 10] =
        ["total", "totals", "combined", "sum", "grand", "grand total", "合计", "总计", "汇总", "总和"];
    TOTALS.iter().any(|total| word.eq_ignore_ascii_case(total))
}

impl Figures {
    #[inline]
    pub fn read(header: &Header, cells: &mut Cells<'_>) -> Result<Figures, Issue> {
        let read = |column: Column| match cells[column] {
            "" => Ok(None),
            cell => match figure(cell) {
                Some(Figure::Rounded) => Err(Issue::RoundedOffset),
                figure => figure.map(Figure::exact).ok_or(Issue::LineSkipped),
            },
        };
        let (position, start) = match header.kind {
            TableContent::ResetPreview => (Column::NewOffset, Column::Start),
            _ if header.is_share_group() => (Column::StartOffset, Column::Start),
            _ if header.has(Column::StartOffset) => (Column::Committed, Column::StartOffset),
            _ => (Column::Committed, Column::Start),
        };
        let [committed, end, start] = [read(position)?, read(Column::End)?, read(start)?].map(Offset::at);
        // A rounded lag does no harm beside exact offsets.
        let lag = read(Column::Lag).or_else(|issue| match issue {
            Issue::RoundedOffset if committed.is_known() && end.is_known() => Ok(None),
            issue => Err(issue),
        })?;
        // With no commit, tools print at most the whole log as lag. More shows a number that was broken in two.
        if !committed.is_known() && lag.zip(end.get()).is_some_and(|(lag, end)| lag.saturating_sub(1) > end) {
            return Err(Issue::LineSkipped);
        }
        let lag = lag.filter(|_| committed.is_known() || !header.has(position));
        let offsets = Offsets { committed, end, start, printed_lag: Offset::signed(lag) };
        Ok(Figures { partition: read_partition(header, cells, &offsets)?, offsets, checksum: checksum(&offsets) })
    }
}

#[inline]
pub fn checksum(offsets: &Offsets) -> Checksum {
    let Some((printed, computed)) = offsets.printed_lag.get().zip(offsets.computed_lag()) else {
        return Checksum::Absent;
    };
    let retained = || offsets.end.get().zip(offsets.start.get()).map(|(end, start)| end - start);
    match printed {
        _ if printed == computed => Checksum::Passed,
        // rpk and several consoles clamp a negative lag, and Kafdrop counts only what is still in the log.
        0 if computed < 0 => Checksum::Absent,
        _ if printed < computed && retained() == Some(printed) => Checksum::Absent,
        _ => Checksum::Failed,
    }
}

#[inline]
fn read_partition(header: &Header, cells: &mut Cells<'_>, offsets: &Offsets) -> Result<Option<u32>, Issue> {
    let cell = cells[Column::Partition];
    if let Some(number) = partition(cell) {
        return Ok(Some(number));
    }
    if header.kind == TableContent::Totals {
        return (!cells[Column::Lag].is_empty()).then_some(Some(WHOLE_TOPIC)).ok_or(Issue::LineSkipped);
    }
    if !cell.is_empty() && is_placeholder(cell) && *offsets == Offsets::default() {
        return Ok(None);
    }
    // Consoles write “partition-3”, and Kafka's own classes “orders-3”.
    let name = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = partition(&cell[name.len()..]).ok_or(Issue::LineSkipped)?;
    match name.strip_suffix('-') {
        _ if !name.starts_with('-') && Column::from_heading(name) == Column::Partition => {}
        Some(topic) if is_topic_name(topic) && !header.has(Column::Topic) => cells[Column::Topic] = topic,
        Some(topic) if !topic.is_empty() && topic == cells[Column::Topic] => {}
        _ => return Err(Issue::LineSkipped),
    }
    Ok(Some(number))
}
