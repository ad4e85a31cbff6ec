//! The table of incidents: the timeline of a post-mortem.

use std::cmp::Reverse;

use crate::locale::{Fact, Phrase, grouped, say};
use crate::model::WHOLE_TOPIC;
use crate::report::cells::{group_link, number_column, text_column};
use crate::report::document::{Element, Inline, Part, Table, Text};
use crate::report::events::events_during;
use crate::report::incidents::{GroupIncident, zoom};
use crate::report::{ReportContext, wording};
use crate::sorting::Sorting;

const MOST_ROWS: usize = 25;

/// `incidents` are in order of time.
pub fn incidents_part(cx: &ReportContext, incidents: &[GroupIncident], names_groups: bool) -> Part {
    let title = cx.word("Incidents", "积压事件");
    if incidents.is_empty() {
        return Part::new("incidents", title, Vec::new());
    }
    let shown = gravest(incidents);
    let columns = vec![
        text_column(cx.locale, "Start", "开始"),
        text_column(cx.locale, "End", "结束"),
        text_column(cx.locale, "Group", "消费组"),
        text_column(cx.locale, "Scope", "范围"),
        text_column(cx.locale, "Cause", "原因"),
        text_column(cx.locale, "In the logs", "日志事件"),
        number_column(cx.locale, "Peak lag", "积压峰值"),
        number_column(cx.locale, "Longest wait", "最长等待"),
        number_column(cx.locale, "Members", "消费者实例数"),
        number_column(cx.locale, "Time to recover", "恢复用时"),
    ];
    let rows = shown.iter().map(|it| incident_row(cx, it, names_groups)).collect();
    let cut = (shown.len() < incidents.len()).then(|| {
        say!(
            "Showing {shown} of {all} incidents: open ones first, then the worst. JSON and the CSV of incidents list them all.",
            "共{all}个事件，此处显示{shown}个，未结束的和最严重的优先。JSON 和事件表 CSV 包含全部事件。",
            shown = shown.len(),
            all = incidents.len()
        )
    });
    let notes = [vec![cut], incident_key(cx, &shown), incident_limits(cx, &shown)];
    let notes = notes.map(|notes| cx.locale.paragraph(cx.say_all(notes)));
    let notes = notes.into_iter().filter(|note| !note.is_empty()).map(Element::note);
    let table = Element::Records(Table::new(title.clone(), columns, rows));
    Part::new("incidents", title, [table].into_iter().chain(notes).collect())
}

fn incident_row(cx: &ReportContext, it: &GroupIncident, names_group: bool) -> Vec<Text> {
    let (incident, [start, end]) = (it.incident, wording::incident_times(cx, it));
    let start = match incident.began_earlier {
        true => cx.say(say!("before {start}", "{start}之前", start = start)),
        false => start,
    };
    let count = |members: Option<u32>| members.map_or("?".to_owned(), |count| grouped(count.into()));
    let members = (incident.members_before.or(incident.members_after))
        .map(|_| format!("{} → {}", count(incident.members_before), count(incident.members_after)));
    let recovery = wording::recovery_fact(it).map(|time| match it.is_open() {
        true => cx.say(say!("{time} so far", "已用{time}", time = time)),
        false => cx.locale.fact(&time),
    });
    vec![
        match zoom(cx, it) {
            Some(zoom) => Inline::Zoom(start, zoom).into(),
            None => start.into(),
        },
        if it.is_open() { cx.word("still open", "尚未结束") } else { end }.into(),
        names_group.then(|| group_link(cx, it.group)).into(),
        wording::scope_text(cx, it.group, incident.scope, &incident.series),
        wording::causes_text(cx, it),
        events_during(cx, it).into(),
        cx.locale.fact(&Fact::about(incident.peak_lag)).into(),
        wording::wait_fact(it).map(|wait| cx.locale.fact(&wait)).into(),
        members.into(),
        recovery.into(),
    ]
}

/// How to read the columns that are shown.
fn incident_key(cx: &ReportContext, shown: &[GroupIncident]) -> Vec<Option<Phrase>> {
    let when = |test: &dyn Fn(&GroupIncident) -> bool, note| shown.iter().any(test).then_some(note);
    vec![
        Some(say!(
            "An incident runs from when its cause began until its backlog was cleared.",
            "一个事件从原因出现时开始，到积压处理完时结束。"
        )),
        when(
            &|it| it.recovery_seconds().is_some(),
            say!("Time to recover counts from when the cause ended.", "恢复用时从原因消除时算起。"),
        ),
        when(
            &|it| it.incident.members_before.or(it.incident.members_after).is_some(),
            say!(
                "Members are counted before it and after it, or now.",
                "消费者实例数分别取自事件之前和之后（或当前）。"
            ),
        ),
        when(
            &|it| it.incident.causes.len() > 1,
            say!("A percentage is that cause's share of the growth.", "百分比是该原因在积压增长中的占比。"),
        ),
        when(
            &|it| cx.clock_of(it.frame(0)).is_some(),
            say!("Times are in {zone}.", "时区：{zone}。", zone = cx.locale.zone_name()),
        ),
    ]
}

/// What the input cannot show.
fn incident_limits(cx: &ReportContext, shown: &[GroupIncident]) -> Vec<Option<Phrase>> {
    let when = |test: &dyn Fn(&GroupIncident) -> bool, note| shown.iter().any(test).then_some(note);
    let is_total = |series: &usize| cx.timeline.latest(*series).partition == WHOLE_TOPIC;
    vec![
        when(
            &|it| it.incident.series.iter().any(is_total),
            say!(
                "Totals cannot show which partitions or members were affected, so a stuck partition or one slow member looks like a slower group.",
                "合计值看不出受影响的是哪些分区或消费者实例，分区卡住或单个实例偏慢都只会表现为整体变慢。"
            ),
        ),
        when(
            &|it| it.trend.is_lag_only,
            say!(
                "Lag without offsets cannot show how long records waited, or whether production rose or consumption fell.",
                "只有积压量而没有位点，看不出消息等待了多久，也分不清是生产变快还是消费变慢。"
            ),
        ),
        when(
            &|it| !it.trend.is_timed,
            say!(
                "Snapshots without times cannot show waits or the time to recover.",
                "快照没有时间，无法得出等待时间和恢复用时。"
            ),
        ),
    ]
}

/// As many as fit, still in order of time.
fn gravest<'a>(incidents: &[GroupIncident<'a>]) -> Vec<GroupIncident<'a>> {
    let mut places: Vec<usize> = (0..incidents.len()).collect();
    places.order_by_key(|at| Reverse((incidents[*at].is_open(), incidents[*at].harm())));
    places.truncate(MOST_ROWS);
    places.order();
    places.into_iter().map(|at| incidents[at]).collect()
}
