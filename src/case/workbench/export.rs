//! Everything that a page offers to save, by name.

use crate::case::{Analysis, Format};
use crate::locale::Lang;

/// What can be saved. `dump` is what was read, and `mapping` pairs pseudonyms with real names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Export {
    Text,
    Markdown,
    Html,
    HtmlWithoutData,
    Json,
    Csv,
    IncidentsCsv,
    Reply,
    /// One to a line, with the notices.
    ReplyNotes,
    Dump,
    Mapping,
}

impl Analysis {
    /// Any report, the reply, the dump or the mapping.
    pub fn export(&self, what: Export, lang: Lang) -> String {
        match what {
            Export::Text => self.render(Format::Text, lang),
            Export::Markdown => self.render(Format::Markdown, lang),
            Export::Html => self.render(Format::Html, lang),
            Export::HtmlWithoutData => self.report_without_data(lang),
            Export::Json => self.render(Format::Json, lang),
            Export::Csv => self.render(Format::Csv, lang),
            Export::IncidentsCsv => self.render(Format::IncidentsCsv, lang),
            Export::Reply => self.reply(lang),
            Export::ReplyNotes => [self.reply_notes(lang), self.notices(lang)].concat().join("\n"),
            Export::Dump => self.dump(lang),
            Export::Mapping => self.mapping(),
        }
    }
}
