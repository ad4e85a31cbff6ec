//! Joins a header or a row that a terminal or a mail program broke over several lines, at a space or inside a word.

use std::cmp::Ordering;

use super::Table;
use super::header::{Header, heading};
use super::row::{Checksum, Fit, Row};
use super::{roster, spaced};
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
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
    let mut pieces = lines.take(3).take_while(|raw| raw.text.len() < LONGEST_PIECE).map(|raw| (raw, clean(raw.text)));
    pieces.find(|(_, text)| !text.trim().is_empty()).map(|(raw, text)| (raw, strip_log_prefix(&text).to_owned()))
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

/// How many headings `text` has, if all are known. Also says whether it ends in a fragment of one more.
fn headings(mut text: &str) -> Option<(usize, bool)> {
    let mut count = 0;
    while !text.is_empty() {
        match heading(text) {
            (Column::Unknown, "") if count > 0 => return Some((count, true)),
            (Column::Unknown, _) => return None,
            (_, rest) => (count, text) = (count + 1, rest),
        }
    }
    Some((count, false))
}

/// The header that starts with `line`, if it goes on in the lines that follow.
pub fn join_header<'a>(line: &str, mut lines: Lines<'a>) -> Option<Joined<'a>> {
    let mut most = Some(line).filter(|line| line.len() < LONGEST_PIECE).and_then(headings)?.0;
    let (mut readings, mut best) = (vec![line.to_owned()], None);
    for _ in 1..MOST_PIECES {
        let Some((last, piece)) = next_piece(&mut lines) else { break };
        // Gluing comes first: `CONSUMER` and `-ID` are one heading, though each could pass for something.
        let joins = readings.iter().flat_map(|text| [format!("{text}{piece}"), format!("{text}  {piece}")]);
        let mut counted: Vec<_> = joins.filter_map(|text| Some((headings(&text)?, text))).take(MOST_READINGS).collect();
        counted.retain(|(_, text)| !has_repeat(text));
        if let Some(((count, _), text)) = counted.iter().find(|((count, is_cut), _)| !is_cut && *count >= most) {
            (most, best) = (*count, Some(Joined { text: text.clone(), last, lines }));
        }
        readings = counted.into_iter().map(|(_, text)| text).collect();
        if readings.is_empty() {
            break;
        }
    }
    best
}

/// Two headers in a row are not one, and `CURRENT` before `OFFSET` is a broken heading.
fn has_repeat(text: &str) -> bool {
    let columns = std::iter::successors(Some(heading(text)), |(_, rest)| (!rest.is_empty()).then(|| heading(rest)));
    let mut seen = [false; Column::COUNT];
    let mut once = columns.take_while(|(_, rest)| !rest.is_empty()).map(|(column, _)| column);
    once.any(|column| {
        !column.is_free_text() && column != Column::UnusedNumber && std::mem::replace(&mut seen[column as usize], true)
    })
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
        alone: Option<&Row<'_>>,
        mut lines: Lines<'a>,
    ) -> Option<Joined<'a>> {
        let is_settled = |row: &Row<'_>, last| {
            row.figures.checksum != Checksum::Failed && row.fit >= Fit::Whole && !self.is_full(last)
        };
        if !self.may_join() || line.len() > LONGEST_PIECE || alone.is_some_and(|row| is_settled(row, raw)) {
            return None;
        }
        let (mut readings, mut previous, mut best) = (vec![line.to_owned()], raw, None::<Joined<'a>>);
        for _ in 1..MOST_PIECES {
            let Some((last, piece)) = next_piece(&mut lines).filter(|(_, piece)| !self.starts_anew(piece)) else {
                break;
            };
            let joints = self.joints(raw, previous, last);
            let joins = readings
                .iter()
                .flat_map(|text| joints.iter().map(|joint| [text, *joint, &piece].concat()).collect::<Vec<_>>());
            readings = joins.take(MOST_READINGS).collect();
            let so_far = best.as_ref().and_then(|best| spaced::read(&self.header, &best.text).ok()).or(alone.copied());
            let rows = readings.iter().filter_map(|text| Some((spaced::read(&self.header, text).ok()?, text)));
            let better = rows.filter(|(row, _)| improves(row, so_far.as_ref(), self.is_full(previous)));
            if let Some((row, text)) = better.rev().max_by_key(|(row, _)| row.merit()) {
                let is_done = is_settled(&row, last);
                best = Some(Joined { text: text.clone(), last, lines });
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
            let (last, piece) = next_piece(&mut lines).filter(|(_, piece)| Header::parse(piece).is_none())?;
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
        let is_row = |row: Row<'_>| {
            row.figures.partition.is_some() || row.fit == Fit::Confirmed && row.cells[Column::Member] != "-"
        };
        spaced::read(&self.header, piece).is_ok_and(is_row) || Header::parse(piece).is_some()
    }
}

/// Any words after a cut row could pass for its owner, so a join must prove itself.
fn improves(new: &Row<'_>, old: Option<&Row<'_>>, follows_full_line: bool) -> bool {
    let Some(old) = old else { return new.figures.checksum != Checksum::Failed };
    let needed = if old.cells[Column::Client].is_empty() { Fit::Whole } else { Fit::Confirmed };
    let goes_on = follows_full_line && new.rest.is_empty() && new.merit() >= old.merit();
    match new.figures.checksum.cmp(&old.figures.checksum) {
        Ordering::Equal => goes_on || (new.fit >= needed && new.merit() > old.merit()),
        order => order.is_gt(),
    }
}
