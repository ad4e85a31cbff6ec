//! Which parts each view has, and in what order.

use super::change::change_part;
use super::findings::findings_part;
use super::groups::groups_part;
use super::incidents::incidents_part;
use super::input::{extent, input_part, own_unchecked, unchecked_part};
use super::members::members_part;
use super::partitions::{partitions_part, samples_part};
use super::settings::settings_part;
use super::topics::{group_topics_part, readers_part, topic_figures, topic_scope_note, topics_part};
use super::verdict::{case_figures, lead, summary, verdict_part, with_headroom};
use crate::error::Error;
use crate::locale::{Fact, Locale, grouped, say};
use crate::metrics::{Rates, Verdict};
use crate::report::document::chart::Chart;
use crate::report::document::{Document, Element, Part};
use crate::report::incidents::{all_incidents, incidents_of, incidents_on};
use crate::report::loads::member_loads;
use crate::report::triage::{self, Standing, Triaged};
use crate::report::{Focus, ReportContext, View, charts, labels, wording};
use crate::rules::Finding;

/// A static report of several groups gives this many of them a part of their own.
const DETAILED_GROUPS: usize = 3;
const GROUP_PARTITIONS: usize = 50;
const CASE_PARTITIONS: usize = 20;

/// The static report: the overview, with the worst groups in detail since it cannot link to their views.
pub fn document(cx: &ReportContext) -> Document {
    let ranked = triage::rank_groups(cx);
    let mut parts = overview(cx, &ranked);
    if ranked.len() > 1 {
        let details = detailed(&ranked).iter().map(|triaged| detail(cx, triaged.group));
        let after_incidents = parts.iter().position(|part| part.id == "incidents").map_or(0, |at| at + 1);
        parts.splice(after_incidents..after_incidents, details);
    }
    let notes = cx.settings.notes.lines().filter(|line| !line.trim().is_empty());
    let notes = notes.map(|line| Element::Paragraph(line.trim().into())).collect();
    parts.insert(1, Part::new("notes", cx.word("Notes", "备注"), notes));
    let title = match cx.settings.title.trim() {
        "" => cx.word("Kafka consumer lag report", "Kafka 消费积压诊断报告"),
        title => title.to_owned(),
    };
    Document { title, subtitle: extent(cx), parts: finish(cx, parts, None) }
}

pub fn parts(cx: &ReportContext, view: View) -> Result<Vec<Part>, Error> {
    let focus = cx.focus(view)?;
    let parts = match focus {
        Focus::Overview => overview(cx, &triage::rank_groups(cx)),
        Focus::Group(group) => group_view(cx, group),
        Focus::Topic(topic) => topic_view(cx, topic),
        Focus::Member(group, member) => member_view(cx, group, member),
        Focus::Partition(series) => partition_view(cx, series),
    };
    Ok(finish(cx, parts, cx.group_of(focus)))
}

fn finish(cx: &ReportContext, mut parts: Vec<Part>, group: Option<u32>) -> Vec<Part> {
    parts.extend([unchecked_part(cx, group), input_part(cx), settings_part(cx)]);
    parts.retain(|part| !part.elements.is_empty());
    parts
}

fn overview(cx: &ReportContext, ranked: &[Triaged]) -> Vec<Part> {
    if let [only] = ranked {
        return group_view(cx, only.group);
    }
    let findings = triage::case_findings(cx, ranked);
    let lead = lead(cx, wording::case_sentence(cx, ranked), &findings, true);
    if ranked.is_empty() {
        return vec![verdict_part(cx, lead, Vec::new(), Vec::new()), findings_part(cx, &findings, false)];
    }
    // Dead groups would fill the table, and the worst partitions of a huge case are in its worst groups.
    let has_live = !ranked[0].standing.is_folded();
    let has_troubled = ranked[0].standing == Standing::NeedsAttention && cx.case().is_cluster();
    let is_shown = |standing: Standing| {
        if has_troubled { standing == Standing::NeedsAttention } else { !(has_live && standing.is_folded()) }
    };
    let worst = ranked.iter().filter(|triaged| is_shown(triaged.standing)).take(CASE_PARTITIONS);
    let series = worst.flat_map(|triaged| cx.series_of(triaged.group)).collect();
    let all = cx.metrics.groups.iter().map(|group| group.lag.partitions()).sum();
    vec![
        verdict_part(cx, lead, case_figures(cx, ranked), Vec::new()),
        groups_part(cx, ranked),
        findings_part(cx, &findings, true),
        incidents_part(cx, &all_incidents(cx), true),
        charts_part(cx.locale, [charts::lag_by_group(cx, ranked)]),
        topics_part(cx),
        partitions_part(cx, series, CASE_PARTITIONS, all),
    ]
}

