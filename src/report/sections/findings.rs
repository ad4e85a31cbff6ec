//! Findings as cards: title, evidence, source lines and the runbook's advice. Findings of one kind share a card.

use crate::locale::{Locale, say};
use crate::report::document::{Card, Element, Inline, Link, List, Part, Text};
use crate::report::{ReportContext, Severity, labels, triage, wording};
use crate::rules::Finding;

/// On a card about several groups. A group's own view lists more.
const LISTED_ACROSS_GROUPS: usize = 5;
const LISTED_IN_ONE_GROUP: usize = 30;

/// `findings` are most important first.
pub fn findings_part(cx: &ReportContext, findings: &[&Finding], names_groups: bool) -> Part {
    let card = |(place, alike): (usize, &Vec<&Finding>)| Element::Card(card(cx, alike, names_groups, place == 0));
    let mut elements: Vec<Element> = triage::merge_alike(findings).iter().enumerate().map(card).collect();
    if elements.is_empty() {
        let nothing =
            cx.word("The checks that this input allows found nothing.", "在现有输入能够检查的范围内，未发现问题。");
        elements.push(Element::Paragraph(
            cx.locale.paragraph([nothing].into_iter().chain(cx.say_all([wording::quiet_log(cx)]))).into(),
        ));
    }
    Part::new("findings", cx.word("Findings", "诊断结论"), elements)
}

fn card(cx: &ReportContext, alike: &[&Finding], names_groups: bool, is_first: bool) -> Card {
    let first = alike[0];
    let (title, body) = match alike {
        [only] => (wording::titled(cx, only, cx.locale.say(&only.title).into(), names_groups), single_body(cx, only)),
        _ => (wording::shared_title(cx.locale, alike).into(), shared_body(cx, alike, names_groups)),
    };
    let advice = if first.severity > Severity::Info { advice_lists(cx, first) } else { Vec::new() };
    let advice_title = cx.word("Causes and next steps", "可能原因与处理步骤");
    Card { severity: first.severity, title, body, advice_title, advice, is_open: is_first }
}

fn single_body(cx: &ReportContext, finding: &Finding) -> Vec<Element> {
    let paragraphs = [evidence(cx.locale, finding).into(), wording::several_groups(cx, finding)];
    let confidence = labels::confidence(finding.confidence, cx.locale.lang).into();
    let small_print = Text::join([confidence, wording::source_lines(cx, &finding.lines), code_link(finding)], " · ");
    let paragraphs = paragraphs.into_iter().filter(|text| !text.is_empty()).map(Element::Paragraph);
    paragraphs.chain([Element::Note(small_print)]).collect()
}

/// Across groups, the evidence of the first stands for the rest.
fn shared_body(cx: &ReportContext, alike: &[&Finding], names_groups: bool) -> Vec<Element> {
    let most = if names_groups { LISTED_ACROSS_GROUPS } else { LISTED_IN_ONE_GROUP };
    let item = |(place, finding): (usize, &&Finding)| {
        let title = wording::titled(cx, finding, wording::graded_title(cx.locale, finding), names_groups);
        let evidence = (place == 0 || !names_groups).then(|| evidence(cx.locale, finding));
        let told = Text::join([title, evidence.into()], cx.locale.lang.pick(". ", "。"));
        let line = wording::source_lines(cx, &finding.lines[..finding.lines.len().min(1)]);
        Text::join([told, wording::several_groups(cx, finding), line], " · ")
    };
    let more = alike.len().checked_sub(most).filter(|more| *more > 0);
    let more =
        more.map(|more| cx.say(say!("{more} more in the JSON report", "另有{more}条，见 JSON 报告", more = more)));
    let small_print = Text::join([more.into(), code_link(alike[0])], " · ");
    vec![Element::bullets(alike.iter().take(most).enumerate().map(item)), Element::Note(small_print)]
}

fn advice_lists(cx: &ReportContext, finding: &Finding) -> Vec<(String, List)> {
    let advice = wording::advice(cx, finding);
    let list = |is_numbered, items| List { is_numbered, items };
    vec![
        (cx.word("Possible causes", "可能原因"), list(false, advice.causes)),
        (cx.word("Check first", "先确认"), list(false, advice.check)),
        (cx.word("What to do", "处理步骤"), list(true, advice.steps)),
        (cx.word("Avoid", "不要这样做"), list(false, advice.warning)),
    ]
}

fn evidence(locale: Locale, finding: &Finding) -> String {
    locale.paragraph(finding.sentences().map(|sentence| locale.say(sentence)))
}

fn code_link(finding: &Finding) -> Text {
    Inline::Link(finding.code.to_owned(), Link::Runbook(finding.code)).into()
}
