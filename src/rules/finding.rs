//! What a rule reports. Its phrases hold typed facts and are worded only when shown.

use serde::Serialize;

use crate::locale::Phrase;
use crate::metrics::Trend;
use crate::model::{Line, Moment, Name, OwnerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
/// How much a finding matters.
pub enum Severity {
    /// Explains the numbers; no action.
    Info,
    /// Needs action.
    Warning,
    /// Data is lost or work has stopped.
    Critical,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema, ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Confidence {
    Suspected,
    Estimated,
    Observed,
}

#[derive(Clone, Debug)]
pub struct Finding {
    /// Set by the registry. Its runbook page gives the rival causes, the check that separates them and the next steps.
    pub code: &'static str,
    pub severity: Severity,
    pub confidence: Confidence,
    /// Indexes into `Timeline::groups`: one, several, or none for a finding about a topic or a setting.
    pub groups: Vec<u32>,
    pub topic: Name,
    /// The rows that it is about, as indexes for `Timeline::series`.
    pub series: Vec<usize>,
    /// Of `topic`. The registry fills both in from `series` when those share a topic.
    pub partitions: Vec<u32>,
    pub owner: OwnerId,
    /// When it began and, if it is over, when it ended. Unknown without times.
    pub period: Option<(Moment, Option<Moment>)>,
    /// It tells of an incident that calls for no action now, so it neither replaces another finding nor is replaced.
    pub is_history: bool,
    /// It is one of the causes of a growing backlog, which are ranked by their share of it.
    pub is_growth: bool,
    /// One line with the names and figures, without the group's name and without a full stop.
    pub title: Phrase,
    /// Whole sentences.
    pub evidence: Vec<Phrase>,
    /// Sentences about our own settings and commands, which a reply leaves out.
    pub notes: Vec<Phrase>,
    /// Source lines. The registry adds those of `series`.
    pub lines: Vec<Line>,
    /// Offsets affected. Breaks ties in the ranking.
    pub harm: f64,
}

impl Finding {
    pub fn new(severity: Severity, confidence: Confidence, title: Phrase) -> Finding {
        Finding {
            code: "",
            severity,
            confidence,
            groups: Vec::new(),
            topic: Name::NONE,
            series: Vec::new(),
            partitions: Vec::new(),
            owner: OwnerId::UNKNOWN,
            period: None,
            is_history: false,
            is_growth: false,
            title,
            evidence: Vec::new(),
            notes: Vec::new(),
            lines: Vec::new(),
            harm: 0.0,
        }
    }

    pub(super) fn harm_or_backlog(&self, case: &super::MeasuredCase) -> f64 {
        if self.harm == 0.0 { case.backlog(&self.series) } else { self.harm }
    }

    /// Adds a sentence of evidence, if there is one.
    pub fn because(mut self, sentence: impl Into<Option<Phrase>>) -> Finding {
        self.evidence.extend(sentence.into());
        self
    }

    pub fn noting(mut self, sentence: impl Into<Option<Phrase>>) -> Finding {
        self.notes.extend(sentence.into());
        self
    }

    /// All that a report says below the title.
    pub fn sentences(&self) -> impl Iterator<Item = &Phrase> {
        self.evidence.iter().chain(&self.notes)
    }

    pub fn on(self, series: impl IntoIterator<Item = usize>) -> Finding {
        Finding { series: series.into_iter().collect(), ..self }
    }

    pub fn at(self, lines: impl IntoIterator<Item = Line>) -> Finding {
        Finding { lines: lines.into_iter().collect(), ..self }
    }

    pub fn during(self, trend: &Trend, from: usize, until: Option<usize>) -> Finding {
        let time = |frame: usize| trend.frames[frame].time;
        Finding { period: time(from).map(|from| (from, until.and_then(time))), ..self }
    }

    pub fn by(self, owner: OwnerId) -> Finding {
        Finding { owner, ..self }
    }
}
