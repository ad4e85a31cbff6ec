//! Blocks of settings: properties, Spring Boot YAML, `props.put` lines, logged configs and `kafka-configs`.

use super::known_settings::{self, Known, dotted, is_key};
use super::setting_line::{self, Pair};
use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use crate::locale::find_time;
use crate::model::{Line, Name, Scope, Seen};

/// How far back the keys that enclose a YAML line are looked for.
const YAML_REACH: usize = 4096;
const DEEPEST_YAML: usize = 16;

/// Settings that stand together, and so belong to one client, topic or broker.
#[derive(Default)]
pub struct Block {
    /// What the heading said. `Some(None)` is a client that we do not review.
    scope: Option<Option<Scope>>,
    topic: Name,
    group: Option<String>,
    found: Vec<(Scope, &'static Known, String, Line)>,
    /// The YAML keys that enclose the current line, with their indentation.
    parents: Vec<(usize, String)>,
}

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !line.contains(['=', ':', '(']) && !line.contains("open files") {
        return Ok(false);
    }
    if let Some(block) = one_line_map(line, first.number) {
        block.record(reader);
        reader.accept(first.number);
        return Ok(true);
    }
    let Some(mut block) = heading(reader, line, first.number).or_else(|| first_setting(reader, first, line)) else {
        return Ok(false);
    };
    let mut ahead = reader.lines;
    while let Some(raw) = ahead.next() {
        let line = clean(raw.text);
        // Offsets are sometimes commented out, and a root prompt looks like a comment.
        if line.trim().is_empty()
            || (is_comment(raw) && !line.contains("--") && !line.contains("PARTITION") && find_time(&line).is_none())
        {
            continue;
        }
        let is_own = |pair: &Pair| !is_comment(raw) && !is_other_output(pair) && !block.is_another_group(pair);
        let Some(pair) = pair_in(&line).filter(is_own) else { break };
        block.add_line(pair, indentation(raw.text), raw.number);
        reader.lines = ahead;
    }
    block.record(reader);
    reader.accept(first.number);
    Ok(true)
}

fn pair_in(line: &str) -> Option<Pair<'_>> {
    setting_line::split(line).or_else(|| setting_line::split(strip_log_prefix(line)))
}

fn is_comment(raw: RawLine) -> bool {
    let text = raw.text.trim_start_matches(['>', ' ', '\t']);
    text.starts_with(['#', '!']) || text.starts_with("//")
}

fn indentation(raw: &str) -> usize {
    raw.len() - raw.trim_start_matches(['>', ' ', '\t']).len()
}

/// Tools also print `Label: value`, and a script may print `time=…` before its next table.
fn is_other_output(pair: &Pair) -> bool {
    let is_label = pair.key.starts_with(char::is_uppercase) && !pair.key.contains(['_', '.']);
    is_label || pair.value.contains("artition: ") || find_time(pair.value).is_some_and(|(span, _)| span.start == 0)
}

/// `ConsumerConfig values:`, `Dynamic configs for topic orders are:` and the like.
fn heading(reader: &mut Reader, line: &str, number: Line) -> Option<Block> {
    if let Some((before, rest)) = line.split_once("Config values:") {
        let clients = [("Consumer", Scope::Consumer), ("Producer", Scope::Producer), ("Kafka", Scope::Broker)];
        let scope = clients.iter().find(|(name, _)| before.ends_with(name)).map(|(_, scope)| *scope);
        let mut block = Block { scope: Some(scope), ..Block::default() };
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
        Some(topic) => Block::of(Scope::Topic, reader.name(topic.trim_matches('\''))),
        None => subject.starts_with("broker").then(|| Block::of(Scope::Broker, Name::NONE))?,
    };
    block.add_list(rest.trim_start_matches([':', ' ']), number);
    Some(block)
}

/// `{"group.id": "billing", "max.poll.records": 100}`, as Kafka Connect and Python print settings.
fn one_line_map(line: &str, number: Line) -> Option<Block> {
    let mut block = Block::default();
    let entries = line.split_once('{')?.1.split([',', '{']).map(|entry| format!("{entry},"));
    for entry in entries {
        if let Some(pair) = setting_line::split(&entry).filter(|pair| pair.key.contains('.')) {
            block.add(&dotted(pair.key), pair.value, number);
        }
    }
    (!block.found.is_empty() && !line.contains("sensitive=")).then_some(block)
}

