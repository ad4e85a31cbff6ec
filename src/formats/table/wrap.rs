//! Joins a header or a row that a terminal or a mail program broke over several lines, at a space or inside a word.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::headings::{heading, parse_header};
use super::row::{OwnerFit, TableRow};
use super::state::Table;
use super::{roster, spaced};
use crate::formats::shared::number::{Figure, figure};
use crate::formats::shared::words::first_word;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix, unmark};
use crate::model::Offsets;
use crate::settings::Column;

const MOST_PIECES: usize = 8;
const LONGEST_PIECE: usize = 2048;
const MOST_READINGS: usize = 32;
/// After this many vain tries in a row, the table's lines are taken not to be wrapped.
const MOST_FAILURES: u32 = 20;

/// A whole line, with the last of its pieces and the cursor after that.
pub struct Joined<'a> {
    pub text: String,
    pub last: RawLine<'a>,
    pub lines: Lines<'a>,
}

/// The next line that holds text, if it comes soon. A break inside padding leaves blank pieces.
pub fn next_piece<'a>(lines: &mut Lines<'a>) -> Option<(RawLine<'a>, String)> {
    let mut pieces = lines
        .take(3)
        .take_while(|raw| raw.text.len() < LONGEST_PIECE && !raw.text.starts_with("###"))
        .map(|raw| (raw, clean(raw.text)));
    pieces.find(|(_, text)| !text.trim().is_empty()).map(|(raw, text)| {
        // Inside a wrapped row, a dash at the start of a line is no sign of a diff.
        let unmarked = unmark(&text, &|word| word.starts_with('-'));
        (raw.short_of(&unmarked.remark), strip_log_prefix(&unmarked.text).to_owned())
    })
}

pub fn next_text(mut lines: Lines<'_>) -> Option<String> {
    next_piece(&mut lines).map(|(_, text)| text)
}

/// A CSV row whose quoted cell holds line breaks.
pub fn join_quoted<'a>(line: &str, delimiter: u8, mut lines: Lines<'a>) -> Option<Joined<'a>> {
    let is_open = |text: &str| text.matches('"').count() % 2 == 1;
    let opens_cell = || line.starts_with('"') || line.as_bytes().windows(2).any(|pair| pair == [delimiter, b'"']);
    let mut text = (is_open(line) && opens_cell()).then(|| line.to_owned())?;
    for _ in 1..MOST_PIECES {
        // A whole row here means that the quote was cut off, not that the cell goes on.
        let is_short =
            |piece: &str| piece.split('"').next().is_some_and(|inside| inside.matches(delimiter as char).count() < 2);
        let last = lines
            .next()
            .filter(|last| last.text.len() < LONGEST_PIECE && !last.text.starts_with('"') && is_short(last.text))?;
        text.extend([" ", last.text]);
        if !is_open(&text) {
            return Some(Joined { text, last, lines });
        }
    }
    None
}

/// The columns that `text` names, if all are known but perhaps the last, which may be a fragment.
fn headings(mut text: &str) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    while !text.is_empty() {
        // Two headers in a row are not one, and `CURRENT` before `OFFSET` is a broken heading.
        is_whole(&columns).then_some(())?;
        let (column, rest) = heading(text);
        columns.push(column);
        text = rest;
    }
    Some(columns).filter(|columns| columns.first().is_some_and(|first| *first != Column::Unknown))
}

fn is_whole(columns: &[Column]) -> bool {
    columns.split_last().is_none_or(|(last, others)| {
        *last != Column::Unknown
            && (matches!(last, Column::UnusedText | Column::UnusedNumber) || !others.contains(last))
    })
}

