//! What the tables of partitions share: the rows that a view covers, and the columns that name a row.

use std::ops::Range;

use super::column::{Cell, Column, Key, Kind};
use super::{Workbench, link};
use crate::model::{Name, OwnerId};
use crate::report::Target;
use crate::timeline::Sample;

impl<'a> Workbench<'a> {
    pub(super) fn latest(self, series: u32) -> &'a Sample {
        self.report.timeline.latest(series as usize)
    }

    pub(super) fn name(self, name: Name) -> Option<&'a str> {
        self.report.timeline.names.given(name)
    }

    /// The series of `view`, whether or not they reach their group's last snapshot.
    pub(super) fn series_in(self, view: Target) -> Vec<u32> {
        let (timeline, metrics) = (self.report.timeline, self.report.metrics);
        let numbers = |series: Range<usize>| series.start as u32..series.end as u32;
        match view {
            Target::Overview => numbers(0..timeline.series_count()).collect(),
            Target::Group(group) => numbers(timeline.groups[group as usize].series()).collect(),
            Target::Topic(topic) => {
                let share = |(group, share): &(u32, u32)| &metrics.groups[*group as usize].topics[*share as usize];
                metrics.topics[topic].readers.iter().flat_map(|reader| numbers(share(reader).series.clone())).collect()
            }
            Target::Member(group, member) => {
                let owner = metrics.groups[group as usize].members[member].owner;
                numbers(timeline.groups[group as usize].series())
                    .filter(|series| self.latest(*series).owner == owner)
                    .collect()
            }
            Target::Partition(series) => vec![series as u32],
        }
    }

    /// Group (where `rows` have several), topic and partition, each a link to its own view.
    pub(super) fn identity_columns(self, rows: &[u32]) -> Vec<Column<'a>> {
        let locale = self.locale;
        let group_of = move |series: u32| self.latest(series).group;
        let mut columns = Vec::new();
        if rows.first().map(|row| group_of(*row)) != rows.last().map(|row| group_of(*row)) {
            columns.push(self.group_column(group_of));
        }
        let topic =
            Column::names("topic", locale.word("Topic", "主题"), move |series| self.name(self.latest(series).topic));
        columns.push(topic.dressed(move |series, cell| cell.linked(self.topic_link(self.latest(series)))));
        let number = move |series| self.report.partition_number(self.latest(series).partition);
        columns.push(Column::new(
            ("partition", Kind::Ordinal, locale.word("Partition", "分区")),
            move |series| Some(Key::Number(self.latest(series).partition.into())),
            move |series| Cell::new(number(series)).linked(link(Target::Partition(series as usize))),
        ));
        columns
    }

    pub(super) fn group_column(self, group_of: impl Fn(u32) -> u32 + Copy + 'a) -> Column<'a> {
        let timeline = self.report.timeline;
        Column::new(
            ("group", Kind::Name, self.locale.word("Group", "消费组")),
            move |row| Some(Key::text(timeline.names.text(timeline.groups[group_of(row) as usize].name))),
            move |row| Cell::new(self.report.group_name(group_of(row))).linked(link(Target::Group(group_of(row)))),
        )
    }

    pub(super) fn topic_link(self, row: &Sample) -> Option<String> {
        self.report.topic_index(row.group, row.topic).map(|index| link(Target::Topic(index)))
    }

    pub(super) fn member_link(self, row: &Sample) -> Option<String> {
        let members = &self.report.metrics.groups[row.group as usize].members;
        let index = members.binary_search_by_key(&row.owner, |member| member.owner).ok()?;
        Some(link(Target::Member(row.group, index)))
    }

    /// The name that people know a member by.
    pub(super) fn member_name(self, owner: OwnerId) -> Option<&'a str> {
        let names = self.report.timeline.owners.get(owner);
        let nobody = || (owner == OwnerId::NOBODY).then(|| self.locale.lang.pick("no owner", "无消费者实例"));
        self.name(names.client.or(names.member)).or_else(nobody)
    }
}
