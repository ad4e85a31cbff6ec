//! The columns of a table whose rows are groups.

use super::{CellValue, ColumnKind, SortKey, TableColumn, Tone};
use crate::locale::grouped;
use crate::metrics::{Drain, Verdict};
use crate::report::document::Link;
use crate::report::triage::{self, Triaged};
use crate::report::{Focus, ReportContext, labels, wording};

/// Other tables name their rows' groups too, by `group_of`.
pub fn name<'a>(cx: &'a ReportContext, group_of: impl Fn(u32) -> u32 + Copy + 'a) -> TableColumn<'a> {
    let timeline = cx.timeline;
    TableColumn::new(
        ("group", ColumnKind::Name, cx.word("Group", "消费组")),
        move |row| Some(SortKey::text(timeline.names.text(timeline.groups[group_of(row) as usize].name))),
        move |row| CellValue::new(cx.group_name(group_of(row))).linked(Link::View(Focus::Group(group_of(row)))),
    )
}

pub fn kind<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    TableColumn::new(
        ("kind", ColumnKind::Word, cx.word("Kind", "类型")),
        |group| cx.group(group).kind.map(|kind| SortKey::text(kind.name)),
        |group| CellValue::maybe(cx.group(group).kind.map(|kind| cx.locale.say(&(kind.label)()[0]))),
    )
}

pub fn lag<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    TableColumn::new(
        ("lag", ColumnKind::Amount, cx.word("Lag", "积压量")),
        |group| cx.group(group).lag.get().map(SortKey::total),
        |group| CellValue::maybe(cx.group(group).lag.get().map(grouped)),
    )
}

pub fn time_behind<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    let wait = |group| cx.age(group)?.guess;
    TableColumn::measures("behind", cx.word("Behind by", "落后时长"), wait, |wait| cx.locale.duration(wait))
}

pub fn members<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    TableColumn::new(
        ("members", ColumnKind::Amount, cx.word("Members", "消费者实例数")),
        |group| cx.group(group).member_count.map(|count| SortKey::Number(count.into())),
        |group| CellValue::maybe(labels::members(cx, group)),
    )
}

/// Sorts the worst first.
pub fn trend<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    let verdict = |group| Some(cx.group(group).verdict).filter(|verdict| *verdict != Verdict::Unknown);
    TableColumn::new(
        ("trend", ColumnKind::Word, cx.word("Trend", "趋势")),
        move |group| verdict(group).map(|verdict| SortKey::Number(-(verdict as i64))),
        move |group| CellValue::maybe(verdict(group).map(|verdict| labels::verdict(verdict, cx.locale.lang))),
    )
}

pub fn drain_time<'a>(cx: &'a ReportContext) -> TableColumn<'a> {
    let length = |group| match cx.group(group).drain() {
        Drain::CaughtUp => Some(0.0),
        Drain::In { seconds: amount, .. } | Drain::InGaps(amount) => Some(amount),
        Drain::Never => Some(f64::INFINITY),
        Drain::Unknown => None,
    };
    TableColumn::new(
        ("drain", ColumnKind::Amount, cx.word("Drain time", "追平时间")),
        move |group| length(group).map(SortKey::real),
        |group| CellValue::maybe(labels::drain(cx.locale, cx.group(group).drain())),
    )
}

/// Sorts as `ranked` does, which holds every group.
pub fn main_finding<'a>(cx: &'a ReportContext, ranked: &[Triaged]) -> TableColumn<'a> {
    let mut ranks = vec![0; ranked.len()];
    ranked.iter().zip(0..).for_each(|(triaged, rank)| ranks[triaged.group as usize] = rank);
    let cell = |group| match triage::assess(cx, group) {
        Triaged { headline: Some(finding), .. } => CellValue {
            severity: Some(finding.severity),
            ..CellValue::new(wording::graded_title(cx.locale, finding).plain())
        },
        Triaged { standing, .. } => CellValue::new(standing.label(cx.locale.lang)).toned(Tone::Muted),
    };
    let heading = ("finding", ColumnKind::Sentence, cx.word("Main finding", "主要结论"));
    TableColumn::new(heading, move |group| Some(SortKey::Number(ranks[group as usize])), cell)
}
