//! The message for the ticket. It must fit one screen, so it tells only the worst findings. It speaks to the
//! customer: what concerns our own settings and commands stands apart, as notes for the engineer.

mod asking;
mod history;
mod movement;

use foldhash::HashSet;

use super::document::{Figure, Text};
use super::sections::merged;
use super::triage::{Standing, Triaged};
use super::{Reporter, Severity};
use crate::locale::{Phrase, say};
use crate::metrics::Verdict;
use crate::rules::Finding;

const TOLD_FINDINGS: usize = 3;
const TOLD_GROUPS: usize = 6;

pub struct Reply {
    pub verdict: String,
    /// Headed lists. A list of one item is told on its heading's line.
    pub passages: Vec<Passage>,
    /// What to run next, after the sentences that ask for it.
    pub command: Option<(String, String)>,
    pub notes: Vec<String>,
}

pub struct Passage {
    /// With its colon.
    pub heading: String,
    pub is_numbered: bool,
    pub items: Vec<String>,
}

/// What a reply is about.
struct Told<'r> {
    ranked: &'r [Triaged<'r>],
    only: Option<u32>,
    /// The only group, or the worst of those that need attention.
    groups: Vec<u32>,
    /// Most important first.
    findings: Vec<&'r Finding>,
}

impl Told<'_> {
    fn alarm(&self) -> Option<&Finding> {
        self.findings.first().copied().filter(|finding| finding.severity > Severity::Info)
    }
}

