//! Findings as cards: title, evidence, source lines and the runbook's advice. Findings of one kind share a card.

use crate::locale::{Fact, Phrase, say};
use crate::model::Line;
use crate::model::{Evidence, Seen};
use crate::report::document::{Block, Card, Link, List, Part, Span, Text};
use crate::report::{Reporter, Severity, labels, runbook};
use crate::rules::Finding;

const NAMED_GROUPS: usize = 3;
const LISTED_RUNS: usize = 3;
/// On a card about several groups. A group's own view lists more.
const LISTED_ACROSS_GROUPS: usize = 5;
const LISTED_IN_ONE_GROUP: usize = 30;

impl Reporter<'_> {
    /// `findings` are most important first.
    pub(in crate::report) fn findings_part(&self, findings: &[&Finding], names_groups: bool) -> Part {
        let card = |(place, alike): (usize, &Vec<&Finding>)| Block::Card(self.card(alike, names_groups, place == 0));
        let mut blocks: Vec<Block> = merged(findings).iter().enumerate().map(card).collect();
        if blocks.is_empty() {
            let nothing = self
                .word("The checks that this input allows found nothing.", "在现有输入能够检查的范围内，未发现问题。");
            blocks.push(Block::Paragraph(
                self.locale.paragraph([nothing].into_iter().chain(self.say_all([self.quiet_log()]))).into(),
            ));
        }
        Part::new("findings", self.word("Findings", "诊断结论"), blocks)
    }

    /// Some clients' logs would look no different if something were wrong.
    pub(in crate::report) fn quiet_log(&self) -> Option<Phrase> {
        let is_quiet = |item: &Evidence| matches!(item.seen, Seen::Logged { speaker: Some(by), .. } if by.is_quiet());
        (self.findings.ranked.is_empty() && self.timeline.evidence.iter().any(is_quiet)).then(|| {
            say!(
                "This client does not log every slow handler, pause or skip, so its quiet log does not show health.",
                "该客户端不会记录所有的处理过慢、进程停顿或跳过消息，因此日志没有异常并不说明消费正常。"
            )
        })
    }

    fn card(&self, alike: &[&Finding], names_groups: bool, is_first: bool) -> Card {
        let first = alike[0];
        let (title, body) = match alike {
            [only] => (self.titled(only, self.locale.say(&only.title).into(), names_groups), self.single_body(only)),
            _ => (self.shared_title(alike).into(), self.shared_body(alike, names_groups)),
        };
        let advice = if first.severity > Severity::Info { self.advice_lists(first) } else { Vec::new() };
        let advice_title = self.word("Causes and next steps", "可能原因与处理步骤");
        Card { severity: first.severity, title, body, advice_title, advice, is_open: is_first }
    }

    fn single_body(&self, finding: &Finding) -> Vec<Block> {
        let paragraphs = [self.evidence(finding).into(), self.several_groups(finding)];
        let confidence = labels::confidence(finding.confidence, self.locale.lang).into();
        let small_print = Text::join([confidence, self.source_lines(&finding.lines), code_link(finding)], " · ");
        let paragraphs = paragraphs.into_iter().filter(|text| !text.is_empty()).map(Block::Paragraph);
        paragraphs.chain([Block::Note(small_print)]).collect()
    }

    /// Across groups, the evidence of the first stands for the rest.
    fn shared_body(&self, alike: &[&Finding], names_groups: bool) -> Vec<Block> {
        let most = if names_groups { LISTED_ACROSS_GROUPS } else { LISTED_IN_ONE_GROUP };
        let item = |(place, finding): (usize, &&Finding)| {
            let title = self.titled(finding, self.graded_title(finding), names_groups);
            let evidence = (place == 0 || !names_groups).then(|| self.evidence(finding));
            let told = Text::join([title, evidence.into()], self.locale.lang.pick(". ", "。"));
            let line = self.source_lines(&finding.lines[..finding.lines.len().min(1)]);
            Text::join([told, self.several_groups(finding), line], " · ")
        };
        let more = alike.len().checked_sub(most).filter(|more| *more > 0);
        let more = more
            .map(|more| self.say(say!("{more} more in the JSON report", "另有{more}条，见 JSON 报告", more = more)));
        let small_print = Text::join([more.into(), code_link(alike[0])], " · ");
        vec![Block::bullets(alike.iter().take(most).enumerate().map(item)), Block::Note(small_print)]
    }

    /// Puts the name of a finding's only group before its `title`.
    pub(in crate::report) fn titled(&self, finding: &Finding, title: Text, names_groups: bool) -> Text {
        match finding.groups[..] {
            [only] if names_groups => self.group_link(only).then(self.colon()).then(title),
            _ => title,
        }
    }

    /// The title of its runbook page.
    pub(in crate::report) fn kind_of(&self, finding: &Finding) -> &'static str {
        runbook::find(finding.code).map_or(finding.code, |page| runbook::title(&page, self.locale.lang))
    }

    pub(in crate::report) fn shared_title(&self, alike: &[&Finding]) -> String {
        let kind = self.kind_of(alike[0]);
        let mut groups: Vec<u32> = alike.iter().flat_map(|finding| &finding.groups).copied().collect();
        groups.sort_unstable();
        groups.dedup();
        self.say(match groups.len() {
            0 | 1 => say!("{kind} ({count})", "{kind}（{count}项）", kind = kind, count = alike.len()),
            count => {
                say!("{kind}, in {groups}", "{kind}（{groups}个消费组）", kind = kind, groups = Fact::groups(count))
            }
        })
    }

    fn advice_lists(&self, finding: &Finding) -> Vec<(String, List)> {
        let advice = self.advice(finding);
        let list = |is_numbered, items| List { is_numbered, items };
        vec![
            (self.word("Possible causes", "可能原因"), list(false, advice.causes)),
            (self.word("Check first", "先确认"), list(false, advice.check)),
            (self.word("What to do", "处理步骤"), list(true, advice.steps)),
            (self.word("Avoid", "不要这样做"), list(false, advice.warning)),
        ]
    }

    pub(in crate::report) fn evidence(&self, finding: &Finding) -> String {
        self.locale.paragraph(finding.sentences().map(|sentence| self.locale.say(sentence)))
    }

    /// Empty unless the finding is about several groups.
    pub(in crate::report) fn several_groups(&self, finding: &Finding) -> Text {
        if finding.groups.len() < 2 {
            return Text::default();
        }
        let named = finding.groups.iter().take(NAMED_GROUPS).map(|group| self.group_link(*group));
        let more = finding.groups.len().saturating_sub(NAMED_GROUPS);
        let more = (more > 0).then(|| self.say(say!(" and {more} more", " 及另外{more}个", more = more)));
        Text::from(self.word("Groups: ", "消费组：")).then(Text::join(named, self.comma())).then(more)
    }

    /// Runs of neighbouring lines in one source. `lines` are sorted.
    pub(in crate::report) fn line_runs<'l>(&self, lines: &'l [Line]) -> impl Iterator<Item = &'l [Line]> {
        let sources = &self.timeline.sources;
        lines.chunk_by(|a, b| a.0 + 1 == b.0 && sources.of(*a) == sources.of(*b))
    }

    /// As in `ticket.txt:3–5, 9`.
    pub(in crate::report) fn source_lines(&self, lines: &[Line]) -> Text {
        let sources = &self.timeline.sources;
        let mut runs = self.line_runs(lines);
        let mut previous = None;
        let run = |run: &[Line]| {
            let (source, first) = sources.locate(run[0]);
            let mut text = match previous.replace(source) == Some(source) {
                true => first.to_string(),
                false => format!("{}:{first}", self.short_name(source)),
            };
            if run.len() > 1 {
                text += &format!("–{}", first as usize + run.len() - 1);
            }
            Span::Link(text, Link::Line(run[0].0)).into()
        };
        let listed = Text::join(runs.by_ref().take(LISTED_RUNS).map(run), ", ");
        listed.then(runs.next().map(|_| ", …"))
    }
}

fn code_link(finding: &Finding) -> Text {
    Span::Link(finding.code.to_owned(), Link::Runbook(finding.code)).into()
}

/// Gathers findings of one code and severity, in the order of the first of each.
pub(in crate::report) fn merged<'a>(findings: &[&'a Finding]) -> Vec<Vec<&'a Finding>> {
    let mut kinds: Vec<Vec<&Finding>> = Vec::new();
    for finding in findings {
        match kinds
            .iter_mut()
            .rev()
            .find(|alike| (alike[0].code, alike[0].severity) == (finding.code, finding.severity))
        {
            Some(alike) => alike.push(finding),
            None => kinds.push(vec![finding]),
        }
    }
    kinds
}
