//! Topic descriptions: `kafka-topics --describe` from Kafka 0.8 on, and `kcat -L`.

use nom::Parser;
use nom::bytes::complete::{tag, take_till};
use nom::character::complete::u32 as unsigned;
use nom::sequence::{delimited, preceded, terminated};

use super::setting_block::SettingBlock;
use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::until;
use crate::ingest::{RawLine, clean};
use crate::model::{Line, Name, Scope, Seen};
use crate::notice::Issue;

/// One summary or partition, as labels in lower case with their values.
struct Description<'a>(Vec<(String, &'a str)>);

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !(line.contains("opic:") && (line.contains("eader:") || line.contains("PartitionCount:"))) {
        return Ok(false);
    }
    // A narrow terminal pushes the last labels onto a line of their own.
    let tail = reader.lines.peek().map(|next| clean(next.text)).filter(|next| {
        ["Replicas:", "Isr:", "Elr:", "Configs:"].iter().any(|label| next.trim_start().starts_with(label))
    });
    let spaced = format!("{line} {}", tail.as_deref().unwrap_or_default()).replace(':', ": ").replace(", ", ",");
    let (mut is_read, mut is_cut) = (false, false);
    for entry in entries(&spaced) {
        let is_whole = entry.record(reader, raw.number).is_some();
        (is_read, is_cut) = (is_read || is_whole, is_cut || (!is_whole && entry.get("replicas").is_some()));
    }
    if is_read || is_cut {
        tail.and_then(|_| reader.lines.next());
        reader.accept(raw.number);
    }
    if is_cut {
        reader.notice(raw.number, Issue::LineSkipped);
    }
    Ok(is_read || is_cut)
}

/// Pastes turn tabs into spaces and may lose their line breaks, so only the labels are trusted.
fn entries(line: &str) -> Vec<Description<'_>> {
    let mut entries: Vec<Description> = Vec::new();
    let mut words = line.split_whitespace().peekable();
    let mut previous = "";
    while let Some(word) = words.next() {
        if let Some(label) = word.strip_suffix(':') {
            let label = if matches!(previous, "Adding" | "Removing") { previous } else { label }.to_lowercase();
            let is_value = |word: &&str| !word.ends_with(':') && !matches!(*word, "Adding" | "Removing");
            entries.extend((label == "topic").then(|| Description(Vec::new())));
            if let Some(entry) = entries.last_mut() {
                entry.0.push((label, words.next_if(is_value).unwrap_or_default()));
            }
        }
        previous = word;
    }
    entries
}

impl Description<'_> {
    fn get(&self, label: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == label).map(|(_, value)| *value)
    }

    fn record(&self, reader: &mut Reader, line: Line) -> Option<()> {
        let topic = self.get("topic").filter(|topic| !topic.is_empty())?;
        if let Some(count) = self.get("partitioncount") {
            let replication = self.get("replicationfactor").and_then(|factor| factor.parse().ok());
            let (seen, topic) =
                (Seen::PartitionCount { partitions: count.parse().ok()?, replication }, reader.name(topic));
            reader.evidence(seen, line).topic = topic;
            let mut configs = SettingBlock::of(Scope::Topic, topic);
            configs.add_list(self.get("configs").unwrap_or_default(), line);
            configs.record(reader);
            return Some(());
        }
        let partition = self.get("partition")?.parse().ok()?;
        let (replicas, in_sync) = (brokers(self.get("replicas")?)?, brokers(self.get("isr")?)?);
        // A replica that a reassignment is adding is expected to be behind.
        let adding = self.get("adding").and_then(brokers).unwrap_or_default();
        let catching_up = adding.iter().take(64).filter(|broker| !in_sync.contains(broker)).count();
        let seen = replicas_seen(self.get("leader")?, replicas.len().saturating_sub(catching_up), in_sync.len())?;
        let topic = reader.name(topic);
        reader.partition_evidence(seen, line, topic, partition);
        Some(())
    }
}

fn brokers(list: &str) -> Option<Vec<u32>> {
    list.split(',').map(str::trim).filter(|broker| !broker.is_empty()).map(|broker| broker.parse().ok()).collect()
}

fn replicas_seen(leader: &str, replicas: usize, in_sync: usize) -> Option<Seen> {
    let leader = if matches!(leader, "none" | "-1") { None } else { Some(leader.parse().ok()?) };
    Some(Seen::Replicas { leader, replicas: replicas as u32, in_sync: in_sync as u32 })
}

/// `topic "orders" with 4 partitions:`, then a line for each.
pub fn read_kcat<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let mut summary = preceded(tag("topic \""), (until("\" with "), terminated(unsigned, tag(" partition"))));
    let Ok((_, (topic, partitions @ 1..))) = summary.parse(line.trim_start()) else {
        return Ok(false);
    };
    let topic = reader.name(topic);
    reader.evidence(Seen::PartitionCount { partitions, replication: None }, first.number).topic = topic;
    while reader.lines.peek().and_then(|next| kcat_partition(reader, next, topic)).is_some() {
        reader.lines.next();
    }
    reader.accept(first.number);
    Ok(true)
}

/// `partition 0, leader 1, replicas: 1,2, isrs: 1`, perhaps followed by an error.
fn kcat_partition(reader: &mut Reader, raw: RawLine, topic: Name) -> Option<()> {
    let line = clean(raw.text);
    let number = delimited(tag("partition "), unsigned, tag(", leader "));
    let mut fields = (number, until(", replicas:"), until("isrs:"), take_till(char::is_alphabetic));
    let (_, (partition, leader, replicas, in_sync)) = fields.parse(line.trim_start()).ok()?;
    let seen = replicas_seen(leader, brokers(replicas)?.len(), brokers(in_sync)?.len())?;
    reader.partition_evidence(seen, raw.number, topic, partition);
    Some(())
}