/// The header that starts with `line`, if it goes on in the lines that follow.
pub fn join_header<'a>(line: &str, mut lines: Lines<'a>) -> Option<Joined<'a>> {
    let first = Some(line).filter(|line| line.len() < LONGEST_PIECE).and_then(headings)?;
    // A title such as “Members” or “Consumer lag” is not the start of the header below it.
    let is_title = !line.starts_with("GROUP") && !line.starts_with("TOPIC") && first.len() <= 2 && !line.contains("  ");
    if is_title || line.ends_with(':') {
        return None;
    }
    let (mut readings, mut most, mut best) = (vec![line.to_owned()], first.len(), None);
    for _ in 1..MOST_PIECES {
        let Some((last, piece)) = next_piece(&mut lines).filter(|_| !readings.is_empty()) else { break };
        // Gluing comes first: `CONSUMER` and `-ID` are one heading, though each could pass for something.
        let joins = readings.iter().flat_map(|text| [format!("{text}{piece}"), format!("{text}  {piece}")]);
        let named: Vec<_> = joins.filter_map(|text| Some((headings(&text)?, text))).take(MOST_READINGS).collect();
        let is_better =
            |columns: &[Column]| is_whole(columns) && columns.len() >= most && piece.contains(char::is_alphabetic);
        if let Some((columns, text)) = named.iter().find(|(columns, _)| is_better(columns)) {
            (most, best) = (columns.len(), Some(Joined { text: text.clone(), last, lines }));
        }
        readings = named.into_iter().map(|(_, text)| text).collect();
    }
    best
}

/// An arrow inside a joined row is not cut off as a remark, since the next row could go with it.
fn without_pairs(text: &str) -> Cow<'_, str> {
    let row = unmark(text, &|_| false);
    if row.remark.is_empty() {
        return row.text;
    }
    let with_remark = |before: &str| format!("{} {}", unmark(before.trim_end(), &|_| false).text, row.remark).into();
    text.strip_suffix(&row.remark).map_or(text.into(), with_remark)
}

fn has_prefix(line: RawLine<'_>) -> bool {
    let cleaned = clean(line.text);
    let text = unmark(&cleaned, &|_| false).text;
    strip_log_prefix(&text).len() < text.trim_start().len()
}

/// How far in the text starts, after any quote marks.
fn margin(line: RawLine<'_>) -> usize {
    line.text.replace("&nbsp;", " ").chars().take_while(|c| c.is_whitespace() || ">#".contains(*c)).count()
}

/// The line's length on the screen.
pub fn width(line: RawLine<'_>) -> usize {
    line.text.chars().count() - 5 * line.text.matches("&nbsp;").count()
}

