//! Blocks of settings: properties, Spring Boot YAML, `props.put` lines, logged configs and `kafka-configs`.

use super::known_settings::{self, dotted, is_key};
use super::setting_block::SettingBlock;
use super::setting_line::{self, KeyValue, indentation};
use super::setting_source::shown_by_line;
use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::model::{Line, Name, Scope};
use crate::settings::Limit;

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !line.contains(['=', ':', '(']) && !line.contains("open files") {
        return Ok(false);
    }
    if let Some(mut block) = one_line_map(line, first.number) {
        block.note(shown_by_line(line));
        block.record(reader);
        reader.accept(first.number);
        return Ok(true);
    }
    let Some(mut block) = heading(reader, line, first.number).or_else(|| first_setting(reader, first, line)) else {
        return Ok(false);
    };
    block.note(shown_by_line(line));
    let mut ahead = reader.lines;
    while let Some(raw) = ahead.next() {
        let line = clean(raw.text);
        // Offsets are sometimes commented out, and a root prompt looks like a comment.
        if line.trim().is_empty()
            || (is_comment(raw) && !line.contains("--") && !line.contains("PARTITION") && find_time(&line).is_none())
        {
            continue;
        }
        let is_own = |pair: &KeyValue| !is_comment(raw) && !is_other_output(pair) && !block.is_another_group(pair);
        let Some(pair) = pair_in(&line).filter(is_own) else { break };
        Limit::Rows.check((raw.number.0 - first.number.0) as usize)?;
        block.add_line(pair, indentation(raw.text), raw.number);
        block.note(shown_by_line(&line));
        reader.lines = ahead;
    }
    block.record(reader);
    reader.accept(first.number);
    Ok(true)
}

fn pair_in(line: &str) -> Option<KeyValue<'_>> {
    setting_line::split(line).or_else(|| setting_line::split(strip_log_prefix(line)))
}

fn is_comment(raw: RawLine) -> bool {
    let text = raw.text.trim_start_matches(['>', ' ', '\t']);
    text.starts_with(['#', '!']) || text.starts_with("//")
}

/// Tools also print `Label: value`, and a script may print `time=…` before its next table.
fn is_other_output(pair: &KeyValue) -> bool {
    let is_label = pair.key.starts_with(char::is_uppercase) && !pair.key.contains(['_', '.']);
    is_label || pair.value.contains("artition: ") || find_time(pair.value).is_some_and(|(span, _)| span.start == 0)
}

/// `ConsumerConfig values:`, `Dynamic configs for topic orders are:` and the like.
fn heading(reader: &mut Reader, line: &str, number: Line) -> Option<SettingBlock> {
    if let Some((before, rest)) = line.split_once("Config values:") {
        let clients = [("Consumer", Scope::Consumer), ("Producer", Scope::Producer), ("Kafka", Scope::Broker)];
        let scope = clients.iter().find(|(name, _)| before.ends_with(name)).map(|(_, scope)| *scope);
        let mut block = SettingBlock::logged(scope);
        // A log collector may have put the whole block on one line.
        let rest = rest.replace("\\n", " ").replace("\\t", " ");
        for words in rest.split_whitespace().collect::<Vec<_>>().windows(3).filter(|words| words[1] == "=") {
            block.add(&dotted(words[0]), words[2], number);
        }
        return Some(block);
    }
    let (subject, rest) =
        line.split_once("onfigs for ").or_else(|| line.split_once("onfig for "))?.1.split_once(" are")?;
    let mut block = match subject.strip_prefix("topics:").or_else(|| subject.strip_prefix("topic ")) {
        Some(topic) => SettingBlock::of(Scope::Topic, reader.name(topic.trim_matches('\''))),
        None => subject.starts_with("broker").then(|| SettingBlock::of(Scope::Broker, Name::NONE))?,
    };
    block.add_list(rest.trim_start_matches([':', ' ']), number);
    Some(block)
}

/// `{"group.id": "billing", "max.poll.records": 100}`, as Kafka Connect and Python print settings.
fn one_line_map(line: &str, number: Line) -> Option<SettingBlock> {
    let mut block = SettingBlock::default();
    let entries = line.split_once('{')?.1.split([',', '{']).map(|entry| format!("{entry},"));
    for entry in entries {
        if let Some(pair) = setting_line::split(&entry).filter(|pair| pair.key.contains('.')) {
            block.add(&dotted(pair.key), pair.value, number);
        }
    }
    (block.has_settings() && !line.contains("sensitive=")).then_some(block)
}

fn first_setting(reader: &Reader, raw: RawLine, line: &str) -> Option<SettingBlock> {
    let pair = pair_in(line).filter(|_| !is_comment(raw))?;
    let opens_section = pair.is_nested && pair.value.is_empty() && pair.key == "consumer";
    // Under the most telling parents, would it be known? That spares most lines the look back.
    let in_spring = format!("kafka.consumer.{}", dotted(pair.key));
    if !opens_section && known_settings::find(&in_spring).is_none() && !is_key(&in_spring, "group.id") {
        return None;
    }
    let mut block = SettingBlock::default();
    if pair.is_nested {
        block.find_parents(&reader.lines.source()[..raw.offset], indentation(raw.text));
    }
    block.add_line(pair, indentation(raw.text), raw.number);
    block.is_kafka().then_some(block)
}
