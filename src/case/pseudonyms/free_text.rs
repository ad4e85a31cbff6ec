//! Hides names in the title and the notes, where people also write a part of one, such as a server without its port.

use foldhash::HashMap;

use super::maker::{PseudonymMaker, stem_of};
use super::{LONGEST_NAME, Pseudonym};
use crate::settings::Settings;

/// A shorter name counts only as a whole word.
const SHORTEST_INSIDE_A_WORD: usize = 5;
/// Many addresses and ids hold these words. They identify nobody, and notes about Kafka need them.
const COMMON_WORDS: &str = "app application bin bootstrap broker brokers client cluster cn com console-consumer \
    consumer default group headless host input internal io job kafka lag local localhost member net org paste \
    producer rdkafka sarama server service svc topic";

/// Returns the parts of names that were given pseudonyms of their own.
pub fn reword<'a>(settings: &mut Settings, names: &'a [Pseudonym], mut maker: PseudonymMaker<'a>) -> Vec<Pseudonym> {
    let text = format!("{}\n{}", settings.title, settings.notes).to_ascii_lowercase();
    if text.trim().is_empty() {
        return Vec::new();
    }
    let is_common = |name: &str| COMMON_WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    // A group may well be called "app", but a label's value or a paste's name is no reason to lose the word.
    let whole = names
        .iter()
        .filter(|it| !(["label", "file", "namespace", "container"].contains(&it.kind) && is_common(&it.original)));
    let mut known = HashMap::default();
    for name in whole {
        known.entry(name.original.to_ascii_lowercase()).or_insert_with(|| name.pseudonym.clone());
    }
    let mut made = Vec::new();
    for (kind, part) in names.iter().flat_map(parts) {
        let key = part.to_ascii_lowercase();
        let is_telling = part.len() > 2 && !part.bytes().all(|byte| byte.is_ascii_digit()) && !is_common(part);
        if is_telling && text.contains(&key) && !known.contains_key(&key) {
            let pseudonym = maker.make(kind, part);
            known.insert(key, pseudonym.clone());
            made.push(Pseudonym { kind, pseudonym, original: part.to_owned() });
        }
    }
    settings.reword(|text| reworded(text, &known));
    made
}

/// The shorter forms that a name goes by, each with its kind.
fn parts(name: &Pseudonym) -> Vec<(&'static str, &str)> {
    let text = name.original.as_str();
    let stems = std::iter::successors(stem_of(text), |stem| stem_of(stem)).map(|stem| (name.kind, stem));
    let hosts = text.split([',', ' ']).flat_map(host_forms).map(|host| ("host", host));
    match name.kind {
        _ if text.len() > LONGEST_NAME && name.kind != "server" => Vec::new(),
        "group" | "client" | "member" | "pod" => stems.collect(),
        "server" | "host" | "cluster" | "label" => hosts.collect(),
        "hidden" => stems.chain(hosts).collect(),
        "file" | "path" => text.rsplit(['/', '\\']).take(1).map(|base| ("path", base)).collect(),
        "class" => text.rsplit('.').take(1).map(|class| ("class", class)).collect(),
        _ => Vec::new(),
    }
}

/// From `SSL://a.acme.com:9093` come `a.acme.com:9093`, `a.acme.com`, `acme.com`, `com`, `a` and `acme`.
fn host_forms(address: &str) -> Vec<&str> {
    let address = address.rsplit_once("://").map_or(address, |(_, rest)| rest);
    let mut forms = Vec::new();
    // Java prints a host as `name/address`.
    for address in address.split('/') {
        let host = address.rsplit_once(':').map_or(address, |(host, _)| host).trim_matches(['[', ']']);
        forms.extend([address, host]);
        if host.contains(char::is_alphabetic) {
            forms.extend(host.match_indices('.').map(|(at, _)| &host[at + 1..]).chain(host.split('.')));
        }
    }
    forms
}

/// Replaces each name in free text, the longest first. The keys of `known` are in lower case.
fn reworded(text: &str, known: &HashMap<String, String>) -> String {
    let lower = text.to_ascii_lowercase();
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let (mut reworded, mut at) = (String::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let stands_alone = |end: usize| !text[..at].ends_with(is_word) && !text[end..].starts_with(is_word);
        let ends = (at + 1..=text.len().min(at + LONGEST_NAME)).rev().filter(|end| text.is_char_boundary(*end));
        let mut ends = ends.filter(|end| end - at >= SHORTEST_INSIDE_A_WORD || stands_alone(*end));
        let next = at + first.len_utf8();
        let found = ends.find_map(|end| Some((known.get(&lower[at..end])?.as_str(), end)));
        let (piece, end) = found.unwrap_or((&text[at..next], next));
        reworded.push_str(piece);
        at = end;
    }
    reworded
}
