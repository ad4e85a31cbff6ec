//! Errors as a page shows them, and those that only a front end can meet.

use serde::Serialize;

use crate::error::{Error, ErrorKind};
use crate::locale::fields::{Piece, pieces};
use crate::locale::{Lang, Locale, say};

/// An error, in both languages so that a switch of language needs no new request.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Refusal<'a> {
    #[cfg_attr(test, ts(type = r#""request" | "limit" | "unrecognised""#))]
    pub kind: &'static str,
    /// The setting or option whose value is wrong.
    pub setting: Option<&'a str>,
    /// As the command words it.
    pub message: Bilingual<String>,
    /// As the page does.
    pub lines: Bilingual<Vec<Vec<Piece>>>,
}

/// The same in English and in Chinese.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Bilingual<T> {
    pub en: T,
    pub zh: T,
}

impl<T> Bilingual<T> {
    fn new(word: impl Fn(Lang) -> T) -> Bilingual<T> {
        Bilingual { en: word(Lang::En), zh: word(Lang::Zh) }
    }
}

impl Error {
    /// For a front end that was sent a query which it cannot read.
    pub fn malformed(reason: impl ToString) -> Error {
        let reason = reason.to_string();
        Error::request(say!("The request is not valid: {reason}.", "请求无效：{reason}。", reason = reason))
    }

    /// For a front end that was asked about an analysis before there was one.
    pub fn not_analysed() -> Error {
        Error::request(say!("Nothing has been analysed yet.", "尚未分析任何内容。"))
    }

    /// For a front end that can no longer read a file which it was given.
    pub fn unreadable(name: &str) -> Error {
        Error::request(say!(
            "{name} cannot be read. It may have changed or moved since it was added: remove it and add it again.",
            "无法读取{name}。文件在添加之后可能被修改或移动过，请移除后重新添加。",
            name = name
        ))
    }

    /// As a page shows it.
    pub fn refusal(&self) -> Refusal<'_> {
        let kind = match self.kind() {
            ErrorKind::Request => "request",
            ErrorKind::Limit => "limit",
            ErrorKind::Unrecognised => "unrecognised",
        };
        Refusal {
            kind,
            setting: self.option.as_deref(),
            message: Bilingual::new(|lang| self.message(lang)),
            lines: Bilingual::new(|lang| self.lines(Locale::utc(lang).on_page()).iter().map(|it| pieces(it)).collect()),
        }
    }
}
