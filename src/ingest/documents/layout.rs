//! Sets paragraphs as lines, and the rows of tables as lines of cells parted by tabs.

use std::io::{self, Write};
use std::mem::take;

use crate::ingest::budget::Sink;
use crate::ingest::leading_time;

/// The rows of a sheet. Blank ones are kept so that a line's number is its row's.
const MOST_BLANK_LINES: usize = 1 << 20;
/// A row is filled up to the width of the one above, unless that has a stray cell far to the right.
const WIDEST_FILLED: usize = 64;

pub struct LineWriter<'a> {
    sink: &'a mut Sink,
    /// Each sheet's name, and where its text starts.
    sheets: Vec<(String, usize)>,
    /// Of the open paragraph or cell.
    text: String,
    /// The open row's cells, each with the number of columns that repeat it.
    row: Option<Vec<(String, usize)>>,
    /// The bytes in both.
    held: usize,
    width: usize,
    blank_lines: usize,
    /// How deep the lines are quoted, as in a mail.
    pub quotes: usize,
}

impl<'a> LineWriter<'a> {
    pub fn new(sink: &'a mut Sink) -> LineWriter<'a> {
        LineWriter {
            sink,
            sheets: Vec::new(),
            text: String::new(),
            row: None,
            held: 0,
            width: 0,
            blank_lines: 0,
            quotes: 0,
        }
    }

    pub fn finish(mut self) -> io::Result<Vec<(String, usize)>> {
        self.end_row(1)?;
        Ok(self.sheets)
    }

    /// Refuses the file if `bytes` more would pass the limit.
    pub fn expect(&mut self, bytes: usize) -> io::Result<()> {
        self.sink.expect(bytes)
    }

    pub fn start_sheet(&mut self, name: &str) -> io::Result<()> {
        self.end_row(1)?;
        (self.width, self.blank_lines) = (0, 0);
        self.sheets.push((name.to_owned(), self.sink.size()));
        Ok(())
    }

    pub fn push(&mut self, text: &str) -> io::Result<()> {
        self.held += text.len();
        self.sink.expect(self.held)?;
        self.text.push_str(text);
        Ok(())
    }

    pub fn is_within_a_line(&self) -> bool {
        !self.text.is_empty() && !self.text.ends_with('\n')
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        if self.row.is_some() {
            self.text.push('\n');
            return Ok(());
        }
        self.width = 0;
        let text = take(&mut self.text);
        self.write(&text, 1)
    }

    /// A table inside a cell ends the row around it, which serves only to place it.
    pub fn start_row(&mut self) -> io::Result<()> {
        self.end_row(1)?;
        self.row = Some(Vec::new());
        Ok(())
    }

    pub fn end_cell(&mut self, columns: usize) -> io::Result<()> {
        let Some(row) = &mut self.row else { return if self.text.is_empty() { Ok(()) } else { self.end_line() } };
        let text = take(&mut self.text).trim().to_owned();
        match row.last_mut() {
            Some((last, count)) if *last == text => *count = count.saturating_add(columns),
            _ if columns > 0 => row.push((text, columns)),
            _ => {}
        }
        Ok(())
    }

    pub fn skip_rows(&mut self, rows: usize) {
        self.blank_lines = self.blank_lines.saturating_add(rows);
    }

    pub fn end_row(&mut self, rows: usize) -> io::Result<()> {
        self.end_cell(usize::from(!self.text.trim().is_empty()))?;
        let Some(mut cells) = self.row.take() else { return Ok(()) };
        let pastes: Vec<String> =
            cells.iter_mut().filter(|(text, _)| is_paste(text)).map(|(text, _)| take(text)).collect();
        while cells.pop_if(|(text, _)| text.is_empty()).is_some() {}
        let size = |(text, count): &(String, usize)| count.saturating_mul(text.len() + 1);
        self.expect(cells.iter().map(size).fold(0, usize::saturating_add).saturating_mul(rows.max(1)))?;
        let line = self.line(&cells);
        if pastes.is_empty() || !line.is_empty() {
            self.write(&line, rows)?;
        }
        pastes.iter().try_for_each(|paste| self.write(paste, 1))
    }

    fn line(&mut self, cells: &[(String, usize)]) -> String {
        // A series has such a row for a moment without values.
        let is_gap = |text: &str| self.width > 0 && leading_time(text).is_some_and(|(length, _)| length == text.len());
        let mut filled = cells.iter().filter(|(text, _)| !text.is_empty());
        match (filled.next(), filled.next()) {
            (None, _) => String::new(),
            // A title, a time, or a line of output that was pasted into one column.
            (Some((text, 1)), None) if !is_gap(text) => text.clone(),
            _ => {
                let columns: usize = cells.iter().map(|(_, count)| count).sum();
                self.width = self.width.max(columns).min(WIDEST_FILLED);
                let mut line: String = cells.iter().map(|(text, count)| (field(text) + "\t").repeat(*count)).collect();
                line.pop();
                line + &"\t".repeat(self.width.saturating_sub(columns))
            }
        }
    }

    fn write(&mut self, text: &str, times: usize) -> io::Result<()> {
        self.held = 0;
        if text.trim().is_empty() {
            self.width = 0;
            self.skip_rows(times);
            return Ok(());
        }
        self.sink.write_all(&b"\n".repeat(take(&mut self.blank_lines).min(MOST_BLANK_LINES)))?;
        let quotes = "> ".repeat(self.quotes);
        for line in (0..times).flat_map(|_| text.lines()) {
            writeln!(self.sink, "{quotes}{line}")?;
        }
        Ok(())
    }
}

/// Without the columns on the left that no row fills.
pub fn without_margin(sheet: &[u8]) -> Vec<u8> {
    let lines = || sheet.split_inclusive(|byte| *byte == b'\n');
    let indent = |line: &[u8]| line.iter().take_while(|byte| **byte == b'\t').count();
    let margin = lines().filter(|line| line.contains(&b'\t')).map(indent).min().unwrap_or(0);
    lines().flat_map(|line| &line[margin.min(indent(line))..]).copied().collect()
}

/// Whole lines of output in one cell, rather than a heading or a name that is broken in two.
fn is_paste(text: &str) -> bool {
    text.contains('\n') && text.lines().any(|line| line.split([' ', '\t', ',', ';', ':', '|']).nth(2).is_some())
}

fn field(text: &str) -> String {
    let text = text.replace("-\n", "-").replace(['\t', '\r', '\n'], " ");
    if text.starts_with('"') { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// A sheet keeps 15 digits. A longer number is spelled as rounded, so that it is not taken for an offset.
pub fn number(value: f64) -> String {
    if value.abs() < 1e15 { value.to_string() } else { format!("{value:E}").replace('E', "E+") }
}

pub fn clock(seconds: i64) -> String {
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
