//! A Flink job. It assigns partitions itself, so it has no members, and commits at checkpoints.
//! Only a chosen name tells it from any other self-assigned client.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "flink",
    label: || [say!("Flink job", "Flink 作业"), say!("Flink jobs", "Flink 作业")],
    recognise,
    advice: Some(|| {
        say!(
            "Check in Flink that the job runs and its checkpoints complete. It restores from its own state, so resetting these offsets does not move it.",
            "在 Flink 中确认作业仍在运行且 Checkpoint 能够完成。作业从自身的状态恢复，重置这些位点对它无效。"
        )
    }),
};

/// Flink has no default; jobs commonly choose from one to ten minutes.
const CHECKPOINT_SECONDS: (f64, f64) = (60.0, 600.0);

fn recognise(clues: &Clues) -> Option<Habits> {
    (clues.client.is_empty() && clues.group_has(&["flink"]))
        .then(|| Habits { commits: Some(CHECKPOINT_SECONDS), ..Habits::default() })
}