fn first_setting(reader: &Reader, raw: RawLine, line: &str) -> Option<Block> {
    let pair = pair_in(line).filter(|_| !is_comment(raw))?;
    let opens_section = pair.is_nested && pair.value.is_empty() && pair.key == "consumer";
    // Under the most telling parents, would it be known? That spares most lines the look back.
    let in_spring = format!("kafka.consumer.{}", dotted(pair.key));
    if !opens_section && known_settings::find(&in_spring).is_none() && !is_key(&in_spring, "group.id") {
        return None;
    }
    let mut block = Block::default();
    if pair.is_nested {
        block.find_parents(&reader.lines.source()[..raw.offset], indentation(raw.text));
    }
    block.add_line(pair, indentation(raw.text), raw.number);
    let is_kafka_section = opens_section && block.parents.iter().any(|(_, parent)| parent.ends_with("kafka"));
    (is_kafka_section || !block.found.is_empty() || block.group.is_some()).then_some(block)
}

impl Block {
    pub fn of(scope: Scope, topic: Name) -> Block {
        Block { scope: Some(Some(scope)), topic, ..Block::default() }
    }

    fn find_parents(&mut self, before: &str, mut depth: usize) {
        let nearby = &before[before.ceil_char_boundary(before.len().saturating_sub(YAML_REACH))..];
        for raw in nearby.lines().rev() {
            let (own, text) = (indentation(raw), &raw[indentation(raw)..]);
            if depth > 0 && (own >= depth || text.is_empty() || text.starts_with('#')) {
                continue;
            }
            let parent = setting_line::split(text).filter(|pair| depth > 0 && pair.is_nested && pair.value.is_empty());
            let Some(parent) = parent else { break };
            depth = own;
            self.parents.insert(0, (depth, dotted(parent.key)));
        }
    }

    fn add_line(&mut self, pair: Pair, indentation: usize, line: Line) {
        self.parents.retain(|(depth, _)| *depth < indentation);
        let key = dotted(pair.key);
        if pair.is_nested && pair.value.is_empty() {
            return self.parents.extend((self.parents.len() < DEEPEST_YAML).then_some((indentation, key)));
        }
        let parents = self.parents.iter().map(|(_, parent)| parent.as_str());
        // Kafka's own dotted names mean the same wherever they stand, while `retries` could be anyone's.
        let is_whole = !pair.is_nested || pair.key.matches('.').count() > 1 || key.starts_with("kafka.");
        let path = if is_whole { key } else { parents.chain([key.as_str()]).collect::<Vec<_>>().join(".") };
        if !pair.is_nested || path.contains('.') || path == "acks" {
            self.add(&path, pair.value, line);
        }
    }

    /// `a=1,b=x,y,c=2`: a value may hold commas.
    pub fn add_list(&mut self, list: &str, line: Line) {
        let parts: Vec<&str> = list.split(',').collect();
        for entry in parts.chunk_by(|_, next| !next.contains('=')) {
            if let Some((key, value)) = entry.join(",").split_once('=') {
                self.add(key.trim(), value.trim(), line);
            }
        }
    }

    fn add(&mut self, key: &str, value: &str, line: Line) {
        if is_key(key, "group.id") && is_group_name(value) && self.scope != Some(None) {
            self.group = Some(value.to_owned());
        }
        let Some(known) = known_settings::find(key) else { return };
        let scope = match self.scope {
            None => known.scopes.first().copied(),
            Some(stated) => stated.filter(|scope| known.scopes.contains(scope)),
        };
        self.found.extend(scope.zip(known.accept(value)).map(|(scope, value)| (scope, known, value, line)));
    }

    /// A second group id opens another consumer's settings.
    fn is_another_group(&self, pair: &Pair) -> bool {
        self.group.as_ref().is_some_and(|group| group != pair.value && is_key(&dotted(pair.key), "group.id"))
    }

    pub fn record(self, reader: &mut Reader) {
        let group = self.group.map_or(Name::NONE, |group| reader.name(&group));
        for (scope, known, value, line) in self.found {
            let evidence = reader.evidence(Seen::Setting { scope, key: known.key.into(), value: value.into() }, line);
            evidence.group = if scope == Scope::Consumer { group } else { Name::NONE };
            evidence.topic = self.topic;
        }
    }
}

/// Not a placeholder, and not the start of a longer line that might hold anything.
fn is_group_name(value: &str) -> bool {
    !["", "null"].contains(&value) && !value.contains(['$', '=', '(', '{']) && value.len() <= 255
}
