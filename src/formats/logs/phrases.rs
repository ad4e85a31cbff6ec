//! Searches a line for all phrases in one pass.

use std::sync::LazyLock;

use super::speakers::VOCABULARIES;
use super::vocabulary::Says;
use crate::formats::shared::search::WordSearch;
use crate::sorting::Sorting;

/// What the readers of offsets, settings, commands and tools' messages may want to see.
#[rustfmt::skip]
const FOR_OTHERS: &[&str] = &[
    "config values:", "onfigs for ", "onfig for ", "group.id", "group-id", "max.poll.", ".ms=", ".ms =", "auto.offset.",
    "auto.commit", "current-offset", "currentoffset", "current_offset", "log-end", "logend", "log_end", "\"committed",
    "#partitions", "#members", "partitioncount", "leader: ", "consumerlag", "totallag", "堆积", "积压", "位点",
    "kafka-consumer-groups", "--describe", "consumer group '", "error: executing", "error while executing ",
    "exiting due to: ", "skip getting offsets", "could not fetch offset", "no broker for partition", "laglens",
    "value will be set to", "falling back to latest known", " pid  ", "topic pid ",
];
/// Kafka's own lines are never a table.
const KAFKAS_OWN: &[&str] = &["[consumer clientid=", "[producer clientid=", "[groupcoordinator ", "[thrd:"];

#[derive(Clone, Copy)]
pub struct KnownPhrase {
    pub vocabulary: usize,
    pub says: Says,
    /// Other clients use the same words.
    pub is_common: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    KnownPhrase(KnownPhrase),
    ForOthers,
    /// For others, if it is a whole word.
    Lag,
    /// For others, if it is in capitals. A wrapped header may show no more.
    Heading,
    KafkasOwn,
    Tool,
    Class,
}

#[derive(Default)]
pub struct PhraseHits {
    /// With their ranks, the foremost first.
    pub phrases: Vec<(usize, KnownPhrase)>,
    pub is_for_others: bool,
    pub is_kafkas_own: bool,
    /// Kafka's command-line tools log too.
    pub is_a_tools: bool,
    pub may_name_class: bool,
}

static SEARCH: LazyLock<WordSearch<(usize, Meaning)>> = LazyLock::new(|| {
    let mut all = vec![("lag", Meaning::Lag), ("[adminclient ", Meaning::Tool)];
    all.extend(["exception", "error:"].map(|word| (word, Meaning::Class)));
    all.extend(["topic", "partition"].map(|word| (word, Meaning::Heading)));
    all.extend(FOR_OTHERS.iter().map(|words| (*words, Meaning::ForOthers)));
    all.extend(KAFKAS_OWN.iter().map(|words| (*words, Meaning::KafkasOwn)));
    for (vocabulary, speaker) in VOCABULARIES.iter().enumerate() {
        for (phrases, is_common) in [(speaker.phrases, false), (speaker.common, true)] {
            let meaning = |says| Meaning::KnownPhrase(KnownPhrase { vocabulary, says, is_common });
            all.extend(phrases.iter().map(|(words, says)| (*words, meaning(*says))));
        }
    }
    WordSearch::new(all.into_iter().enumerate().map(|(rank, (words, meaning))| (words, (rank, meaning))))
});

/// A known message holds one of these.
pub fn all() -> impl Iterator<Item = &'static str> {
    VOCABULARIES.iter().flat_map(|speaker| speaker.phrases.iter().chain(speaker.common)).map(|(words, _)| *words)
}

pub fn find(line: &str) -> PhraseHits {
    let (mut hits, bytes) = (PhraseHits::default(), line.as_bytes());
    SEARCH.each_in(bytes, |(rank, meaning), place| match meaning {
        Meaning::KnownPhrase(phrase) => hits.phrases.push((rank, phrase)),
        Meaning::ForOthers => hits.is_for_others = true,
        Meaning::Lag => hits.is_for_others |= !bytes[..place.start].last().is_some_and(u8::is_ascii_alphabetic),
        Meaning::Heading => hits.is_for_others |= bytes[place].iter().all(u8::is_ascii_uppercase),
        Meaning::KafkasOwn => hits.is_kafkas_own = true,
        Meaning::Tool => hits.is_a_tools = true,
        Meaning::Class => hits.may_name_class = true,
    });
    hits.phrases.order_by_key(|(rank, _)| *rank);
    hits.phrases.dedup_by_key(|(rank, _)| *rank);
    hits
}
