//! The topic view: a topic's backlog across the groups that read it, in three labelled figures.

use std::cmp::Reverse;

use crate::locale::{Fact, Locale, Phrase, grouped, say};
use crate::metrics::{Skew, TopicLoad, TopicMetrics};
use crate::model::Origin;
use crate::report::cells::{count_cell, group_link, number_column, partitions_cell, text_column, topic_link};
use crate::report::context::GroupOnTopic;
use crate::report::document::{ColumnHead, Element, Figure, Part, Table, Text};
use crate::report::loads::{readers, traffic_skew};
use crate::report::{Focus, ReportContext, triage, wording};
use crate::sorting::Sorting;

const MOST_TOPICS: usize = 15;
const MOST_READERS: usize = 50;
const NAMED_READERS: usize = 3;

pub fn topic_figures(cx: &ReportContext, topic: &TopicMetrics) -> Vec<Figure> {
    if let [only] = topic.readers[..] {
        return vec![wording::lag_figure(cx, cx.topic_load(only).lag, 0)];
    }
    let methods = [
        say!("The smallest lag on each partition, summed", "各分区取最小积压量后求和"),
        say!("The largest lag on each partition, summed", "各分区取最大积压量后求和"),
        say!("Counts a record once for each group", "同一条消息按消费组重复计数"),
    ];
    let figure =
        |((label, sum), method)| wording::figure(cx.locale, label, Option::map(sum, grouped), vec![cx.say(method)]);
    three_labels().into_iter().zip(three_sums(cx, topic)).zip(methods).map(figure).collect()
}

pub fn topic_scope_note(locale: Locale) -> String {
    locale.word(
        "Only the groups in the input are counted, dead ones too; one dead group can dominate the larger figures.",
        "只统计输入中出现的消费组，已停用的也计算在内；一个停用的消费组就可能主导较大的两个数值。",
    )
}

/// The topics that several groups read. With one reader, all three figures would repeat its lag.
pub fn topics_part(cx: &ReportContext) -> Part {
    let mut topics: Vec<(usize, &TopicMetrics)> =
        cx.metrics.topics.iter().enumerate().filter(|(_, topic)| is_shared(cx, topic)).collect();
    // Dead groups hold most of a cluster's lag, so they only break ties.
    let live_lag = |topic: &TopicMetrics| {
        let live = topic.readers.iter().filter(|reader| !triage::is_dead_reader(cx, **reader));
        live.map(|reader| cx.topic_load(*reader).lag.backlog()).max()
    };
    topics.order_by_cached_key(|(_, topic)| Reverse(live_lag(topic)));
    let least_shown = topics.iter().take(MOST_TOPICS).next_back().and_then(|(_, topic)| live_lag(topic));
    let rivals = topics.partition_point(|(_, topic)| live_lag(topic) >= least_shown);
    topics[..rivals]
        .order_by_cached_key(|(_, topic)| Reverse((live_lag(topic), cx.topic_backlog(topic).not_read_by_every_group)));
    let row = |(index, topic): &(usize, &TopicMetrics)| {
        let (dead, live): (Vec<GroupOnTopic>, _) =
            readers(cx, topic).into_iter().partition(|at| triage::is_dead_reader(cx, *at));
        let name = Text::link(cx.topic_title(topic), Focus::Topic(*index));
        let readers = [live, dead].map(|readers| named_readers(cx, &readers));
        [name].into_iter().chain(three_sums(cx, topic).map(count_cell)).chain(readers).collect()
    };
    let mut columns = vec![text_column(cx.locale, "Topic", "主题")];
    columns.extend(three_columns(cx.locale));
    columns.extend([
        text_column(cx.locale, "Groups (lag)", "消费组（积压量）"),
        text_column(cx.locale, "Groups with no member on it", "没有消费者实例负责的消费组"),
    ]);
    topic_table(cx, columns, topics.iter().take(MOST_TOPICS).map(row).collect(), topics.len(), true)
}

fn named_readers(cx: &ReportContext, readers: &[GroupOnTopic]) -> Text {
    let named = readers.iter().take(NAMED_READERS).map(|reader| {
        group_link(cx, reader.0).then(cx.topic_load(*reader).lag.get().map(|lag| format!(" ({})", grouped(lag))))
    });
    let more =
        (readers.len() > NAMED_READERS).then(|| format!("+{}", grouped((readers.len() - NAMED_READERS) as i128)));
    Text::join(named.chain([more.into()]), cx.comma())
}

/// One group's topics. The three figures appear where other groups read them too.
pub fn group_topics_part(cx: &ReportContext, group: u32) -> Part {
    let mut loads: Vec<&TopicLoad> = cx.group(group).topics.iter().collect();
    loads.retain(|load| !load.topic.is_none() || load.lag.sums == 0);
    loads.order_by_key(|load| (load.is_left, Reverse(load.lag.backlog())));
    let shown = &loads[..loads.len().min(MOST_TOPICS)];
    let across = |load: &TopicLoad| cx.topic_index(group, load.topic).map(|index| &cx.metrics.topics[index]);
    let across = |load: &TopicLoad| across(load).filter(|topic| is_shared(cx, topic));
    let has_shared = shown.iter().any(|load| across(load).is_some());
    let row = |load: &&TopicLoad| {
        let sums = across(load).map(|topic| three_sums(cx, topic)).unwrap_or_default();
        let mut cells = vec![topic_link(cx, group, load.topic)];
        cells.extend(share_cells(cx, group, load));
        cells.extend(sums.map(count_cell));
        cells
    };
    let mut columns = vec![text_column(cx.locale, "Topic", "主题")];
    columns.extend(share_columns(cx.locale).into_iter().chain(three_columns(cx.locale)));
    topic_table(cx, columns, shown.iter().map(row).collect(), loads.len(), has_shared)
}

