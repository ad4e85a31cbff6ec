//! The short wording that every output shares, so that a table in the page and a static report agree.

use super::document::{Column, Span, Text};
use super::{Reporter, Severity, Target};
use crate::locale::{Fact, Lang, grouped, say};
use crate::metrics::{Drain, Presence, Verdict};
use crate::model::{Name, OwnerId, WHOLE_TOPIC};
use crate::rules::Confidence;

pub fn verdict(verdict: Verdict, lang: Lang) -> &'static str {
    match verdict {
        Verdict::KeepingUp => lang.pick("Keeping up", "消费正常"),
        Verdict::Draining => lang.pick("Draining", "正在追赶"),
        Verdict::Holding => lang.pick("Holding", "积压持平"),
        Verdict::Unknown => lang.pick("Unknown", "未知"),
        Verdict::Growing => lang.pick("Growing", "持续增长"),
        Verdict::Stalled => lang.pick("Stalled", "消费卡住"),
        Verdict::Stopped => lang.pick("Stopped", "消费已停止"),
    }
}

pub fn severity(severity: Severity, lang: Lang) -> &'static str {
    match severity {
        Severity::Info => lang.pick("Info", "提示"),
        Severity::Warning => lang.pick("Warning", "警告"),
        Severity::Critical => lang.pick("Critical", "严重"),
    }
}

pub fn confidence(confidence: Confidence, lang: Lang) -> &'static str {
    match confidence {
        Confidence::Suspected => lang.pick("Suspected", "疑似"),
        Confidence::Estimated => lang.pick("Estimated", "估算"),
        Confidence::Observed => lang.pick("Observed", "已观测到"),
    }
}

impl Reporter<'_> {
    /// With its cluster, when the input names one.
    pub fn group_name(&self, group: u32) -> String {
        let group = &self.timeline.groups[group as usize];
        let name = self.name_or(group.name, "(unnamed group)", "（未命名消费组）");
        self.in_cluster(name, group.cluster)
    }

    pub fn topic_name(&self, topic: Name) -> String {
        self.name_or(topic, "(unnamed topic)", "（未命名主题）")
    }

    pub(super) fn in_cluster(&self, name: String, cluster: Name) -> String {
        match self.timeline.names.given(cluster) {
            Some(cluster) => format!("{name} @ {cluster}"),
            None => name,
        }
    }

    fn name_or(&self, name: Name, en: &'static str, zh: &'static str) -> String {
        self.timeline.names.given(name).unwrap_or(self.locale.lang.pick(en, zh)).to_owned()
    }

    /// Empty when the input does not say who holds the partition.
    pub fn owner_name(&self, owner: OwnerId) -> String {
        match owner {
            OwnerId::NOBODY => self.word("no owner", "无消费者实例"),
            owner => self.locale.fact(&self.case().member(owner)),
        }
    }

    pub fn partition_number(&self, partition: u32) -> String {
        if partition == WHOLE_TOPIC { self.word("all", "合计") } else { partition.to_string() }
    }

    pub fn partition_name(&self, series: usize) -> String {
        self.locale.fact(&self.case().partitions(&[series]))
    }

    /// `None` when it is unknown.
    pub fn drain_label(&self, drain: Drain) -> Option<String> {
        Some(match drain {
            Drain::CaughtUp => self.word("Caught up", "已追平"),
            Drain::In { seconds, .. } => self.locale.duration(seconds),
            Drain::InGaps(gaps) => self.say(say!("{gaps} × the gap", "{gaps}个快照间隔", gaps = Fact::Ratio(gaps))),
            Drain::Never => self.word("Not draining", "无法追平"),
            Drain::Unknown => return None,
        })
    }

    /// `None` when the input does not say.
    pub fn members_label(&self, group: u32) -> Option<String> {
        let metrics = self.group(group);
        match metrics.presence {
            Presence::Rebalancing => Some(self.word("rebalancing", "重平衡中")),
            _ => metrics.member_count.map(|count| grouped(count.into())),
        }
    }

    pub(super) fn badge(&self, level: Severity) -> Text {
        Span::Badge(severity(level, self.locale.lang).to_owned(), level).into()
    }

    pub(super) fn group_link(&self, group: u32) -> Text {
        Text::link(self.group_name(group), Target::Group(group))
    }

    /// The index into `Metrics::topics` of a topic that `group` reads.
    pub fn topic_index(&self, group: u32, topic: Name) -> Option<usize> {
        let wanted = (self.timeline.groups[group as usize].cluster, topic);
        self.metrics.topics.binary_search_by_key(&wanted, |topic| (topic.cluster, topic.topic)).ok()
    }

    pub(super) fn topic_link(&self, group: u32, topic: Name) -> Text {
        self.topic_index(group, topic).map(|index| Text::link(self.topic_name(topic), Target::Topic(index))).into()
    }

    pub(super) fn owner_link(&self, group: u32, owner: OwnerId) -> Text {
        match self.group(group).members.binary_search_by_key(&owner, |member| member.owner) {
            Ok(member) => Text::link(self.owner_name(owner), Target::Member(group, member)),
            Err(_) => self.owner_name(owner).into(),
        }
    }

    pub(super) fn rate_cell(&self, rate: Option<f64>) -> Text {
        rate.map(|rate| self.locale.rate(rate)).into()
    }

    pub(super) fn text_column(&self, en: &'static str, zh: &'static str) -> Column {
        Column { heading: self.word(en, zh), is_numeric: false }
    }

    pub(super) fn number_column(&self, en: &'static str, zh: &'static str) -> Column {
        Column { heading: self.word(en, zh), is_numeric: true }
    }

    pub(super) fn colon(&self) -> &'static str {
        self.locale.lang.pick(": ", "：")
    }

    pub(super) fn comma(&self) -> &'static str {
        self.locale.lang.pick(", ", "、")
    }
}

pub(super) fn count_cell(count: Option<impl Into<i128>>) -> Text {
    count.map(|count| grouped(count.into())).into()
}

/// A change, with its sign.
pub(super) fn signed(change: f64, figure: String) -> String {
    if change > 0.0 && !figure.starts_with("0/") && figure != "0" { format!("+{figure}") } else { figure }
}
