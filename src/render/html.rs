//! HTML: sections for the page, and the static report, which has no script and makes no request.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use unicode_width::UnicodeWidthStr;

use super::{printable, printable_lines};
use crate::locale::{Lang, Locale, fields};
use crate::report::document::{Card, Document, Element, Figure, Inline, Link, List, Part, Table, Text, UNKNOWN};
use crate::report::saved_report::{ELEMENT_ID, GENERATOR};
use crate::report::{Focus, Severity, View, labels};

const STYLE: &str = include_str!("report.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// A longer cell is prose or a long name, and may wrap.
const SHORT_CELL: usize = 36;

/// The body of one section of the page, which follows every link.
pub fn section(part: &Part, locale: Locale) -> String {
    HtmlWriter { locale, anchors: None }.elements(&part.elements).into_string()
}

/// A runbook page or index, for the page to place under its `h1`.
pub fn fragment(document: &Document, locale: Locale) -> String {
    let writer = HtmlWriter { locale, anchors: None };
    let markup = html! {
        h2 { (document.title) }
        @for part in &document.parts {
            @if !part.title.is_empty() { h3 { (part.title) } }
            (writer.elements(&part.elements))
        }
    };
    markup.into_string()
}

/// `data` is the packed case, and `closing` says whether it is there.
pub fn report(document: &Document, lang: Lang, data: Option<&str>, closing: &str) -> String {
    let writer = HtmlWriter {
        locale: Locale::utc(lang),
        anchors: Some(document.parts.iter().filter_map(|part| part.anchor).collect()),
    };
    let product = format!("{GENERATOR} {}", env!("CARGO_PKG_VERSION"));
    let markup = html! {
        (DOCTYPE)
        html lang=(lang.pick("en", "zh-Hans")) {
            head {
                meta charset="utf-8";
                meta name="generator" content=(product);
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(&document.title)) }
                style { (PreEscaped(STYLE)) }
            }
            body.report.standalone {
                header { h1 { (printable(&document.title)) } p.note { (document.subtitle) } }
                main {
                    @for part in &document.parts {
                        section id=(part.anchor.map_or(part.id.to_owned(), |focus| View(focus).to_string())) {
                            h2 { (printable(&part.title)) }
                            (writer.elements(&part.elements))
                        }
                    }
                }
                footer { p.note { (product) " · " (closing) } }
                @if let Some(data) = data { template id=(ELEMENT_ID) { (data) } }
            }
        }
    };
    markup.into_string() + "\n"
}

struct HtmlWriter {
    locale: Locale,
    /// In a static report, the only views that a link can lead to.
    anchors: Option<Vec<Focus>>,
}

impl HtmlWriter {
    fn elements(&self, elements: &[Element]) -> Markup {
        html! { @for element in elements { (self.element(element)) } }
    }

    fn element(&self, element: &Element) -> Markup {
        html! {
            @match element {
                Element::Lead { severity, sentence, detail } => div.lead data-severity=[severity.map(name)] {
                    p.sentence { (self.prose(sentence)) }
                    @if !detail.is_empty() { p { (self.text(detail)) } }
                },
                Element::Figures(figures) => dl.figures { @for item in figures { (self.figure(item)) } },
                Element::Doubts { title, items } => div.doubts role="note" {
                    strong { (title) }
                    ul { @for item in items { li { (self.text(item)) } } }
                },
                Element::Heading(heading) => h3 { (printable(heading)) },
                Element::Paragraph(text) => p { (self.text(text)) },
                Element::Note(text) => p.note { (self.text(text)) },
                Element::Code(code) => pre tabindex="0" { code { (printable_lines(code)) } },
                Element::List(list) => (self.list(list)),
                Element::Table(table) => (self.table(table, false)),
                Element::Records(table) => (self.table(table, true)),
                Element::Charts(charts) => div.charts {
                    @for chart in charts { (super::figure::figure(chart, self.anchors.is_none())) }
                },
                Element::Card(card) => (self.card(card)),
            }
        }
    }

    fn list(&self, list: &List) -> Markup {
        let items = html! { @for item in &list.items { li { (self.text(item)) } } };
        html! { @if list.is_numbered { ol { (items) } } @else { ul { (items) } } }
    }