impl Table<'_> {
    /// The row that starts with `raw`, if the lines that follow make it better than it is `alone`.
    pub fn join_row<'a>(
        &mut self,
        raw: RawLine<'a>,
        line: &str,
        alone: Option<&TableRow<'_>>,
        mut lines: Lines<'a>,
    ) -> Option<Joined<'a>> {
        let is_settled = |row: &TableRow<'_>, last| row.is_sound() && row.fit >= OwnerFit::Whole && !self.is_full(last);
        if !self.may_join() || line.len() > LONGEST_PIECE || alone.is_some_and(|row| is_settled(row, raw)) {
            return None;
        }
        let (mut readings, mut previous, mut best) = (vec![line.to_owned()], raw, None::<Joined<'a>>);
        for _ in 1..MOST_PIECES {
            // The rest of a name that the screen's edge cut can pass for a whole row.
            let is_in_name = previous.number == raw.number && self.is_full(raw) && first_word(line).1.is_empty();
            let Some((last, piece)) =
                next_piece(&mut lines).filter(|(_, piece)| is_in_name || !self.starts_anew(piece))
            else {
                break;
            };
            if has_prefix(last) && !has_prefix(raw) {
                break;
            }
            let is_short_name =
                width(previous) < 48 && line.split_ascii_whitespace().count() <= self.header.lead().len();
            let joints = if is_short_name && !line.ends_with('-') { &[" "] } else { self.joints(raw, previous, last) };
            let joins = readings
                .iter()
                .flat_map(|text| joints.iter().map(|joint| [text, *joint, &piece].concat()).collect::<Vec<_>>());
            readings = joins.take(MOST_READINGS).collect();
            let so_far = best.as_ref().and_then(|best| spaced::read(&self.header, &best.text).ok()).or(alone.copied());
            // A pair of marks may span the break.
            let unmarked: Vec<_> = readings.iter().map(|text| without_pairs(text)).collect();
            let rows = unmarked.iter().filter_map(|text| Some((spaced::read(&self.header, text).ok()?, text)));
            let better = rows.filter(|(row, _)| improves(row, so_far.as_ref(), self.is_full(previous)));
            if let Some((row, text)) = better.rev().max_by_key(|(row, _)| row.merit()) {
                let is_done = is_settled(&row, last);
                best = Some(Joined { text: text.to_string(), last, lines });
                if is_done {
                    break;
                }
            }
            previous = last;
        }
        self.failed_joins = if best.is_some() { 0 } else { self.failed_joins + u32::from(alone.is_none()) };
        best
    }

    /// The row of a members or state table that starts with `raw` and is not whole there.
    pub fn join_roster_row<'a>(&mut self, raw: RawLine<'a>, line: &str, mut lines: Lines<'a>) -> Option<Joined<'a>> {
        self.wrap_width.filter(|_| self.may_join() && line.len() < LONGEST_PIECE)?;
        self.failed_joins += 1;
        let (mut text, mut previous) = (line.to_owned(), raw);
        for _ in 1..MOST_PIECES {
            let (last, piece) = next_piece(&mut lines).filter(|(_, piece)| parse_header(piece).is_none())?;
            text.extend([self.joints(raw, std::mem::replace(&mut previous, last), last)[0], &piece]);
            if roster::split(&self.header, &text).is_some() {
                self.failed_joins = 0;
                return Some(Joined { text, last, lines });
            }
        }
        None
    }

    pub fn may_join(&self) -> bool {
        self.failed_joins < MOST_FAILURES
    }

    /// A line as long as the header's first was most likely broken by the screen's edge.
    fn is_full(&self, line: RawLine<'_>) -> bool {
        self.wrap_width.is_some_and(|full| full == width(line))
    }

    /// What may have stood between two pieces of the row that starts at `first`, the likeliest first.
    fn joints(&self, first: RawLine<'_>, previous: RawLine<'_>, next: RawLine<'_>) -> &'static [&'static str] {
        match self.is_full(previous) {
            _ if previous.text.ends_with(char::is_whitespace) || margin(next) > margin(first) => &[" "],
            true => &["", " "],
            false => &[" ", ""],
        }
    }

    fn starts_anew(&self, piece: &str) -> bool {
        let is_row = |row: TableRow<'_>| {
            // `- 8 - -` is the rest of a row without a commit, not partition 8 of a topic without a name.
            (row.figures.partition.is_some() && row.cells[Column::Topic] != "-")
                || (row.fit == OwnerFit::Confirmed && row.cells[Column::Member] != "-")
        };
        spaced::read(&self.header, piece).is_ok_and(is_row) || parse_header(piece).is_some()
    }
}

/// Any words after a cut row could pass for its owner, so a join must prove itself.
fn improves(new: &TableRow<'_>, old: Option<&TableRow<'_>>, follows_full_line: bool) -> bool {
    // With no commit there is no checksum, and a lag beside it is more likely the last digits of the log end.
    let Offsets { committed, end, start, .. } = new.figures.offsets;
    let whole_log = [end.get(), end.get().zip(start.get()).map(|(end, start)| end - start)];
    let lag = figure(new.cells[Column::Lag]).and_then(Figure::exact);
    if lag.is_some() && !whole_log.contains(&lag) && !new.cells[Column::Committed].is_empty() && !committed.is_known() {
        return false;
    }
    let Some(old) = old else { return new.is_sound() };
    let needed = if old.cells[Column::Client].is_empty() { OwnerFit::Whole } else { OwnerFit::Confirmed };
    let goes_on = follows_full_line && new.rest.is_empty() && new.merit() >= old.merit();
    match new.figures.checksum.cmp(&old.figures.checksum) {
        Ordering::Equal => goes_on || (new.fit >= needed && new.merit() > old.merit()),
        order => order.is_gt(),
    }
}
