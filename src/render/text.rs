//! Text for a terminal or a plain ticket: wrapped and aligned by display width, without charts.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{printable, printable_lines};
use crate::locale::Lang;
use crate::report::document::{Card, Document, Element, Figure, Inline, List, Table, Text, UNKNOWN};
use crate::report::{Severity, labels};

const WIDTH: usize = 100;
/// Columns of prose are wrapped to keep a table this narrow, but none below `NARROWEST_COLUMN`.
const TABLE_WIDTH: usize = 120;
const NARROWEST_COLUMN: usize = 24;
const BOLD: &str = "1";

pub fn render(document: &Document, lang: Lang, is_coloured: bool) -> String {
    let mut writer = TextWriter { text: String::new(), lang, is_coloured };
    writer.wrapped("", &document.title, Some(BOLD));
    writer.wrapped("", &document.subtitle, None);
    for (part, elements) in document.without_charts() {
        if !part.title.is_empty() && part.id != "verdict" {
            writer.gap();
            writer.wrapped("", &part.title, Some(BOLD));
            writer.line(&"-".repeat(printable(&part.title).width().min(WIDTH)));
        }
        for (place, element) in elements.into_iter().enumerate() {
            if place > 0 || part.title.is_empty() || part.id == "verdict" {
                writer.gap();
            }
            writer.element("", element);
        }
    }
    writer.text
}

struct TextWriter {
    text: String,
    lang: Lang,
    is_coloured: bool,
}

impl TextWriter {
    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    fn gap(&mut self) {
        self.line("");
    }

    fn styled(&self, text: &str, style: Option<&str>) -> String {
        match style.filter(|_| self.is_coloured) {
            Some(style) => format!("\u{1b}[{style}m{text}\u{1b}[0m"),
            None => text.to_owned(),
        }
    }

    /// Later lines hang under the end of `mark`.
    fn wrapped(&mut self, mark: &str, text: &str, style: Option<&str>) {
        let hang = " ".repeat(mark.width());
        for (place, line) in wrap(&printable(text), WIDTH.saturating_sub(hang.len())).iter().enumerate() {
            self.line(&format!("{}{}", if place == 0 { mark } else { &hang }, self.styled(line, style)));
        }
    }

    fn element(&mut self, indent: &str, element: &Element) {
        match element {
            Element::Lead { severity, sentence, detail } => {
                self.wrapped(indent, sentence, Some(BOLD));
                self.wrapped(indent, &flat(detail), severity.and_then(colour));
            }
            Element::Figures(figures) => self.figures(figures),
            Element::Doubts { title, items } => {
                self.wrapped(indent, title, colour(Severity::Warning));
                items.iter().for_each(|item| self.wrapped("  ! ", &flat(item), None));
            }
            Element::Heading(heading) => self.wrapped(indent, heading, Some(BOLD)),
            Element::Paragraph(text) | Element::Note(text) => self.wrapped(indent, &flat(text), None),
            Element::Code(code) => self.line(&printable_lines(code)),
            Element::List(list) => self.list(indent, list),
            Element::Records(table) if is_too_wide(table) => self.records(table),
            Element::Table(table) | Element::Records(table) => self.table(table),
            Element::Charts(_) => {}
            Element::Card(card) => self.card(card),
        }
    }

    fn figures(&mut self, figures: &[Figure]) {
        let widest = |cell: fn(&Figure) -> &str| figures.iter().map(|figure| cell(figure).width()).max().unwrap_or(0);
        let (labels, values) = (widest(|figure| &figure.label), widest(|figure| &figure.value));
        for figure in figures {
            let style = figure.severity.and_then(colour).unwrap_or(BOLD);
            let value = self.styled(&pad(&figure.value, values, false), Some(style));
            let room = WIDTH.saturating_sub(labels + values + 8).max(NARROWEST_COLUMN);
            let mut notes = figure.notes.iter().flat_map(|note| wrap(&printable(note), room));
            self.line(&format!(
                "  {}   {value}   {}",
                pad(&figure.label, labels, false),
                notes.next().unwrap_or_default()
            ));
            notes.for_each(|note| self.line(&format!("{}{note}", " ".repeat(labels + values + 8))));
        }
    }

    fn list(&mut self, indent: &str, list: &List) {
        for (item, number) in list.items.iter().zip(1..) {
            let mark = if list.is_numbered { format!("{indent}{number}. ") } else { format!("{indent}- ") };
            self.wrapped(&mark, &flat(item), None);
        }
    }

    fn card(&mut self, card: &Card) {
        let title = format!("[{}] {}", labels::severity(card.severity, self.lang), flat(&card.title));
        self.wrapped("", &title, colour(card.severity).or(Some(BOLD)));
        card.body.iter().for_each(|element| self.element("  ", element));
        // Text cannot fold, so a lesser finding keeps only its steps.
        for (label, list) in card.advice.iter().filter(|(_, list)| card.is_open || list.is_numbered) {
            self.wrapped("  ", label, Some(BOLD));
            self.list("    ", list);
        }
    }

