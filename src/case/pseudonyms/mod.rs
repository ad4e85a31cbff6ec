//! Hides names before anything is measured or worded, so that no output can hold one.

mod code;
mod coinage;

use foldhash::HashMap;

use crate::model::{Name, Names, OwnerId, Seen};
use crate::notice::{Notice, Place};
use crate::settings::Settings;
use crate::timeline::Timeline;
use coinage::Coinage;

/// Kafka allows a topic 249 characters. The engineer's notes are not searched for a longer name.
const LONGEST_NAME: usize = 300;
/// A shorter name counts in the notes only as a whole word.
const SHORTEST_INSIDE_A_WORD: usize = 5;

pub struct Pseudonym {
    pub kind: &'static str,
    pub pseudonym: String,
    pub original: String,
}

/// Does what `anonymize` asks for. A case that is limited to some groups loses its file names too, since they may
/// name the others.
pub fn apply(timeline: &mut Timeline, notices: &mut [Notice], settings: &mut Settings) -> Vec<Pseudonym> {
    if !settings.anonymize && settings.groups.is_empty() {
        return Vec::new();
    }
    let mut pseudonyms = rename_sources(timeline, notices);
    if settings.anonymize {
        let originals = std::mem::take(&mut timeline.names);
        pseudonyms.extend(rename(timeline, &originals));
        pseudonyms.extend(code::rename(&mut timeline.evidence));
        if !settings.title.is_empty() || !settings.notes.is_empty() {
            // Names that a filter dropped have no entry in the mapping, but the notes may still mention them.
            let files = pseudonyms.iter().map(|it| (it.original.as_str(), it.pseudonym.as_str()));
            let pairs = files.chain(originals.texts().zip(timeline.names.texts()));
            let known = pairs.map(|(original, pseudonym)| (original.to_ascii_lowercase(), pseudonym)).collect();
            settings.reword(|text| reworded(text, &known));
        }
        pseudonyms.extend(renumber_brokers(timeline));
        timeline.forget_access();
    }
    pseudonyms
}

fn rename_sources(timeline: &mut Timeline, notices: &mut [Notice]) -> Vec<Pseudonym> {
    let (mut pseudonyms, mut numbers) = (Vec::new(), HashMap::default());
    let about_files = notices.iter_mut().filter(|notice| !notice.issue.is_about_an_option());
    let places = about_files.filter_map(|notice| match &mut notice.place {
        Place::Named { source, .. } => Some(source),
        Place::Line(_) => None,
    });
    for source in timeline.sources.names.iter_mut().chain(places) {
        let next = numbers.len() + 1;
        let number = *numbers.entry(source.clone()).or_insert(next);
        let original = std::mem::replace(source, format!("file-{number}"));
        if number == next {
            pseudonyms.push(Pseudonym { kind: "file", pseudonym: source.clone(), original });
        }
    }
    pseudonyms
}

/// Fills the timeline's names anew, index for index, so that no row has to change.
fn rename(timeline: &mut Timeline, originals: &Names) -> Vec<Pseudonym> {
    let mut kinds: Vec<Option<(&'static str, Name)>> = vec![None; originals.count()];
    let mut mark = |kind, name: Name| _ = kinds[name.index()].get_or_insert((kind, name));
    timeline.groups.iter().for_each(|group| mark("group", group.name));
    timeline.groups.iter().for_each(|group| mark("cluster", group.cluster));
    timeline.groups.iter().for_each(|group| mark("server", timeline.server(group)));
    let mut mark_row = |topic: Name, owner: OwnerId| {
        let owner = timeline.owners.get(owner);
        [("topic", topic), ("host", owner.host), ("client", owner.client), ("member", owner.member)]
            .into_iter()
            .for_each(|(kind, name)| mark(kind, name));
    };
    timeline.samples.iter().for_each(|sample| mark_row(sample.topic, sample.owner));
    timeline.evidence.iter().for_each(|item| mark_row(item.topic, item.owner));
    timeline.evidence.iter().for_each(|item| mark("cluster", item.cluster));

    let (mut coinage, mut pseudonyms) = (Coinage::new(originals), Vec::new());
    // Clients are often named after their group, and a shared stem is called after whichever comes first.
    for group in &timeline.groups {
        coinage.coin("group", originals.text(group.name));
    }
    for (index, used) in kinds.into_iter().enumerate().skip(1) {
        let original = used.map(|(kind, name)| (kind, originals.text(name)));
        let mut pseudonym = original.map_or_else(|| format!("hidden{index}"), |(kind, text)| coinage.coin(kind, text));
        if timeline.names.find(&pseudonym).is_some() {
            pseudonym = format!("name{index}");
        }
        timeline.names.intern(&pseudonym);
        pseudonyms.extend(original.map(|(kind, text)| Pseudonym { kind, pseudonym, original: text.to_owned() }));
    }
    pseudonyms
}

fn renumber_brokers(timeline: &mut Timeline) -> Vec<Pseudonym> {
    let (mut pseudonyms, mut numbers) = (Vec::new(), HashMap::default());
    for item in &mut timeline.evidence {
        if let Seen::Replicas { leader: Some(leader), .. } = &mut item.seen {
            let next = numbers.len() as u32 + 1;
            let original = std::mem::replace(leader, *numbers.entry(*leader).or_insert(next));
            if *leader == next {
                pseudonyms.push(Pseudonym {
                    kind: "broker",
                    pseudonym: next.to_string(),
                    original: original.to_string(),
                });
            }
        }
    }
    pseudonyms
}

/// Replaces each name in free text, the longest first. The keys of `known` are in lower case.
fn reworded(text: &str, known: &HashMap<String, &str>) -> String {
    let lower = text.to_ascii_lowercase();
    let is_word = |c: char| c.is_ascii_alphanumeric();
    let (mut reworded, mut at) = (String::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let stands_alone = |end: usize| !text[..at].ends_with(is_word) && !text[end..].starts_with(is_word);
        let ends = (at + 1..=text.len().min(at + LONGEST_NAME)).rev().filter(|end| text.is_char_boundary(*end));
        let mut ends = ends.filter(|end| end - at >= SHORTEST_INSIDE_A_WORD || stands_alone(*end));
        let next = at + first.len_utf8();
        let (piece, end) =
            ends.find_map(|end| Some((*known.get(&lower[at..end])?, end))).unwrap_or((&text[at..next], next));
        reworded.push_str(piece);
        at = end;
    }
    reworded
}
