//! The message for the ticket. It must fit one screen, so it tells only the worst findings. It speaks to the
//! customer: what concerns our own settings and commands stands apart, as notes for the engineer.

mod asking;
mod history;
mod movement;

use foldhash::HashSet;

use super::document::{Figure, Text};
use super::triage::{self, Standing, Triaged};
use super::{ReportContext, Severity, wording};
use crate::locale::{Locale, Phrase, say};
use crate::metrics::Verdict;
use crate::rules::Finding;
use asking::{invitation, request, unknowns};
use history::history;
use movement::movement;

const TOLD_FINDINGS: usize = 3;
const TOLD_GROUPS: usize = 6;

pub struct Reply {
    pub verdict: String,
    /// Headed lists. A list of one item is told on its heading's line.
    pub passages: Vec<Passage>,
    /// What to run next, after the sentences that ask for it.
    pub command: Option<(String, String)>,
}

pub struct Passage {
    /// With its colon.
    pub heading: String,
    pub is_numbered: bool,
    pub items: Vec<String>,
}

/// What a reply is about.
struct Contents<'a> {
    ranked: Vec<Triaged<'a>>,
    only: Option<u32>,
    /// The only group, or the worst of those that need attention.
    groups: Vec<u32>,
    /// The only group, or all that need attention.
    short_list: HashSet<u32>,
    /// A few groups of which none needs attention are all told of.
    tells_all: bool,
    /// Most important first.
    findings: Vec<&'a Finding>,
}

