//! Several live groups stand at one offset.

use std::collections::BTreeMap;

use crate::metrics::{Presence, Standstill, TopicMetrics, Verdict};
use crate::model::Seen;
use crate::rules::prelude::*;
use crate::rules::shared::{cause, outliers};
use crate::sorting::Sorting;

pub const RULE: Rule = Rule {
    page: page!("shared-stall"),
    needs: &[Need::Offsets, Need::Partitions],
    replaces: &["stuck-partition", "stalled-member", "stalled-group", "partition-skew", "slow-member"],
    check: Check::Case(check),
};

fn check(case: &MeasuredCase) -> Vec<Finding> {
    case.metrics
        .topics
        .iter()
        .filter(|topic| topic.readers.len() >= 2)
        .filter_map(|topic| on_topic(case, topic))
        .collect()
}

fn on_topic(case: &MeasuredCase, topic: &TopicMetrics) -> Option<Finding> {
    let mut waiting: BTreeMap<(u32, i64), Vec<usize>> = BTreeMap::new();
    for (group, share) in &topic.readers {
        let subject = case.subject(*group);
        let load = &subject.metrics.topics[*share as usize];
        let suspects = match subject.trend() {
            _ if load.is_left
                || subject.metrics.presence == Presence::NoMembers
                || subject.metrics.verdict == Verdict::KeepingUp =>
            {
                continue;
            }
            Some(trend) => load
                .series
                .clone()
                .filter(|series| trend.track(*series).is_some_and(|track| track.stall.is_some()))
                .collect(),
            None => outliers::standing_out(&subject, load).map(|(series, _)| series).unwrap_or_default(),
        };
        for (series, row) in suspects.into_iter().map(|series| (series, case.timeline.latest(series))) {
            // Groups that have read nothing agree by accident.
            if let Some(commit) =
                row.offsets.committed.get().filter(|commit| *commit > row.offsets.start.get().unwrap_or(0))
            {
                waiting.entry((row.partition, commit)).or_default().push(series);
            }
        }
    }
    waiting.retain(|_, series| series.len() >= 2);
    let (&(partition, offset), first) = waiting.iter().max_by_key(|(_, series)| series.len())?;
    let series: Vec<usize> = waiting.values().flatten().copied().collect();
    let mut groups: Vec<u32> = series.iter().map(|series| case.timeline.latest(*series).group).collect();
    groups.order();
    groups.dedup();

    let title = say!(
        "{stalled} stand at the same offset, {offset}, on {partition}",
        "{stalled}个消费组都停在{partition}的同一位点{offset}",
        stalled = Fact::groups(first.len()),
        offset = Fact::Id(offset),
        partition = case.partitions(&first[..1])
    );
    let frozen = |series: &usize| {
        let trend = case.subject(case.timeline.latest(*series).group).trend()?;
        Some((trend, *series, trend.track(*series)?.stall?))
    };
    let finding = match first.iter().filter_map(frozen).max_by_key(|(.., stall)| stall.grade) {
        Some((trend, series, stall)) => {
            let standstill = Standstill { grade: stall.grade, has_traffic: stall.has_traffic };
            cause::standstill(trend, standstill, stall.since, &[series], title)
        }
        None => Finding::new(Severity::Warning, Confidence::Suspected, title),
    };
    let evidence = case.timeline.log_evidence(topic.cluster, topic.topic, Some(partition));
    let open = evidence
        .iter()
        .filter_map(
            |item| if let Seen::OpenTransaction { offset } = item.seen { Some((item.line, offset)) } else { None },
        )
        .min_by_key(|open| open.1);
    let reading = match open {
        None if evidence.iter().any(|item| item.seen == Seen::IdleProducer) => say!(
            "No producer has a transaction open there, so a record that none of them can read is the likely cause.",
            "该分区上没有未结束的事务，原因很可能是该处有一条所有消费者都无法解析的消息。"
        ),
        Some((_, start)) => say!(
            "A producer has had a transaction open there since offset {start}.",
            "有生产者在该分区上的事务自位点{start}起一直未结束。",
            start = Fact::Id(start)
        ),
        None => say!(
            "Separate consumers do not stop at one offset by chance: an open transaction or an unreadable record is likelier than a fault in each.",
            "互不相关的消费者不会碰巧停在同一位点：比起各自出故障，更可能是存在未结束的事务或无法解析的消息。"
        ),
    };
    let more = say!(
        "They also agree on {other} more.",
        "另有{other}个分区也是如此。",
        other = Fact::partitions(waiting.len() - 1)
    );
    Some(
        Finding { groups, ..finding }
            .on(series)
            .at(open.map(|open| open.0))
            .because(reading)
            .because((waiting.len() > 1).then_some(more)),
    )
}