fn group_view(cx: &ReportContext, group: u32) -> Vec<Part> {
    let findings = triage::group_findings(cx, group);
    let lead = lead(cx, cx.say(wording::group_sentence(cx, group)), &findings, false);
    let series: Vec<usize> = cx.series_of(group).collect();
    vec![
        verdict_part(cx, lead, wording::group_figures(cx, group), with_headroom(cx, group, wording::basis(cx, group))),
        change_part(cx, group),
        findings_part(cx, &findings, false),
        incidents_part(cx, &incidents_of(cx, group).collect::<Vec<_>>(), false),
        charts_part(cx.locale, charts::group_charts(cx, group)),
        members_part(cx, group),
        group_topics_part(cx, group),
        partitions_part(cx, series, GROUP_PARTITIONS, cx.group(group).lag.partitions()),
    ]
}

fn detail(cx: &ReportContext, group: u32) -> Part {
    let lead = lead(cx, cx.say(wording::group_sentence(cx, group)), &triage::group_findings(cx, group), false);
    let mut elements = summary(
        cx.locale,
        lead,
        wording::group_figures(cx, group),
        with_headroom(cx, group, wording::basis(cx, group)),
    );
    elements.extend(change_part(cx, group).elements);
    elements.extend(charts_part(cx.locale, charts::group_charts(cx, group)).elements);
    elements.extend(members_part(cx, group).elements);
    elements.extend(own_unchecked(cx, group));
    let title = cx.say(say!("Group {name}", "消费组{name}", name = cx.group_name(group)));
    Part { anchor: Some(Focus::Group(group)), ..Part::new("group", title, elements) }
}

fn topic_view(cx: &ReportContext, index: usize) -> Vec<Part> {
    let topic = &cx.metrics.topics[index];
    let is_about = |finding: &&Finding| {
        let cluster = finding.groups.first().map(|group| cx.timeline.groups[*group as usize].cluster);
        !topic.topic.is_none() && finding.topic == topic.topic && cluster.is_none_or(|it| it == topic.cluster)
    };
    let findings: Vec<&Finding> = cx.findings.ranked.iter().filter(is_about).collect();
    let sentence = cx.say(say!(
        "Topic {name} has commits from {groups} in the input, {dead} of them with no member on it.",
        "输入中有{groups}个消费组在主题{name}上提交过位点，其中{dead}个没有消费者实例负责该主题。",
        name = cx.topic_title(topic),
        groups = Fact::groups(topic.readers.len()),
        dead = topic.readers.iter().filter(|reader| triage::is_dead_reader(cx, **reader)).count()
    ));
    let rows = |reader: &(u32, u32)| cx.group(reader.0).rows(cx.timeline, cx.topic_load(*reader).series.clone());
    let series: Vec<usize> = topic.readers.iter().flat_map(rows).map(|(series, _)| series).collect();
    let lead = lead(cx, sentence, &findings, true);
    vec![
        verdict_part(
            cx,
            lead,
            topic_figures(cx, topic),
            Vec::from_iter((topic.readers.len() > 1).then(|| topic_scope_note(cx.locale))),
        ),
        readers_part(cx, topic),
        findings_part(cx, &findings, true),
        charts_part(cx.locale, [charts::lag_by_reader(cx, topic)]),
        partitions_part(cx, series, GROUP_PARTITIONS, cx.topic_backlog(topic).sum_over_groups.partitions()),
    ]
}

