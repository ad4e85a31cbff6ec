//! What the page asks for beyond the report's sections: live tables, the source view and the way back up.

mod cell;
mod comparison;
mod groups;
mod inventory;
mod partitions;
mod search;
mod source;
mod table;

pub use super::tables::{ColumnKind, Tone};
pub use cell::Cell;
pub use groups::{GroupChoice, group_choices};
pub use inventory::snapshot_name;
pub use source::{InputLine, SourcePage, SourceQuery, SourceText};
pub use table::{Filter, Heading, Sort, TableKind, TablePage, TableQuery};

use super::document::Link;
use super::tables::CellValue;
use super::{Focus, ReportContext, View};
use crate::error::Error;
use crate::locale::say;
use search::Search;

pub fn table(cx: &ReportContext, query: &TableQuery) -> Result<TablePage, Error> {
    let search = Search::new(&query.search, cx.timeline);
    let focus = |path: &str| cx.focus(View::parse(path)?);
    let table = match &query.table {
        TableKind::Groups => groups::table(cx, search),
        TableKind::Partitions { view } => partitions::table(cx, focus(view)?, search),
        TableKind::Comparison { view, before, after } => comparison::table(cx, focus(view)?, [*before, *after], search),
        TableKind::Snapshots => inventory::snapshots(cx),
        TableKind::Sources => inventory::sources(cx),
    };
    Ok(table.page(query, cx.locale))
}

/// The views from the overview down to `focus`. All but the last are links.
pub fn trail(cx: &ReportContext, focus: Focus) -> Vec<Cell> {
    let mut steps = vec![Focus::Overview];
    steps.extend(cx.group_of(focus).map(Focus::Group));
    steps.push(focus);
    steps.dedup();
    let value = |step| CellValue::new(title(cx, step)).linked((step != focus).then_some(Link::View(step)));
    steps.into_iter().map(|step| Cell::new(value(step), cx.locale.lang)).collect()
}

fn title(cx: &ReportContext, focus: Focus) -> String {
    cx.say(match focus {
        Focus::Overview => say!("Overview", "总览"),
        Focus::Group(group) => say!("Group {name}", "消费组{name}", name = cx.group_name(group)),
        Focus::Topic(topic) => say!("Topic {name}", "主题{name}", name = cx.topic_title(&cx.metrics.topics[topic])),
        Focus::Member(group, member) => {
            say!("Member {name}", "消费者实例{name}", name = cx.owner_name(cx.group(group).members[member].owner))
        }
        Focus::Partition(series) => say!("Partition {name}", "分区{name}", name = cx.partition_name(series)),
    })
}
