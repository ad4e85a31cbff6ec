//! The `key value` lines above a table, as rpk and kaf print them and as people type them.

use crate::error::Error;
use crate::formats::shared::number::{figure, is_number, partition};
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::{first_cell, first_word, head};
use crate::formats::table;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use crate::model::{Failure, Line, Name, Offset, Offsets, Position, Seen, WHOLE_TOPIC, is_topic_name};
use crate::notice::Issue;
use crate::settings::Column;

/// Keys of rpk and kaf that say nothing about lag.
pub const OTHER_KEYS: [&str; 10] = [
    "COORDINATOR",
    "COORDINATOR-NODE",
    "COORDINATOR-PARTITION",
    "BALANCER",
    "Protocol",
    "Protocol Type",
    "Offsets",
    "Members",
    "Assignments",
    "Host",
];

/// BALANCER, MEMBERS and TOTAL-LAG.
const LINES_AFTER_STATE: u32 = 3;

const NOT_NAMES: [&str; 12] = [
    "id",
    "name",
    "info",
    "details",
    "description",
    "describe",
    "offsets",
    "output",
    "list",
    "config",
    "before",
    "after",
];

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let line = strip_log_prefix(line).trim_matches(['*', '=', '-', ' ', '\t']);
    let Some((key, value)) = key_and_value(line) else { return Ok(topic_title(reader, raw, line)) };
    let (group, is_one_word) = (reader.context.group, first_word(value).1.is_empty());
    let next_starts_with = |words: [&str; 2]| {
        table::next_text(reader.lines).is_some_and(|next| words.iter().any(|word| next.starts_with(word)))
    };
    // Kafdrop heads its page with “Kafka Consumer: billing”.
    match (key, if key == "Kafka Consumer" { Column::Group } else { Column::from_heading(key) }) {
        ("GROUP", _) if !line.contains(':') && !next_starts_with(["COORDINATOR", "STATE"]) => return Ok(false),
        ("GROUP", _) if Column::from_heading(first_cell(value).0) == Column::Coordinator => return Ok(false),
        (_, Column::Group) if !value.is_empty() && (is_one_word || next_starts_with(["COORDINATOR", "State:"])) => {
            (reader.context.group, reader.table) = (reader.name(value), None);
            reader.context.first_of_group = Some(reader.out.records.positions.len());
        }
        ("NAME", _) | (_, Column::Topic) if is_topic_name(value) && (key == "NAME" || line.contains([':', '：'])) => {
            name_topic(reader, value)
        }
        (_, Column::State) if let Some(state) = table::state(value) => reader.evidence(state, raw.number).group = group,
        (_, Column::MemberCount) | ("TOTAL-LAG", _) if value == "0" && is_dead(reader, raw.number) => {}
        (_, Column::MemberCount) if let Some(members) = partition(value) => {
            reader.evidence(Seen::MemberCount { members }, raw.number).group = group;
        }
        ("TOTAL-LAG", _) if is_number(value) => {
            reader.accept(raw.number);
            total_lag(reader, raw.number, value);
            return Ok(true);
        }
        ("ERROR", _) if !group.is_none() && value.contains("GROUP_") => {
            let failure = if value.contains("AUTHORIZATION") { Failure::Denied } else { Failure::Other };
            reader.evidence(Seen::Failed { failure }, raw.number).group = group;
        }
        _ => return Ok((OTHER_KEYS.contains(&key) && is_one_word && value != "(ID)") || topic_title(reader, raw, line)),
    }
    reader.accept(raw.number);
    Ok(true)
}

/// `Key: value`, or `KEY value` in capitals.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let (word, rest) = first_word(line);
    let is_capitals = word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    let (key, value) =
        if is_capitals { (word, rest) } else { titled(line).or_else(|| line.split_once([':', '：']))? };
    (key.len() <= 32 && line.len() <= 512 && !key.contains(['.', '_']) && (is_capitals || !key.contains('-')))
        .then(|| (key.trim_end(), value.trim_matches([' ', '\t', '*', '`', '\'', '"'])))
}

/// A title such as “group billing:”.
fn titled(line: &str) -> Option<(&str, &str)> {
    let (key, value) = first_word(line.strip_suffix([':', '：'])?);
    let is_name = is_topic_name(value)
        && Column::from_heading(value) == Column::Unknown
        && !NOT_NAMES.contains(&value.to_lowercase().as_str());
    (is_name && matches!(Column::from_heading(key), Column::Group | Column::Topic)).then_some((key, value))
}

/// kaf indents `orders:` above each table, and Kafka UI has a row with the topic and its lag there.
fn topic_title(reader: &mut Reader<'_>, raw: RawLine<'_>, line: &str) -> bool {
    let (word, rest) = first_word(line);
    let topic = word.strip_suffix(':').filter(|_| rest.is_empty()).or(Some(word).filter(|_| is_number(rest)));
    let Some(topic) = topic.filter(|topic| is_topic_name(topic)) else { return false };
    let next = table::next_text(reader.lines).unwrap_or_default();
    let is_title = table::lacks_topic(&next)
        && (!rest.is_empty() || raw.text.starts_with([' ', '\t']) || next.contains("Watermark"));
    if is_title {
        name_topic(reader, topic);
        reader.accept(raw.number);
    }
    is_title
}

fn name_topic(reader: &mut Reader<'_>, topic: &str) {
    reader.context.topic = reader.name(topic);
    if let Some(table) = &mut reader.table {
        table.start_again(None);
    }
}

/// Whether this summary has said that the group does not exist. Its zeros are then no measurements.
fn is_dead(reader: &Reader<'_>, line: Line) -> bool {
    reader.out.records.evidence.last().is_some_and(|state| {
        state.seen == Seen::Failed { failure: Failure::NoSuchGroup }
            && state.group == reader.context.group
            && line.0.saturating_sub(state.line.0) <= LINES_AFTER_STATE
    })
}

/// Kept only when no table of its own follows, since rpk adds in the partitions that have no commit.
fn total_lag(reader: &mut Reader<'_>, line: Line, value: &str) {
    let above = std::mem::take(&mut reader.context.summarised);
    let follows_another = !above.is_none() && above != reader.context.group;
    match table::next_text(reader.lines).filter(|next| next.starts_with("TOPIC")) {
        Some(next) if follows_another && next.split_ascii_whitespace().eq(["TOPIC", "LAG"]) => {
            skip_shared_topics(reader)
        }
        Some(_) => return,
        None if follows_another => reader.context.summarised = above,
        None => reader.context.summarised = reader.context.group,
    }
    let offsets =
        Offsets { printed_lag: Offset::signed(figure(value).and_then(|lag| lag.exact())), ..Offsets::default() };
    let (group, block) = (reader.context.group, reader.open_block("totals", line, None));
    let total =
        Position { group, topic: Name::NONE, partition: WHOLE_TOPIC, line, block, offsets, ..Position::default() };
    reader.out.records.positions.push(total);
}

/// After several groups, `rpk group describe -t` prints one table of topics that sums them all.
fn skip_shared_topics(reader: &mut Reader<'_>) {
    let mut is_open = false;
    while let Some(raw) = reader.lines.peek() {
        let line = clean(head(raw.text, 512));
        let line = strip_log_prefix(&line).trim();
        let (topic, lag) = first_word(line);
        if is_open && !(is_topic_name(topic) && is_number(lag)) {
            break;
        }
        reader.lines.next();
        if !line.is_empty() {
            is_open = true;
            reader.notice(raw.number, Issue::TopicsOfSeveralGroups);
        }
    }
}
