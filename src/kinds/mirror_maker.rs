//! MirrorMaker 1, which copies topics to another cluster. MirrorMaker 2 reads without a group.

use super::{Clues, Habits, Kind};
use crate::locale::say;

pub const KIND: Kind = Kind {
    name: "mirror-maker",
    label: || [say!("MirrorMaker group", "MirrorMaker"), say!("MirrorMaker groups", "MirrorMaker")],
    recognise,
    advice: Some(|| {
        say!(
            "Check the link to the target cluster and the producer's errors first: MirrorMaker reads only as fast as it can write.",
            "先检查到目标集群的链路和生产端的报错：MirrorMaker 的消费速度受限于写入速度。"
        )
    }),
};

/// `offset.commit.interval.ms`.
const COMMIT_SECONDS: f64 = 60.0;

fn recognise(clues: &Clues) -> Option<Habits> {
    let is_mirror = clues.group_has(&["mirrormaker"]) || (clues.group_has(&["mirror"]) && clues.group_has(&["maker"]));
    is_mirror.then(|| Habits { commits: Some((COMMIT_SECONDS, 2.0 * COMMIT_SECONDS)), ..Habits::default() })
}
