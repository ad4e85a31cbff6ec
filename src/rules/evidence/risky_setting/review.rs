//! The settings of one client, topic or broker, and a remark about one of them.

use std::collections::BTreeMap;

use crate::locale::{Phrase, say};
use crate::model::{Evidence, Line, Scope, Seen, SettingSource, Speaker};
use crate::rules::Severity;

#[derive(Clone, Default)]
pub struct Review<'a> {
    /// The last value of each key.
    values: BTreeMap<&'a str, (&'a str, Line)>,
    sources: Vec<SettingSource>,
    pub replication: Option<(u32, Line)>,
}

pub struct Remark {
    pub severity: Severity,
    /// It rests on a measured rate.
    pub is_estimate: bool,
    /// As `key=value`.
    pub setting: String,
    pub sentence: Phrase,
    pub line: Line,
}

impl Remark {
    pub fn new(severity: Severity, setting: String, reason: Phrase, line: Line) -> Remark {
        let sentence = say!("{setting}: {reason}", "{setting}：{reason}", setting = setting.as_str(), reason = reason);
        Remark { severity, is_estimate: false, setting, sentence, line }
    }
}

impl<'a> Review<'a> {
    pub fn of(wanted: Scope, evidence: impl IntoIterator<Item = &'a Evidence>) -> Review<'a> {
        let mut review = Review::default();
        for item in evidence {
            match &item.seen {
                Seen::Setting { scope, key, value } if *scope == wanted => {
                    review.values.insert(key, (value, item.line));
                }
                Seen::PartitionCount { replication: Some(factor), .. } => {
                    review.replication = Some((*factor, item.line))
                }
                Seen::SettingsOf { source } => review.note(*source),
                Seen::Logged { speaker: Some(Speaker::Spring), .. } => review.note(SettingSource::Spring),
                Seen::Logged { speaker: Some(Speaker::Librdkafka), .. } => review.note(SettingSource::Librdkafka),
                _ => {}
            }
        }
        review
    }

    pub fn overridden_by(mut self, other: Review<'a>) -> Review<'a> {
        self.values.extend(other.values);
        self.sources.extend(other.sources);
        self
    }

    fn note(&mut self, source: SettingSource) {
        if !self.is_of(source) {
            self.sources.push(source);
        }
    }

    pub fn is_of(&self, source: SettingSource) -> bool {
        self.sources.contains(&source)
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    pub fn word(&self, key: &str) -> Option<&'a str> {
        self.values.get(key).map(|(value, _)| *value)
    }

    pub fn number(&self, key: &str) -> Option<i64> {
        self.word(key)?.parse().ok()
    }

    /// A remark about `key`, if it is set.
    pub fn remark(&self, severity: Severity, key: &str, reason: Phrase) -> Option<Remark> {
        self.values.get(key).map(|(value, line)| Remark::new(severity, format!("{key}={value}"), reason, *line))
    }

    pub fn if_word(&self, key: &str, word: &str, severity: Severity, reason: Phrase) -> Option<Remark> {
        self.remark(severity, key, reason).filter(|_| self.word(key) == Some(word))
    }

    pub fn if_within(
        &self,
        key: &str,
        range: impl std::ops::RangeBounds<i64>,
        severity: Severity,
        reason: Phrase,
    ) -> Option<Remark> {
        self.remark(severity, key, reason).filter(|_| self.number(key).is_some_and(|number| range.contains(&number)))
    }
}
