//! Reads the runbook's pages into the document model. They use headings, paragraphs, lists, tables and code spans.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::document::{ColumnHead, Document, Element, Inline, Link, List, Part, Table, Text};
use crate::error::Error;
use crate::locale::{Lang, say};
use crate::rules::{GUIDES, Page, rules};
use crate::sorting::Sorting;

/// What a finding's page says to do, cut to what fits beside the finding.
#[derive(Default)]
pub struct Advice {
    pub causes: Vec<Text>,
    pub check: Vec<Text>,
    pub steps: Vec<Text>,
    pub warning: Vec<Text>,
}

fn pages() -> impl Iterator<Item = Page> {
    GUIDES.into_iter().chain(rules().map(|rule| rule.page))
}

pub fn find(name: &str) -> Result<Page, Error> {
    let wanted = name.trim().replace('_', "-");
    pages().find(|page| page.name.eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
        Error::request(say!(
            "The runbook has no page “{name}”. Run laglens explain to list the pages.",
            "处理手册中没有“{name}”。执行 laglens explain 可列出所有条目。",
            name = name
        ))
    })
}

pub fn title(page: &Page, lang: Lang) -> &'static str {
    page.markdown(lang).lines().next().unwrap_or_default().trim_start_matches("# ")
}

/// What a finding or a cause of this `code` is called.
pub fn title_of(code: &'static str, lang: Lang) -> &'static str {
    find(code).map_or(code, |page| title(&page, lang))
}

/// The guides in reading order, then the findings by code.
pub fn listing() -> [Vec<Page>; 2] {
    let mut findings: Vec<Page> = rules().map(|rule| rule.page).collect();
    findings.order_by_key(|page| page.name);
    [GUIDES.to_vec(), findings]
}

pub fn index(lang: Lang) -> Document {
    let part = |(pages, title): (Vec<Page>, &str)| {
        let row = |page: &Page| {
            vec![Inline::Link(page.name.to_owned(), Link::Runbook(page.name)).into(), self::title(page, lang).into()]
        };
        let columns = [lang.pick("Name", "名称"), lang.pick("Subject", "内容")].map(column).into();
        let table = Table::new(title.to_owned(), columns, pages.iter().map(row).collect());
        Part::new("runbook", title.to_owned(), vec![Element::Table(table)])
    };
    let titles = lang.pick(["Guides", "Findings"], ["指南", "诊断结论"]);
    let parts = listing().into_iter().zip(titles).map(part).collect();
    Document { title: lang.pick("Runbook", "处理手册").to_owned(), subtitle: String::new(), parts }
}

pub fn page(page: &Page, lang: Lang) -> Document {
    Document { title: title(page, lang).to_owned(), subtitle: String::new(), parts: parts(page, lang, &[]) }
}

/// Every finding's page has the same headings: meaning, causes, how to confirm, what to do, what not to do.
pub fn advice(code: &str, lang: Lang, refuted: &[&str]) -> Advice {
    let Ok(found) = find(code) else { return Advice::default() };
    let parts = parts(&found, lang, refuted);
    let items = |part: usize, most: usize| match parts.get(part).and_then(|part| part.elements.first()) {
        Some(Element::List(list)) => list.items.iter().take(most).cloned().collect(),
        _ => Vec::new(),
    };
    Advice { causes: items(1, usize::MAX), check: items(2, 1), steps: items(3, 3), warning: items(4, 1) }
}

/// Leaves out each item of a list that ends in `<!-- if PREMISE… -->` with a `refuted` premise.
fn parts(page: &Page, lang: Lang, refuted: &[&str]) -> Vec<Part> {
    let mut events = read(page.markdown(lang));
    let mut parts = vec![Part::new("runbook", String::new(), Vec::new())];
    while let (Some(event), Some(part)) = (events.next(), parts.last_mut()) {
        let Event::Start(tag) = event else { continue };
        let inside: Vec<Event> = events.by_ref().take_while(|event| *event != Event::End(tag.to_end())).collect();
        match tag {
            Tag::Heading { level: HeadingLevel::H1, .. } => {}
            Tag::Heading { .. } => parts.push(Part::new("runbook", text(&inside).plain(), Vec::new())),
            Tag::List(first) => {
                let holds = |item: &&[Event]| premises(item).all(|premise| !refuted.contains(&premise));
                let items = ending_in(&inside, TagEnd::Item).filter(holds).map(text).collect();
                part.elements.push(Element::List(List { is_numbered: first.is_some(), items }));
            }
            Tag::Table(_) => part.elements.push(Element::Table(table(&inside, part.title.clone()))),
            _ => part.elements.push(Element::Paragraph(text(&inside))),
        }
    }
    parts.retain(|part| !part.elements.is_empty());
    parts
}

fn read(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    TextMergeStream::new(Parser::new_ext(markdown, Options::ENABLE_TABLES))
}

/// The items of a list, the rows of a table or the cells of a row.
fn ending_in<'e, 'a>(events: &'e [Event<'a>], end: TagEnd) -> impl Iterator<Item = &'e [Event<'a>]> {
    let runs = events.split_inclusive(move |event| *event == Event::End(end));
    runs.filter(move |run| run.last() == Some(&Event::End(end)))
}

