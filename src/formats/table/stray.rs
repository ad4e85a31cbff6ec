//! Lines in and around tables that are not rows: rules, totals, “...”, and what looks like a row but cannot be read.

use std::borrow::Cow;

use super::delimited::{cut, cuts};
use super::row::is_total_word;
use super::state::Table;
use super::wrap::next_text;
use crate::error::Error;
use crate::formats::shared::header::TableContent;
use crate::formats::shared::number::{Figure, figure, is_number};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::{first_word, head};
use crate::ingest::{RawLine, strip_log_prefix};
use crate::model::is_topic_name;
use crate::notice::Issue;

const ELISIONS: [&str; 10] =
    ["snip", "omitted", "truncated", "more rows", "more lines", "more partitions", "and so on", "etc", "省略", "略)"];

pub fn is_total(line: &str) -> bool {
    let first = line.split(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)).find(|word| !word.is_empty());
    first.is_some_and(is_total_word)
}

/// A sheet's totals row. Read as words, it would lose its blank names and its label would pass for a topic.
pub fn is_sheet_total(line: &str) -> bool {
    let Some((label, rest)) = line.split_once("\t\t") else { return false };
    is_total_word(label.trim()) && !label.starts_with(char::is_lowercase) && is_number(first_word(rest.trim_start()).0)
}

fn is_elision(line: &str) -> bool {
    let has_dots = line.contains("..") || line.contains(". . .") || line.contains(['…', '⋮']) || line.contains("。。");
    let has_word = || ELISIONS.iter().any(|word| line.to_lowercase().contains(word));
    let opens_with_dots = line.trim_start_matches(['|', '[', '(', '<', ' ']).starts_with(['.', '…', '⋮', '。']);
    line.len() < 400
        && ((has_dots && (opens_with_dots || line.contains(" ... ")))
            || (line.split_ascii_whitespace().count() <= 8 && has_word()))
}

/// Takes rules, totals, elisions and the rows of tables that do not matter.
pub fn noise<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let line = strip_log_prefix(line);
    let is_rule = !line.contains(char::is_alphanumeric);
    let Some(table) = reader.table.as_mut().filter(|table| table.touches(raw.number)) else { return Ok(is_rule) };
    let is_next = raw.number.0 == table.last_line.0 + 1;
    let issue = match table.header.kind {
        TableContent::Unknown if is_next && !is_rule && line.contains(|c: char| c.is_ascii_digit()) => {
            Some(Issue::UnknownColumns)
        }
        TableContent::Unused
            if is_next
                && line.contains(|c: char| c.is_ascii_digit())
                && (line.ends_with(']') || numbers_in(line).count < 4) =>
        {
            None
        }
        _ if is_elision(line) => Some(Issue::RowsElided),
        _ if is_rule || is_total(line) => None,
        _ => return Ok(false),
    };
    table.last_line = raw.number;
    issue.inspect(|issue| reader.notice(raw.number, *issue));
    Ok(true)
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Numbers {
    /// Of numbers and placeholders side by side.
    pub longest_run: usize,
    count: usize,
    cells: usize,
    is_rounded: bool,
    /// Its figures only rise, as a list of partitions does.
    is_list: bool,
}

/// A redacted or overlong number still stands where a number would.
#[inline]
pub fn stands_for_figure(text: &str) -> bool {
    figure(text).is_some()
        || text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'x' | b'X' | b'*' | b'#' | b'.' | b'-'))
}

pub fn numbers_in(line: &str) -> Numbers {
    let of_cells = |texts: Vec<Cow<'_, str>>| {
        let runs = texts.split(|text| !stands_for_figure(text)).filter(|run| run.iter().any(|text| is_number(text)));
        Numbers {
            longest_run: runs.map(<[_]>::len).max().unwrap_or(0),
            count: texts.iter().filter(|text| is_number(text)).count(),
            cells: texts.len(),
            is_list: texts
                .iter()
                .filter_map(|text| figure(text))
                .map(Figure::exact)
                .is_sorted_by(|a, b| a.is_some() && a < b),
            is_rounded: texts.iter().any(|text| figure(text) == Some(Figure::Rounded)),
        }
    };
    // Commas also part the items of a sentence.
    let reading = |(delimiter, texts): (Option<u8>, Vec<Cow<'_, str>>)| {
        let may_be_sentence =
            delimiter == Some(b',') && texts.first().is_some_and(|first| first.split(' ').count() > 2);
        Some(of_cells(texts)).filter(|numbers| !may_be_sentence || numbers.longest_run >= 4)
    };
    cuts(head(line, 4096)).filter_map(reading).max().unwrap_or_default()
}

