//! Records of `__consumer_offsets` as the text formatters of Kafka 0.8 to 3.9 print them.

use crate::error::Error;
use crate::formats::shared::commit_log::keep_last_commits;
use crate::formats::shared::number::partition;
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, clean};
use crate::model::{Line, Offset, Offsets, Position, is_topic_name};
use crate::notice::Issue;

/// How many other lines may stand between two records of one dump.
const LONGEST_GAP: usize = 20;

struct CommitRecord<'t> {
    group: &'t str,
    topic: &'t str,
    partition: u32,
    /// `None` when the commit was deleted or has expired.
    offset: Option<i64>,
    epoch_ms: Option<i64>,
}

/// Reads the whole dump.
pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let Some(first) = commit(line) else {
        let is_cut = line.starts_with('[') && line.contains("]::");
        return Ok(is_cut.then(|| reader.notice(raw.number, Issue::LineSkipped)).is_some());
    };
    let block = reader.open_block("offsets-topic", raw.number, None);
    let (mut commits, mut gap, mut ahead) = (vec![first.row(reader, raw.number, block)], Vec::new(), reader.lines);
    while let Some(next) = ahead.next().filter(|_| gap.len() < LONGEST_GAP) {
        let text = clean(next.text);
        match commit(&text) {
            Some(commit) => {
                gap.drain(..).for_each(|(line, issue)| reader.notice(line, issue));
                reader.lines = ahead;
                commits.push(commit.row(reader, next.number, block));
            }
            None if text.contains("]::") => gap.push((next.number, Issue::LineSkipped)),
            // Log lines and group records are mixed in, but anything else may be another tool's output.
            None if text.starts_with('[') || text.contains("::") => gap.push((next.number, Issue::OtherText)),
            None if text.is_empty() => {}
            None => break,
        }
    }
    keep_last_commits(reader, commits);
    Ok(true)
}

impl CommitRecord<'_> {
    fn row(&self, reader: &mut Reader<'_>, line: Line, block: u32) -> (Position, Option<i64>) {
        let (group, topic, partition) = (reader.name(self.group), reader.name(self.topic), self.partition);
        let offsets = Offsets { committed: Offset::at(self.offset), ..Offsets::default() };
        reader.accept(line);
        (Position { group, topic, partition, line, block, offsets, ..Position::default() }, self.epoch_ms)
    }
}

/// Group ids may hold commas, so the key is read from the right.
fn commit(line: &str) -> Option<CommitRecord<'_>> {
    let (key, value) = line.trim_start().strip_prefix('[')?.split_once("]::")?;
    let mut parts = key.rsplitn(3, ',');
    let (partition, topic, group) =
        (partition(parts.next()?)?, parts.next().filter(|topic| is_topic_name(topic))?, parts.next()?);
    let number_after = |label: &str| {
        let digits = value.split_once(label)?.1;
        // A number at the very end of the line may have been cut.
        digits[..digits.find(|c: char| !c.is_ascii_digit() && c != '-')?].parse().ok()
    };
    let offset = ["(offset=", "Metadata["].into_iter().find_map(number_after);
    let epoch_ms = ["commitTimestamp=", "CommitTime ", "NO_METADATA,"].into_iter().find_map(number_after);
    (offset.is_some() || value.eq_ignore_ascii_case("NULL")).then_some(CommitRecord {
        group,
        topic,
        partition,
        offset,
        epoch_ms,
    })
}
