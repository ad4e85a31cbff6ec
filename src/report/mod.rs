//! Ranked and worded views of an analysis, and the versioned JSON types. Knows nothing of markup.

pub mod action_views;
pub mod charts;
pub mod document;
pub mod dump;
mod events;
mod incidents;
pub mod json;
pub mod labels;
mod outline;
mod printable;
pub mod reply;
pub mod rows;
pub mod runbook;
#[cfg(test)]
mod schemas;
mod sections;
pub mod triage;
mod view;
pub mod workbench;

pub use crate::ingest::saved_report;
pub use crate::rules::Severity;
pub use printable::{is_unprintable, printable, printable_lines};
pub use sections::{notice_items, notice_kinds};
pub use view::{Target, View};

use crate::locale::{Locale, Phrase};
use crate::metrics::{GroupMetrics, Metrics};
use crate::notice::Notice;
use crate::rules::{Finding, Findings, MeasuredCase};
use crate::settings::Settings;
use crate::timeline::Timeline;

/// An analysis and the locale to word it in.
pub struct Reporter<'a> {
    pub timeline: &'a Timeline,
    pub metrics: &'a Metrics,
    pub settings: &'a Settings,
    pub findings: &'a Findings,
    pub notices: &'a [Notice],
    pub locale: Locale,
    /// Pairs of group and index into the ranked findings, sorted.
    mentions: Vec<(u32, usize)>,
    /// The folder that holds every source. It says nothing about the case, so a report leaves it out.
    folder: &'a str,
}

impl<'a> Reporter<'a> {
    pub fn new(case: MeasuredCase<'a>, findings: &'a Findings, notices: &'a [Notice], locale: Locale) -> Reporter<'a> {
        let ranked = findings.ranked.iter().enumerate();
        let mut mentions: Vec<(u32, usize)> =
            ranked.flat_map(|(rank, finding)| finding.groups.iter().map(move |group| (*group, rank))).collect();
        mentions.sort_unstable();
        let MeasuredCase { timeline, metrics, settings } = case;
        Reporter {
            timeline,
            metrics,
            settings,
            findings,
            notices,
            locale,
            mentions,
            folder: shared_folder(&timeline.sources.names),
        }
    }

    pub fn case(&self) -> MeasuredCase<'a> {
        MeasuredCase { timeline: self.timeline, metrics: self.metrics, settings: self.settings }
    }

    pub fn group(&self, group: u32) -> &'a GroupMetrics {
        &self.metrics.groups[group as usize]
    }

    /// A group's findings, most important first.
    pub fn findings_of(&self, group: u32) -> impl Iterator<Item = &'a Finding> + Clone {
        self.ranks_of(group).map(|rank| &self.findings.ranked[rank])
    }

    fn ranks_of(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        let first = self.mentions.partition_point(|(about, _)| *about < group);
        self.mentions[first..].iter().take_while(move |(about, _)| *about == group).map(|(_, rank)| *rank)
    }

    fn short_name<'s>(&self, source: &'s str) -> &'s str {
        source.strip_prefix(self.folder).unwrap_or(source)
    }

    fn say(&self, phrase: Phrase) -> String {
        self.locale.say(&phrase)
    }

    fn word(&self, en: &'static str, zh: &'static str) -> String {
        self.locale.word(en, zh)
    }
}

fn shared_folder(paths: &[String]) -> &str {
    let Some(first) = paths.first() else { return "" };
    let shared = |path: &String| first.bytes().zip(path.bytes()).take_while(|(a, b)| a == b).count();
    let shared = &first[..first.floor_char_boundary(paths.iter().map(shared).min().unwrap_or(0))];
    &shared[..shared.rfind(['/', '\\']).map_or(0, |at| at + 1)]
}
