//! Ranks groups by their findings and by time behind. Size only breaks ties: dead groups hold most of a cluster's lag.

use std::cmp::Reverse;

use serde::Serialize;

use super::context::GroupOnTopic;
use super::{ReportContext, Severity};
use crate::locale::Lang;
use crate::metrics::{Absence, Verdict};
use crate::rules::Finding;
use crate::sorting::Sorting;

/// Those that need attention are listed first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    NeedsAttention,
    /// Nothing was found, which from one snapshot is not the same as healthy.
    Quiet,
    /// No members and no sign of commits.
    Dead,
    /// A dead group with a generated id.
    ThrowAway,
}

#[derive(Clone, Copy)]
pub struct Triaged<'a> {
    pub group: u32,
    pub standing: Standing,
    /// Its most important finding.
    pub headline: Option<&'a Finding>,
}

impl Standing {
    pub(crate) fn is_folded(self) -> bool {
        self >= Standing::Dead
    }

    pub(crate) fn label(self, lang: Lang) -> &'static str {
        match self {
            Standing::NeedsAttention => lang.pick("Needs attention", "需要关注"),
            Standing::Quiet => lang.pick("Nothing found", "未发现问题"),
            Standing::Dead => lang.pick("No members", "没有消费者实例"),
            Standing::ThrowAway => lang.pick("Throw-away id", "一次性 ID"),
        }
    }
}

/// Every group, worst first.
pub fn rank_groups<'a>(cx: &ReportContext<'a>) -> Vec<Triaged<'a>> {
    let mut groups: Vec<Triaged> = (0..cx.timeline.groups.len() as u32).map(|group| assess(cx, group)).collect();
    groups.order_by_cached_key(|Triaged { group, standing, .. }| {
        let alarm = cx.ranks_of(*group).find(|rank| cx.findings.ranked[*rank].severity > Severity::Info);
        let metrics = cx.group(*group);
        // A group without members that may yet be wanted is ranked among the quiet ones.
        let is_unwanted = *standing == Standing::ThrowAway || metrics.harm.is_abandoned;
        let tier = (*standing != Standing::NeedsAttention, is_unwanted, alarm.unwrap_or(usize::MAX));
        (tier, Reverse((metrics.harm.ratio.to_bits(), metrics.verdict, metrics.lag.backlog())))
    });
    groups
}

pub fn assess<'a>(cx: &ReportContext<'a>, group: u32) -> Triaged<'a> {
    let severity = cx.severity_of(group);
    let (metrics, is_replaced) = (cx.group(group), cx.findings_of(group).any(|it| it.code == "replaced-group"));
    let standing = match is_dead(cx, group) {
        true if has_generated_id(cx, group) => Standing::ThrowAway,
        true if metrics.harm.is_abandoned || is_replaced || severity <= Some(Severity::Info) => Standing::Dead,
        _ if severity > Some(Severity::Info) || metrics.verdict >= Verdict::Growing => Standing::NeedsAttention,
        _ => Standing::Quiet,
    };
    Triaged { group, standing, headline: cx.findings_of(group).next() }
}

/// Nothing reads for it. A group whose members only just left is not dead yet, unless its id was made to be dropped.
pub fn is_dead(cx: &ReportContext, group: u32) -> bool {
    match cx.group(group).absence() {
        Some(Absence::Stopped | Absence::Unexplained) => true,
        Some(Absence::JustLeft) => has_generated_id(cx, group),
        _ => false,
    }
}

fn has_generated_id(cx: &ReportContext, group: u32) -> bool {
    cx.group(group).kind.is_some_and(|kind| kind.name == "throw-away") && cx.group(group).harm.is_abandoned
        || cx.findings_of(group).any(|finding| finding.code == "generated-group-ids")
}

pub fn is_dead_reader(cx: &ReportContext, reader: GroupOnTopic) -> bool {
    is_dead(cx, reader.0) || cx.topic_load(reader).is_left
}

/// In ranked order, except that warnings about dead groups follow those about live ones.
pub fn case_findings<'a>(cx: &ReportContext<'a>, ranked: &[Triaged]) -> Vec<&'a Finding> {
    let mut is_folded = vec![false; ranked.len()];
    ranked.iter().for_each(|triaged| is_folded[triaged.group as usize] = triaged.standing.is_folded());
    let is_about_dead =
        |finding: &Finding| !finding.groups.is_empty() && finding.groups.iter().all(|group| is_folded[*group as usize]);
    let mut findings: Vec<&Finding> = cx.findings.ranked.iter().collect();
    findings.order_by_cached_key(|finding| (finding.severity == Severity::Info, is_about_dead(finding)));
    findings
}

/// A lone group also answers for the findings that name no group.
pub fn group_findings<'a>(cx: &ReportContext<'a>, group: u32) -> Vec<&'a Finding> {
    match cx.timeline.groups.len() {
        1 => cx.findings.ranked.iter().collect(),
        _ => cx.findings_of(group).collect(),
    }
}

/// Gathers findings of one code and severity, in the order of the first of each.
pub fn merge_alike<'a>(findings: &[&'a Finding]) -> Vec<Vec<&'a Finding>> {
    let mut kinds: Vec<Vec<&Finding>> = Vec::new();
    for finding in findings {
        match kinds
            .iter_mut()
            .rev()
            .find(|alike| (alike[0].code, alike[0].severity) == (finding.code, finding.severity))
        {
            Some(alike) => alike.push(finding),
            None => kinds.push(vec![finding]),
        }
    }
    kinds
}
