//! Failures that stop a request. A bad input line is not one: it becomes a notice.

use crate::locale::{Fact, Lang, Locale, Phrase};
use crate::secrets::mask_secrets;

/// Why a request was refused.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    sentences: Vec<Phrase>,
    /// The option whose value is wrong.
    pub(crate) option: Option<String>,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A setting or a request is invalid or impossible.
    Request,
    /// The input is past a stated limit, or was saved by a newer release.
    Limit,
    /// Nothing in the input was recognised.
    Unrecognised,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, mut sentences: Vec<Phrase>) -> Error {
        sentences.iter_mut().flat_map(|sentence| &mut sentence.facts).for_each(|(_, fact)| mask(fact));
        Error { kind, sentences, option: None }
    }

    pub(crate) fn request(reason: Phrase) -> Error {
        Error::new(ErrorKind::Request, vec![reason])
    }

    pub(crate) fn limit(reason: Phrase) -> Error {
        Error::new(ErrorKind::Limit, vec![reason])
    }

    pub(crate) fn about(self, option: &str) -> Error {
        Error { option: Some(option.to_owned()), ..self }
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What was seen and what to do about it, one sentence a line.
    pub fn message(&self, lang: Lang) -> String {
        self.lines(Locale::utc(lang)).join("\n")
    }

    pub(crate) fn lines(&self, locale: Locale) -> Vec<String> {
        self.sentences.iter().map(|sentence| locale.say(sentence)).collect()
    }
}

/// A refusal quotes what was typed, and may be pasted into a ticket.
fn mask(fact: &mut Fact) {
    match fact {
        Fact::Text(text) | Fact::Field(text) => *text = mask_secrets(text),
        Fact::List(items) => items.iter_mut().for_each(mask),
        Fact::Phrase(phrase) => phrase.facts.iter_mut().for_each(|(_, fact)| mask(fact)),
        _ => {}
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}
