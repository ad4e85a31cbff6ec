//! The client asked for an offset that the log does not hold.

use foldhash::HashMap;

use crate::locale::{Fact, Phrase, say};
use crate::model::{Evidence, LogEvent, Name, Seen};
use crate::rules::runbook::page;
use crate::rules::shared::logged::{self, LoggedEvents};
use crate::rules::{Check, Confidence, Finding, Need, Rule, Severity};
use crate::sorting::Sorting;

const MOST_JUMPS_SHOWN: usize = 5;

pub const RULE: Rule = Rule {
    page: page!("offset-out-of-range"),
    needs: &[Need::ClientLog],
    replaces: &[],
    check: Check::Case(|case| logged::findings(case, &[LogEvent::OutOfRange], describe)),
};

/// Where the client was, and where it went instead.
struct Jump {
    topic: Name,
    partition: u32,
    from: i64,
    to: i64,
}

fn describe(log: &LoggedEvents) -> Finding {
    let jumps = jumps(log);
    let skipped: i128 = jumps.iter().map(|one| (i128::from(one.to) - i128::from(one.from)).max(0)).sum();
    let mut finding = if skipped > 0 {
        let title = say!(
            "The client skipped {skipped} offsets after its position fell outside the log",
            "消费位置超出日志范围，客户端跳过了约{skipped}条消息",
            skipped = Fact::Offsets(skipped)
        );
        Finding::new(Severity::Critical, Confidence::Observed, title)
    } else {
        let title = log.counted(say!("The client's position was outside the log", "消费位置超出日志范围"));
        Finding::new(Severity::Warning, Confidence::Observed, title)
    };
    finding.evidence.extend(jumps.iter().take(MOST_JUMPS_SHOWN).map(|one| one.sentence(log)));
    let topic = log.events[0].topic;
    if log.events.iter().all(|item| item.topic == topic) {
        (finding.topic, finding.partitions) = (topic, log.events.iter().filter_map(|item| item.partition).collect());
    }
    let unseen = say!(
        "The log does not show where the client went on, so how much it skipped or repeated is unknown.",
        "日志未显示客户端从何处继续消费，因此无法得知跳过或重复了多少消息。"
    );
    let latest = say!(
        "With auto.offset.reset=latest, such a reset also skips every record that is still in the log.",
        "在 auto.offset.reset=latest 时，这种重置还会跳过日志中仍然保留的全部消息。"
    );
    finding
        .because(jumps.is_empty().then_some(unseen))
        .because((log.setting("auto.offset.reset") == Some("latest")).then_some(latest))
        .because(log.when())
}

/// Pairs each error with the next reset of its partition. A reset alone is only a first start.
fn jumps(log: &LoggedEvents) -> Vec<Jump> {
    let resets = log.beside.iter().filter(|item| item.is_event(LogEvent::PositionReset));
    // One line may tell both, so the error goes first.
    let mut events: Vec<&Evidence> = log.events.iter().copied().chain(resets).collect();
    events.order_by_key(|item| (item.time, item.line));
    let (mut waiting, mut jumps) = (HashMap::default(), Vec::new());
    for item in events {
        let (Seen::Logged { event, offset: Some(offset), .. }, Some(partition)) = (&item.seen, item.partition) else {
            continue;
        };
        if *event == LogEvent::OutOfRange {
            waiting.insert((item.topic, partition), *offset);
        } else if let Some(from) = waiting.remove(&(item.topic, partition)) {
            jumps.push(Jump { topic: item.topic, partition, from, to: *offset });
        }
    }
    // A client that restarts before its next commit makes the same jump again.
    jumps.order_by_key(|one| (one.topic, one.partition, one.from, std::cmp::Reverse(one.to)));
    jumps.dedup_by_key(|one| (one.topic, one.partition, one.from));
    jumps
}

impl Jump {
    fn sentence(&self, log: &LoggedEvents) -> Phrase {
        let outcome = match self.to > self.from {
            true => say!("the records between were never read", "其间的消息从未被消费"),
            false => say!(
                "the log was shorter than the position, and records may be read again",
                "日志比消费位置更短，消息可能被重复消费"
            ),
        };
        say!(
            "On {topic} [{partition}] it moved from offset {from_offset} to {to_offset}: {outcome}.",
            "{topic} [{partition}] 的位点从{from_offset}变为{to_offset}：{outcome}。",
            topic = log.case.timeline.names.text(self.topic),
            partition = Fact::Id(self.partition.into()),
            from_offset = Fact::Id(self.from),
            to_offset = Fact::Id(self.to),
            outcome = outcome
        )
    }
}
