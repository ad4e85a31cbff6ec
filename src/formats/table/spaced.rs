//! Reads a row of space-padded cells. Names overflow and people respace, so it anchors on the run of numbers.

use super::row::{Cells, Checksum, Figures, OwnerFit, TableRow};
use super::{grammar, owner};
use crate::formats::shared::header::{Header, TableContent};
use crate::formats::shared::number::{figure, is_number};
use crate::formats::shared::words::{before, first_cell, first_word, from, gapped_cells, head, last_word};
use crate::model::Offsets;
use crate::notice::Issue;
use crate::settings::Column;

/// How many more words than name columns may come before the numbers.
const MOST_EXTRA_WORDS: usize = 12;

/// The likeliest reading of `line`.
pub fn read<'t>(header: &Header, line: &'t str) -> Result<TableRow<'t>, Issue> {
    if let Some(row) = by_places(header, line) {
        return Ok(row);
    }
    let mut best = Err(Issue::LineSkipped);
    for anchor in line.split_ascii_whitespace().take(header.lead().len() + MOST_EXTRA_WORDS) {
        best = match (best, anchored(header, line, anchor)) {
            (_, Ok(row)) if row.figures.checksum == Checksum::Passed && row.is_lead_exact && row.is_sound() => {
                return Ok(row);
            }
            // A later anchor would be in the next row, where line ends were lost.
            (_, Ok(row))
                if row.figures.checksum == Checksum::Absent
                    && row.is_lead_exact
                    && row.is_sound()
                    && !row.rest.is_empty() =>
            {
                return Ok(row);
            }
            (Ok(old), Ok(new)) => Ok(if new.merit() > old.merit() { new } else { old }),
            (Err(_), Ok(row)) | (Ok(row), Err(_)) => Ok(row),
            (Err(Issue::RoundedOffset), _) => Err(Issue::RoundedOffset),
            (_, error) => error,
        };
    }
    match (best, by_gaps(header, line)) {
        (Ok(row), Some(gapped))
            if (row.is_sound(), row.figures.checksum) >= (gapped.is_sound(), gapped.figures.checksum) =>
        {
            Ok(row)
        }
        (best, gapped) => gapped.map_or(best, Ok),
    }
}

/// The words of a group id may pass for other cells. When every cell starts under its heading, that settles it.
fn by_places<'t>(header: &Header, line: &'t str) -> Option<TableRow<'t>> {
    let (mut cells, mut rest) = (Cells::default(), line.trim_ascii_start());
    let widths = header.starts.windows(2).map(|pair| Some(pair[1] - pair[0])).chain([None]);
    if header.starts.is_empty() || header.columns[0] != Column::Group || header.run.end < 2 {
        return None;
    }
    for (column, width) in header.columns[..header.run.end].iter().zip(widths) {
        let end = width.and_then(|width| rest.char_indices().nth(width)).map_or(rest.len(), |(at, _)| at);
        let (padded, next) = rest.split_at(end);
        let cell = padded.trim_ascii_end();
        let is_aligned = !cell.is_empty() && !cell.starts_with(' ') && (next.is_empty() || padded.ends_with(' '));
        if !is_aligned || cell.contains("  ") || cell.contains(' ') != (*column == Column::Group) {
            return None;
        }
        (cells[*column], rest) = (cell, next);
    }
    let figures = Figures::read(header, &mut cells).ok().filter(|figures| figures.checksum != Checksum::Failed)?;
    let (fit, rest) = owner::read_tail(header.tail(), rest.trim_ascii_start(), &mut cells);
    let is_marked = is_bullet(first_word(cells[Column::Group]).0);
    (!is_marked).then_some(TableRow { cells, figures, is_lead_exact: true, is_shifted: false, fit, rest })
}

/// Wide gaps part the cells even when the cells hold spaces, as in 1 234 567.
fn by_gaps<'t>(header: &Header, line: &'t str) -> Option<TableRow<'t>> {
    let (mut cells, mut rest) = (Cells::default(), head(line, 4096));
    for column in &header.columns[..header.run.end] {
        (cells[*column], rest) = Some(first_cell(rest)).filter(|(cell, _)| !cell.is_empty())?;
    }
    finish(header, cells, true, from(line, rest)).ok().filter(|row| row.figures.checksum != Checksum::Failed)
}

