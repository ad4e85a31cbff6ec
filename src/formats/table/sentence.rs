//! Quick tests that show a line of prose to be no row.

use super::state::Table;
use super::stray::stands_for_figure;
use crate::formats::shared::header::TableContent;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::first_word;
use crate::ingest::strip_log_prefix;
use crate::model::Line;

/// What one way of cutting a line gives.
#[derive(Default)]
struct Count {
    figures: usize,
    has_pair: bool,
}

/// How many of its cells may be figures, or `None` if they may be a row's. The line has no tabs or bars.
pub fn numbers_of_sentence(
    reader: &Reader<'_>,
    line: &str,
    may_have_prefix: bool,
    may_have_placeholder: bool,
    may_have_delimiter: bool,
) -> Option<usize> {
    let mut most = match digit_runs(line) {
        figures @ ..2 if !may_have_placeholder => Count { figures, has_pair: false },
        _ => count(line.split_ascii_whitespace()),
    };
    for delimiter in [',', ';'] {
        if may_have_delimiter && line.bytes().filter(|byte| *byte == delimiter as u8).count() > 1 {
            let cells = count(line.split(delimiter).map(|cell| cell.trim_matches([' ', '"'])));
            most = Count { figures: most.figures.max(cells.figures), has_pair: most.has_pair || cells.has_pair };
        }
    }
    let own = if may_have_prefix && most.figures > 0 { strip_log_prefix(line) } else { line };
    let is_row = most.has_pair
        || !reader.settings.columns.is_empty()
        || reader.table.as_ref().is_some_and(|table| table.may_take(reader, own, most.figures));
    (!is_row).then_some(most.figures)
}

/// A first word in brackets, such as the time in a chat, is no figure.
fn digit_runs(line: &str) -> usize {
    let (first, rest) = if line.starts_with('[') { first_word(line) } else { ("", line) };
    let bytes = if first.ends_with(']') { rest } else { line }.as_bytes();
    let ends = bytes.windows(2).filter(|pair| pair[0].is_ascii_digit() & !pair[1].is_ascii_digit());
    ends.count() + usize::from(bytes.last().is_some_and(u8::is_ascii_digit))
}

#[inline]
fn count<'t>(cells: impl Iterator<Item = &'t str>) -> Count {
    let (mut count, mut follows_figure) = (Count::default(), false);
    for cell in cells {
        // A partition may be written `orders-3`.
        let is_figure = cell.as_bytes().last().is_some_and(u8::is_ascii_digit) || stands_for_figure(cell);
        count.figures += usize::from(is_figure);
        count.has_pair |= std::mem::replace(&mut follows_figure, is_figure) && is_figure;
    }
    count
}

impl Table<'_> {
    /// Whether even words without a figure may be part of it on this line.
    pub fn may_take_any(&self, line: Line) -> bool {
        line.0.saturating_sub(self.last_line.0) <= 3
            || self.header.kind == TableContent::Members
            || (self.wrap_width.is_some() && self.may_join())
    }

    /// Whether it may want a line that is far below it and has no two figures side by side.
    fn may_take(&self, reader: &Reader<'_>, line: &str, figures: usize) -> bool {
        let run = &self.header.columns[self.header.run.clone()];
        let has_pair = run.windows(2).any(|pair| pair.iter().all(|column| column.is_numeric()));
        let first = || line.split([' ', ',', ';', '"']).find(|word| !word.is_empty()).unwrap_or_default();
        let initial = line.bytes().find(|byte| !b" ,;\"".contains(byte));
        let is_parted =
            |delimiter: u8| line.bytes().filter(|byte| *byte == delimiter).count() + 1 >= self.header.run.end;
        (figures >= 2 && !has_pair)
            || self.header.delimiter.is_some_and(is_parted)
            || self.names(reader).iter().any(|name| name.bytes().next() == initial && name.starts_with(first()))
    }
}
