//! The options of one request, by the names of their command-line flags.

use crate::error::Error;
use crate::locale::{Fact, Phrase, say};
use crate::settings::invalid;

#[derive(Clone, Copy)]
pub struct Options<'a>(pub &'a [(String, String)]);

impl<'a> Options<'a> {
    /// A misspelt option must not pass for one that was obeyed.
    pub fn allow_only(self, known: &[&[&str]]) -> Result<(), Error> {
        let known = known.concat();
        match self.0.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            None => Ok(()),
            Some((name, _)) => Err(Error::request(say!(
                "This action has no option “{name}”. It takes {known}.",
                "此操作没有“{name}”选项。可用的选项有{known}。",
                name = name.as_str(),
                known = Fact::list(known)
            ))),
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
