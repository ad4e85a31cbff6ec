//! Phrases that several rules use. They must also read well when the snapshots have no times.

use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::SAME_TRAFFIC;
use crate::metrics::{Rates, Trend};
use crate::model::{Origin, OwnerId, Seen};
use crate::rules::Subject;

/// As `orders [3, 7]`.
pub fn numbered(topic: impl Into<Fact>, partitions: impl Iterator<Item = u32>) -> Phrase {
    let numbers = Fact::list(partitions.map(|partition| Fact::Id(partition.into())));
    say!("{topic} [{numbers}]", "{topic} [{numbers}]", topic = topic.into(), numbers = numbers)
}

/// A frame by its time, or else by its number.
pub fn frame(trend: &Trend, frame: usize) -> Fact {
    let frame = trend.frames[frame];
    frame.time.map_or_else(
        || say!("snapshot {snapshot}", "第{snapshot}个快照", snapshot = frame.snapshot + 1).into(),
        Fact::from,
    )
}

/// How long it is from a frame to the last one.
pub fn span(trend: &Trend, from: usize) -> Fact {
    if trend.is_timed {
        Fact::Seconds(trend.seconds_after(from))
    } else {
        say!("{n}", "{n}个快照", n = Fact::snapshots(trend.frames.len() - from)).into()
    }
}

/// Between a frame and the one before.
pub fn step(trend: &Trend, to: usize) -> Phrase {
    say!(
        "between {after} and {before}",
        "{after}至{before}之间",
        after = frame(trend, to.max(1) - 1),
        before = frame(trend, to.max(1))
    )
}

/// `is_mean` says that production is the mean of its cycles.
pub fn flow(rates: Rates, is_mean: bool) -> Option<Phrase> {
    let (produced, consumed) = (Fact::Rate(rates.produce?), Fact::Rate(rates.consume?));
    Some(match is_mean {
        true => say!(
            "Over their peaks and troughs producers write {produced} there, and commits advance {consumed}.",
            "高峰与低谷平均下来，这些分区的生产速率为{produced}，消费速率为{consumed}。",
            produced = produced,
            consumed = consumed
        ),
        false => say!(
            "Producers write {produced} there, and commits advance {consumed}.",
            "这些分区的生产速率为{produced}，消费速率为{consumed}。",
            produced = produced,
            consumed = consumed
        ),
    })
}

pub fn production(before: Rates, after: Rates) -> Option<Phrase> {
    if (after.produce? / before.produce? - 1.0).abs() < SAME_TRAFFIC {
        return Some(say!(
            "Production stayed at about {steady}.",
            "生产速率基本不变，约为{steady}。",
            steady = Fact::Rate(after.produce?)
        ));
    }
    Some(say!(
        "Production went from {produced_before} to {produced_after}.",
        "生产速率从{produced_before}变为{produced_after}。",
        produced_before = Fact::Rate(before.produce?),
        produced_after = Fact::Rate(after.produce?)
    ))
}

pub fn consumption(before: Rates, after: Rates) -> Option<Phrase> {
    Some(say!(
        "Consumption went from {consumed_before} to {consumed_after}.",
        "消费速率从{consumed_before}变为{consumed_after}。",
        consumed_before = Fact::Rate(before.consume?),
        consumed_after = Fact::Rate(after.consume?)
    ))
}

/// A Chinese sentence brings its own measure word.
pub fn offsets(count: f64) -> Phrase {
    if count.round() == 1.0 {
        say!("{n} offset", "{n}", n = Fact::about(count))
    } else {
        say!("{n} offsets", "{n}", n = Fact::about(count))
    }
}

/// The doubt about a count of no members, when only a monitor gave it and no member was ever seen.
pub fn monitor_blind_spot(subject: &Subject) -> Option<Phrase> {
    let timeline = subject.case.timeline;
    let seen = || subject.evidence().iter().map(|item| &item.seen);
    let is_blind = timeline.has_origin(subject.group, Origin::Monitor)
        && seen().any(|seen| *seen == Seen::MemberCount { members: 0 })
        && !seen()
            .any(|seen| matches!(seen, Seen::State { .. } | Seen::Member { .. } | Seen::MemberCount { members: 1.. }))
        && timeline.samples(subject.group.series()).all(|row| row.owner == OwnerId::UNKNOWN);
    is_blind.then(|| {
        say!(
            "The count comes from a monitor, and kafka_exporter shows a healthy group that uses group.protocol=consumer as empty. Confirm with kafka-consumer-groups.sh --describe from Kafka 4.",
            "消费者实例数来自监控，而 kafka_exporter 会把使用 group.protocol=consumer 的正常消费组显示为没有实例。请用 Kafka 4 的 kafka-consumer-groups.sh --describe 核实。"
        )
    })
}
