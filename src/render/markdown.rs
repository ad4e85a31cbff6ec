//! Markdown for a ticket or a wiki, without charts.

use super::{printable, printable_lines};
use crate::locale::Lang;
use crate::report::document::{Card, Document, Element, Figure, Inline, List, Table, Text};
use crate::report::labels;

pub fn render(document: &Document, lang: Lang) -> String {
    let mut elements = vec![format!("# {}", escape(&document.title)), escape(&document.subtitle)];
    for (part, items) in document.without_charts() {
        elements.extend((!part.title.is_empty()).then(|| format!("## {}", escape(&part.title))));
        elements.extend(items.into_iter().map(|item| element(item, lang)));
    }
    paragraphs(elements) + "\n"
}

fn paragraphs(elements: impl IntoIterator<Item = String>) -> String {
    elements.into_iter().filter(|element| !element.is_empty()).collect::<Vec<_>>().join("\n\n")
}

fn lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().collect::<Vec<_>>().join("\n")
}

fn element(element: &Element, lang: Lang) -> String {
    match element {
        Element::Lead { sentence, detail, .. } => paragraphs([format!("**{}**", escape(sentence)), inline(detail)]),
        Element::Figures(figures) => lines(figures.iter().map(|item| figure(item, lang))),
        Element::Doubts { title, items } => lines(
            [format!("> **{title}**")].into_iter().chain(items.iter().map(|item| format!("> - {}", inline(item)))),
        ),
        Element::Heading(heading) => format!("### {}", escape(heading)),
        Element::Paragraph(text) | Element::Note(text) => inline(text),
        Element::Code(code) => {
            let fence = "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
            format!("{fence}\n{}\n{fence}", printable_lines(code))
        }
        Element::List(items) => list(items),
        Element::Table(rows) | Element::Records(rows) => table(rows),
        Element::Charts(_) => String::new(),
        Element::Card(finding) => card(finding, lang),
    }
}

fn figure(Figure { label, value, notes, .. }: &Figure, lang: Lang) -> String {
    let head = format!("- {label}{}**{}**", lang.pick(": ", "："), escape(value));
    [head].into_iter().chain(notes.iter().map(|note| escape(note))).collect::<Vec<_>>().join(" · ")
}

fn list(list: &List) -> String {
    let mark = |number: usize| if list.is_numbered { format!("{number}.") } else { "-".to_owned() };
    lines(list.items.iter().zip(1..).map(|(item, number)| format!("{} {}", mark(number), inline(item))))
}

fn table(table: &Table) -> String {
    let row = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let headings = table.columns.iter().map(|column| escape(&column.heading)).collect();
    let rules = table.columns.iter().map(|column| if column.is_numeric { "---:" } else { "---" }.to_owned()).collect();
    let body = table.rows.iter().map(|cells| cells.iter().map(inline).collect());
    lines([headings, rules].into_iter().chain(body).map(row))
}

fn card(card: &Card, lang: Lang) -> String {
    let title = format!("### {} · {}", labels::severity(card.severity, lang), inline(&card.title));
    let advice = card.advice.iter().filter(|(_, items)| card.is_open || items.is_numbered);
    let advice = advice.flat_map(|(label, items)| [format!("**{label}**"), list(items)]);
    paragraphs([title].into_iter().chain(card.body.iter().map(|item| element(item, lang))).chain(advice))
}

/// Neighbouring spans are escaped together, so that markup cannot be put together from two names.
fn inline(text: &Text) -> String {
    let is_prose = |span: &Inline| matches!(span, Inline::Plain(_) | Inline::Link(..) | Inline::Zoom(..));
    let run = |spans: &[Inline]| match spans {
        [Inline::Code(code)] => format!("`{code}`"),
        [Inline::Badge(label, _)] => format!("**{label}**"),
        spans => escape(&spans.iter().map(Inline::as_str).collect::<String>()),
    };
    text.0.chunk_by(|a, b| is_prose(a) && is_prose(b)).map(run).collect()
}

/// Escapes only what could be markup where it stands, so that the source stays readable.
fn escape(text: &str) -> String {
    let text = printable(text);
    let opening = text.len() - text.trim_start_matches(' ').len();
    let digits = text.len() - text[opening..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '<' | '>' | '|' | '&' | '~' | '$' | '#' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '-' | '+' | '=' => at == opening && !after.starts_with(|c: char| c.is_alphanumeric()),
            '(' | '[' => before.ends_with([']', '!']) || after.starts_with(['^', '[']),
            ':' => before.ends_with(']') || after.starts_with("//"),
            '@' => !after.starts_with(' '),
            '.' | ')' => before.ends_with("www") || (at == digits && at > opening && after.starts_with(' ')),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}
