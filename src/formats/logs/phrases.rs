//! Searches a line for all phrases in one pass.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

use super::speakers::{DIALECTS, Says};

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
pub struct Phrase {
    pub dialect: usize,
    pub says: Says,
    /// Other clients use the same words.
    pub is_common: bool,
}

#[derive(Clone, Copy)]
enum Meaning {
    Phrase(Phrase),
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
pub struct Found {
    /// With their ranks, the foremost first.
    pub phrases: Vec<(usize, Phrase)>,
    pub is_for_others: bool,
    pub is_kafkas_own: bool,
    /// Kafka's command-line tools log too.
    pub is_a_tools: bool,
    pub may_name_class: bool,
}

static SEARCH: LazyLock<(AhoCorasick, Vec<Meaning>)> = LazyLock::new(|| {
    let mut all = vec![("lag", Meaning::Lag), ("[adminclient ", Meaning::Tool)];
    all.extend(["exception", "error:"].map(|word| (word, Meaning::Class)));
    all.extend(["topic", "partition"].map(|word| (word, Meaning::Heading)));
    all.extend(FOR_OTHERS.iter().map(|words| (*words, Meaning::ForOthers)));
    all.extend(KAFKAS_OWN.iter().map(|words| (*words, Meaning::KafkasOwn)));
    for (dialect, speaker) in DIALECTS.iter().enumerate() {
        for (phrases, is_common) in [(speaker.phrases, false), (speaker.common, true)] {
            let meaning = |says| Meaning::Phrase(Phrase { dialect, says, is_common });
            all.extend(phrases.iter().map(|(words, says)| (*words, meaning(*says))));
        }
    }
    let (words, meanings): (Vec<_>, Vec<_>) = all.into_iter().unzip();
    let search = AhoCorasick::builder().ascii_case_insensitive(true).kind(Some(AhoCorasickKind::DFA)).build(words);
    (search.expect("the phrases are few and short"), meanings)
});

pub fn find(line: &str) -> Found {
    let (search, meanings) = &*SEARCH;
    let mut found = Found::default();
    for hit in search.find_overlapping_iter(line) {
        let rank = hit.pattern().as_usize();
        match meanings[rank] {
            Meaning::Phrase(phrase) => found.phrases.push((rank, phrase)),
            Meaning::ForOthers => found.is_for_others = true,
            Meaning::Lag => found.is_for_others |= !line[..hit.start()].ends_with(|c: char| c.is_ascii_alphabetic()),
            Meaning::Heading => found.is_for_others |= line[hit.range()].bytes().all(|byte| byte.is_ascii_uppercase()),
            Meaning::KafkasOwn => found.is_kafkas_own = true,
            Meaning::Tool => found.is_a_tools = true,
            Meaning::Class => found.may_name_class = true,
        }
    }
    found.phrases.sort_unstable_by_key(|(rank, _)| *rank);
    found.phrases.dedup_by_key(|(rank, _)| *rank);
    found
}
