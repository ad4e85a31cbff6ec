//! The names that show which framework a group uses.

use super::ids::is_uuid;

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

    /// Whether the client's id is `name`. A member's id is its client's, a hyphen and a UUID.
    pub fn client_is(&self, name: &str) -> bool {
        self.client
            .strip_prefix(name)
            .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('-').is_some_and(is_uuid))
    }

    /// Whether the client has the id that its library gives when nobody sets one.
    pub fn has_default_client(&self) -> bool {
        let is_java = self.client.strip_prefix("consumer-").is_some_and(|rest| rest.starts_with(self.group));
        is_java || self.client_is("rdkafka") || self.client_is("sarama")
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