impl<'a> Contents<'a> {
    fn new(cx: &ReportContext<'a>) -> Contents<'a> {
        let ranked = triage::rank_groups(cx);
        let only = if let [only] = ranked[..] { Some(only.group) } else { None };
        let troubled = ranked.iter().take_while(|it| only.is_some() || it.standing == Standing::NeedsAttention);
        let short_list: HashSet<u32> = troubled.clone().map(|triaged| triaged.group).collect();
        let groups = troubled.take(TOLD_GROUPS).map(|triaged| triaged.group).collect();
        let tells_all = short_list.is_empty() && !cx.case().is_cluster();
        let mut findings =
            only.map_or_else(|| triage::case_findings(cx, &ranked), |group| triage::group_findings(cx, group));
        let contents = Contents { ranked, only, groups, short_list, tells_all, findings: Vec::new() };
        findings.retain(|finding| {
            finding.groups.is_empty() || finding.groups.iter().any(|group| contents.tells_of(*group))
        });
        // Beside what needs action, what only explains a figure is left to the report.
        if findings.first().is_some_and(|worst| worst.severity > Severity::Info) {
            findings.retain(|finding| finding.severity > Severity::Info);
        }
        Contents { findings, ..contents }
    }

    fn tells_of(&self, group: u32) -> bool {
        self.tells_all || self.short_list.contains(&group)
    }

    fn alarm(&self) -> Option<&Finding> {
        self.findings.first().copied().filter(|finding| finding.severity > Severity::Info)
    }
}

pub fn reply(cx: &ReportContext) -> Reply {
    let contents = Contents::new(cx);
    let (ranked, only) = (&contents.ranked, contents.only);
    let request = request(cx, &contents);
    let kinds = match contents.short_list.len() {
        2..=TOLD_GROUPS => first_of_each_group(&contents.findings),
        _ => triage::merge_alike(&contents.findings).into_iter().take(TOLD_FINDINGS).collect(),
    };
    let evidence = kinds.iter().enumerate().map(|(place, alike)| tell(cx, alike, ranked.len() > 1, place == 0));
    let mut evidence: Vec<String> = evidence.filter(|text| !text.is_empty()).collect();
    evidence.extend(only.and_then(|group| movement(cx, group, &evidence.concat())));
    let (steps, warning) = match contents.alarm().map(|alarm| wording::advice_for_customer(cx, alarm)) {
        Some(advice) => {
            (advice.steps.iter().map(Text::plain).collect(), advice.warning.iter().map(Text::plain).collect())
        }
        None => calm_advice(cx, ranked),
    };
    let passage = |heading: Phrase, is_numbered, items| Passage { heading: cx.say(heading), is_numbered, items };
    let change = only.and_then(|group| wording::change_sentence(cx, group));
    let mut passages = vec![
        passage(say!("Risk of data loss: ", "丢数据风险："), false, vec![risk_sentence(cx, &contents)]),
        passage(say!("The change: ", "变更效果："), false, change.into_iter().collect()),
        passage(say!("Evidence: ", "依据："), false, evidence),
        passage(say!("What happened: ", "事件经过："), false, history(cx, &contents)),
        passage(say!("Not known yet: ", "尚不清楚："), false, unknowns(cx, &contents, request.as_ref())),
        passage(say!("What to do: ", "建议操作："), true, steps),
        passage(say!("Caution: ", "注意："), false, warning),
    ];
    passages.retain(|passage| !passage.items.is_empty());
    Reply {
        verdict: wording::case_sentence(cx, ranked),
        passages,
        command: request.map(|request| (invitation(cx.locale, &request), request.command())),
    }
}

/// What the engineer should know before sending the reply.
pub fn notes(cx: &ReportContext) -> Vec<String> {
    let contents = Contents::new(cx);
    let of_findings = contents.findings.iter().take(TOLD_FINDINGS).flat_map(|finding| finding.notes.iter().cloned());
    let is_dated = cx.timeline.snapshots.iter().any(|snapshot| snapshot.time.is_some() && !snapshot.is_spaced);
    let zone = (is_dated && cx.settings.zone.is_none() && cx.timeline.zone.is_utc()).then(|| {
        say!(
            "The reply gives times in UTC. Set --zone to give them in the customer's zone.",
            "回复中的时间为 UTC。如需使用客户的时区，请设置 --zone。"
        )
    });
    let interval = contents.only.and_then(|group| wording::assumed_interval(cx, group));
    let mut notes = cx.say_all(of_findings.map(Some).chain([interval, zone]));
    notes.dedup();
    notes
}

fn risk_sentence(cx: &ReportContext, contents: &Contents) -> String {
    let risk =
        contents.only.map_or_else(|| wording::case_risk(cx, &contents.ranked), |group| wording::group_risk(cx, group));
    let is_checked = |it: &Triaged| cx.group(it.group).is_retention_checked();
    match risk.severity.is_some() || contents.ranked.iter().any(is_checked) {
        true => figure_sentence(cx.locale, &risk),
        false => cx.word(
            "not checked, since what you sent does not show how far back the topics' records go.",
            "未检查，现有数据看不出主题中最早的消息保留到哪里。",
        ),
    }
}

/// The step and the warning when no finding needs action.
fn calm_advice(cx: &ReportContext, ranked: &[Triaged]) -> (Vec<String>, Vec<String>) {
    let worst = ranked.iter().map(|triaged| cx.group(triaged.group).verdict).max().unwrap_or_default();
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
    let has_lag = ranked.iter().any(|triaged| cx.group(triaged.group).lag.backlog() > 0);
    let warning = (worst != Verdict::KeepingUp && has_lag).then(|| {
        say!(
            "Do not reset offsets to clear the lag: that discards the waiting records.",
            "不要靠重置位点来消除积压：等待中的消息会被丢弃。"
        )
    });
    (vec![cx.say(step)], cx.say_all([warning]))
}

pub fn figure_sentence(locale: Locale, figure: &Figure) -> String {
    // Notes are our own words, so none starts with a name.
    let inside = |note: &String| match note.split_at_checked(1) {
        Some((first, rest)) => first.to_lowercase() + rest,
        None => note.clone(),
    };
    let notes: Vec<String> = figure.notes.iter().map(inside).collect();
    let (value, notes) = (inside(&figure.value), notes.join(locale.lang.pick("; ", "；")));
    locale.say(&match notes.is_empty() {
        true => say!("{value}.", "{value}。", value = value),
        false => say!("{value} ({notes}).", "{value}（{notes}）。", value = value, notes = notes),
    })
}

fn tell(cx: &ReportContext, alike: &[&Finding], names_groups: bool, with_evidence: bool) -> String {
    let evidence = cx.locale.paragraph(cx.say_all(alike[0].evidence.iter().cloned().map(Some)));
    if alike.len() == 1 && wording::headline(cx).is_some_and(|headline| std::ptr::eq(headline, alike[0])) {
        return evidence;
    }
    let title = wording::titled(cx, alike[0], wording::graded_title(cx.locale, alike[0]), names_groups);
    let title = Text::join([title, wording::several_groups(cx, alike[0])], cx.locale.lang.pick(". ", "。")).plain();
    let told = cx.say(match alike.len() {
        1 => say!("{title}.", "{title}。", title = title),
        _ => say!(
            "{kind}. The worst is {title}.",
            "{kind}。最严重的是{title}。",
            kind = wording::shared_title(cx.locale, alike),
            title = title
        ),
    });
    cx.locale.paragraph([told].into_iter().chain(with_evidence.then_some(evidence)))
}

/// Each group of a short list gets its own line.
fn first_of_each_group<'f>(findings: &[&'f Finding]) -> Vec<Vec<&'f Finding>> {
    let mut seen = HashSet::default();
    let firsts = findings.iter().filter(|finding| finding.groups.first().is_none_or(|group| seen.insert(*group)));
    firsts.take(TOLD_GROUPS).map(|finding| vec![*finding]).collect()
}
