//! A finding's title, its groups and its source lines.

use crate::locale::{Fact, Locale, Phrase, say};
use crate::model::{Evidence, Line, Seen};
use crate::report::cells::group_link;
use crate::report::document::{Inline, Link, Text};
use crate::report::{ReportContext, runbook};
use crate::rules::{Confidence, Finding};
use crate::sorting::Sorting;

const NAMED_GROUPS: usize = 3;
const LISTED_RUNS: usize = 3;

/// A title that stands without its evidence must say when it is only a suspicion.
pub fn graded_title(locale: Locale, finding: &Finding) -> Text {
    let title = finding.title.clone();
    locale
        .say(&match finding.confidence {
            Confidence::Suspected => say!("{title} (suspected)", "{title}（疑似）", title = title),
            _ => title,
        })
        .into()
}

/// Puts the name of a finding's only group before its `title`.
pub fn titled(cx: &ReportContext, finding: &Finding, title: Text, names_groups: bool) -> Text {
    match finding.groups[..] {
        [only] if names_groups => group_link(cx, only).then(cx.colon()).then(title),
        _ => title,
    }
}

pub fn shared_title(locale: Locale, alike: &[&Finding]) -> String {
    let kind = runbook::title_of(alike[0].code, locale.lang);
    let mut groups: Vec<u32> = alike.iter().flat_map(|finding| &finding.groups).copied().collect();
    groups.order();
    groups.dedup();
    locale.say(&match groups.len() {
        0 | 1 => say!("{kind} ({count})", "{kind}（{count}项）", kind = kind, count = alike.len()),
        count => {
            say!("{kind}, in {groups}", "{kind}（{groups}个消费组）", kind = kind, groups = Fact::groups(count))
        }
    })
}

/// Empty unless the finding is about several groups.
pub fn several_groups(cx: &ReportContext, finding: &Finding) -> Text {
    if finding.groups.len() < 2 {
        return Text::default();
    }
    let named = finding.groups.iter().take(NAMED_GROUPS).map(|group| group_link(cx, *group));
    let more = finding.groups.len().saturating_sub(NAMED_GROUPS);
    let more = (more > 0).then(|| cx.say(say!(" and {more} more", " 及另外{more}个", more = more)));
    Text::from(cx.word("Groups: ", "消费组：")).then(Text::join(named, cx.comma())).then(more)
}

/// Runs of neighbouring lines in one source. `lines` are sorted.
pub fn line_runs<'l>(cx: &ReportContext, lines: &'l [Line]) -> impl Iterator<Item = &'l [Line]> {
    let sources = &cx.timeline.sources;
    lines.chunk_by(|a, b| a.0 + 1 == b.0 && sources.of(*a) == sources.of(*b))
}

/// As in `ticket.txt:3–5, 9`.
pub fn source_lines(cx: &ReportContext, lines: &[Line]) -> Text {
    let sources = &cx.timeline.sources;
    let mut runs = line_runs(cx, lines);
    let mut previous = None;
    let run = |run: &[Line]| {
        let (source, first) = sources.locate(run[0]);
        let mut text = match previous.replace(source) == Some(source) {
            true => first.to_string(),
            false => format!("{}:{first}", cx.short_name(source)),
        };
        if run.len() > 1 {
            text += &format!("–{}", first as usize + run.len() - 1);
        }
        Inline::Link(text, Link::Line(run[0].0)).into()
    };
    let listed = Text::join(runs.by_ref().take(LISTED_RUNS).map(run), ", ");
    listed.then(runs.next().map(|_| ", …"))
}

/// Some clients' logs would look no different if something were wrong.
pub fn quiet_log(cx: &ReportContext) -> Option<Phrase> {
    let is_quiet = |item: &Evidence| matches!(item.seen, Seen::Logged { speaker: Some(by), .. } if by.is_quiet());
    (cx.findings.ranked.is_empty() && cx.timeline.evidence.iter().any(is_quiet)).then(|| {
        say!(
            "This client does not log every slow handler, pause or skip, so its quiet log does not show health.",
            "该客户端不会记录所有的处理过慢、进程停顿或跳过消息，因此日志没有异常并不说明消费正常。"
        )
    })
}
