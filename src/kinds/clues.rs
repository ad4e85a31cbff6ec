//! The names by which a group gives its framework away.

pub struct Clues<'a> {
    pub group: &'a str,
    /// One member's client id, or else its member id. Empty without members.
    pub client: &'a str,
    pub topics: Vec<&'a str>,
}

impl Clues<'_> {
    /// Whether the group's id has one of `words` between separators, in any case.
    pub fn group_has(&self, words: &[&str]) -> bool {
        has_word(self.group, words)
    }

    pub fn every_topic(&self, test: impl Fn(&str) -> bool) -> bool {
        !self.topics.is_empty() && self.topics.iter().all(|topic| test(topic))
    }
}

pub fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphanumeric())
}

pub fn has_word(name: &str, wanted: &[&str]) -> bool {
    words(name).any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}