fn topic_table(
    cx: &ReportContext,
    columns: Vec<ColumnHead>,
    rows: Vec<Vec<Text>>,
    all: usize,
    has_shared: bool,
) -> Part {
    let title = cx.word("Topics", "主题");
    if rows.is_empty() {
        return Part::new("topics", title, Vec::new());
    }
    let mut notes = cx.say_all([(all > rows.len()).then(|| {
        say!(
            "The {most} furthest behind of {all} topics.",
            "共{all}个主题，只列出积压最多的{most}个。",
            most = rows.len(),
            all = all
        )
    })]);
    let table = Table::new(title.clone(), columns, rows);
    notes.extend(skew_note(cx.locale, &table));
    notes.extend(has_shared.then(|| topic_scope_note(cx.locale)));
    let note = (!notes.is_empty()).then(|| Element::note(cx.locale.paragraph(notes)));
    Part::new("topics", title, [Element::Table(table)].into_iter().chain(note).collect())
}

/// Every group's lag on one topic.
pub fn readers_part(cx: &ReportContext, topic: &TopicMetrics) -> Part {
    let readers = readers(cx, topic);
    let row = |reader: &GroupOnTopic| {
        [group_link(cx, reader.0)].into_iter().chain(share_cells(cx, reader.0, cx.topic_load(*reader))).collect()
    };
    let title = cx.word("Groups that read it", "读取该主题的消费组");
    let columns = [text_column(cx.locale, "Group", "消费组")].into_iter().chain(share_columns(cx.locale)).collect();
    let table = Table::new(title.clone(), columns, readers.iter().take(MOST_READERS).map(row).collect());
    let cut = (readers.len() > MOST_READERS).then(|| {
        cx.say(say!(
            "The {most} furthest behind of {all} groups.",
            "共{all}个消费组，只列出积压最多的{most}个。",
            most = MOST_READERS,
            all = readers.len()
        ))
    });
    let notes = [cut, skew_note(cx.locale, &table)].into_iter().flatten().map(Element::note);
    Part::new("topics", title, [Element::Table(table)].into_iter().chain(notes).collect())
}

fn skew_note(locale: Locale, table: &Table) -> Option<String> {
    table.rows.iter().flatten().any(|cell| cell.plain().ends_with(" ×")).then(|| {
        locale.word(
            "Skew is the largest partition against the median of the others.",
            "倾斜度是最大的分区与其余分区中位数之比。",
        )
    })
}

fn share_columns(locale: Locale) -> [ColumnHead; 5] {
    [
        text_column(locale, "State", "状态"),
        number_column(locale, "Partitions", "分区数"),
        number_column(locale, "Lag", "积压量"),
        number_column(locale, "Lag skew", "积压倾斜度"),
        number_column(locale, "Traffic skew", "流量倾斜度"),
    ]
}

fn share_cells(cx: &ReportContext, group: u32, load: &TopicLoad) -> [Text; 5] {
    let skew = |skew: Option<Skew>| Some(format!("{} ×", cx.locale.fact(&Fact::Ratio(skew?.ratio()?))));
    let is_monitored = cx.timeline.has_origin(&cx.timeline.groups[group as usize], Origin::Monitor);
    let state = match (load.is_left, triage::is_dead(cx, group)) {
        (true, _) => Some(cx.word("no owner", "未分配给消费者实例")),
        (_, true) if is_monitored => Some(cx.word("no members shown", "未显示消费者实例")),
        (_, is_dead) => is_dead.then(|| cx.word("no members", "没有消费者实例")),
    };
    [
        state.into(),
        partitions_cell(load.lag),
        count_cell(load.lag.get()),
        skew(load.lag_skew).into(),
        skew(traffic_skew(cx, group, load.topic)).into(),
    ]
}

fn three_columns(locale: Locale) -> [ColumnHead; 3] {
    three_labels().map(|label| ColumnHead { heading: locale.say(&label), is_numeric: true })
}

/// The totals of whole groups have no topic in common.
fn is_shared(cx: &ReportContext, topic: &TopicMetrics) -> bool {
    topic.readers.len() > 1 && (!topic.topic.is_none() || cx.topic_backlog(topic).partitions > 0)
}

fn three_labels() -> [Phrase; 3] {
    [
        say!("Read by no group", "所有组均未消费"),
        say!("Not yet read by every group", "尚有组未消费"),
        say!("Sum over groups", "各组合计"),
    ]
}

fn three_sums(cx: &ReportContext, topic: &TopicMetrics) -> [Option<i128>; 3] {
    let backlog = cx.topic_backlog(topic);
    [backlog.read_by_no_group, backlog.not_read_by_every_group, backlog.sum_over_groups.get()]
}
