//! Links, badges, figures and headings as a document holds them.

use super::document::{ColumnHead, Inline, Text};
use super::{Focus, ReportContext, Severity, labels};
use crate::locale::{Locale, grouped};
use crate::metrics::Total;
use crate::model::{Name, OwnerId};

pub fn badge(locale: Locale, level: Severity) -> Text {
    Inline::Badge(labels::severity(level, locale.lang).to_owned(), level).into()
}

pub fn group_link(cx: &ReportContext, group: u32) -> Text {
    Text::link(cx.group_name(group), Focus::Group(group))
}

pub fn topic_link(cx: &ReportContext, group: u32, topic: Name) -> Text {
    cx.topic_index(group, topic).map(|index| Text::link(cx.topic_name(topic), Focus::Topic(index))).into()
}

pub fn owner_link(cx: &ReportContext, group: u32, owner: OwnerId) -> Text {
    match cx.member_view(group, owner) {
        Some(view) => Text::link(cx.owner_name(owner), view),
        None => cx.owner_name(owner).into(),
    }
}

pub fn rate_cell(locale: Locale, rate: Option<f64>) -> Text {
    rate.map(|rate| locale.rate(rate)).into()
}

pub fn count_cell(count: Option<impl Into<i128>>) -> Text {
    count.map(|count| grouped(count.into())).into()
}

/// Blank for a tool's total, which does not say how many partitions it sums.
pub fn partitions_cell(lag: Total) -> Text {
    count_cell((lag.sums == 0).then_some(lag.partitions() as u64))
}

pub fn text_column(locale: Locale, en: &'static str, zh: &'static str) -> ColumnHead {
    ColumnHead { heading: locale.word(en, zh), is_numeric: false }
}

pub fn number_column(locale: Locale, en: &'static str, zh: &'static str) -> ColumnHead {
    ColumnHead { heading: locale.word(en, zh), is_numeric: true }
}
