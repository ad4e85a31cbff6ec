//! The public API. It drives the chain from bytes to findings.

use crate::error::{Error, ErrorKind};
use crate::formats::{self, Ledger};
use crate::ingest::{Budget, File, unpack};
use crate::locale::{Lang, Voice, say};
use crate::metrics::Metrics;
use crate::notice::Notice;
use crate::report::dump::Dump;
use crate::rules::{self, Findings, Scene};
use crate::settings::Settings;
use crate::timeline::Timeline;

/// The sources of one ticket and the settings to read them with.
#[derive(Default)]
pub struct Case {
    files: Vec<File>,
    settings: Settings,
}

/// The diagnosis of a [`Case`]. It can be worded in either language without analysing again.
pub struct Analysis {
    pub(crate) timeline: Timeline,
    pub(crate) metrics: Metrics,
    pub(crate) findings: Findings,
    pub(crate) notices: Vec<Notice>,
    pub(crate) ledger: Ledger,
    pub(crate) settings: Settings,
}

/// The forms of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    Json,
}

impl Case {
    pub fn new(settings: Settings) -> Case {
        Case { files: Vec::new(), settings }
    }

    pub fn add(&mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Error> {
        let files = unpack(name, bytes.into(), Budget::after(self.files.iter()))?;
        self.files.extend(files);
        Ok(())
    }

    pub fn analyze(&self) -> Result<Analysis, Error> {
        let formats::Reading { records, mut notices, ledger, saved_settings, .. } =
            formats::read(&self.files, &self.settings, &mut |_| {})?;
        if records.positions.is_empty() && records.evidence.is_empty() {
            return Err(Error::new(
                ErrorKind::Unrecognised,
                vec![say!("Nothing was recognised.", "未识别出任何内容。")],
            ));
        }
        let mut settings = self.settings.clone();
        for (name, value) in &saved_settings {
            settings.inherit(name, value)?;
        }
        let timeline = Timeline::build(records, &settings, &mut notices)?;
        let metrics = Metrics::measure(&timeline, &settings);
        let findings = rules::diagnose(&Scene { timeline: &timeline, metrics: &metrics, settings: &settings });
        Ok(Analysis { timeline, metrics, findings, notices, ledger, settings })
    }
}

impl Analysis {
    pub(crate) fn voice(&self, lang: Lang) -> Voice {
        Voice { lang, zone: self.settings.zone.unwrap_or(0) }
    }

    pub fn dump(&self, lang: Lang) -> String {
        serde_json::to_string(&Dump::new(&self.timeline, &self.notices, &self.settings, self.voice(lang)))
            .unwrap_or_default()
    }

    pub fn render(&self, _: Format, lang: Lang) -> String {
        use crate::metrics::Drain;
        use serde_json::json;
        let (names, voice) = (&self.timeline.names, self.voice(lang));
        let groups = self.timeline.groups.iter().zip(&self.metrics.groups).map(|(group, metrics)| {
            let drain = match metrics.drain() {
                Drain::In { seconds, low, high } => json!({"outcome": "draining", "seconds": seconds.round(), "low": low.round(), "high": high.round()}),
                Drain::CaughtUp => json!({"outcome": "caught-up"}),
                Drain::Never => json!({"outcome": "never"}),
                _ => json!({"outcome": "unknown"}),
            };
            json!({"name": names.given(group.name), "verdict": metrics.verdict, "total_lag": metrics.lag.get().map(|lag| lag as i64),
                "produce_rate": metrics.rates().produce, "consume_rate": metrics.rates().consume, "drain": drain, "loss_seconds": metrics.loss_seconds()})
        });
        let findings = self.findings.ranked.iter().map(|finding| {
            json!({"code": finding.code, "severity": finding.severity, "confidence": finding.confidence, "partitions": finding.partitions,
                "title": voice.say(&finding.title), "evidence": finding.evidence.iter().map(|sentence| voice.say(sentence)).collect::<Vec<_>>()})
        });
        json!({"schema": 1, "groups": groups.collect::<Vec<_>>(), "findings": findings.collect::<Vec<_>>()}).to_string()
    }
}
