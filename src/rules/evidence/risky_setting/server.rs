//! Remarks on the settings of topics, brokers and their hosts.

use super::review::{Remark, Review};
use crate::locale::{Phrase, say};
use crate::metrics::thresholds::SHORT_RETENTION_HOURS;
use crate::rules::Severity::{Info, Warning};

const HOUR_MS: i64 = 3_600_000;
const MEGABYTE: i64 = 1 << 20;
const GIGABYTE: i64 = 1 << 30;

pub fn topic(review: &Review) -> Vec<Remark> {
    let deletes = review.word("cleanup.policy") != Some("compact");
    let factor = review.replication.map(|(factor, _)| i64::from(factor));
    let unreplicated = review.replication.filter(|(factor, _)| *factor == 1);
    let own = [
        unreplicated.map(|(_, line)| Remark::new(Info, "replication.factor=1".to_owned(), one_copy(), line)),
        review
            .if_within("retention.ms", 0..SHORT_RETENTION_HOURS * HOUR_MS, Info, short_retention())
            .filter(|_| deletes),
        review.if_within("retention.bytes", 0.., Info, size_limit()).filter(|_| deletes),
        review.if_within("segment.bytes", ..100 * MEGABYTE, Info, small_segments()),
        review.if_within("flush.messages", ..i64::MAX, Info, forced_flush()),
        review.if_within("flush.ms", ..i64::MAX, Info, forced_flush()),
    ];
    own.into_iter().chain(durability(review, factor)).flatten().collect()
}

pub fn broker(review: &Review) -> Vec<Remark> {
    // The finest unit that is set decides.
    let units = [("log.retention.ms", HOUR_MS), ("log.retention.minutes", 60), ("log.retention.hours", 1)];
    let retention = units.into_iter().find(|(key, _)| review.number(key).is_some());
    let own = [
        review.if_word(
            "auto.create.topics.enable",
            "true",
            Info,
            say!(
                "a typing error creates a topic. Set it to false in production.",
                "写错主题名就会创建新主题。生产环境应设为 false。"
            ),
        ),
        review.if_word("default.replication.factor", "1", Info, one_copy()),
        retention.and_then(|(key, per_hour)| {
            review.if_within(key, 0..SHORT_RETENTION_HOURS * per_hour, Info, short_retention())
        }),
        review.if_within("log.retention.bytes", 0.., Info, size_limit()),
        review.if_within("log.segment.bytes", ..100 * MEGABYTE, Info, small_segments()),
        review.if_within("log.flush.interval.messages", ..i64::MAX, Info, forced_flush()),
        review.if_within("log.flush.interval.ms", ..i64::MAX, Info, forced_flush()),
        review.if_within(
            "num.network.threads",
            ..3,
            Info,
            say!("requests may queue. 3 to 8 is usual.", "请求可能排队。通常取 3 到 8。"),
        ),
        review.if_within(
            "num.io.threads",
            ..8,
            Info,
            say!("requests may queue. 8 to 16 is usual.", "请求可能排队。通常取 8 到 16。"),
        ),
        review.if_within(
            "replica.lag.time.max.ms",
            30_001..,
            Info,
            say!(
                "a longer limit only hides slow followers, and acks=all waits for them.",
                "调大此值只会掩盖同步缓慢的副本，而 acks=all 的写入还要等待它们。"
            ),
        ),
        review.if_within(
            "offsets.retention.minutes",
            ..10_080,
            Info,
            say!(
                "a group that is stopped for this long loses its commits.",
                "消费组停止这么久之后会丢失已提交的位点。"
            ),
        ),
    ];
    own.into_iter().chain(durability(review, None)).flatten().collect()
}

pub fn host(review: &Review) -> Vec<Remark> {
    let heap = || {
        say!(
            "a broker does best with 4 to 8 GB, which leaves the rest to the page cache.",
            "Broker 的堆以 4 到 8 GB 为宜，其余内存留给页缓存。"
        )
    };
    [
        review.if_within("vm.swappiness", 2.., Info, say!("swapping pauses the broker. Use 0 or 1.", "内存换页会使 Broker 停顿。建议设为 0 或 1。")),
        review.if_within("vm.dirty_background_ratio", 11.., Info, say!("a lower value softens flush spikes.", "调低此值可以缓解刷盘尖峰。")),
        review.if_within("heap.bytes", ..4 * GIGABYTE, Info, heap()),
        review.if_within("heap.bytes", 8 * GIGABYTE + 1.., Info, heap()),
        review.if_within("open.files", 0..65_535, Info, say!(
            "each segment and connection needs a descriptor, and a broker that runs out stops. Allow 100,000 or more.",
            "每个日志段和连接都需要文件描述符，耗尽后 Broker 会停止工作。建议不低于 100,000。"
        )),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn durability(review: &Review, replication: Option<i64>) -> [Option<Remark>; 3] {
    [
        review.if_word("unclean.leader.election.enable", "true", Warning, say!(
            "a replica that is behind can become leader, which loses acknowledged records. Set it to false in production.",
            "落后的副本可能成为 Leader，导致已确认的消息丢失。生产环境应设为 false。"
        )),
        review.if_word("min.insync.replicas", "1", Info, say!(
            "acks=all can be met by the leader alone. Use 2, with 3 replicas.",
            "仅 Leader 写入即可满足 acks=all。建议设为 2，并使用 3 个副本。"
        )).filter(|_| replication != Some(1)),
        replication.and_then(|factor| review.if_within("min.insync.replicas", factor.max(2).., Warning, say!(
            "it leaves no spare replica, so as soon as one is missing, writes with acks=all are refused and, from Kafka 3.7, consumers get nothing new whatever the acks.",
            "没有留出冗余副本，只要缺少一个副本，acks=all 的写入就会被拒绝；从 Kafka 3.7 起，无论 acks 是多少，消费者都读不到新消息。"
        ))),
    ]
}

fn one_copy() -> Phrase {
    say!(
        "with one copy, a partition is offline whenever its broker is. Use 3.",
        "只有一个副本时，Broker 一旦停机分区就不可用。建议设为 3。"
    )
}

fn short_retention() -> Phrase {
    say!(
        "records are deleted within a day, read or not. It must outlast the longest backlog.",
        "消息不到一天就会被删除，无论是否已消费。保留时间必须长于最久的积压。"
    )
}

fn size_limit() -> Phrase {
    say!(
        "a surge deletes the oldest records sooner than the time limit would.",
        "流量突增时，最早的消息会在到达保留时间之前被删除。"
    )
}

fn small_segments() -> Phrase {
    say!(
        "small segments mean many open files. 1 GB suits most topics.",
        "日志段太小会产生大量打开的文件。多数主题适合 1 GB。"
    )
}

fn forced_flush() -> Phrase {
    say!(
        "forced flushes cost throughput, and replicas give the durability. Leave it unset.",
        "强制刷盘会降低吞吐，而持久性由副本保证。建议不要设置。"
    )
}