    /// The wrapper may scroll sideways, so it must be reachable by keyboard. On a phone a static report gives each
    /// cell its heading instead, which the page does by script.
    fn table(&self, table: &Table, is_records: bool) -> Markup {
        let class = |at: usize| match table.columns[at].is_numeric {
            true => Some("number"),
            false => table.rows.iter().any(|row| row[at].plain().width() > SHORT_CELL).then_some("prose"),
        };
        let classes: Vec<Option<&str>> = (0..table.columns.len()).map(class).collect();
        let is_stacked = self.anchors.is_some() && !is_records;
        html! {
            div.scroll.records[is_records].stacked[is_stacked] tabindex="0" role="group" aria-label=(table.title) {
                table {
                    thead { tr {
                        @for (column, class) in table.columns.iter().zip(&classes) {
                            th scope="col" class=[class] { (column.heading) }
                        }
                    } }
                    tbody { @for row in &table.rows { tr {
                        @for ((cell, class), column) in row.iter().zip(&classes).zip(&table.columns) {
                            @let label = (is_stacked || is_records && cell.plain() != UNKNOWN).then_some(&column.heading);
                            td class=[class] data-label=[label] { (self.text(cell)) }
                        }
                    } } }
                }
            }
        }
    }

    fn card(&self, card: &Card) -> Markup {
        html! {
            article.finding data-severity=(name(card.severity)) {
                h3 { (badge(labels::severity(card.severity, self.locale.lang), card.severity)) " " (self.text(&card.title)) }
                (self.elements(&card.body))
                @if !card.advice.is_empty() {
                    details open[card.is_open] {
                        summary { (card.advice_title) }
                        div.advice { @for (label, list) in &card.advice { div { h4 { (label) } (self.list(list)) } } }
                    }
                }
            }
        }
    }

    fn text(&self, text: &Text) -> Markup {
        html! {
            @for span in &text.0 {
                @match span {
                    Inline::Plain(text) => (self.prose(text)),
                    Inline::Code(code) => (self.code(code)),
                    Inline::Badge(label, severity) => (badge(label, *severity)),
                    Inline::Zoom(text, _) if self.anchors.is_some() => (printable(text)),
                    Inline::Zoom(text, zoom) => button type="button" data-zoom=[serde_json::to_string(zoom).ok()] {
                        (printable(text))
                    },
                    Inline::Link(text, link) => @match self.href(link) {
                        Some(href) => a href=(href) { (printable(text)) },
                        None => (printable(text)),
                    },
                }
            }
        }
    }

    fn prose(&self, text: &str) -> Markup {
        html! {
            @for piece in fields::pieces(text) {
                @match piece.href.filter(|_| self.locale.is_on_page) {
                    Some(href) => a href=(href) { (piece.text) },
                    None => (printable(&piece.text)),
                }
            }
        }
    }

    /// The runbook writes our flags and commands as code.
    fn code(&self, code: &str) -> Markup {
        let may_be_ours = self.locale.is_on_page && (code.starts_with("--") || code.starts_with("laglens "));
        match may_be_ours.then(|| fields::reword(code, self.locale.lang)).filter(|reworded| reworded != code) {
            Some(reworded) => self.prose(&reworded),
            None => html! { code { (code) } },
        }
    }

    fn figure(&self, figure: &Figure) -> Markup {
        html! {
            div data-severity=[figure.severity.map(name)] {
                dt { (figure.label) }
                dd.value { (figure.value) }
                @for note in &figure.notes { dd { (self.prose(note)) } }
            }
        }
    }

    fn href(&self, link: &Link) -> Option<String> {
        let leads_somewhere = |anchors: &Vec<Focus>| matches!(link, Link::View(focus) if anchors.contains(focus));
        self.anchors.as_ref().is_none_or(leads_somewhere).then(|| link.href())
    }
}

fn badge(label: &str, severity: Severity) -> Markup {
    html! { span.badge data-severity=(name(severity)) { (label) } }
}

fn name(severity: Severity) -> &'static str {
    match severity {
        Severity::Info => "info",
        Severity::Warning => "warning",
        Severity::Critical => "critical",
    }
}
