//! The part that opens a view: the verdict, its figures and their basis.

use super::input::doubts;
use crate::locale::{Fact, Locale, say};
use crate::metrics::Verdict;
use crate::report::cells::badge;
use crate::report::document::{Element, Figure, Part};
use crate::report::triage::{Standing, Triaged};
use crate::report::{ReportContext, Severity, labels, wording};
use crate::rules::Finding;
use crate::sorting::Sorting;

pub fn verdict_part(cx: &ReportContext, lead: Element, figures: Vec<Figure>, basis: Vec<String>) -> Part {
    let mut elements = summary(cx.locale, lead, figures, basis);
    elements.extend(wording::exclusion_note(cx).map(Element::note));
    elements.extend(doubts(cx));
    Part::new("verdict", cx.word("Verdict", "结论"), elements)
}

pub fn summary(locale: Locale, lead: Element, figures: Vec<Figure>, basis: Vec<String>) -> Vec<Element> {
    let figures = (!figures.is_empty()).then_some(Element::Figures(figures));
    let basis = (!basis.is_empty()).then(|| Element::note(locale.paragraph(basis)));
    [Some(lead), figures, basis].into_iter().flatten().collect()
}

/// `findings` are those that the sentence is about, most important first.
pub fn lead(cx: &ReportContext, sentence: String, findings: &[&Finding], names_groups: bool) -> Element {
    let severity = findings.iter().map(|finding| finding.severity).max().filter(|worst| *worst > Severity::Info);
    let detail = findings.first().filter(|finding| finding.severity > Severity::Info).map(|finding| {
        badge(cx.locale, finding.severity).then(" ").then(wording::titled(
            cx,
            finding,
            wording::graded_title(cx.locale, finding),
            names_groups,
        ))
    });
    Element::Lead { severity, sentence, detail: detail.into() }
}

/// Counts of groups. A cluster has no lag total: it would count a record once for each group.
pub fn case_figures(cx: &ReportContext, ranked: &[Triaged]) -> Vec<Figure> {
    let lang = cx.locale.lang;
    let with = |wanted: fn(Standing) -> bool| ranked.iter().filter(move |triaged| wanted(triaged.standing));
    let figure = |standing: Standing, count: usize, notes| Figure {
        label: standing.label(lang).to_owned(),
        value: cx.say(say!("{groups}", "{groups}个消费组", groups = Fact::groups(count))),
        severity: None,
        notes,
    };
    let ill = with(|standing| standing == Standing::NeedsAttention);
    let quiet = with(|standing| standing == Standing::Quiet);
    let throw_away = with(|standing| standing == Standing::ThrowAway).count();
    let dead = with(Standing::is_folded).count();
    let dead_notes = [
        (throw_away > 0).then(|| say!("{count} with throw-away ids", "其中{count}个是一次性 ID", count = throw_away)),
        (dead > throw_away).then(|| say!("Confirm which are retired", "请确认哪些已下线")),
    ];
    vec![
        Figure {
            severity: ill.clone().filter_map(|triaged| cx.severity_of(triaged.group)).max(),
            ..figure(Standing::NeedsAttention, ill.clone().count(), verdict_counts(cx, ill))
        },
        figure(Standing::Quiet, quiet.clone().count(), verdict_counts(cx, quiet)),
        figure(Standing::Dead, dead, cx.say_all(dead_notes)),
        wording::case_risk(cx, ranked),
    ]
}

fn verdict_counts<'g>(cx: &ReportContext, groups: impl Iterator<Item = &'g Triaged<'g>>) -> Vec<String> {
    let mut verdicts: Vec<Verdict> = groups.map(|triaged| cx.group(triaged.group).verdict).collect();
    verdicts.order();
    let count = |same: &[Verdict]| {
        let label = match same[0] {
            Verdict::Unknown => cx.locale.lang.pick("Trend unknown", "趋势未知"),
            verdict => labels::verdict(verdict, cx.locale.lang),
        };
        cx.say(say!("{label}: {count}", "{label}：{count}", label = label, count = same.len()))
    };
    verdicts.chunk_by(|a, b| a == b).rev().map(count).collect()
}

/// The basis of the verdict, followed by the headroom.
pub fn with_headroom(cx: &ReportContext, group: u32, mut basis: Vec<String>) -> Vec<String> {
    basis.extend(wording::headroom_sentences(cx.group(group)).into_iter().map(|sentence| cx.say(sentence)));
    basis
}
