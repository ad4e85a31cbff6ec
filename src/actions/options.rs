//! The options of one request, by the names of their command-line flags.

use crate::error::Error;
use crate::locale::{Fact, Phrase, say};
use crate::secrets::{holds_secret, without_login};
use crate::settings::invalid;

/// Free text that goes into an action as it is typed.
const PASSED_ON: [&str; 7] =
    ["bootstrap-server", "command-config", "kafka-bin", "pod", "namespace", "container", "label"];

#[derive(Clone, Copy)]
pub struct Options<'a>(pub &'a [(String, String)]);

impl<'a> Options<'a> {
    /// A misspelt option must not pass for one that was obeyed, and no option may carry a secret into a file.
    pub fn allow_only(self, known: &[&[&str]]) -> Result<(), Error> {
        let known = known.concat();
        match self.0.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            None => self.refuse_secrets(),
            Some((name, _)) => Err(Error::request(say!(
                "This action has no option “{name}”. It takes {known}.",
                "此操作没有“{name}”选项。可用的选项有{known}。",
                name = name.as_str(),
                known = Fact::list(known)
            ))),
        }
    }

    fn refuse_secrets(self) -> Result<(), Error> {
        let is_secret = |name: &str, value: &str| match name {
            "bootstrap-server" => holds_secret(&without_login(value)) || (holds_secret(value) && !is_one_word(value)),
            _ => holds_secret(value),
        };
        match PASSED_ON.into_iter().find(|name| self.all(name).any(|value| is_secret(name, value))) {
            None => Ok(()),
            Some(name) => Err(Error::request(say!(
                "{name} seems to hold a password, which would be sent with the result. Take it out.",
                "{name}中似乎含有密码，它会随结果一起发出。请将其删除。",
                name = Fact::Field(name.to_owned())
            ))
            .about(name)),
        }
    }

    /// An empty value is a form field that was left blank.
    pub fn all(self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(given, value)| given == name && !value.is_empty()).map(|(_, value)| value.as_str())
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        self.all(name).last()
    }

    pub fn read<T>(self, name: &str, parse: impl Fn(&'a str) -> Result<T, Phrase>) -> Result<Option<T>, Error> {
        self.text(name).map(|value| parse(value).map_err(|expected| invalid(name, value, expected))).transpose()
    }
}

/// A value of several words is more than an address, so dropping a login from it may leave the rest of a secret.
fn is_one_word(value: &str) -> bool {
    !value.trim().contains(|c: char| c.is_whitespace() || c == '"')
        && value.split([':', '?']).next().is_some_and(|start| !start.contains('='))
}