/// The reading in which the numbers start at `anchor`.
fn anchored<'t>(header: &Header, line: &'t str, anchor: &'t str) -> Result<TableRow<'t>, Issue> {
    if !anchor.ends_with(|c: char| c.is_ascii_digit()) && figure(anchor).is_none() {
        return Err(Issue::LineSkipped);
    }
    let mut cells = Cells::default();
    let rest =
        grammar::fill(&header.columns[header.run.clone()], from(line, anchor), &mut cells).ok_or(Issue::LineSkipped)?;
    let is_lead_exact = read_lead(header.lead(), before(line, anchor), &mut cells).ok_or(Issue::LineSkipped)?;
    finish(header, cells, is_lead_exact, rest)
}

fn finish<'t>(
    header: &Header,
    mut cells: Cells<'t>,
    is_lead_exact: bool,
    tail: &'t str,
) -> Result<TableRow<'t>, Issue> {
    let figures = Figures::read(header, &mut cells)?;
    // A number too many means that the cells are not where they seem, unless it starts the next row.
    // Kafka 3.8 and 3.9 print a preview on one line, where the next group may start with digits.
    let next = if header.kind == TableContent::ResetPreview && tail.contains("  ") { first_cell } else { first_word };
    let has_extra = is_number(next(tail).0) && !header.tail().iter().any(|column| column.is_free_text());
    let (fit, rest) = owner::read_tail(header.tail(), tail, &mut cells);
    let Offsets { committed, end, printed_lag, .. } = figures.offsets;
    let has_all = [Column::Committed, Column::End, Column::Lag].iter().all(|column| header.has(*column));
    let is_lag_odd =
        has_all && if printed_lag.is_known() { !end.is_known() } else { committed.is_known() && end.is_known() };
    let is_shifted = has_extra || is_lag_odd || (figure(next(rest).0).is_some() && !rest.is_empty());
    let has_no_sum = !header.has(Column::Lag) || (!committed.is_known() && !is_number(cells[Column::Lag]));
    let is_whole = (is_lead_exact && fit == OwnerFit::Confirmed) || (has_no_sum && !is_shifted && fit > OwnerFit::Cut);
    let is_topic_doubtful = is_number(cells[Column::Topic]) && !is_whole;
    let lacks_only_lag = figures.offsets.computed_lag().is_some() && figures.checksum == Checksum::Absent;
    let is_lead_doubtful =
        !is_lead_exact && lacks_only_lag && header.has(Column::Lag) && !figures.offsets.printed_lag.is_known();
    if (has_extra || is_topic_doubtful || is_lead_doubtful) && figures.checksum != Checksum::Passed {
        return Err(Issue::LineSkipped);
    }
    Ok(TableRow { cells, figures, is_lead_exact, is_shifted, fit, rest })
}

/// Only a group id may hold spaces, so the other names are taken from either side of it. Says if it held none.
fn read_lead<'t>(columns: &[Column], mut text: &'t str, cells: &mut Cells<'t>) -> Option<bool> {
    // Bullets, arrows and the signs of a diff.
    while text.split_ascii_whitespace().count() > columns.len() && is_bullet(first_word(text).0) {
        text = first_word(text).1;
    }
    // The row numbers of a data frame.
    if is_number(first_cell(text).0) && text.split_ascii_whitespace().count() > columns.len() {
        text = first_cell(text).1;
    }
    let group = columns.iter().position(|column| *column == Column::Group);
    text = grammar::fill(&columns[..group.unwrap_or(columns.len())], text, cells)?;
    let Some(group) = group else { return text.is_empty().then_some(true) };
    for column in columns[group + 1..].iter().rev() {
        (cells[*column], text) = Some(last_word(text)).filter(|(word, _)| !word.is_empty())?;
    }
    cells[Column::Group] = text;
    // Padding, a label's colon or a row's worth of numbers show that more than a name stands here.
    let figures = text.split_ascii_whitespace().filter(|word| figure(word).is_some()).count();
    let holds_row = figures >= 3 && (figures > 3 || text.contains(char::is_alphabetic));
    (gapped_cells(text).count() == 1 && !text.contains(": ") && !holds_row).then(|| first_word(text).1.is_empty())
}

fn is_bullet(word: &str) -> bool {
    !word.is_empty() && !word.contains(|c: char| c.is_alphanumeric() || c == '?' || c == char::REPLACEMENT_CHARACTER)
}