impl Reporter<'_> {
    pub fn reply(&self) -> Reply {
        let ranked = self.triage();
        let only = if let [only] = ranked[..] { Some(only.group) } else { None };
        let mut findings = only.map_or_else(|| self.case_findings(&ranked), |group| self.group_findings(group));
        let troubled = ranked.iter().take_while(|it| only.is_some() || it.standing == Standing::NeedsAttention);
        let short_list: HashSet<u32> = troubled.clone().map(|triaged| triaged.group).collect();
        let is_told = |group: &u32| short_list.contains(group) || (short_list.is_empty() && !self.case().is_cluster());
        findings.retain(|finding| finding.groups.is_empty() || finding.groups.iter().any(is_told));
        // Beside what needs action, what only explains a figure is left to the report.
        if findings.first().is_some_and(|worst| worst.severity > Severity::Info) {
            findings.retain(|finding| finding.severity > Severity::Info);
        }
        let groups = troubled.take(TOLD_GROUPS).map(|triaged| triaged.group).collect();
        let told = Told { ranked: &ranked, only, groups, findings };

        let request = self.request(&told);
        let kinds = match short_list.len() {
            2..=TOLD_GROUPS => first_of_each_group(&told.findings),
            _ => merged(&told.findings).into_iter().take(TOLD_FINDINGS).collect(),
        };
        let evidence = kinds.iter().enumerate().map(|(place, alike)| self.tell(alike, ranked.len() > 1, place == 0));
        let mut evidence: Vec<String> = evidence.filter(|text| !text.is_empty()).collect();
        evidence.extend(only.and_then(|group| self.movement(group, &evidence.concat())));
        let (steps, warning) = match told.alarm().map(|alarm| self.advice_for_customer(alarm)) {
            Some(advice) => {
                (advice.steps.iter().map(Text::plain).collect(), advice.warning.iter().map(Text::plain).collect())
            }
            None => self.calm_advice(&ranked),
        };
        let passage = |heading: Phrase, is_numbered, items| Passage { heading: self.say(heading), is_numbered, items };
        let change = only.and_then(|group| self.change_sentence(group));
        let mut passages = vec![
            passage(say!("Risk of data loss: ", "丢数据风险："), false, vec![self.risk_sentence(&told)]),
            passage(say!("The change: ", "变更效果："), false, change.into_iter().collect()),
            passage(say!("Evidence: ", "依据："), false, evidence),
            passage(say!("What happened: ", "事件经过："), false, self.history(ranked.len() > 1, is_told)),
            passage(say!("Not known yet: ", "尚不清楚："), false, self.unknowns(&told, request.as_ref())),
            passage(say!("What to do: ", "建议操作："), true, steps),
            passage(say!("Caution: ", "注意："), false, warning),
        ];
        passages.retain(|passage| !passage.items.is_empty());
        Reply {
            verdict: self.case_sentence(&ranked),
            passages,
            command: request.map(|request| (self.invitation(&request), request.command())),
            notes: self.notes(&told),
        }
    }

    fn notes(&self, told: &Told) -> Vec<String> {
        let of_findings = told.findings.iter().take(TOLD_FINDINGS).flat_map(|finding| finding.notes.iter().cloned());
        let is_dated = self.timeline.snapshots.iter().any(|snapshot| snapshot.time.is_some() && !snapshot.is_spaced);
        let zone = (is_dated && self.settings.zone.is_none() && self.timeline.zone.is_utc()).then(|| {
            say!(
                "The reply gives times in UTC. Set --zone to give them in the customer's zone.",
                "回复中的时间为 UTC。如需使用客户的时区，请设置 --zone。"
            )
        });
        let interval = told.only.and_then(|group| self.assumed_interval(group));
        let mut notes = self.say_all(of_findings.map(Some).chain([interval, zone]));
        notes.dedup();
        notes
    }

    fn risk_sentence(&self, told: &Told) -> String {
        let risk = told.only.map_or_else(|| self.case_risk(told.ranked), |group| self.risk(group));
        let is_checked = |it: &Triaged| self.group(it.group).retention.as_ref().is_some_and(|known| known.checked > 0);
        match risk.severity.is_some() || told.ranked.iter().any(is_checked) {
            true => self.figure_sentence(&risk),
            false => self.word(
                "not checked, since what you sent does not show how far back the topics' records go.",
                "未检查，现有数据看不出主题中最早的消息保留到哪里。",
            ),
        }
    }

    /// The step and the warning when no finding needs action.
    fn calm_advice(&self, ranked: &[Triaged]) -> (Vec<String>, Vec<String>) {
        let worst = ranked.iter().map(|triaged| self.group(triaged.group).verdict).max().unwrap_or_default();
        let step = match worst {
            Verdict::KeepingUp => say!(
                "Nothing needs changing, as long as this delay is acceptable.",
                "只要业务能接受当前的延迟，就无需调整。"
            ),
            Verdict::Draining => {
                say!("Leave the consumers running, and check again later.", "保持消费者继续运行，稍后再检查一次。")
            }
            _ => say!("Change nothing until more is known.", "情况明确之前，暂时不要做任何变更。"),
        };
        let has_lag = ranked.iter().any(|triaged| self.group(triaged.group).lag.backlog() > 0);
        let warning = (worst != Verdict::KeepingUp && has_lag).then(|| {
            say!(
                "Do not reset offsets to clear the lag: that discards the waiting records.",
                "不要靠重置位点来消除积压：等待中的消息会被丢弃。"
            )
        });
        (vec![self.say(step)], self.say_all([warning]))
    }

    fn figure_sentence(&self, figure: &Figure) -> String {
        // Notes are our own words, so none starts with a name.
        let inside = |note: &String| match note.split_at_checked(1) {
            Some((first, rest)) => first.to_lowercase() + rest,
            None => note.clone(),
        };
        let notes: Vec<String> = figure.notes.iter().map(inside).collect();
        let (value, notes) = (inside(&figure.value), notes.join(self.locale.lang.pick("; ", "；")));
        self.say(match notes.is_empty() {
            true => say!("{value}.", "{value}。", value = value),
            false => say!("{value} ({notes}).", "{value}（{notes}）。", value = value, notes = notes),
        })
    }

    fn tell(&self, alike: &[&Finding], names_groups: bool, with_evidence: bool) -> String {
        let evidence = self.locale.paragraph(self.say_all(alike[0].evidence.iter().cloned().map(Some)));
        if alike.len() == 1 && self.headline().is_some_and(|headline| std::ptr::eq(headline, alike[0])) {
            return evidence;
        }
        let title = self.titled(alike[0], self.graded_title(alike[0]), names_groups);
        let title = Text::join([title, self.several_groups(alike[0])], self.locale.lang.pick(". ", "。")).plain();
        let told = self.say(match alike.len() {
            1 => say!("{title}.", "{title}。", title = title),
            _ => say!(
                "{kind}. The worst is {title}.",
                "{kind}。最严重的是{title}。",
                kind = self.shared_title(alike),
                title = title
            ),
        });
        self.locale.paragraph([told].into_iter().chain(with_evidence.then_some(evidence)))
    }
}

/// Each group of a short list gets its own line.
fn first_of_each_group<'f>(findings: &[&'f Finding]) -> Vec<Vec<&'f Finding>> {
    let mut seen = HashSet::default();
    let firsts = findings.iter().filter(|finding| finding.groups.first().is_none_or(|group| seen.insert(*group)));
    firsts.take(TOLD_GROUPS).map(|finding| vec![*finding]).collect()
}
