//! Fills in the JSON report.

mod capacity;
mod facts;
mod groups;
mod incidents;
mod partitions;
mod settings;
mod types;

pub use capacity::{CapacityFigures, HeadroomFigures};
pub use groups::group_reports;
pub use incidents::incident_reports;
pub use partitions::{PartitionFigures, PartitionRow, partition_rows};
pub use settings::settings_used;
pub use types::*;

use super::dump::DumpNotice;
use super::{ReportContext, triage, wording};
use crate::locale::{rfc3339, say};
use crate::metrics::TopicMetrics;
use crate::rules::Finding;
use groups::group_report;

/// Groups get their lists, worst first, until this many partitions are listed.
const MOST_PARTITIONS: usize = 20_000;

pub fn report<'a>(cx: &'a ReportContext<'a>) -> Report<'a> {
    let (ranked, mut room) = (triage::rank_groups(cx), MOST_PARTITIONS);
    let mut places = vec![(0, None); ranked.len()];
    for (rank, triaged) in ranked.iter().enumerate() {
        let listed = cx.group(triaged.group).lag.partitions().min(room);
        places[triaged.group as usize] = (rank, (room > 0).then_some(listed));
        room -= listed;
    }
    let (summary, count) = (wording::case_sentence(cx, &ranked), ranked.len());
    let build = Box::new(move |group: usize| {
        let (rank, listed) = places[group];
        group_report(cx, &ranked[rank], rank + 1, listed)
    });
    let partitions: usize = cx.metrics.groups.iter().map(|group| group.lag.partitions()).sum();
    let omitted = say!(
        "Detail covers {most} of {all} partitions, worst groups first. Use --group for another group, or --format csv for every partition.",
        "明细只包含{all}个分区中的{most}个，问题最重的消费组优先。可用 --group 查看其他消费组，或用 --format csv 导出全部分区。",
        most = MOST_PARTITIONS,
        all = partitions
    );
    let not_checked = cx.findings.unchecked.iter().map(|(need, codes)| NotChecked {
        needs: *need,
        codes: codes.clone(),
        message: cx.say(need.explain()),
    });
    Report {
        schema: 1,
        title: Some(cx.settings.title.as_str()).filter(|title| !title.is_empty()),
        notes: Some(cx.settings.notes.as_str()).filter(|notes| !notes.is_empty()),
        summary,
        snapshots: cx.timeline.snapshots.len(),
        groups: LazyGroups { count, build },
        excluded_groups: cx.timeline.excluded_groups,
        findings: cx.findings.ranked.iter().map(|finding| finding_report(cx, finding)).collect(),
        incidents: incident_reports(cx),
        topics: cx.metrics.topics.iter().map(|topic| topic_report(cx, topic)).collect(),
        not_checked: not_checked.collect(),
        notices: cx.notices.iter().map(|notice| DumpNotice::new(cx.timeline, notice, cx.locale)).collect(),
        settings: settings_used(cx),
        zone: cx.locale.zone_name(),
        omitted: (partitions > MOST_PARTITIONS).then(|| cx.say(omitted)),
    }
}

pub fn finding_report<'a>(cx: &ReportContext<'a>, finding: &Finding) -> FindingReport<'a> {
    let (timeline, names) = (cx.timeline, &cx.timeline.names);
    let name = |group: &u32| names.given(timeline.groups[*group as usize].name);
    let lines = wording::line_runs(cx, &finding.lines).map(|run| (timeline.sources.locate(run[0]), run.len()));
    let owner = timeline.owners.get(finding.owner);
    FindingReport {
        code: finding.code,
        severity: finding.severity,
        confidence: finding.confidence,
        group: if let [only] = &finding.groups[..] { name(only) } else { None },
        groups: finding.groups.iter().filter_map(name).collect(),
        topic: names.given(finding.topic),
        partitions: finding.partitions.clone(),
        member: names.given(owner.member),
        host: names.given(owner.host),
        start: finding.period.and_then(|(start, _)| rfc3339(start)),
        end: finding.period.and_then(|(_, end)| rfc3339(end?)),
        title: cx.locale.say(&finding.title),
        evidence: finding.sentences().map(|sentence| cx.locale.say(sentence)).collect(),
        facts: facts::of(finding),
        lines: lines.map(|((source, line), lines)| SourceLine { source, line, lines }).collect(),
    }
}

fn topic_report<'a>(cx: &ReportContext<'a>, topic: &TopicMetrics) -> TopicReport<'a> {
    let names = &cx.timeline.names;
    let reader = |reader: &(u32, u32)| TopicReader {
        name: names.given(cx.timeline.groups[reader.0 as usize].name),
        lag: cx.topic_load(*reader).lag.get(),
        dead: triage::is_dead_reader(cx, *reader),
    };
    let backlog = cx.topic_backlog(topic);
    TopicReport {
        name: names.given(topic.topic),
        cluster: names.given(topic.cluster),
        partitions: backlog.partitions,
        read_by_no_group: backlog.read_by_no_group,
        not_read_by_every_group: backlog.not_read_by_every_group,
        sum_over_groups: backlog.sum_over_groups.get(),
        groups: topic.readers.iter().map(reader).collect(),
    }
}

/// Three decimals, or four significant digits of a small figure. More would be noise.
pub fn rounded(figure: f64) -> f64 {
    let scale = [1e3, 1e6, 1e9].into_iter().find(|scale| figure.abs() * scale >= 1e3).unwrap_or(1e9);
    (figure * scale).round() / scale + 0.0
}
