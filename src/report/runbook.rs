//! Reads the runbook's pages into the document model. They use headings, paragraphs, lists, tables and code spans.

use super::document::{ColumnHead, Document, Element, Inline, Link, List, Part, Table, Text};
use crate::error::Error;
use crate::locale::{Lang, say};
use crate::rules::{GUIDES, Page, rules};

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
    findings.sort_unstable_by_key(|page| page.name);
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
    page_without(page, lang, &[])
}

/// Leaves out each line that ends in `<!-- if PREMISE… -->` with a `refuted` premise.
fn page_without(page: &Page, lang: Lang, refuted: &[&str]) -> Document {
    let kept = |line: &'static str| match line.strip_suffix(" -->").and_then(|line| line.split_once(" <!-- if ")) {
        Some((step, premises)) => premises.split(' ').all(|premise| !refuted.contains(&premise)).then_some(step),
        None => Some(line),
    };
    let mut parts = vec![Part::new("runbook", String::new(), Vec::new())];
    let lines: Vec<&'static str> = page.markdown(lang).lines().skip(1).filter_map(kept).collect();
    for lines in lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty()) {
        match (lines[0].strip_prefix("## "), parts.last_mut()) {
            (None, Some(part)) => part.elements.push(element(lines, &part.title)),
            (heading, _) => parts.push(Part::new("runbook", heading.unwrap_or_default().to_owned(), Vec::new())),
        }
    }
    parts.retain(|part| !part.elements.is_empty());
    Document { title: title(page, lang).to_owned(), subtitle: String::new(), parts }
}

/// Every finding's page has the same headings: meaning, causes, how to confirm, what to do, what not to do.
pub fn advice(code: &str, lang: Lang, refuted: &[&str]) -> Advice {
    let Ok(found) = find(code) else { return Advice::default() };
    let parts = page_without(&found, lang, refuted).parts;
    let items = |part: usize, most: usize| match parts.get(part).and_then(|part| part.elements.first()) {
        Some(Element::List(list)) => list.items.iter().take(most).cloned().collect(),
        _ => Vec::new(),
    };
    Advice { causes: items(1, usize::MAX), check: items(2, 1), steps: items(3, 3), warning: items(4, 1) }
}

fn element(lines: &[&'static str], title: &str) -> Element {
    if lines[0].starts_with('|') {
        let cells = |line: &'static str| line.trim_matches('|').split(" | ").map(str::trim);
        let rows = lines.iter().skip(2).map(|line| cells(line).map(spans).collect()).collect();
        return Element::Table(Table { title: title.to_owned(), columns: cells(lines[0]).map(column).collect(), rows });
    }
    let is_numbered = lines[0].split_once(". ").is_some_and(|(number, _)| number.parse::<u8>().is_ok());
    if is_numbered || lines[0].starts_with("- ") {
        let items = lines.iter().map(|line| spans(line.split_once(' ').map_or(line, |(_, item)| item))).collect();
        return Element::List(List { is_numbered, items });
    }
    Element::Paragraph(Text::join(lines.iter().map(|line| spans(line)), " "))
}

fn column(heading: &str) -> ColumnHead {
    ColumnHead { heading: heading.to_owned(), is_numeric: false }
}

/// A code span that is a finding's code leads to its page.
fn spans(line: &'static str) -> Text {
    let span = |(index, piece): (usize, &'static str)| match index % 2 {
        0 => Inline::Plain(piece.to_owned()),
        _ if pages().any(|page| page.name == piece) => Inline::Link(piece.to_owned(), Link::Runbook(piece)),
        _ => Inline::Code(piece),
    };
    Text(line.split('`').enumerate().map(span).collect())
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
            let parts = page_without(&rule.page, lang, &["engineer"]).parts;
            for element in parts[3..5].iter().flat_map(|part| &part.elements) {
                let Element::List(list) = element else { continue };
                for step in list.items.iter().map(Text::plain) {
                    assert!(ours.iter().all(|word| !step.contains(word)), "{}: {step}", rule.page.name);
                }
            }
        }
    }

    #[test]
    fn every_table_row_has_as_many_cells_as_its_header() {
        for (found, lang) in pages().flat_map(|page| [(page, Lang::En), (page, Lang::Zh)]) {
            for element in page(&found, lang).parts.iter().flat_map(|part| &part.elements) {
                if let Element::Table(table) = element {
                    assert!(table.rows.iter().all(|row| row.len() == table.columns.len()), "{}", found.name);
                }
            }
        }
    }
}
