//! Hides names before anything is measured or worded, so that no output can hold one.

mod code;
mod free_text;
mod maker;
mod mixture;
mod options;

use foldhash::HashMap;

use crate::model::{Name, Names, OwnerId, Seen};
use crate::notice::{Location, Notice};
use crate::settings::Settings;
use crate::timeline::Timeline;
use maker::PseudonymMaker;
pub use mixture::warn_of_mixture;

/// Kafka allows a topic 249 characters. The engineer's notes are not searched for a longer name.
const LONGEST_NAME: usize = 300;

pub struct Pseudonym {
    pub kind: &'static str,
    pub pseudonym: String,
    pub original: String,
}

/// What was hidden in one analysis.
#[derive(Default)]
pub struct Pseudonyms {
    pub list: Vec<Pseudonym>,
    /// The real names, index for index with those of the timeline. Empty unless the case is anonymized.
    pub originals: Names,
}

/// Does what `anonymize` asks for. A case that is limited to some groups loses its file names too, since they may
/// name the others.
pub fn apply(timeline: &mut Timeline, notices: &mut [Notice], settings: &mut Settings) -> Pseudonyms {
    if !settings.anonymize && settings.groups.is_empty() {
        return Pseudonyms::default();
    }
    let mut list = rename_sources(timeline, notices);
    if !settings.anonymize {
        return Pseudonyms { list, ..Pseudonyms::default() };
    }
    let (originals, typed) = (std::mem::take(&mut timeline.names), std::mem::take(&mut settings.action_options));
    let mut maker = PseudonymMaker::new(&originals);
    list.extend(rename(timeline, &originals, &mut maker));
    list.extend(code::rename(&mut timeline.evidence));
    list.extend(options::make(&typed, &mut maker));
    let parts = free_text::reword(settings, &list, maker);
    list.extend(parts);
    // A name that a filter dropped can appear only in the engineer's own words.
    list.retain(|it| {
        it.kind != "hidden" || settings.title.contains(&it.pseudonym) || settings.notes.contains(&it.pseudonym)
    });
    settings.drop_text_after_times();
    list.extend(renumber_brokers(timeline));
    timeline.forget_access();
    Pseudonyms { list, originals }
}

fn rename_sources(timeline: &mut Timeline, notices: &mut [Notice]) -> Vec<Pseudonym> {
    let (mut pseudonyms, mut numbers) = (Vec::new(), HashMap::default());
    let about_files = notices.iter_mut().filter(|notice| !notice.issue.is_about_an_option());
    let places = about_files.filter_map(|notice| match &mut notice.place {
        Location::Named { source, .. } => Some(source),
        Location::Line(_) => None,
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
fn rename<'a>(timeline: &mut Timeline, originals: &'a Names, maker: &mut PseudonymMaker<'a>) -> Vec<Pseudonym> {
    let mut kinds: Vec<Option<&'static str>> = vec![None; originals.count()];
    let mut mark = |kind, name: Name| _ = kinds[name.index()].get_or_insert(kind);
    timeline.groups.iter().for_each(|group| mark("group", group.name));
    timeline.groups.iter().for_each(|group| mark("cluster", group.cluster));
    timeline.groups.iter().for_each(|group| mark("server", timeline.server(group)));
    let mut mark_row = |topic: Name, owner: OwnerId| {
        let owner = timeline.owners.get(owner);
        [("topic", topic), ("host", owner.host), ("client", owner.client), ("member", owner.member)]
            .into_iter()
            .for_each(|(kind, name)| mark(kind, name));
    };
    timeline.samples(timeline.all_series()).for_each(|sample| mark_row(sample.topic, sample.owner));
    timeline.evidence.iter().for_each(|item| mark_row(item.topic, item.owner));
    timeline.evidence.iter().for_each(|item| mark("cluster", item.cluster));

    let mut pseudonyms = Vec::new();
    // Groups go first, so that a client which is named after its group does not make that group `clientA`.
    for group in &timeline.groups {
        maker.make("group", originals.text(group.name));
    }
    for (index, (kind, original)) in kinds.into_iter().zip(originals.texts()).enumerate().skip(1) {
        // The notes may still mention a name that a filter dropped.
        let mut pseudonym = kind.map_or_else(|| format!("hidden{index}"), |kind| maker.make(kind, original));
        if timeline.names.find(&pseudonym).is_some() {
            pseudonym = format!("name{index}");
        }
        timeline.names.intern(&pseudonym);
        pseudonyms.push(Pseudonym { kind: kind.unwrap_or("hidden"), pseudonym, original: original.to_owned() });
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
