//! The tables of a report, against the live ones of the page.

use std::collections::BTreeMap;

use laglens::workbench::{Cell, TableKind, TableQuery};
use laglens::{Analysis, Format, Lang, View};

use super::{analysis, between};
use crate::support::fixture;

/// The text and the link of each cell, by its heading.
type Cells = BTreeMap<String, (String, Option<String>)>;

fn without_tags(html: &str) -> String {
    html.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect()
}

fn report_rows(analysis: &Analysis, id: &str, lang: Lang) -> Vec<Cells> {
    let sections = analysis.sections(&View::default(), lang).unwrap();
    let html = sections.into_iter().find(|section| section.id == id).unwrap().html;
    let headings: Vec<String> = between(&html, "<th ", "</th>").map(without_tags).collect();
    let cell = |html: &str| (without_tags(html), between(html, "href=\"", "\"").next().map(str::to_owned));
    let row = |html: &str| headings.iter().cloned().zip(between(html, "<td", "</td>").map(cell)).collect();
    between(&html, "<tr>", "</tr>").skip(1).map(row).collect()
}

fn page_rows(analysis: &Analysis, table: TableKind, lang: Lang) -> Vec<Cells> {
    let filter = Some("all".to_owned());
    let query = TableQuery { table, search: String::new(), filter, sort: None, page: 0, page_size: 500 };
    let page = analysis.workbench(lang).table(&query).unwrap();
    let cell = |cell: &Cell| {
        (cell.badge.map_or(cell.text.clone(), |badge| format!("{badge} {}", cell.text)), cell.href.clone())
    };
    let headings = || page.columns.iter().map(|column| column.title.clone());
    page.rows.iter().map(|row| headings().zip(row.iter().map(cell)).collect()).collect()
}

#[test]
fn every_row_of_a_report_is_on_the_page_under_the_same_headings() {
    let row = |group, at, rest| format!("{group} orders {at} {rest} {group}-0-a /h {group}-0\n");
    let rows = [row("connect-sink", 0, "5 9 4"), row("connect-sink", 1, "- 9 -"), row("app", 0, "9 8 -1")];
    let inputs = [fixture("rules/shared-stall/fires.txt"), super::table(&rows.concat())];
    for (input, lang) in inputs.iter().flat_map(|input| [(input, Lang::En), (input, Lang::Zh)]) {
        let analysis = analysis(&**input, &[]);
        for (id, table) in [("groups", TableKind::Groups), ("partitions", TableKind::Partitions { view: "".into() })] {
            let (report, page) = (report_rows(&analysis, id, lang), page_rows(&analysis, table, lang));
            assert!(report.len() >= 2 && report[0].len() >= 4, "{report:?}");
            for row in &report {
                let is_same = |live: &Cells| row.iter().all(|(heading, cell)| live.get(heading) == Some(cell));
                assert!(page.iter().any(is_same), "{row:?} is not among {page:?}");
            }
        }
    }
}

#[test]
fn a_saved_report_gives_each_cell_its_heading_for_a_phone() {
    let html = analysis(fixture("examples/hot-partition.txt"), &[]).render(Format::Html, Lang::En);
    let tables: Vec<&str> = between(&html, "<div class=\"scroll", "</table>").collect();
    let (stacked, others): (Vec<&str>, _) = tables.into_iter().partition(|table| table.starts_with(" stacked"));
    assert!(stacked.len() >= 3 && others.iter().all(|table| table.starts_with(" records")));
    for table in stacked {
        assert_eq!(table.matches("<td").count(), table.matches(" data-label=").count());
    }
}
