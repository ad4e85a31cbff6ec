//! The topic view: a topic's backlog across the groups that read it, in three labelled figures.

use std::cmp::Reverse;

use super::members::partitions_cell;
use crate::locale::{Fact, Phrase, grouped, say};
use crate::metrics::{Skew, TopicLoad, TopicMetrics};
use crate::model::{Name, Origin};
use crate::report::document::{Block, Column, Figure, Part, Table, Text};
use crate::report::labels::count_cell;
use crate::report::{Reporter, Target};

const MOST_TOPICS: usize = 15;
const MOST_READERS: usize = 50;
const NAMED_READERS: usize = 3;

/// A group, with the index into its topics.
type Reader = (u32, u32);

impl<'a> Reporter<'a> {
    pub(in crate::report) fn share(&self, (group, share): Reader) -> &'a TopicLoad {
        &self.group(group).topics[share as usize]
    }

    pub(in crate::report) fn is_dead_reader(&self, reader: Reader) -> bool {
        self.is_dead(reader.0) || self.share(reader).is_left
    }

    pub(in crate::report) fn traffic_skew(&self, group: u32, topic: Name) -> Option<Skew> {
        let skews = &self.group(group).trend.as_ref()?.traffic_skew;
        skews.binary_search_by_key(&topic, |(topic, _)| *topic).ok().map(|index| skews[index].1)
    }

    pub(in crate::report) fn topic_title(&self, topic: &TopicMetrics) -> String {
        self.in_cluster(self.topic_name(topic.topic), topic.cluster)
    }

    /// Furthest behind first.
    pub(in crate::report) fn readers(&self, topic: &TopicMetrics) -> Vec<Reader> {
        let mut readers = topic.readers.clone();
        readers.sort_by_key(|reader| Reverse(self.share(*reader).lag.backlog()));
        readers
    }

    pub(in crate::report) fn topic_figures(&self, topic: &TopicMetrics) -> Vec<Figure> {
        if let [only] = topic.readers[..] {
            return vec![self.lag_figure(self.share(only).lag, 0)];
        }
        let methods = [
            say!("The smallest lag on each partition, summed", "各分区取最小积压量后求和"),
            say!("The largest lag on each partition, summed", "各分区取最大积压量后求和"),
            say!("Counts a record once for each group", "同一条消息按消费组重复计数"),
        ];
        let figure = |((label, sum), method)| self.figure(label, Option::map(sum, grouped), vec![self.say(method)]);
        three_labels().into_iter().zip(three_sums(topic)).zip(methods).map(figure).collect()
    }

    pub(in crate::report) fn topic_scope_note(&self) -> String {
        self.word(
            "Only the groups in the input are counted, dead ones too; one dead group can dominate the larger figures.",
            "只统计输入中出现的消费组，已停用的也计算在内；一个停用的消费组就可能主导较大的两个数值。",
        )
    }

    /// The topics that several groups read. With one reader, all three figures would repeat its lag.
    pub(in crate::report) fn topics_part(&self) -> Part {
        let mut topics: Vec<(usize, &TopicMetrics)> =
            self.metrics.topics.iter().enumerate().filter(|(_, topic)| is_shared(topic)).collect();
        // Dead groups hold most of a cluster's lag, so they only break ties.
        let live_lag = |topic: &TopicMetrics| {
            let live = topic.readers.iter().filter(|reader| !self.is_dead_reader(**reader));
            live.map(|reader| self.share(*reader).lag.backlog()).max()
        };
        topics.sort_by_cached_key(|(_, topic)| Reverse((live_lag(topic), topic.not_read_by_every_group)));
        let row = |(index, topic): &(usize, &TopicMetrics)| {
            let (dead, live): (Vec<Reader>, _) =
                self.readers(topic).into_iter().partition(|at| self.is_dead_reader(*at));
            let name = Text::link(self.topic_title(topic), Target::Topic(*index));
            let readers = [live, dead].map(|readers| self.named_readers(&readers));
            [name].into_iter().chain(three_sums(topic).map(count_cell)).chain(readers).collect()
        };
        let mut columns = vec![self.text_column("Topic", "主题")];
        columns.extend(self.three_columns());
        columns.extend([
            self.text_column("Groups (lag)", "消费组（积压量）"),
            self.text_column("Groups with no member on it", "没有消费者实例负责的消费组"),
        ]);
        self.topic_table(columns, topics.iter().take(MOST_TOPICS).map(row).collect(), topics.len(), true)
    }

    fn named_readers(&self, readers: &[Reader]) -> Text {
        let named = readers.iter().take(NAMED_READERS).map(|reader| {
            self.group_link(reader.0).then(self.share(*reader).lag.get().map(|lag| format!(" ({})", grouped(lag))))
        });
        let more =
            (readers.len() > NAMED_READERS).then(|| format!("+{}", grouped((readers.len() - NAMED_READERS) as i128)));
        Text::join(named.chain([more.into()]), self.comma())
    }

    /// One group's topics. The three figures appear where other groups read them too.
    pub(in crate::report) fn group_topics_part(&self, group: u32) -> Part {
        let mut loads: Vec<&TopicLoad> = self.group(group).topics.iter().collect();
        loads.retain(|load| !load.topic.is_none() || load.lag.sums == 0);
        loads.sort_by_key(|load| (load.is_left, Reverse(load.lag.backlog())));
        let shown = &loads[..loads.len().min(MOST_TOPICS)];
        let across = |load: &TopicLoad| self.topic_index(group, load.topic).map(|index| &self.metrics.topics[index]);
        let across = |load: &TopicLoad| across(load).filter(|topic| is_shared(topic));
        let has_shared = shown.iter().any(|load| across(load).is_some());
        let row = |load: &&TopicLoad| {
            let sums = across(load).map(three_sums).unwrap_or_default();
            let mut cells = vec![self.topic_link(group, load.topic)];
            cells.extend(self.share_cells(group, load));
            cells.extend(sums.map(count_cell));
            cells
        };
        let mut columns = vec![self.text_column("Topic", "主题")];
        columns.extend(self.share_columns().into_iter().chain(self.three_columns()));
        self.topic_table(columns, shown.iter().map(row).collect(), loads.len(), has_shared)
    }

    fn topic_table(&self, columns: Vec<Column>, rows: Vec<Vec<Text>>, all: usize, has_shared: bool) -> Part {
        let title = self.word("Topics", "主题");
        if rows.is_empty() {
            return Part::new("topics", title, Vec::new());
        }
        let mut notes = self.say_all([(all > rows.len()).then(|| {
            say!(
                "The {most} furthest behind of {all} topics.",
                "共{all}个主题，只列出积压最多的{most}个。",
                most = rows.len(),
                all = all
            )
        })]);
        let table = Table::new(title.clone(), columns, rows);
        notes.extend(self.skew_note(&table));
        notes.extend(has_shared.then(|| self.topic_scope_note()));
        let note = (!notes.is_empty()).then(|| Block::note(self.locale.paragraph(notes)));
        Part::new("topics", title, [Block::Table(table)].into_iter().chain(note).collect())
    }

    /// Every group's lag on one topic.
    pub(in crate::report) fn readers_part(&self, topic: &TopicMetrics) -> Part {
        let readers = self.readers(topic);
        let row = |reader: &Reader| {
            [self.group_link(reader.0)].into_iter().chain(self.share_cells(reader.0, self.share(*reader))).collect()
        };
        let title = self.word("Groups that read it", "读取该主题的消费组");
        let columns = [self.text_column("Group", "消费组")].into_iter().chain(self.share_columns()).collect();
        let table = Table::new(title.clone(), columns, readers.iter().take(MOST_READERS).map(row).collect());
        let cut = (readers.len() > MOST_READERS).then(|| {
            self.say(say!(
                "The {most} furthest behind of {all} groups.",
                "共{all}个消费组，只列出积压最多的{most}个。",
                most = MOST_READERS,
                all = readers.len()
            ))
        });
        let notes = [cut, self.skew_note(&table)].into_iter().flatten().map(Block::note);
        Part::new("topics", title, [Block::Table(table)].into_iter().chain(notes).collect())
    }

    fn skew_note(&self, table: &Table) -> Option<String> {
        table.rows.iter().flatten().any(|cell| cell.plain().ends_with(" ×")).then(|| {
            self.word(
                "Skew is the largest partition against the median of the others.",
                "倾斜度是最大的分区与其余分区中位数之比。",
            )
        })
    }

    fn share_columns(&self) -> [Column; 5] {
        [
            self.text_column("State", "状态"),
            self.number_column("Partitions", "分区数"),
            self.number_column("Lag", "积压量"),
            self.number_column("Lag skew", "积压倾斜度"),
            self.number_column("Traffic skew", "流量倾斜度"),
        ]
    }

    fn share_cells(&self, group: u32, load: &TopicLoad) -> [Text; 5] {
        let skew = |skew: Option<Skew>| Some(format!("{} ×", self.locale.fact(&Fact::Ratio(skew?.ratio()?))));
        let is_monitored = self.timeline.has_origin(&self.timeline.groups[group as usize], Origin::Monitor);
        let state = match (load.is_left, self.is_dead(group)) {
            (true, _) => Some(self.word("no owner", "未分配给消费者实例")),
            (_, true) if is_monitored => Some(self.word("no members shown", "未显示消费者实例")),
            (_, is_dead) => is_dead.then(|| self.word("no members", "没有消费者实例")),
        };
        [
            state.into(),
            partitions_cell(load.lag),
            count_cell(load.lag.get()),
            skew(load.lag_skew).into(),
            skew(self.traffic_skew(group, load.topic)).into(),
        ]
    }

    fn three_columns(&self) -> [Column; 3] {
        three_labels().map(|label| Column { heading: self.say(label), is_numeric: true })
    }
}

/// The totals of whole groups have no topic in common.
fn is_shared(topic: &TopicMetrics) -> bool {
    topic.readers.len() > 1 && (topic.partitions > 0 || !topic.topic.is_none())
}

fn three_labels() -> [Phrase; 3] {
    [
        say!("Read by no group", "所有组均未消费"),
        say!("Not yet read by every group", "尚有组未消费"),
        say!("Sum over groups", "各组合计"),
    ]
}

fn three_sums(topic: &TopicMetrics) -> [Option<i128>; 3] {
    [topic.read_by_no_group, topic.not_read_by_every_group, topic.sum_over_groups.get()]
}
