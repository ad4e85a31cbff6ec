//! A Kafka Connect sink. One that writes files commits only when a file rotates.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "connect-sink",
    label: || [say!("Connect sink", "Connect Sink"), say!("Connect sinks", "Connect Sink")],
    recognise,
    advice: Some(|| {
        say!(
            "Read the connector's status from the Connect REST API, and restart a failed task there. Scale it with tasks.max, not with consumers.",
            "通过 Connect REST API 查看连接器状态，并在那里重启失败的任务。扩容要调整 tasks.max，而不是增加消费者。"
        )
    }),
};

/// `offset.flush.interval.ms`.
const FLUSH_SECONDS: f64 = 60.0;
/// Any sink may hold its commits back until it has written a batch, and a connector's name is its owner's choice.
const BATCH_SECONDS: f64 = 900.0;
const ROTATION_SECONDS: f64 = 3600.0;
const FILE_STORES: [&str; 10] = ["s3", "gcs", "hdfs", "blob", "adls", "oss", "lake", "archive", "iceberg", "parquet"];

fn recognise(clues: &Clues) -> Option<Habits> {
    // Connect names its clients, so a library's default id refutes the group's name.
    let is_named = clues.group.starts_with("connect-") && !clues.has_default_client();
    let is_sink = is_named || clues.client.starts_with("connector-consumer-");
    let longest = || if clues.group_has(&FILE_STORES) { ROTATION_SECONDS } else { BATCH_SECONDS };
    is_sink.then(|| Habits { commits: Some((FLUSH_SECONDS, longest())), ..Habits::default() })
}
