//! The message for the ticket. It must fit one screen, so it tells only the worst findings.

use foldhash::HashSet;

use super::document::{Figure, Text};
use super::incidents::GroupIncident;
use super::sections::{merged, recovery_fact, wait_fact};
use super::triage::{Standing, Triaged};
use super::{Reporter, Severity};
use crate::actions::next_block;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Scope, Verdict};
use crate::notice::Effect;
use crate::rules::{Finding, Need};

const TOLD_FINDINGS: usize = 3;
const TOLD_GROUPS: usize = 6;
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
        let only = if let [only] = ranked[..] { Some(only.group) } else { None };
        let mut findings = only.map_or_else(|| self.case_findings(&ranked), |group| self.group_findings(group));
        let troubled = ranked.iter().take_while(|triaged| triaged.standing == Standing::NeedsAttention);
        let short_list: HashSet<u32> = troubled.map(|triaged| triaged.group).collect();
        let is_told = |group: &u32| {
            only.is_some() || short_list.contains(group) || (short_list.is_empty() && !self.scene().is_cluster())
        };
        findings.retain(|finding| finding.groups.is_empty() || finding.groups.iter().any(is_told));
        let risk = only.map_or_else(|| self.case_risk(&ranked), |group| self.risk(group));
        // Each group of a short list gets its own line, with its first finding.
        let mut seen = HashSet::default();
        let firsts = findings.iter().filter(|finding| finding.groups.first().is_none_or(|group| seen.insert(*group)));
        let kinds = match short_list.len() {
            2..=TOLD_GROUPS => firsts.map(|finding| vec![*finding]).collect(),
            _ => merged(&findings).into_iter().take(TOLD_FINDINGS).collect::<Vec<_>>(),
        };
        let told = kinds.iter().take(TOLD_GROUPS).enumerate();
        let told = told.map(|(place, alike)| self.tell(alike, ranked.len() > 1, place == 0));
        let evidence = told.chain(only.and_then(|group| self.movement(group))).collect();
        let (steps, warning) = match findings.first().filter(|finding| finding.severity > Severity::Info) {
            Some(alarm) => {
                let advice = self.advice(alarm);
                (advice.steps.iter().map(Text::plain).collect(), advice.warning.iter().map(Text::plain).collect())
            }
            None => self.calm_advice(&ranked),
        };
        let passage = |heading: Phrase, is_numbered, items| Passage { heading: self.say(heading), is_numbered, items };
        let mut passages = vec![
            passage(say!("Risk of data loss: ", "丢数据风险："), false, vec![self.figure_sentence(&risk)]),
            passage(
                say!("The change: ", "变更效果："),
                false,
                only.and_then(|group| self.change_sentence(group)).into_iter().collect(),
            ),
            passage(say!("Evidence: ", "依据："), false, evidence),
            passage(say!("What happened: ", "事件经过："), false, self.history(ranked.len() > 1, is_told)),
            passage(say!("Not known yet: ", "尚不清楚："), false, self.unknowns(only)),
            passage(say!("What to do: ", "建议操作："), true, steps),
            passage(say!("Caution: ", "注意："), false, warning),
        ];
        passages.retain(|passage| !passage.items.is_empty());
        let heading = self
            .word("Please run this read-only check and send us the output:", "请执行以下只读命令，并把输出发给我们：");
        let commands =
            ranked.first().map(|worst| (heading, next_block(self.timeline, self.metrics, worst.group as usize)));
        Reply {
            verdict: self.case_sentence(&ranked),
            passages,
            commands: commands.filter(|(_, block)| !block.is_empty()),
        }
    }

    /// The worst incident and the latest other. One that fills the capture adds nothing to the verdict.
    fn history(&self, names_groups: bool, is_told: impl Fn(&u32) -> bool) -> Vec<String> {
        let mut incidents = self.incidents();
        incidents.retain(|it| is_told(&it.group));
        let all = incidents.len();
        incidents.retain(|it| !(it.incident.began_earlier && it.is_open()));
        let Some(worst) = (0..incidents.len()).max_by_key(|at| incidents[*at].harm()) else { return Vec::new() };
        let mut told: Vec<usize> = (0..incidents.len()).rfind(|at| *at != worst).into_iter().chain([worst]).collect();
        told.sort_unstable();
        let others = (all > told.len()).then(|| {
            say!(
                "There were {count} incidents in all; the report lists them.",
                "采集期间共有{count}次积压事件，详见报告。",
                count = all
            )
        });
        told.iter().map(|at| self.tell_incident(&incidents[*at], names_groups)).chain(self.say_all([others])).collect()
    }

    fn tell_incident(&self, it: &GroupIncident, names_group: bool) -> String {
        let (incident, [start, end]) = (it.incident, self.incident_times(it));
        let period = match (incident.began_earlier, it.is_open()) {
            (_, true) => say!("Since {start}", "{start}至今", start = start),
            (true, _) => say!("Until {end}", "{end}之前", end = end),
            _ => say!("From {start} to {end}", "{start}至{end}", start = start, end = end),
        };
        let zone = self
            .clock_of(it.frame(0))
            .map(|_| self.say(say!(" ({zone})", "（{zone}）", zone = self.voice.zone_name())));
        let group = names_group.then(|| self.group_link(it.group));
        let scope =
            (incident.scope != Scope::Group).then(|| self.scope_text(it.group, incident.scope, &incident.series));
        let subject = [Text::from(self.say(period)).then(zone), group.into(), scope.into()];
        let what = say!(
            "{subject}: {causes}.",
            "{subject}：{causes}。",
            subject = Text::join(subject, self.voice.lang.pick(", ", "，")).plain(),
            causes = self.causes_text(it).plain()
        );
        let lag = Fact::about(incident.peak_lag);
        let harm = match wait_fact(it) {
            Some(wait) => say!(
                "Lag reached {lag}, and the longest wait was {wait}.",
                "积压最高达到{lag}，消息最长等待{wait}。",
                lag = lag,
                wait = wait
            ),
            None => say!("Lag reached {lag}.", "积压最高达到{lag}。", lag = lag),
        };
        let recovery = recovery_fact(it).map(|time| match it.is_open() {
            true => say!("It has been recovering for {time}.", "目前处于恢复阶段，已持续{time}。", time = time),
            false => say!("Recovery took {time}.", "恢复用时{time}。", time = time),
        });
        self.voice.paragraph(self.say_all([Some(what), Some(harm), recovery]))
    }

    /// The risk of loss has its own passage, and the customer cannot set our options.
    fn unknowns(&self, only: Option<u32>) -> Vec<String> {
        let doubts = self.notice_items(|effect| effect == Effect::Doubt);
        let left_out = only.map(|group| self.left_out(group)).filter(|notes| !notes.is_empty());
        let left_out = left_out.map(|notes| {
            self.figure_line(&self.figure(say!("Lag", "堆积量"), Some(notes[0].clone()), notes[1..].to_vec()))
        });
        let needs = self.findings.unchecked.iter().map(|(need, _)| *need);
        let needs = needs.filter(|need| ![Need::LogStarts, Need::Sla, Need::ExpectedMembers].contains(need));
        let needs = needs.take(TOLD_UNKNOWNS).map(|need| self.say(need.explain()));
        let doubts = doubts.iter().take(TOLD_UNKNOWNS).map(Text::plain);
        doubts.chain(self.exclusion_note()).chain(left_out).chain(needs).collect()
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
            _ => say!("Collect more data before changing anything.", "先补充采集数据，暂时不要做任何变更。"),
        };
        let warning = (worst != Verdict::KeepingUp).then(|| {
            say!(
                "Do not reset offsets to clear the lag: that discards the waiting records.",
                "不要靠重置位点来消除堆积：等待中的消息会被丢弃。"
            )
        });
        (vec![self.say(step)], self.say_all([warning]))
    }

    /// The trend and the drain time with their basis, where there are any.
    fn movement(&self, group: u32) -> Option<String> {
        let metrics = self.group(group);
        if metrics.trend.is_none() && metrics.forecast.is_none() {
            return None;
        }
        let figures = [self.trend_figure(group), self.drain_figure(group)].map(|figure| self.figure_line(&figure));
        Some(self.voice.paragraph(figures.into_iter().chain(self.basis(group).into_iter().take(2))))
    }

    fn figure_line(&self, figure: &Figure) -> String {
        format!("{}{}{}", figure.label, self.colon(), self.figure_sentence(figure))
    }

    fn figure_sentence(&self, figure: &Figure) -> String {
        // Notes are our own words, so none starts with a name.
        let inside = |note: &String| match note.split_at_checked(1) {
            Some((first, rest)) => first.to_lowercase() + rest,
            None => note.clone(),
        };
        let notes: Vec<String> = figure.notes.iter().map(inside).collect();
        let (value, notes) = (inside(&figure.value), notes.join(self.voice.lang.pick("; ", "；")));
        self.say(match notes.is_empty() {
            true => say!("{value}.", "{value}。", value = value),
            false => say!("{value} ({notes}).", "{value}（{notes}）。", value = value, notes = notes),
        })
    }

    fn tell(&self, alike: &[&Finding], names_groups: bool, with_evidence: bool) -> String {
        let title = self.titled(alike[0], self.graded_title(alike[0]), names_groups);
        let title = Text::join([title, self.several_groups(alike[0])], self.voice.lang.pick(". ", "。")).plain();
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
