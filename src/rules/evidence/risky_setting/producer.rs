//! Remarks on a producer's settings.

use super::review::{Remark, Review};
use crate::locale::say;
use crate::rules::Severity::{Info, Warning};

pub fn remarks(review: &Review) -> Vec<Remark> {
    // Idempotence is on by default only from Kafka 3.0, and only with acks=all.
    let is_idempotent =
        review.word("enable.idempotence").map_or(matches!(review.word("acks"), None | Some("all")), |on| on == "true");
    let may_retry = review.number("retries") != Some(0);
    [
        review.if_word(
            "acks",
            "0",
            Warning,
            say!(
                "the producer never learns of a failed write, so records are lost in silence.",
                "生产者无法得知写入失败，消息会在不知不觉中丢失。"
            ),
        ),
        review.if_word(
            "acks",
            "1",
            Info,
            say!(
                "records are lost if the leader fails before they are copied. Use all, with min.insync.replicas=2.",
                "如果 Leader 在消息复制完成前故障，消息会丢失。建议使用 all，并设置 min.insync.replicas=2。"
            ),
        ),
        review
            .if_within(
                "max.in.flight.requests.per.connection",
                2..,
                Info,
                say!(
                    "without enable.idempotence=true, a retry can reorder records.",
                    "未启用 enable.idempotence=true 时，重试可能导致消息乱序。"
                ),
            )
            .filter(|_| may_retry && !is_idempotent),
        review.if_word(
            "retries",
            "0",
            Info,
            say!("a passing broker error fails the send.", "Broker 的短暂错误就会导致发送失败。"),
        ),
        review.if_word(
            "linger.ms",
            "0",
            Info,
            say!("5 to 10 ms lets batches fill.", "设为 5 到 10 毫秒可以让批次更满。"),
        ),
        review.if_within(
            "linger.ms",
            1000..,
            Info,
            say!(
                "in light traffic each record waits this long before it is sent.",
                "流量较小时，每条消息都要等待这么久才会发出。"
            ),
        ),
        review.if_within("batch.size", ..16_384, Info, say!("small batches cost throughput.", "批次太小会降低吞吐。")),
        review.if_within(
            "buffer.memory",
            ..32_000_000,
            Info,
            say!("sends may block in a burst. 32 to 64 MB is usual.", "突发流量下发送可能被阻塞。通常取 32 到 64 MB。"),
        ),
        review.if_word(
            "compression.type",
            "none",
            Info,
            say!(
                "lz4, snappy or zstd saves network and disk, unless the payload is already compressed.",
                "除非消息体已经压缩，否则使用 lz4、snappy 或 zstd 可以节省网络和磁盘。"
            ),
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}
