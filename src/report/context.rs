//! What every job of the report starts from: the diagnosed case, and the locale to word it in.

use super::{Focus, Severity, View};
use crate::error::Error;
use crate::locale::{Locale, Phrase};
use crate::metrics::{Age, Frame, GroupMetrics, Metrics, TopicBacklog, TopicLoad, TopicMetrics, Track, Trend};
use crate::model::{Moment, Name, OwnerId};
use crate::notice::Notice;
use crate::rules::{Finding, Findings, MeasuredCase, Need};
use crate::settings::Settings;
use crate::sorting::Sorting;
use crate::timeline::Timeline;

/// A group, with the index into its topics.
pub type GroupOnTopic = (u32, u32);

pub struct ReportContext<'a> {
    pub timeline: &'a Timeline,
    pub metrics: &'a Metrics,
    pub settings: &'a Settings,
    pub findings: &'a Findings,
    pub notices: &'a [Notice],
    pub locale: Locale,
    /// Pairs of group and index into the ranked findings, sorted.
    mentions: Vec<(u32, usize)>,
    /// The folder that holds every source. It says nothing about the case, so a report leaves it out.
    pub folder: &'a str,
}

impl<'a> ReportContext<'a> {
    pub fn new(
        case: MeasuredCase<'a>,
        findings: &'a Findings,
        notices: &'a [Notice],
        locale: Locale,
    ) -> ReportContext<'a> {
        let ranked = findings.ranked.iter().enumerate();
        let mut mentions: Vec<(u32, usize)> =
            ranked.flat_map(|(rank, finding)| finding.groups.iter().map(move |group| (*group, rank))).collect();
        mentions.order();
        let MeasuredCase { timeline, metrics, settings } = case;
        ReportContext {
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

    pub fn ranks_of(&self, group: u32) -> impl Iterator<Item = usize> + Clone {
        let first = self.mentions.partition_point(|(about, _)| *about < group);
        self.mentions[first..].iter().take_while(move |(about, _)| *about == group).map(|(_, rank)| *rank)
    }

    pub fn severity_of(&self, group: u32) -> Option<Severity> {
        self.findings_of(group).map(|finding| finding.severity).max()
    }

    pub fn short_name<'s>(&self, source: &'s str) -> &'s str {
        source.strip_prefix(self.folder).unwrap_or(source)
    }

    /// What `group` lacks, or without one what every group lacks.
    pub fn unchecked(&self, group: Option<u32>) -> Vec<Need> {
        match group {
            Some(group) => self.findings.unchecked_for(&self.case().subject(group)),
            None => self.findings.unchecked.iter().map(|(need, _)| *need).collect(),
        }
    }

    /// Everything that is per second or a duration must come through here.
    pub fn timed_trend(&self, group: u32) -> Option<&'a Trend> {
        self.group(group).trend.as_deref().filter(|trend| trend.is_timed)
    }

    pub fn age(&self, group: u32) -> Option<Age> {
        self.group(group).age.as_deref().copied()
    }

    /// The partitions of a group's last snapshot, by topic and number.
    pub fn series_of(&self, group: u32) -> impl Iterator<Item = usize> + Clone + use<'a> {
        let (metrics, timeline) = (self.group(group), self.timeline);
        metrics.topics.iter().flat_map(move |topic| metrics.rows(timeline, topic.series.clone())).map(|(at, _)| at)
    }

    pub fn track(&self, series: usize) -> Option<&'a Track> {
        self.group(self.timeline.latest(series).group).trend.as_ref()?.track(series)
    }

    pub fn topic_load(&self, (group, share): GroupOnTopic) -> &'a TopicLoad {
        &self.group(group).topics[share as usize]
    }

    pub fn topic_backlog<'t>(&self, topic: &'t TopicMetrics) -> &'t TopicBacklog {
        topic.backlog(self.timeline, self.metrics)
    }

    /// The index into `Metrics::topics` of a topic that `group` reads.
    pub fn topic_index(&self, group: u32, topic: Name) -> Option<usize> {
        let wanted = (self.timeline.groups[group as usize].cluster, topic);
        self.metrics.topics.binary_search_by_key(&wanted, |topic| (topic.cluster, topic.topic)).ok()
    }

    /// The view of a member, if it holds a partition of `group`.
    pub fn member_view(&self, group: u32, owner: OwnerId) -> Option<Focus> {
        let member = self.group(group).members.binary_search_by_key(&owner, |member| member.owner).ok()?;
        Some(Focus::Member(group, member))
    }

    /// Fails for a view that this case lacks, such as one of an earlier analysis.
    pub fn focus(&self, view: View) -> Result<Focus, Error> {
        let groups = &self.metrics.groups;
        let exists = match view.0 {
            Focus::Overview => true,
            Focus::Group(group) => (group as usize) < groups.len(),
            Focus::Topic(topic) => topic < self.metrics.topics.len(),
            Focus::Member(group, member) => groups.get(group as usize).is_some_and(|it| member < it.members.len()),
            Focus::Partition(series) => series < self.timeline.series_count(),
        };
        exists.then_some(view.0).ok_or_else(|| View::missing(&view.to_string()))
    }

    pub fn group_of(&self, focus: Focus) -> Option<u32> {
        match focus {
            Focus::Group(group) | Focus::Member(group, _) => Some(group),
            Focus::Partition(series) => Some(self.timeline.latest(series).group),
            Focus::Overview | Focus::Topic(_) => None,
        }
    }

    /// A frame's time, if the input gave it.
    pub fn clock_of(&self, frame: &Frame) -> Option<Moment> {
        frame.time.filter(|_| !self.timeline.snapshots[frame.snapshot as usize].is_spaced)
    }

    pub fn say(&self, phrase: Phrase) -> String {
        self.locale.say(&phrase)
    }

    pub fn say_all(&self, phrases: impl IntoIterator<Item = Option<Phrase>>) -> Vec<String> {
        phrases.into_iter().flatten().map(|phrase| self.say(phrase)).collect()
    }

    pub fn word(&self, en: &'static str, zh: &'static str) -> String {
        self.locale.word(en, zh)
    }

    pub fn colon(&self) -> &'static str {
        self.locale.lang.pick(": ", "：")
    }

    pub fn comma(&self) -> &'static str {
        self.locale.lang.pick(", ", "、")
    }
}

fn shared_folder(paths: &[String]) -> &str {
    let Some(first) = paths.first() else { return "" };
    let shared = |path: &String| first.bytes().zip(path.bytes()).take_while(|(a, b)| a == b).count();
    let shared = &first[..first.floor_char_boundary(paths.iter().map(shared).min().unwrap_or(0))];
    &shared[..shared.rfind(['/', '\\']).map_or(0, |at| at + 1)]
}
