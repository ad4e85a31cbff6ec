//! Owned partitions have no commit.

use crate::metrics::Presence;
use crate::metrics::thresholds::LIKELY_STALL;
use crate::model::{Origin, OwnerId};
use crate::rules::prelude::*;
use crate::timeline::{Sample, Series};

pub const RULE: Rule = Rule {
    page: page!("never-committed"),
    needs: &[Need::Offsets, Need::Owners],
    replaces: &[],
    check: Check::Group(check),
};

fn check(subject: &Subject) -> Option<Finding> {
    let (timeline, metrics) = (subject.case.timeline, subject.metrics);
    if metrics.lag.unknown == 0
        || metrics.presence != Presence::Members
        || timeline.has_origin(subject.group, Origin::ShareGroup)
    {
        return None;
    }
    let lacks_commit = |row: Sample| !row.offsets.committed.is_known() && row.offsets.lag().is_none();
    let rows = subject
        .rows()
        .filter(|(series, row)| row.owner != OwnerId::NOBODY && timeline.series(*series).iter().all(lacks_commit));
    let series: Vec<usize> = rows.map(|(series, _)| series).collect();
    let ends = |pick: fn(Series) -> Sample| {
        series
            .iter()
            .filter_map(|series| pick(timeline.series(*series)).offsets.end.get())
            .map(|end| end as f64)
            .reduce(|a, b| a + b)
    };
    let (first, last) = (ends(|series| series.first()), ends(|series| series.last()));
    let written = last.zip(first).map_or(0.0, |(last, first)| last - first);
    let samples = timeline.series(*series.first()?);
    let time = |row: Sample| timeline.time_of(row.group, row.snapshot);
    let watched =
        time(samples.last()).zip(time(samples.first())).map_or(0.0, |(last, first)| last.seconds_since(first));

    let title = say!(
        "No commit on {partitions}, so the lag there is unknown",
        "{partitions}没有提交过位点，积压量未知",
        partitions = subject.case.partitions(&series)
    );
    let finding = if metrics.habits.is_disposable {
        Finding::new(Severity::Info, Confidence::Observed, title).because(say!(
            "That is usual for a console tool, a trial or a reader of dead letters.",
            "对控制台工具、临时测试或死信消费者来说，这很常见。"
        ))
    } else if written > 0.0 && watched >= LIKELY_STALL {
        Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "{written} were written there in {span} without one commit. The application may be reading without committing.",
            "{span}内这些分区写入了{written}条消息，却没有任何提交。应用可能在消费但没有提交。",
            written = wording::offsets(written),
            span = Fact::Seconds(watched)
        ))
    } else if last == Some(0.0) {
        Finding::new(Severity::Info, Confidence::Observed, title).because(say!(
            "These partitions are empty, so there has been nothing to commit.",
            "这些分区是空的，本来就没有可提交的内容。"
        ))
    } else {
        Finding::new(Severity::Warning, Confidence::Suspected, title).because(say!(
            "The application may be reading without committing, or it started at the end and no record has come since.",
            "应用可能在消费但没有提交，也可能是从末尾开始消费且之后没有新消息。"
        ))
    };
    let limit = last.filter(|end| *end > 0.0).map(|end| {
        say!(
            "The log ends put an upper limit of {end} on it.",
            "按最大位点计算，积压量的上限为{end}。",
            end = Fact::about(end)
        )
    });
    Some(finding.because(limit).on(series))
}
