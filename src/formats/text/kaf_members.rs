//! The `Members:` section of `kaf group describe`: each client, its host, and the partitions that it holds.

use foldhash::HashMap;

use crate::error::Error;
use crate::formats::shared::number::partition;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::table_state::Assignments;
use crate::formats::shared::words::first_word;
use crate::formats::table::next_piece;
use crate::ingest::{Lines, RawLine};
use crate::model::{Line, OwnerId, Seen};

const OTHER_KEYS: [&str; 4] = ["Assignments:", "Metadata:", "UUID:", "UserEndpoint:"];

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !line.trim_end().ends_with("Members:") || next_member(reader.lines).is_none() {
        return Ok(false);
    }
    // With its summary cut off, the rows of the last topic are all that surely belong to this group.
    let last_table = reader.table.take().and_then(|table| table.first_row());
    let first = reader.context.first_of_group.take().or(last_table).unwrap_or(reader.out.records.positions.len());
    let (rows, mut namesakes) = (Assignments::of_rows(reader, first), HashMap::<String, u32>::default());
    while let Some((line, [client, host], lines)) = next_member(reader.lines) {
        reader.lines = lines;
        // kaf prints no member id, and members on one host often share their client id.
        let name = format!("{client}_/{host}");
        let member = match *namesakes.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => name,
            count => format!("{name}#{count}"),
        };
        let owner = reader.out.records.owner(&member, &host, &client);
        let (partitions, group) = (read_assignments(reader, &rows, owner), reader.context.group);
        let evidence = reader.evidence(Seen::Member { partitions }, line);
        (evidence.group, evidence.owner) = (group, owner);
    }
    reader.accept(raw.number);
    Ok(true)
}

/// A client looks just like a topic's title, but for the host below it.
fn next_member(mut lines: Lines<'_>) -> Option<(Line, [String; 2], Lines<'_>)> {
    let ((raw, title), (_, below)) = (next_piece(&mut lines)?, next_piece(&mut lines)?);
    let (client, host) = (title.trim().strip_suffix(':')?, below.strip_prefix("Host:")?.trim());
    Some((raw.number, [client, host.trim_start_matches('/')].map(str::to_owned), lines))
}

/// Returns how many partitions the member holds, if its table is there.
fn read_assignments(reader: &mut Reader<'_>, rows: &Assignments, owner: OwnerId) -> Option<u32> {
    let (mut count, mut ahead) = (None, reader.lines);
    while let Some((_, text)) = next_piece(&mut ahead) {
        match first_word(text.trim()) {
            ("Topic", "Partitions") => count = Some(0),
            (topic, list) if let Some(partitions) = partitions_in(list) => {
                let topic = reader.name(topic);
                rows.give(reader, topic, &partitions, owner);
                count = Some(count.unwrap_or(0) + partitions.len() as u32);
            }
            (word, _) if OTHER_KEYS.contains(&word) || word.bytes().all(|byte| byte == b'-') => {}
            // A list that was cut or wrapped leaves the count unknown.
            (_, list) if list.starts_with('[') => return None,
            _ => break,
        }
        reader.lines = ahead;
    }
    count
}

fn partitions_in(list: &str) -> Option<Vec<u32>> {
    list.strip_prefix('[')?.strip_suffix(']')?.split_ascii_whitespace().map(partition).collect()
}
