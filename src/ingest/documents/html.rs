//! The lines and tables that the HTML of a mail shows.

use std::io;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::LineWriter;

const HIDDEN: [&str; 3] = ["style", "script", "title"];
#[rustfmt::skip]
const BLOCKS: [&str; 16] =
    ["p", "div", "pre", "blockquote", "li", "dt", "dd", "hr", "table", "caption", "h1", "h2", "h3", "h4", "h5", "h6"];
/// The largest span that browsers accept for columns.
const WIDEST_SPAN: usize = 1000;

pub fn read(html: &str, layout: &mut LineWriter<'_>) -> io::Result<()> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut elements = OpenElements::default();
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => elements.open(&String::from_utf8_lossy(&tag.name), &tag, layout)?,
            Token::EndTag(tag) => elements.close(&String::from_utf8_lossy(&tag.name), layout)?,
            Token::String(text) if !elements.is_hidden => elements.text(&String::from_utf8_lossy(&text), layout)?,
            _ => {}
        }
    }
    Ok(())
}

#[derive(Default)]
struct OpenElements {
    is_hidden: bool,
    /// The element in which line breaks count, and how many of that name are open.
    preformatted: Option<(String, usize)>,
    /// The columns and rows that the open cell spans.
    cell: Option<(usize, usize)>,
    row: usize,
    column: usize,
    /// For each column, the first row that a cell from above does not reach.
    covered_until: Vec<usize>,
}

impl OpenElements {
    fn open(&mut self, name: &str, tag: &StartTag<()>, layout: &mut LineWriter<'_>) -> io::Result<()> {
        let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value));
        end_block(name, layout)?;
        self.is_hidden = HIDDEN.contains(&name);
        let keeps_lines = || attribute("style").is_some_and(|style| style.replace(' ', "").contains("white-space:pre"));
        match &mut self.preformatted {
            Some((open, count)) => *count += usize::from(open == name),
            None if name == "pre" || (name != "br" && keeps_lines()) => self.preformatted = Some((name.to_owned(), 1)),
            None => {}
        }
        match name {
            "br" => layout.end_line()?,
            "blockquote" => {
                layout.end_row(1)?;
                layout.quotes += 1;
            }
            "table" => self.covered_until.clear(),
            "tr" => {
                self.end_cell(layout)?;
                (self.row, self.column) = (self.row + 1, 0);
                layout.start_row()?;
            }
            "td" | "th" => {
                self.end_cell(layout)?;
                while self.covered_until.get(self.column).is_some_and(|until| *until > self.row) {
                    layout.end_cell(1)?;
                    self.column += 1;
                }
                let span = |name| attribute(name).and_then(|span| span.parse::<u16>().ok()).unwrap_or(1).max(1).into();
                self.cell = Some((WIDEST_SPAN.min(span("colspan")), span("rowspan")));
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str, layout: &mut LineWriter<'_>) -> io::Result<()> {
        end_block(name, layout)?;
        self.is_hidden = false;
        self.preformatted.take_if(|(open, count)| {
            *count -= usize::from(open == name);
            *count == 0
        });
        match name {
            "blockquote" => {
                layout.end_row(1)?;
                layout.quotes = layout.quotes.saturating_sub(1);
            }
            "td" | "th" => self.end_cell(layout)?,
            "tr" | "table" => {
                self.end_cell(layout)?;
                layout.end_row(1)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn end_cell(&mut self, layout: &mut LineWriter<'_>) -> io::Result<()> {
        let Some((columns, rows)) = self.cell.take() else { return Ok(()) };
        let end = (self.column + columns).min(WIDEST_SPAN);
        self.covered_until.resize(self.covered_until.len().max(end), 0);
        self.covered_until[self.column..end].fill(self.row + rows);
        self.column = end;
        layout.end_cell(1)?;
        layout.end_cell(columns - 1)
    }

    /// Runs of spaces are kept, since a table's columns stand where its headings do.
    fn text(&self, text: &str, layout: &mut LineWriter<'_>) -> io::Result<()> {
        for (index, line) in text.split('\n').enumerate() {
            match self.preformatted {
                Some(_) if index > 0 => layout.end_line()?,
                None if index > 0 && layout.is_within_a_line() => layout.push(" ")?,
                _ => {}
            }
            let is_indented = self.preformatted.is_none() && (index > 0 || !layout.is_within_a_line());
            layout.push(&(if is_indented { line.trim_ascii_start() } else { line }).replace('\u{a0}', " "))?;
        }
        Ok(())
    }
}

fn end_block(name: &str, layout: &mut LineWriter<'_>) -> io::Result<()> {
    if BLOCKS.contains(&name) && layout.is_within_a_line() { layout.end_line() } else { Ok(()) }
}
