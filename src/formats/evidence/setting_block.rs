//! Gathers the settings of one client, topic or broker, and keeps those that are known.

use super::known_settings::{self, Known, dotted, is_key};
use super::setting_line::{self, KeyValue, indentation};
use super::setting_source;
use crate::formats::shared::reader::Reader;
use crate::model::{Line, Name, Scope, Seen, SettingSource};

/// How far back the keys that enclose a YAML line are looked for.
const YAML_REACH: usize = 4096;
const DEEPEST_YAML: usize = 16;

/// Settings that stand together, and so belong to one client, topic or broker.
#[derive(Default)]
pub struct SettingBlock {
    /// What the heading said. `Some(None)` is a client that we do not review.
    scope: Option<Option<Scope>>,
    topic: Name,
    group: Option<String>,
    sources: Vec<SettingSource>,
    found: Vec<(Scope, &'static Known, String, Line)>,
    /// The YAML keys that enclose the current line, with their indentation.
    parents: Vec<(usize, String)>,
}

impl SettingBlock {
    /// A client's logged settings. `None` is a kind of client that we do not review.
    pub fn logged(scope: Option<Scope>) -> SettingBlock {
        SettingBlock { scope: Some(scope), sources: vec![SettingSource::Log], ..SettingBlock::default() }
    }

    pub fn note(&mut self, source: Option<SettingSource>) {
        self.sources.extend(source.filter(|source| !self.sources.contains(source)));
    }

    pub fn has_settings(&self) -> bool {
        !self.found.is_empty()
    }

    /// Whether anything so far shows that these lines are about Kafka.
    pub fn is_kafka(&self) -> bool {
        let is_section =
            matches!(&self.parents[..], [.., (_, above), (_, own)] if above.ends_with("kafka") && own == "consumer");
        self.has_settings() || self.group.is_some() || is_section
    }

    pub fn of(scope: Scope, topic: Name) -> SettingBlock {
        SettingBlock { scope: Some(Some(scope)), topic, ..SettingBlock::default() }
    }

    pub fn find_parents(&mut self, before: &str, mut depth: usize) {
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

    pub fn add_line(&mut self, pair: KeyValue, indentation: usize, line: Line) {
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

    pub fn add(&mut self, key: &str, value: &str, line: Line) {
        self.note(setting_source::shown_by(key, value));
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
    pub fn is_another_group(&self, pair: &KeyValue) -> bool {
        self.group.as_ref().is_some_and(|group| group != pair.value && is_key(&dotted(pair.key), "group.id"))
    }

    pub fn record(self, reader: &mut Reader) {
        let group = self.group.map_or(Name::NONE, |group| reader.name(&group));
        if let Some((.., line)) = self.found.iter().find(|(scope, ..)| *scope == Scope::Consumer) {
            for source in self.sources {
                reader.evidence(Seen::SettingsOf { source }, *line).group = group;
            }
        }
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