fn premises<'e>(item: &'e [Event]) -> impl Iterator<Item = &'e str> {
    let comments = item.iter().filter_map(|event| match event {
        Event::InlineHtml(html) => html.strip_prefix("<!-- if ")?.strip_suffix("-->"),
        _ => None,
    });
    comments.flat_map(str::split_whitespace)
}

fn table(events: &[Event], title: String) -> Table {
    let (head, body) = events.split_at(ending_in(events, TagEnd::TableHead).next().map_or(0, <[Event]>::len));
    let cells = |row: &[Event]| ending_in(row, TagEnd::TableCell).map(text).collect::<Vec<Text>>();
    let columns = cells(head).iter().map(|heading| column(&heading.plain())).collect();
    Table { title, columns, rows: ending_in(body, TagEnd::TableRow).map(cells).collect() }
}

fn column(heading: &str) -> ColumnHead {
    ColumnHead { heading: heading.to_owned(), is_numeric: false }
}

/// A code span that is a finding's code leads to its page.
fn text(events: &[Event]) -> Text {
    let inline = |event: &Event| match event {
        Event::Text(text) => Some(Inline::Plain(text.to_string())),
        Event::SoftBreak => Some(Inline::Plain(" ".to_owned())),
        Event::Code(code) => Some(match pages().find(|page| page.name == &**code) {
            Some(page) => Inline::Link(code.to_string(), Link::Runbook(page.name)),
            None => Inline::Code(code.to_string()),
        }),
        _ => None,
    };
    let mut inlines: Vec<Inline> = events.iter().filter_map(inline).collect();
    // A space stands before a comment of premises.
    if let Some(Inline::Plain(last)) = inlines.last_mut() {
        last.truncate(last.trim_end().len());
    }
    Text(inlines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_finding_has_advice_in_both_languages() {
        for (rule, lang) in rules().flat_map(|rule| [(rule, Lang::En), (rule, Lang::Zh)]) {
            let Advice { causes, check, steps, warning } = advice(rule.page.name, lang, &[]);
            assert!([causes, check, steps, warning].iter().all(|items| !items.is_empty()), "{}", rule.page.name);
        }
    }

    #[test]
    fn a_customer_is_never_sent_to_our_own_commands_or_options() {
        let ours = ["laglens", "--sla", "--commit-interval", "--expect-members", "--interval", "--zone"];
        for (rule, lang) in rules().flat_map(|rule| [(rule, Lang::En), (rule, Lang::Zh)]) {
            let parts = parts(&rule.page, lang, &["engineer"]);
            for element in parts[3..5].iter().flat_map(|part| &part.elements) {
                let Element::List(list) = element else { panic!("{}: a step is in no list", rule.page.name) };
                assert!(!list.items.is_empty(), "{}", rule.page.name);
                for step in list.items.iter().map(Text::plain) {
                    assert!(ours.iter().all(|word| !step.contains(word)), "{}: {step}", rule.page.name);
                }
            }
        }
    }

    #[test]
    fn a_refuted_premise_takes_its_item_and_leaves_the_rest_in_place() {
        let en = "# T\n\n## A\n\n- x <!-- if a b -->\n\n## B\n\n1. y `z` <!-- if c -->\n2. w <!-- if b -->\n";
        let items = |part: &Part| match &part.elements[..] {
            [Element::List(list)] => list.items.iter().map(Text::plain).collect::<Vec<_>>(),
            _ => panic!("{} is not one list", part.title),
        };
        let parts = parts(&Page { name: "t", en, zh: en }, Lang::En, &["b"]);
        assert_eq!(parts.iter().map(items).collect::<Vec<_>>(), [vec![], vec!["y z"]]);
    }

    /// Anything else would lose its markup or its text.
    #[test]
    fn the_pages_use_only_what_a_document_can_hold() {
        let mut rows = 0;
        for (page, lang) in pages().flat_map(|page| [(page, Lang::En), (page, Lang::Zh)]) {
            let mut is_in_list = false;
            for event in read(page.markdown(lang)) {
                match event {
                    Event::Start(Tag::List(_)) if !is_in_list => is_in_list = true,
                    Event::End(TagEnd::List(_)) => is_in_list = false,
                    Event::InlineHtml(html) if is_in_list && html.starts_with("<!-- if ") => {}
                    Event::Start(Tag::Heading { .. } | Tag::Paragraph | Tag::Item) => {}
                    Event::Start(Tag::Table(_) | Tag::TableHead | Tag::TableRow | Tag::TableCell) => {}
                    Event::End(_) | Event::Text(_) | Event::Code(_) | Event::SoftBreak => {}
                    other => panic!("{}: {other:?}", page.name),
                }
            }
            // Markdown pads a short row and cuts a long one.
            let lines = page.markdown(lang).lines().collect::<Vec<_>>();
            for [above, row] in lines.array_windows().filter(|pair| pair.iter().all(|it| it.starts_with('|'))) {
                assert_eq!(above.matches('|').count(), row.matches('|').count(), "{}: {row}", page.name);
                rows += 1;
            }
        }
        assert!(rows > 50, "{rows}");
    }
}
