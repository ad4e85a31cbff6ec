//! A topic's steady traffic has stopped.

use crate::metrics::Verdict;
use crate::rules::prelude::*;

pub const RULE: Rule = Rule {
    page: page!("traffic-stopped"),
    needs: &[Need::SecondSnapshot, Need::Times, Need::RawOffsets],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (case, trend) = (subject.case, subject.trend()?);
    let silence = trend.silences.iter().max_by(|a, b| a.rate.total_cmp(&b.rate))?;
    let topics = trend.silences.iter().map(|silence| {
        case.timeline.names.given(silence.topic).map_or(say!("its topic", "所消费的主题").into(), Fact::from)
    });
    let title = say!(
        "Nothing has been written to {topics} for {silent}",
        "{topics}已有{silent}没有新消息写入",
        topics = Fact::List(topics.collect()),
        silent = wording::span(trend, silence.since)
    );
    let before = say!(
        "Until {since} it got a steady {produced}. Unless that is planned, the fault lies with its producers, and a low lag hides it.",
        "{since}之前的流量稳定在{produced}。如果不是计划内的，问题出在生产端，此时积压很低并不代表正常。",
        since = wording::frame(trend, silence.since),
        produced = Fact::Rate(silence.rate)
    );
    let upstream = silence.upstream.map(|group| {
        say!(
            "{group} stopped committing at the same moment, so it probably writes this topic.",
            "{group}在同一时刻停止了提交，该主题很可能由它写入。",
            group = case.subject(group).name()
        )
    });
    // A load that has ended is no fault, and while a backlog remains it only helps.
    let is_starved = subject.metrics.verdict == Verdict::KeepingUp;
    let finding =
        Finding::new(if is_starved { Severity::Warning } else { Severity::Info }, Confidence::Observed, title);
    let lines = subject.rows().filter(|(_, row)| row.topic == silence.topic).map(|(_, row)| row.line);
    Some(
        Finding { topic: silence.topic, ..finding }
            .during(trend, silence.since, None)
            .at(lines)
            .because(before)
            .because(upstream),
    )
}
