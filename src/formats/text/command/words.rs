//! The words of a command line.

pub const TOOLS: [&str; 9] =
    ["kcat", "kafkacat", "rpk", "kaf", "kafkactl", "kcl", "topicctl", "kafka-tools", "kafka-consumer-groups"];

pub fn program_name(word: &str) -> &str {
    let name = word.rsplit(['/', '\\', '`', '$', '>']).next().unwrap_or(word);
    [".sh", ".bat", ".exe"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name)
}

/// A command may stand in a sentence. Three dots are kept, since they show that a name was cut.
pub fn without_punctuation(word: &str) -> &str {
    let word = if word.ends_with("...") { word } else { word.trim_end_matches(['.', ',', ':']) };
    word.trim_matches(['`', ';', '‘', '’', '“', '”'])
}

/// The one value that all of `values` have.
pub fn only<'c>(mut values: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
