//! Ranks groups by their findings and by time behind. Size only breaks ties: dead groups hold most of a cluster's lag.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Reporter, Severity};
use crate::locale::Lang;
use crate::metrics::{Absence, Verdict};
use crate::rules::Finding;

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

impl<'a> Reporter<'a> {
    /// Every group, worst first.
    pub fn triage(&self) -> Vec<Triaged<'a>> {
        let mut groups: Vec<Triaged> = (0..self.timeline.groups.len() as u32).map(|group| self.assess(group)).collect();
        groups.sort_by_cached_key(|Triaged { group, standing, .. }| {
            let alarm = self.ranks_of(*group).find(|rank| self.findings.ranked[*rank].severity > Severity::Info);
            let metrics = self.group(*group);
            // A group without members that may yet be wanted is ranked among the quiet ones.
            let is_unwanted = *standing == Standing::ThrowAway || metrics.harm.is_abandoned;
            let tier = (*standing != Standing::NeedsAttention, is_unwanted, alarm.unwrap_or(usize::MAX));
            (tier, Reverse((metrics.harm.ratio.to_bits(), metrics.verdict, metrics.lag.backlog())))
        });
        groups
    }

    pub fn assess(&self, group: u32) -> Triaged<'a> {
        let severity = self.severity_of(group);
        let (metrics, is_replaced) = (self.group(group), self.findings_of(group).any(|it| it.code == "replaced-group"));
        let standing = match self.is_dead(group) {
            true if self.has_generated_id(group) => Standing::ThrowAway,
            true if metrics.harm.is_abandoned || is_replaced || severity <= Some(Severity::Info) => Standing::Dead,
            _ if severity > Some(Severity::Info) || metrics.verdict >= Verdict::Growing => Standing::NeedsAttention,
            _ => Standing::Quiet,
        };
        Triaged { group, standing, headline: self.findings_of(group).next() }
    }

    pub fn severity_of(&self, group: u32) -> Option<Severity> {
        self.findings_of(group).map(|finding| finding.severity).max()
    }

    /// Nothing reads for it. A group whose members only just left is not dead yet, unless its id was made to be dropped.
    pub fn is_dead(&self, group: u32) -> bool {
        match self.group(group).absence() {
            Some(Absence::Stopped | Absence::Unexplained) => true,
            Some(Absence::JustLeft) => self.has_generated_id(group),
            _ => false,
        }
    }

    fn has_generated_id(&self, group: u32) -> bool {
        self.group(group).kind.is_some_and(|kind| kind.name == "throw-away") && self.group(group).harm.is_abandoned
            || self.findings_of(group).any(|finding| finding.code == "generated-group-ids")
    }
}
