//! The live triage table: every group, worst first, with the dead ones folded away but counted.

use serde::Serialize;

use super::search::{Search, bits};
use super::table::LiveTable;
use crate::report::tables::groups;
use crate::report::triage::{self, Standing, Triaged};
use crate::report::{Focus, ReportContext};

/// So few groups are all listed at first, dead or not.
const FEW_GROUPS: usize = 10;
const MOST_CHOICES: usize = 50;

/// A group as a menu offers it, with the names that settings and actions know it by.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GroupChoice {
    /// Stays the same when the input grows, or is filtered or anonymized.
    pub id: String,
    pub label: String,
    pub name: String,
    pub cluster: String,
}

pub fn table<'a>(cx: &'a ReportContext, search: Search<'a>) -> LiveTable<'a> {
    let ranked = triage::rank_groups(cx);
    let lang = cx.locale.lang;
    let facets = vec![
        ("all", cx.word("All", "全部")),
        ("live", cx.word("Active", "活跃")),
        ("attention", Standing::NeedsAttention.label(lang).to_owned()),
        ("dead", Standing::Dead.label(lang).to_owned()),
        ("throw-away", Standing::ThrowAway.label(lang).to_owned()),
    ];
    let opens_with = match ranked.first().filter(|_| ranked.len() > FEW_GROUPS && search.is_empty()) {
        Some(Triaged { standing: Standing::NeedsAttention, .. }) => "attention",
        Some(Triaged { standing: Standing::Quiet, .. }) => "live",
        _ => "all",
    };
    let rows = ranked.iter().map(|triaged| triaged.group).collect();
    let columns = vec![
        groups::name(cx, |group| group),
        groups::main_finding(cx, &ranked),
        groups::lag(cx),
        groups::time_behind(cx),
        groups::members(cx),
        groups::trend(cx),
        groups::drain_time(cx),
        groups::kind(cx),
    ];
    let facets_of = Box::new(move |group| {
        let standing = triage::assess(cx, group).standing;
        let is = |wanted| standing == wanted;
        let facets =
            [true, !standing.is_folded(), is(Standing::NeedsAttention), is(Standing::Dead), is(Standing::ThrowAway)];
        if finds_group(cx, &search, group) { bits(facets) } else { 0 }
    });
    LiveTable {
        summary: String::new(),
        is_searchable: true,
        rows,
        columns,
        order: "finding",
        opens_with,
        facets,
        facets_of,
    }
}

/// A group is also found by its topics and hosts, and by any of its partitions.
fn finds_group(cx: &ReportContext, search: &Search, group: u32) -> bool {
    let (timeline, metrics) = (cx.timeline, cx.group(group));
    let own = &timeline.groups[group as usize];
    let topics = metrics.topics.iter().map(|load| load.topic);
    let hosts = metrics.members.iter().map(|load| timeline.owners.get(load.owner).host);
    search.finds_names([own.name, own.cluster].into_iter().chain(topics).chain(hosts))
        || own.series().any(|series| search.finds_row(timeline.latest(series)))
}

/// The group that `view` is about, if any, and then the worst whose names match. The `chosen` id is always offered.
pub fn group_choices(
    cx: &ReportContext,
    view: Focus,
    search: &str,
    chosen: &str,
    id: impl Fn(u32) -> String,
) -> Vec<GroupChoice> {
    let (timeline, first) = (cx.timeline, cx.group_of(view));
    let search = Search::new(search, timeline);
    let is_other = |group: &u32| Some(*group) != first && search.finds_names([timeline.groups[*group as usize].name]);
    let others = triage::rank_groups(cx).into_iter().map(|triaged| triaged.group).filter(is_other);
    let choice = |group: u32| {
        let own = &timeline.groups[group as usize];
        let [name, cluster] = [own.name, own.cluster].map(|name| timeline.names.text(name).to_owned());
        GroupChoice { id: id(group), label: cx.group_name(group), name, cluster }
    };
    let mut offered: Vec<u32> = first.into_iter().chain(others).take(MOST_CHOICES).collect();
    let chosen = (0..timeline.groups.len() as u32).find(|group| !chosen.is_empty() && id(*group) == chosen);
    offered.extend(chosen.filter(|chosen| !offered.contains(chosen)));
    offered.into_iter().map(choice).collect()
}