    /// Each row as a paragraph, whose lines break between values where they can.
    fn records(&mut self, table: &Table) {
        let rows = cells(table);
        for row in &rows[1..] {
            let (mut mark, mut line) = ("- ", String::new());
            for (heading, cell) in rows[0].iter().zip(row).filter(|(_, cell)| *cell != UNKNOWN) {
                let value = format!("{heading}{}{cell}", self.lang.pick(": ", "："));
                if !line.is_empty() && line.width() + value.width() + 5 > WIDTH {
                    self.wrapped(std::mem::replace(&mut mark, "  "), &std::mem::take(&mut line), None);
                }
                line = if line.is_empty() { value } else { format!("{line} · {value}") };
            }
            self.wrapped(mark, &line, None);
        }
    }

    fn table(&mut self, table: &Table) {
        let rows = cells(table);
        let widths = column_widths(table, &rows);
        for (place, row) in rows.iter().enumerate() {
            let cells: Vec<Vec<String>> = row.iter().zip(&widths).map(|(cell, width)| wrap(cell, *width)).collect();
            for line in 0..cells.iter().map(Vec::len).max().unwrap_or(0) {
                let padded = cells.iter().zip(&widths).zip(&table.columns).map(|((cell, width), column)| {
                    pad(cell.get(line).map_or("", String::as_str), *width, column.is_numeric)
                });
                let text = padded.collect::<Vec<_>>().join("  ");
                self.line(&self.styled(text.trim_end(), (place == 0).then_some(BOLD)));
            }
        }
    }
}

/// The headings, and then the rows.
fn cells(table: &Table) -> Vec<Vec<String>> {
    let headings = table.columns.iter().map(|column| column.heading.clone()).collect();
    let body = table.rows.iter().map(|row| row.iter().map(|cell| printable(&flat(cell)).into_owned()).collect());
    [headings].into_iter().chain(body).collect()
}

fn is_too_wide(table: &Table) -> bool {
    column_widths(table, &cells(table)).iter().map(|width| width + 2).sum::<usize>() > TABLE_WIDTH
}

/// Narrows the widest columns first, and never so far as to split a word.
fn column_widths(table: &Table, rows: &[Vec<String>]) -> Vec<usize> {
    let widest =
        |column: usize, measure: fn(&str) -> usize| rows.iter().map(|row| measure(&row[column])).max().unwrap_or(0);
    let longest_word = |cell: &str| words(cell).map(|word| word.trim_end().width()).max().unwrap_or(0);
    let columns = 0..table.columns.len();
    let bounds: Vec<(usize, usize)> = columns.map(|at| (widest(at, longest_word), widest(at, str::width))).collect();
    let under = |cap: usize| bounds.iter().map(move |(word, cell)| cap.min(*cell).max(*word));
    let fits = |cap: &usize| under(*cap).map(|width| width + 2).sum::<usize>() <= TABLE_WIDTH;
    under((NARROWEST_COLUMN..=TABLE_WIDTH).rev().find(fits).unwrap_or(2 * NARROWEST_COLUMN)).collect()
}

fn colour(severity: Severity) -> Option<&'static str> {
    match severity {
        Severity::Critical => Some("1;31"),
        Severity::Warning => Some("1;33"),
        Severity::Info => None,
    }
}

fn flat(text: &Text) -> String {
    let span = |span: &Inline| match span {
        Inline::Badge(label, _) => format!("[{label}]"),
        span => span.as_str().to_owned(),
    };
    text.0.iter().map(span).collect()
}

fn pad(text: &str, width: usize, is_right: bool) -> String {
    let space = " ".repeat(width.saturating_sub(text.width()));
    if is_right { space + text } else { format!("{text}{space}") }
}

/// The pieces between which a line may break: after a space or a wide character, but not before closing punctuation.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let may_break = |(before, (_, after)): &(char, (usize, char))| {
            (*before == ' ' || before.width() == Some(2))
                && !"（“".contains(*before)
                && !" ，。、；：）”".contains(*after)
        };
        let end = rest.chars().zip(rest.char_indices().skip(1)).find(may_break).map_or(rest.len(), |(_, (at, _))| at);
        let (word, after) = rest.split_at(end);
        rest = after;
        (!word.is_empty()).then_some(word)
    })
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(text) {
        match lines.last_mut().filter(|line| line.width() + word.trim_end().width() <= width) {
            Some(line) => line.push_str(word),
            None => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_by_display_width_and_keeps_punctuation_on_its_line() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("消费位点，不动", 8), ["消费位", "点，不动"]);
    }
}
