//! A Kafka Streams application, which a ksqlDB query also is.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "streams",
    label: || [say!("Streams application", "Streams 应用"), say!("Streams applications", "Streams 应用")],
    recognise,
    advice: Some(|| {
        say!(
            "Look for a stream thread that has died or is restoring its state before you restart anything: a restart can begin the restoration again. Scale it with instances or num.stream.threads.",
            "重启之前，先确认是否有 StreamThread 已退出或正在恢复状态：重启可能导致状态重新恢复。扩容可增加实例或调大 num.stream.threads。"
        )
    }),
};

/// `commit.interval.ms`, without exactly-once.
const COMMIT_SECONDS: f64 = 30.0;
/// Of the topics that it makes and reads: for a new key, and for a foreign-key join.
const INTERNAL_ENDINGS: [&str; 3] =
    ["-repartition", "-subscription-registration-topic", "-subscription-response-topic"];

fn recognise(clues: &Clues) -> Option<Habits> {
    let is_internal = |topic: &&str| {
        let rest = topic.strip_prefix(clues.group).filter(|rest| rest.starts_with('-'));
        rest.is_some_and(|rest| INTERNAL_ENDINGS.iter().any(|ending| rest.ends_with(ending)))
    };
    let is_streams = clues.client.contains("-StreamThread-")
        || clues.group.starts_with("_confluent-ksql-")
        || clues.topics.iter().any(is_internal);
    is_streams.then(|| Habits { commits: Some((COMMIT_SECONDS, 2.0 * COMMIT_SECONDS)), ..Habits::default() })
}
