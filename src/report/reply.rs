//! The message for the ticket. It must fit one screen, so it tells only the worst findings.

use super::document::{Figure, Text};
use super::sections::merged;
use super::{Reporter, Severity, runbook};
use crate::locale::say;
use crate::notice::Effect;
use crate::rules::Finding;

const TOLD_FINDINGS: usize = 3;
const TOLD_UNKNOWNS: usize = 2;

pub struct Reply {
    pub verdict: String,
    /// Headed lists. A list of one item is told on its heading's line.
    pub passages: Vec<Passage>,
    /// What to run next, with its heading.
    pub commands: Option<(String, String)>,
}

pub struct Passage {
    /// With its colon.
    pub heading: String,
    pub is_numbered: bool,
    pub items: Vec<String>,
}

impl Reporter<'_> {
    pub fn reply(&self) -> Reply {
        let ranked = self.triage();
        let (findings, risk, is_many) = match ranked[..] {
            [] => (self.case_findings(&ranked), None, false),
            [only] => (self.group_findings(only.group), Some(self.risk(only.group)), false),
            _ => (self.case_findings(&ranked), self.case_figures(&ranked).pop(), true),
        };
        let mut evidence = match ranked[..] {
            [only] => self.movement(only.group),
            _ => Vec::new(),
        };
        evidence.extend(
            merged(&findings)
                .iter()
                .take(TOLD_FINDINGS)
                .enumerate()
                .map(|(place, alike)| self.tell(alike, is_many, place == 0)),
        );
        let mut unknowns: Vec<String> =
            self.notice_items(|effect| effect == Effect::Doubt).iter().take(TOLD_UNKNOWNS).map(Text::plain).collect();
        unknowns.extend(self.findings.unchecked.iter().take(TOLD_UNKNOWNS).map(|(need, _)| self.say(need.explain())));
        let alarm = findings.first().filter(|finding| finding.severity > Severity::Info);
        let advice = alarm.map(|finding| runbook::advice(finding.code, self.voice.lang)).unwrap_or_default();
        let plain = |items: &[Text]| items.iter().map(Text::plain).collect();
        let passage = |en, zh, is_numbered, items| Passage { heading: self.word(en, zh), is_numbered, items };
        let mut passages = vec![
            passage(
                "Risk of data loss: ",
                "丢数据风险：",
                false,
                risk.iter().map(|risk| self.figure_sentence(risk)).collect(),
            ),
            passage("Evidence: ", "依据：", false, evidence),
            passage("Not known yet: ", "尚不清楚：", false, unknowns),
            passage("What to do: ", "建议操作：", true, plain(&advice.steps)),
            passage("Caution: ", "注意：", false, plain(&advice.warning)),
        ];
        passages.retain(|passage| !passage.items.is_empty());
        let heading = self
            .word("Please run this read-only check and send us the output:", "请执行以下只读命令，并把输出发给我们：");
        let commands = ranked.first().map(|worst| (heading, next_block(self.timeline, self.metrics, worst.group)));
        Reply {
            verdict: self.case_sentence(&ranked),
            passages,
            commands: commands.filter(|(_, block)| !block.is_empty()),
        }
    }

    /// The trend and the drain time with their basis, where there are any.
    fn movement(&self, group: u32) -> Vec<String> {
        let metrics = self.group(group);
        if metrics.trend.is_none() && metrics.forecast.is_none() {
            return Vec::new();
        }
        let told = |figure: &Figure| format!("{}{}{}", figure.label, self.colon(), self.figure_sentence(figure));
        let figures = self.group_figures(group);
        vec![self.voice.paragraph(figures[1..3].iter().map(told).chain(self.basis(group).into_iter().take(2)))]
    }

    fn figure_sentence(&self, figure: &Figure) -> String {
        let (value, notes) = (figure.value.as_str(), figure.notes.join(self.voice.lang.pick(". ", "；")));
        self.say(match notes.is_empty() {
            true => say!("{value}.", "{value}。", value = value),
            false => say!("{value}. {notes}.", "{value}（{notes}）。", value = value, notes = notes),
        })
    }

    fn tell(&self, alike: &[&Finding], names_groups: bool, with_evidence: bool) -> String {
        let about = names_groups.then(|| self.groups_of(alike[0]));
        let title = Text::join([about.into(), self.graded_title(alike[0])], self.colon()).plain();
        let told = self.say(match alike.len() {
            1 => say!("{title}.", "{title}。", title = title),
            _ => say!(
                "{kind}. The worst is {title}.",
                "{kind}。最严重的是{title}。",
                kind = self.shared_title(alike),
                title = title
            ),
        });
        self.voice.paragraph([told].into_iter().chain(with_evidence.then(|| self.evidence(alike[0]))))
    }
}

fn next_block(_: &crate::timeline::Timeline, _: &crate::metrics::Metrics, _: u32) -> String {
    String::new()
}
