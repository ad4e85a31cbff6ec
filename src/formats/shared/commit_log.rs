//! Settles the records of `__consumer_offsets`, in whichever form they were printed.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::reader::Reader;
use crate::model::{Position, Seen};

/// Takes commits with their times. The last of each partition is its position, and the earlier ones are evidence.
/// A record without an offset deletes the commit.
pub fn keep_last_commits(reader: &mut Reader<'_>, commits: Vec<(Position, Option<i64>)>) {
    let mut last = IndexMap::with_hasher(RandomState::default());
    for commit @ (Position { group, topic, partition, .. }, _) in commits {
        let Some((earlier, epoch_ms)) = last.insert((group, topic, partition), commit) else { continue };
        if let Some(offset) = earlier.offsets.committed.get() {
            reader.partition_evidence(Seen::EarlierCommit { offset, epoch_ms }, earlier.line, topic, partition).group =
                group;
        }
    }
    let rows = last.into_values().map(|(row, _)| row);
    reader.out.records.positions.extend(rows.filter(|row| row.offsets.committed.is_known()));
}
