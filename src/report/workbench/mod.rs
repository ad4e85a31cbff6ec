//! What the page asks for beyond the report's sections: live tables, the source view and the way back up.

mod column;
mod comparison;
mod groups;
mod inventory;
mod partitions;
mod rows;
mod search;
mod source;
mod table;

pub use column::Cell;
pub use groups::GroupChoice;
pub use source::{SourcePage, SourceQuery, SourceText};
pub use table::{TablePage, TableQuery};

use super::{Reporter, Target, View};
use crate::error::Error;
use crate::locale::{Locale, say};
use search::Search;
use table::TableKind;

#[derive(Clone, Copy)]
pub struct Workbench<'a> {
    report: &'a Reporter<'a>,
    locale: Locale,
}

impl<'a> Workbench<'a> {
    pub fn new(report: &'a Reporter<'a>) -> Workbench<'a> {
        Workbench { report, locale: report.locale }
    }

    pub fn table(self, query: &TableQuery) -> Result<TablePage, Error> {
        let search = Search::new(&query.search, self.report.timeline);
        let table = match &query.table {
            TableKind::Groups => self.groups(search),
            TableKind::Partitions { view } => self.partitions(self.target(view)?, search),
            TableKind::Comparison { view, before, after } => {
                self.comparison(self.target(view)?, [*before, *after], search)
            }
            TableKind::Snapshots => self.snapshots(),
            TableKind::Sources => self.sources(),
        };
        Ok(table.page(query, self.locale))
    }

    /// Reads a view's path, which may have been made for an earlier analysis.
    pub fn target(self, path: &str) -> Result<Target, Error> {
        let View(target) = View::parse(path)?;
        let metrics = self.report.metrics;
        let exists = match target {
            Target::Overview => true,
            Target::Group(group) => (group as usize) < metrics.groups.len(),
            Target::Topic(topic) => topic < metrics.topics.len(),
            Target::Member(group, member) => {
                metrics.groups.get(group as usize).is_some_and(|it| member < it.members.len())
            }
            Target::Partition(series) => series < self.report.timeline.series_count(),
        };
        exists.then_some(target).ok_or_else(|| View::missing(path))
    }

    fn group_of(self, view: Target) -> Option<u32> {
        match view {
            Target::Group(group) | Target::Member(group, _) => Some(group),
            Target::Partition(series) => Some(self.report.timeline.latest(series).group),
            Target::Overview | Target::Topic(_) => None,
        }
    }

    /// The views from the overview down to `view`. All but the last are links.
    pub fn trail(self, view: Target) -> Vec<Cell> {
        let mut steps = vec![Target::Overview];
        steps.extend(self.group_of(view).map(Target::Group));
        steps.push(view);
        steps.dedup();
        steps.into_iter().map(|step| Cell::new(self.title(step)).linked((step != view).then(|| link(step)))).collect()
    }

    fn title(self, view: Target) -> String {
        let report = self.report;
        self.locale.say(&match view {
            Target::Overview => say!("Overview", "总览"),
            Target::Group(group) => say!("Group {name}", "消费组{name}", name = report.group_name(group)),
            Target::Topic(topic) => {
                say!("Topic {name}", "主题{name}", name = report.topic_title(&report.metrics.topics[topic]))
            }
            Target::Member(group, member) => {
                say!(
                    "Member {name}",
                    "消费者实例{name}",
                    name = report.owner_name(report.group(group).members[member].owner)
                )
            }
            Target::Partition(series) => say!("Partition {name}", "分区{name}", name = report.partition_name(series)),
        })
    }
}

fn link(target: Target) -> String {
    format!("#{}", View(target))
}
