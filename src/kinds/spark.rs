//! A Spark job. It keeps its position in its own checkpoint, and commits once a batch if at all.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "spark",
    label: || [say!("Spark job", "Spark 作业"), say!("Spark jobs", "Spark 作业")],
    recognise,
    advice: Some(|| {
        say!(
            "Check the job's progress in Spark. It keeps its position in its own checkpoint, so these offsets may not show it.",
            "请在 Spark 中查看作业进度。它把消费位置保存在自己的 Checkpoint 中，这些位点未必反映实际进度。"
        )
    }),
};

/// Jobs commonly choose a batch of one to ten minutes.
const BATCH_SECONDS: (f64, f64) = (60.0, 600.0);

fn recognise(clues: &Clues) -> Option<Habits> {
    // Spark makes a new id for each query, and leaves the old ones behind.
    let is_generated = ["spark-kafka-source-", "spark-kafka-relation-", "spark-executor-"]
        .iter()
        .any(|it| clues.group.starts_with(it));
    let habits = Habits { commits: Some(BATCH_SECONDS), is_disposable: is_generated, ..Habits::default() };
    (is_generated || clues.group_has(&["spark"])).then_some(habits)
}
