//! The live table of partitions, as each group's last snapshot has them.

use std::ops::Range;

use super::search::Search;
use super::table::LiveTable;
use crate::model::{OwnerId, WHOLE_TOPIC};
use crate::report::tables::partitions;
use crate::report::{Focus, ReportContext, Severity, triage};

pub fn table<'a>(cx: &'a ReportContext, view: Focus, search: Search<'a>) -> LiveTable<'a> {
    let latest = partitions::latest(cx);
    let rows = current_series(cx, view);
    let mut columns = partitions::identity(cx, has_several_groups(cx, &rows));
    columns.extend(partitions::offsets(cx, latest, &rows));
    if cx.timeline.snapshots.len() > 1 {
        columns.extend(partitions::trend(cx));
    }
    columns.extend(partitions::owner(cx, latest));
    columns.push(partitions::line_number(cx, latest));
    let flagged = flagged_series(cx);
    let is_live: Vec<bool> =
        (0..cx.metrics.groups.len() as u32).map(|group| !triage::assess(cx, group).standing.is_folded()).collect();
    // Dead groups hold most of a cluster's lag, and would fill the first pages.
    let has_live = rows.iter().any(|series| is_live[latest(*series).group as usize]);
    let opens_with = if has_live && search.is_empty() { "live" } else { "all" };
    let word = |en, zh| cx.word(en, zh);
    let facets = vec![
        ("all", word("All", "全部")),
        ("live", word("Active groups", "活跃的消费组")),
        ("flagged", word("In a finding", "涉及诊断结论")),
        ("lagging", word("With lag", "有积压")),
        ("unknown", word("Lag unknown", "积压量未知")),
        ("negative", word("Negative lag", "积压量为负")),
        ("unowned", word("No owner", "无消费者实例")),
    ];
    let facets_of = Box::new(move |series: u32| {
        let row = latest(series);
        let (lag, is_unowned) = (row.offsets.lag(), row.owner == OwnerId::NOBODY);
        let is_negative = lag.is_some_and(i64::is_negative);
        // Written out, since a loop over the flags takes a browser several times as long.
        let facets = 1
            | u8::from(is_live[row.group as usize]) << 1
            | u8::from(flagged[series as usize]) << 2
            | u8::from(lag > Some(0)) << 3
            | u8::from(lag.is_none()) << 4
            | u8::from(is_negative) << 5
            | u8::from(is_unowned) << 6;
        if search.finds_row(row) { facets } else { 0 }
    });
    LiveTable {
        summary: String::new(),
        is_searchable: true,
        rows,
        columns,
        order: "lag",
        opens_with,
        facets,
        facets_of,
    }
}

/// The series of `focus` that their group's figures count.
fn current_series(cx: &ReportContext, focus: Focus) -> Vec<u32> {
    let mut rows = series_in(cx, focus);
    let counted: usize = cx.metrics.groups.iter().map(|group| group.lag.partitions()).sum();
    if counted < cx.timeline.series_count() {
        rows.retain(|series| {
            let row = cx.timeline.latest(*series as usize);
            let group = cx.group(row.group);
            // A monitor's sum over a topic is dropped when the topic's partitions are there too.
            let is_counted = || {
                let load = group.topics.partition_point(|load| load.series.end <= *series as usize);
                group.topics.get(load).is_some_and(|load| load.series.start <= *series as usize)
            };
            Some(row.snapshot) == group.last_snapshot && (row.partition != WHOLE_TOPIC || is_counted())
        });
    }
    rows
}

fn flagged_series(cx: &ReportContext) -> Vec<bool> {
    let mut flagged = vec![false; cx.timeline.series_count()];
    let findings = cx.findings.ranked.iter().filter(|finding| finding.severity > Severity::Info);
    findings.flat_map(|finding| &finding.series).for_each(|series| flagged[*series] = true);
    flagged
}

/// The series of `focus` in order, whether or not they reach their group's last snapshot.
pub fn series_in(cx: &ReportContext, focus: Focus) -> Vec<u32> {
    let numbers = |series: Range<usize>| series.start as u32..series.end as u32;
    let of_group = |group: u32| numbers(cx.timeline.groups[group as usize].series());
    match focus {
        Focus::Overview => numbers(0..cx.timeline.series_count()).collect(),
        Focus::Group(group) => of_group(group).collect(),
        Focus::Topic(topic) => {
            let readers = cx.metrics.topics[topic].readers.iter();
            readers.flat_map(|reader| numbers(cx.topic_load(*reader).series.clone())).collect()
        }
        Focus::Member(group, member) => {
            let owner = cx.group(group).members[member].owner;
            of_group(group).filter(|series| cx.timeline.latest(*series as usize).owner == owner).collect()
        }
        Focus::Partition(series) => vec![series as u32],
    }
}

/// `series` are in order, so those of one group stand together.
pub fn has_several_groups(cx: &ReportContext, series: &[u32]) -> bool {
    let group = |series: &u32| cx.timeline.latest(*series as usize).group;
    series.first().map(group) != series.last().map(group)
}
