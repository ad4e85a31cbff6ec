//! An incident's times, scope, causes and harm.

use crate::locale::{Fact, say};
use crate::metrics::{Attribution, Cause, Scope};
use crate::report::cells::{owner_link, topic_link};
use crate::report::document::{Inline, Link, Text};
use crate::report::incidents::GroupIncident;
use crate::report::{ReportContext, runbook};

/// Its start and its last frame: no finer than the samples, and with one date when they share it.
pub fn incident_times(cx: &ReportContext, it: &GroupIncident) -> [String; 2] {
    let frames = [it.frame(it.incident.start), it.frame(it.last_frame())];
    let [Some(start), Some(end)] = frames.map(|frame| cx.clock_of(frame)) else {
        return frames.map(|frame| cx.snapshot_name(it.group, frame.snapshot));
    };
    let is_fine = it.trend.seconds_after(0) < 60.0 * (it.trend.frames.len() - 1) as f64;
    let clock = |time| cx.locale.spell(time, if is_fine { "%H:%M:%S" } else { "%H:%M" });
    let day = |time| if start.is_dated() { cx.locale.spell(time, "%Y-%m-%d ") } else { String::new() };
    [day(start) + &clock(start), if day(start) == day(end) { clock(end) } else { day(end) + &clock(end) }]
}

pub fn scope_text(cx: &ReportContext, group: u32, scope: Scope, series: &[usize]) -> Text {
    let partitions = || cx.locale.fact(&cx.case().partitions(series));
    match scope {
        Scope::Group => cx.word("whole group", "整个消费组").into(),
        Scope::Topic(topic) => Text::from(cx.word("topic ", "主题 ")).then(topic_link(cx, group, topic)),
        Scope::Member(owner) => owner_link(cx, group, owner).then(cx.word(", ", "，")).then(partitions()),
        Scope::Partitions => partitions().into(),
    }
}

/// One of several causes comes with its share, and with its partitions where those are not the incident's.
pub fn causes_text(cx: &ReportContext, it: &GroupIncident) -> Text {
    let (causes, lang) = (&it.incident.causes, cx.locale.lang);
    let cause = |cause: &Attribution| {
        let code = cause.cause.code();
        let title = runbook::title_of(code, lang);
        let details = [
            (causes.len() > 1).then(|| cx.locale.fact(&Fact::Share(cause.share))),
            (cause.series != it.incident.series).then(|| cx.locale.fact(&cx.case().partitions(&cause.series))),
            match cause.cause {
                Cause::Unclear | Cause::Standing | Cause::Unseen => Some(cx.word("cause not seen", "原因不明")),
                _ => cause.is_tentative.then(|| cx.word("suspected", "疑似")),
            },
        ];
        let details = details.into_iter().flatten().collect::<Vec<_>>().join(lang.pick(", ", "，"));
        let details = (!details.is_empty()).then(|| cx.say(say!(" ({it})", "（{it}）", it = details)));
        Text::from(Inline::Link(title.to_owned(), Link::Runbook(code))).then(details)
    };
    Text::join(causes.iter().map(cause), lang.pick("; ", "；"))
}

pub fn wait_fact(it: &GroupIncident) -> Option<Fact> {
    Some(duration(it.longest_wait()?, it.incident.began_earlier))
}

pub fn recovery_fact(it: &GroupIncident) -> Option<Fact> {
    Some(duration(it.recovery_seconds()?, it.incident.began_earlier && it.incident.relieved == Some(0)))
}

/// What began before the capture has lasted longer than the capture shows.
fn duration(seconds: f64, began_earlier: bool) -> Fact {
    let time = Fact::Seconds(seconds);
    if began_earlier { say!("over {time}", "超过{time}", time = time).into() } else { time }
}
