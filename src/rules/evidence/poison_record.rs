//! The log names a record that cannot be decoded or handled.

use foldhash::HashMap;

use crate::locale::Phrase;
use crate::metrics::thresholds::DEFAULT_POLL_RECORDS;
use crate::model::{Evidence, LogEvent, Seen, is_topic_name};
use crate::rules::prelude::*;
use crate::rules::shared::logged::{self, LoggedEvents};
use crate::sorting::Sorting;

pub const RULE: Rule = Rule {
    page: page!("poison-record"),
    needs: &[Need::ClientLog],
    replaces: &["stuck-partition", "crash-loop", "stalled-member", "stalled-group", "partition-skew", "large-backlog"],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::PoisonRecord, LogEvent::RecordSkipped], describe)),
};

/// The last that was logged of one partition.
struct FailedRecord<'a> {
    item: &'a Evidence,
    offset: Option<i64>,
    /// The group's row for that partition, and its commit.
    row: Option<(usize, i64)>,
}

impl FailedRecord<'_> {
    fn is_passed(&self) -> bool {
        self.item.is_event(LogEvent::RecordSkipped)
            || self.offset.zip(self.row).is_some_and(|(offset, (_, commit))| commit > offset)
    }

    fn held_series(&self) -> Option<usize> {
        let (offset, (series, commit)) = self.offset.zip(self.row)?;
        (!self.is_passed() && offset.saturating_sub(commit) <= DEFAULT_POLL_RECORDS).then_some(series)
    }
}

fn describe(log: &LoggedEvents) -> Finding {
    let records = records(log);
    let weight = |record: &&FailedRecord| (record.held_series().is_some(), !record.is_passed());
    let worst = records.iter().max_by_key(weight).expect("a log has events");
    let held: Vec<usize> = records.iter().filter_map(FailedRecord::held_series).collect();
    let record = match (log.partitions([worst.item]), worst.offset) {
        (Some(place), Some(offset)) => say!(
            "The record at offset {offset} of {place}",
            "{place}中位点为{offset}的消息",
            offset = Fact::Id(offset),
            place = place
        ),
        _ => say!("A record", "有消息"),
    };
    let finding = if !held.is_empty() {
        let title = say!(
            "{record} cannot be processed, and holds up its partition",
            "{record}无法处理，卡住了所在分区",
            record = record
        );
        let is_stalled = |series: &usize| log.subject.and_then(|it| it.trend()?.track(*series)?.stall).is_some();
        let severity = if held.iter().any(is_stalled) { Severity::Critical } else { Severity::Warning };
        Finding::new(severity, Confidence::Observed, title).because(worst.row.map(|(_, commit)| {
            say!(
                "The client's log names it, and the group's commit stands at {commit}.",
                "客户端日志指明了这条消息，消费位点也停在{commit}。",
                commit = Fact::Id(commit)
            )
        }))
    } else if worst.item.is_event(LogEvent::RecordSkipped) {
        let title = say!("{record} kept failing, and was given up", "{record}反复处理失败，已被放弃", record = record);
        Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "The consumer went on without it. Unless it reached a dead-letter topic, it was never processed.",
            "消费者已跳过它继续消费。除非它进入了死信主题，否则这条消息从未被处理。"
        ))
    } else if worst.is_passed() {
        let title = say!(
            "{record} failed, and the group has since passed it",
            "{record}曾处理失败，消费位点现已越过它",
            record = record
        );
        Finding::new(Severity::Info, Confidence::Observed, title)
    } else {
        let title = say!("{record} cannot be processed", "{record}无法处理", record = record);
        Finding::new(Severity::Warning, Confidence::Observed, title).because(say!(
            "Unless the application moves past it, nothing behind it on that partition is read.",
            "除非应用跳过它，否则该分区中其后的消息都不会被消费。"
        ))
    };
    let others = records.iter().filter(|other| other.item.line != worst.item.line).map(|other| other.item);
    let others = log
        .partitions(others)
        .map(|place| say!("Records also failed on {others}.", "{others}上也有消息处理失败。", others = place));
    // A record that holds up no partition must not replace the findings about the offsets.
    let is_history = held.is_empty() && log.subject.is_some_and(|subject| subject.has_rows());
    Finding { is_history, topic: worst.item.topic, partitions: worst.item.partition.into_iter().collect(), ..finding }
        .on(held)
        .because(others)
        .because(log.when())
        .noting(skip(log, worst))
}

fn records<'a>(log: &LoggedEvents<'a>) -> Vec<FailedRecord<'a>> {
    let mut last = log.events.clone();
    last.reverse();
    last.order_by_key(|item| (item.topic, item.partition));
    last.dedup_by_key(|item| (item.topic, item.partition));
    let rows = log.subject.into_iter().flat_map(|subject| subject.rows());
    let commits: HashMap<_, _> = rows
        .filter_map(|(series, row)| Some(((row.topic, Some(row.partition)), (series, row.offsets.committed.get()?))))
        .collect();
    let record = |item: &'a Evidence| {
        let offset = if let Seen::Logged { offset, .. } = item.seen { offset } else { None };
        FailedRecord { item, offset, row: commits.get(&(item.topic, item.partition)).copied() }
    };
    last.into_iter().map(record).collect()
}

/// Only where the commit is at the record: from further back, good records would be skipped too.
fn skip(log: &LoggedEvents, record: &FailedRecord) -> Option<Phrase> {
    let (offset, (_, commit)) = record.offset.zip(record.row).filter(|_| !record.is_passed())?;
    let topic = log.case.timeline.names.text(record.item.topic);
    (commit == offset && is_topic_name(topic)).then_some(say!(
        "If it may be dropped, laglens reset-plan --skip {topic}:{partition}:{offset} writes the commands that skip this record alone, with a backup and the way back.",
        "如果可以丢弃它，laglens reset-plan --skip {topic}:{partition}:{offset} 会生成只跳过这一条消息的命令，并附带备份和回退步骤。",
        topic = topic,
        partition = Fact::Id(record.item.partition?.into()),
        offset = Fact::Id(offset)
    ))
}
