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

pub fn whole(text: &str) -> Result<usize, Phrase> {
    let number = text.trim().parse::<u32>().ok().filter(|number| *number > 0);
    number.map(|number| number as usize).ok_or(say!("a whole number above zero", "大于零的整数"))
}

pub fn flag(text: &str) -> Result<bool, Phrase> {
    choice(text, [("true", true), ("false", false)])
}

pub fn choice<T: Copy, const N: usize>(text: &str, choices: [(&str, T); N]) -> Result<T, Phrase> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    chosen.map(|(_, value)| *value).ok_or(say!(
        "one of {names}",
        "{names}之一",
        names = Fact::list(choices.map(|(name, _)| name))
    ))
}
