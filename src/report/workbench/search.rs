//! The one search of every table. Each name is compared once, however many rows carry it.

use foldhash::HashSet;

use crate::model::Name;
use crate::timeline::{Sample, Timeline};

/// One bit each; further words are dropped.
const MOST_WORDS: usize = 8;
/// A member id is mostly random digits, among which a shorter word would turn up by chance.
const SHORTEST_ID_PART: usize = 8;

/// A row matches when it meets every term. Case does not matter.
pub struct Search<'a> {
    timeline: &'a Timeline,
    terms: Vec<Term>,
    hits: Vec<Hits>,
}

/// Part of a name, or a partition: `orders 7`, `orders-7`, `orders:7`, `orders [7]` or a bare `7`.
struct Term {
    text: String,
    /// Part of the topic's name, and the number.
    partition: Option<(String, u32)>,
}

/// What one name holds, with a bit for each term.
struct Hits {
    /// The term's text, somewhere.
    part: u8,
    /// Enough to meet the term. A term that names a partition is met only by a name that is its whole text.
    enough: u8,
    topic: u8,
}

impl<'a> Search<'a> {
    pub fn new(text: &str, timeline: &'a Timeline) -> Search<'a> {
        let terms = terms(&text.to_lowercase(), timeline);
        let hits_of = |name: &str| {
            let name = name.to_lowercase();
            let each = |is_hit: &dyn Fn(&Term) -> bool| bits(terms.iter().map(is_hit));
            let part = each(&|term| name.contains(&term.text));
            Hits {
                part,
                enough: part & each(&|term| term.partition.is_none() || name == term.text),
                topic: each(&|term| term.partition.as_ref().is_some_and(|(topic, _)| name.contains(topic))),
            }
        };
        let hits = if terms.is_empty() { Vec::new() } else { timeline.names.texts().map(hits_of).collect() };
        Search { timeline, terms, hits }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Whether each term is part of one of `names`.
    pub fn finds_names(&self, names: impl IntoIterator<Item = Name>) -> bool {
        self.is_empty() || self.is_all(names.into_iter().fold(0, |found, name| found | self.hits[name.index()].part))
    }

    #[inline(always)]
    pub fn finds_row(&self, row: &Sample) -> bool {
        self.is_empty() || self.meets_terms(row)
    }

    fn meets_terms(&self, row: &Sample) -> bool {
        let (group, owner) = (&self.timeline.groups[row.group as usize], self.timeline.owners.get(row.owner));
        let hits = |name: Name| &self.hits[name.index()];
        let shown = [group.cluster, group.name, row.topic, owner.client.or(owner.member), owner.host];
        let by_name = shown.into_iter().fold(0, |found, name| found | hits(name).enough);
        let by_id = hits(owner.member).enough & self.those(|term| term.text.len() >= SHORTEST_ID_PART);
        let numbered = self.those(|term| term.partition.as_ref().is_some_and(|(_, it)| *it == row.partition));
        self.is_all(by_name | by_id | numbered & hits(row.topic).topic)
    }

    fn those(&self, is_so: impl Fn(&Term) -> bool) -> u8 {
        bits(self.terms.iter().map(is_so))
    }

    fn is_all(&self, found: u8) -> bool {
        found.count_ones() as usize == self.terms.len()
    }
}

/// Names end in numbers too, so a number stands for a partition only where the case has such a partition.
fn terms(text: &str, timeline: &Timeline) -> Vec<Term> {
    let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
    if words.iter().all(|word| numbered(word).is_none()) {
        return words.into_iter().map(|word| Term { text: word.to_owned(), partition: None }).collect();
    }
    let rows = || (0..timeline.series_count()).map(|series| timeline.latest(series));
    let topics: HashSet<Name> = rows().map(|row| row.topic).collect();
    let topics: Vec<String> = topics.into_iter().map(|topic| timeline.names.text(topic).to_lowercase()).collect();
    let is_in_topic = |part: &str| topics.iter().any(|topic| topic.contains(part));
    // With topics `etl-2` and `etl-10`, the word `etl-2` is the topic and not partition 2 of both.
    let is_own_name = |word: &str, topic: &str| {
        !topic.is_empty()
            && topics.iter().all(|known| known != topic)
            && timeline.names.texts().any(|name| name.eq_ignore_ascii_case(word))
    };
    let mut terms: Vec<Term> = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let partition = numbered(word).filter(|(topic, number)| {
            is_in_topic(topic) && !is_own_name(word, topic) && rows().any(|row| row.partition == *number)
        });
        let before = words[..place].last().map(|word| word.trim_end_matches([':', '：', ',']));
        let topic_before = before.filter(|topic| is_in_topic(topic));
        match (partition, topic_before, terms.last_mut()) {
            (Some(("", number)), Some(topic), Some(last))
                if last.partition.is_none() || topics.contains(&last.text) =>
            {
                *last = Term { text: format!("{topic} {word}"), partition: Some((topic.to_owned(), number)) };
            }
            _ => terms.push(Term {
                text: (*word).to_owned(),
                partition: partition.map(|(topic, number)| (topic.to_owned(), number)),
            }),
        }
    }
    terms
}

/// The topic, which may be empty, and the number of `orders-7`, `orders:7`, `orders[7]`, `[7]` or `7`.
fn numbered(word: &str) -> Option<(&str, u32)> {
    let word = word.trim_end_matches([']', ',']);
    let (topic, number) = word.rsplit_once(['-', ':', '：', '[']).unwrap_or(("", word));
    Some((topic, number.parse().ok()?))
}

pub fn bits(flags: impl IntoIterator<Item = bool>) -> u8 {
    flags.into_iter().enumerate().fold(0, |bits, (place, flag)| bits | u8::from(flag) << place)
}