fn member_view(cx: &ReportContext, group: u32, member: usize) -> Vec<Part> {
    let Some((load, unit)) = member_loads(cx, group).nth(member) else { return Vec::new() };
    let is_owned = |series: &usize| cx.timeline.latest(*series).owner == load.owner;
    let series: Vec<usize> = cx.series_of(group).filter(is_owned).collect();
    let is_about = |finding: &&Finding| finding.owner == load.owner || finding.series.iter().any(is_owned);
    let findings: Vec<&Finding> = cx.findings_of(group).filter(is_about).collect();
    let sentence = cx.say(say!(
        "{member} holds {partitions} for {group}.",
        "{member}负责{group}的{partitions}个分区。",
        member = cx.owner_name(load.owner),
        partitions = Fact::partitions(series.len()),
        group = cx.group_name(group)
    ));
    let verdict = unit.map(|unit| unit.verdict).filter(|verdict| *verdict != Verdict::Unknown);
    let trend = verdict.map(|verdict| labels::verdict(verdict, cx.locale.lang).to_owned());
    let figures = vec![
        wording::lag_figure(cx, load.lag, 0),
        wording::figure(cx.locale, say!("Trend", "趋势"), trend, rate_notes(cx, unit.map(|unit| unit.rates))),
        wording::drain_figure_of(
            cx.locale,
            unit.map(|unit| unit.drain).unwrap_or_default(),
            wording::no_drain_reason(cx, group),
        ),
    ];
    let id = cx.timeline.names.given(cx.timeline.owners.get(load.owner).member);
    let id = cx.say_all([id.map(|id| say!("Member id: {id}", "成员 ID：{id}", id = id))]);
    vec![
        verdict_part(cx, lead(cx, sentence, &findings, false), figures, id),
        findings_part(cx, &findings, false),
        incidents_part(cx, &incidents_on(cx, group, &series), false),
        charts_part(
            cx.locale,
            [
                charts::lag_history_of(cx, group, &series),
                charts::lag_by_partition(cx, group, &series),
                charts::heat_map(cx, group, &series),
            ],
        ),
        partitions_part(cx, series, GROUP_PARTITIONS, load.lag.partitions()),
    ]
}

fn partition_view(cx: &ReportContext, series: usize) -> Vec<Part> {
    let (row, track) = (cx.timeline.latest(series), cx.track(series));
    let findings: Vec<&Finding> = cx.findings_of(row.group).filter(|it| it.series.contains(&series)).collect();
    let sentence = cx.say(say!(
        "{partition}, as read by {group}.",
        "{group}消费的{partition}。",
        partition = cx.partition_name(series),
        group = cx.group_name(row.group)
    ));
    let change = track.map(|track| labels::signed(track.lag_change, grouped(track.lag_change as i128)));
    let figures = vec![
        wording::figure(cx.locale, say!("Lag", "积压量"), row.offsets.lag().map(|lag| grouped(lag.into())), Vec::new()),
        wording::figure(
            cx.locale,
            say!("Change in capture", "采集期间变化"),
            change,
            rate_notes(cx, track.map(|track| track.rates)),
        ),
        wording::drain_figure_of(
            cx.locale,
            track.map(|track| track.drain).unwrap_or_default(),
            wording::no_drain_reason(cx, row.group),
        ),
    ];
    let alone = track.map(|_| {
        say!(
            "At its own rates, with no help from its member's other partitions.",
            "按该分区自身的速率计算，不考虑其消费者实例从其他分区腾出的余力。"
        )
    });
    vec![
        verdict_part(cx, lead(cx, sentence, &findings, false), figures, cx.say_all([alone])),
        findings_part(cx, &findings, false),
        incidents_part(cx, &incidents_on(cx, row.group, &[series]), false),
        charts_part(cx.locale, [charts::lag_history_of(cx, row.group, &[series]), charts::offset_history(cx, series)]),
        samples_part(cx, series),
    ]
}

fn rate_notes(cx: &ReportContext, rates: Option<Rates>) -> Vec<String> {
    cx.say_all([rates.and_then(wording::rate_note)])
}

/// All groups or all live ones when they are few, and otherwise the first that need attention.
fn detailed<'r, 'a>(ranked: &'r [Triaged<'a>]) -> &'r [Triaged<'a>] {
    let up_to = |last: Standing| ranked.iter().filter(|triaged| triaged.standing <= last).count();
    let counts = [ranked.len(), up_to(Standing::Quiet), up_to(Standing::NeedsAttention)];
    &ranked[..counts.into_iter().find(|count| *count <= DETAILED_GROUPS).unwrap_or(DETAILED_GROUPS)]
}

fn charts_part(locale: Locale, charts: impl IntoIterator<Item = Option<Chart>>) -> Part {
    let charts: Vec<Chart> = charts.into_iter().flatten().collect();
    let elements = if charts.is_empty() { Vec::new() } else { vec![Element::Charts(charts)] };
    Part::new("charts", locale.word("Charts", "图表"), elements)
}
