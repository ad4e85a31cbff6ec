//! Failures that stop a request. A bad input line is not one: it becomes a notice.

use crate::locale::{Lang, Phrase, Voice};

/// Why a request was refused.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    sentences: Vec<Phrase>,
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
    pub(crate) fn new(kind: ErrorKind, sentences: Vec<Phrase>) -> Error {
        Error { kind, sentences }
    }

    pub(crate) fn request(reason: Phrase) -> Error {
        Error::new(ErrorKind::Request, vec![reason])
    }

    pub(crate) fn limit(reason: Phrase) -> Error {
        Error::new(ErrorKind::Limit, vec![reason])
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What was seen and what to do about it, one sentence a line.
    pub fn message(&self, lang: Lang) -> String {
        let voice = Voice::utc(lang);
        self.sentences.iter().map(|sentence| voice.say(sentence)).collect::<Vec<_>>().join("\n")
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}