/// Takes what looks like a row, so that it is reported as a doubt rather than ignored as prose.
pub fn unread_row<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let line = strip_log_prefix(line);
    let numbers = if line.contains(|c: char| c.is_ascii_digit()) { numbers_in(line) } else { Numbers::default() };
    let is_row_anywhere = (numbers.longest_run >= 3 && numbers.count >= 2)
        || (numbers.longest_run == 2 && numbers.count == 2 && numbers.cells <= 4);
    let table = reader.table.as_ref().filter(|table| table.has_rows());
    let is_near = table.is_some_and(|table| table.touches(raw.number));
    // Words after a row on its own line are a remark, not the start of the next.
    let is_remark = numbers.count == 0 && table.is_some_and(|table| table.last_line == raw.number);
    let is_row =
        is_row_anywhere || !is_remark && table.is_some_and(|table| table.may_own(reader, line, numbers, is_near));
    if !is_row {
        return Ok(false);
    }
    // A logger's prefix does not excuse a line that is so much like a row.
    let is_surely_row = is_near || (numbers.longest_run >= 4 && !numbers.is_list && !line.contains(": "));
    let issue = match table {
        Some(_) if numbers.is_rounded => Issue::RoundedOffset,
        None if !line.contains(": ") => Issue::UnknownColumns,
        _ => Issue::LineSkipped,
    };
    if let Some(table) = reader.table.as_mut().filter(|_| is_near) {
        table.last_line = raw.number;
    }
    reader.log.passed_on.take_if(|_| is_surely_row);
    reader.notice(raw.number, issue);
    Ok(true)
}

impl Table<'_> {
    /// Whether a line with few numbers or none may be a row of this table, or a piece of one.
    fn may_own(&self, reader: &Reader<'_>, line: &str, numbers: Numbers, is_near: bool) -> bool {
        let words: Vec<&str> =
            head(line, 4096).split([' ', '\t', ',', ';', '"', '|']).filter(|word| !word.is_empty()).collect();
        let (Some(first), Some(last)) = (words.first(), words.last()) else { return false };
        let is_familiar = self.names(reader).iter().any(|name| {
            first_word(name).0 == *first || (words.len() == 1 && first.len() > 2 && name.starts_with(first))
        });
        if !is_near {
            // Pieces that could not be joined may stand between a row and its table.
            let cells = cut(head(line, 4096), self.header.delimiter);
            let has_run =
                numbers.longest_run >= 2 || cells.windows(2).any(|pair| pair.iter().all(|cell| is_number(cell)));
            let ends_at_partition =
                matches!(words[..], [.., name, number] if reader.knows_name(name) && is_number(number));
            return numbers.longest_run >= 4 || (is_familiar && (has_run || ends_at_partition));
        }
        let is_short = words.len() <= self.header.lead().len() + 2;
        let has_delimiter =
            self.header.delimiter.is_some_and(|delimiter| line.as_bytes().contains(&delimiter)) && !line.contains(", ");
        let has_host = words[1..]
            .iter()
            .any(|word| word.strip_prefix('/').is_some_and(|host| host.starts_with(|c: char| c.is_ascii_digit())));
        (is_familiar && (is_short || numbers.count > 0))
            || numbers.longest_run >= 2
            || has_delimiter
            || has_host
            || (is_short
                && (is_number(last)
                    || (words.iter().all(|word| is_topic_name(word)) && self.is_followed_by_row(reader))))
    }

    /// Bare words right above a row may be the start of its name.
    fn is_followed_by_row(&self, reader: &Reader<'_>) -> bool {
        next_text(reader.lines).is_some_and(|next| numbers_in(&next).longest_run >= 3)
    }
}
