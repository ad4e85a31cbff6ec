//! The page's questions and their answers, as JSON text. `wasm` only carries them across.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Serialize};

use super::explain::explain_in;
use super::{Analysis, Case, Format};
use crate::error::{Error, ErrorKind};
use crate::formats::{self, Reading};
use crate::locale::fields::{Piece, pieces, unlinked};
use crate::locale::{Lang, Locale, say};
use crate::report::workbench::{
    Cell, GroupChoice, SourcePage, SourceQuery, SourceText, TablePage, TableQuery, Workbench,
};
use crate::report::{View, notice_items, printable};
use crate::settings::Settings;

/// An error, in both languages so that a switch of language needs no new request.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Refusal<'a> {
    #[cfg_attr(test, ts(type = r#""request" | "limit" | "unrecognised""#))]
    kind: &'static str,
    /// The setting or option whose value is wrong.
    setting: Option<&'a str>,
    /// As the command words it.
    message: Bilingual<String>,
    /// As the page does.
    lines: Bilingual<Vec<Vec<Piece>>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Bilingual<T> {
    en: T,
    zh: T,
}

impl<T> Bilingual<T> {
    fn new(word: impl Fn(Lang) -> T) -> Bilingual<T> {
        Bilingual { en: word(Lang::En), zh: word(Lang::Zh) }
    }
}

/// What a snapshot is known by when other input changes its number.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SnapshotIdentity<'a> {
    number: u32,
    source: &'a str,
    /// Of its offsets.
    digest: String,
}

/// What can be saved. `dump` is what was read, and `mapping` pairs pseudonyms with real names.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Export {
    Text,
    Markdown,
    Html,
    HtmlWithoutData,
    Json,
    Csv,
    IncidentsCsv,
    Reply,
    /// One to a line.
    ReplyNotes,
    Dump,
    Mapping,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Overview<'a> {
    snapshots: usize,
    /// With those that a saved report brought.
    settings: Vec<(&'a str, &'a str)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Screen<'a> {
    view: &'a str,
    sections: Vec<Section>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Section {
    id: &'static str,
    title: String,
    html: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ActionResult {
    html: String,
    text: String,
    /// Each name with its content.
    files: Vec<(String, String)>,
}

fn to_json(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).unwrap_or_default()
}

fn malformed(reason: impl ToString) -> Error {
    Error::request(say!("The request is not valid: {reason}.", "请求无效：{reason}。", reason = reason.to_string()))
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(malformed)
}

fn from_word<T: DeserializeOwned>(word: &str) -> Result<T, Error> {
    T::deserialize(word.into_deserializer()).map_err(|error: serde::de::value::Error| malformed(error))
}

impl Lang {
    pub(crate) fn from_code(code: &str) -> Result<Lang, Error> {
        from_word(code)
    }
}

impl Error {
    pub(crate) fn not_analysed() -> Error {
        Error::request(say!("Nothing has been analysed yet.", "尚未分析任何内容。"))
    }

    pub(crate) fn unreadable(name: &str) -> Error {
        Error::request(say!(
            "{name} cannot be read. It may have changed or moved since it was added: remove it and add it again.",
            "无法读取{name}。文件在添加之后可能被修改或移动过，请移除后重新添加。",
            name = name
        ))
    }

    pub(crate) fn refusal(&self) -> String {
        let kind = match self.kind() {
            ErrorKind::Request => "request",
            ErrorKind::Limit => "limit",
            ErrorKind::Unrecognised => "unrecognised",
        };
        to_json(&Refusal {
            kind,
            setting: self.option.as_deref(),
            message: Bilingual::new(|lang| self.message(lang)),
            lines: Bilingual::new(|lang| self.lines(Locale::utc(lang).on_page()).iter().map(|it| pieces(it)).collect()),
        })
    }
}

fn source_page(text: SourceText, query: &str) -> Result<String, Error> {
    let page: SourcePage = text.page(&from_json::<SourceQuery>(query)?);
    Ok(to_json(&page))
}

/// The index when `code` is empty.
pub(crate) fn runbook(lang: Lang, code: &str) -> Result<String, Error> {
    explain_in(Some(code).filter(|code| !code.is_empty()), Format::Html, Locale::utc(lang).on_page())
}

impl Case {
    /// Takes pairs of name and value.
    pub(crate) fn configure_from(&mut self, pairs: &str) -> Result<(), Error> {
        let mut settings = Settings::default();
        for (name, value) in from_json::<Vec<(String, String)>>(pairs)? {
            settings.set(&name, &value)?;
        }
        self.configure(settings);
        Ok(())
    }

    /// The source view of input that gave no analysis.
    pub(crate) fn source(&self, lang: Lang, query: &str) -> Result<String, Error> {
        let Case { files, settings, .. } = self;
        let Reading { records, notices, ledger, .. } = &formats::read(files, settings, &mut |_| {})?;
        let locale = Locale::utc(lang).on_page();
        let text = SourceText { files, sources: &records.sources, ledger, notices, settings, locale };
        source_page(text, query)
    }
}

impl Analysis {
    fn answer<T: Serialize>(
        &self,
        lang: Lang,
        ask: impl FnOnce(Workbench) -> Result<T, Error>,
    ) -> Result<String, Error> {
        ask(Workbench::new(&self.reporter(lang))).map(|answer| to_json(&answer))
    }

    pub(crate) fn overview(&self) -> String {
        to_json(&Overview { snapshots: self.timeline.snapshots.len(), settings: self.settings.saved().collect() })
    }

    pub(crate) fn screen(&self, lang: Lang, view: &str) -> Result<String, Error> {
        let sections = self.sections_in(&View::parse(view)?, self.locale(lang).on_page())?.into_iter();
        let sections = sections.map(|part| Section { id: part.id, title: part.title, html: part.html }).collect();
        Ok(to_json(&Screen { view, sections }))
    }

    pub(crate) fn trail(&self, lang: Lang, view: &str) -> Result<String, Error> {
        self.answer::<Vec<Cell>>(lang, |bench| Ok(bench.trail(bench.target(view)?)))
    }

    pub(crate) fn table(&self, lang: Lang, query: &str) -> Result<String, Error> {
        self.answer::<TablePage>(lang, |bench| bench.table(&from_json::<TableQuery>(query)?))
    }

    /// `case` must be the one that was analysed.
    pub(crate) fn source(&self, case: &Case, lang: Lang, query: &str) -> Result<String, Error> {
        let Analysis { timeline, ledger, notices, settings, .. } = self;
        let locale = self.locale(lang).on_page();
        let text = SourceText { files: &case.files, sources: &timeline.sources, ledger, notices, settings, locale };
        source_page(text, query)
    }

    /// What stands beside the reply.
    pub(crate) fn notes_beside_reply(&self, lang: Lang) -> String {
        let notes = self.reporter_in(self.customers_locale(lang).on_page()).reply().notes;
        let notices = notice_items(&self.notices, &self.timeline.sources, "", self.locale(lang).on_page());
        let shown = |piece: Piece| Piece { text: printable(&piece.text).into_owned(), ..piece };
        let lines = notes.into_iter().chain(notices.iter().map(|item| item.plain()));
        to_json(&lines.map(|line| pieces(&line).into_iter().map(shown).collect()).collect::<Vec<Vec<Piece>>>())
    }

    /// In the order of the input.
    pub(crate) fn snapshot_identities(&self) -> String {
        let timeline = &self.timeline;
        let mut digests = vec![0u64; timeline.snapshots.len()];
        for sample in timeline.samples(timeline.all_series()) {
            let row = (sample.partition, sample.offsets.committed.get(), sample.offsets.end.get());
            let digest = &mut digests[sample.snapshot as usize];
            *digest = digest.wrapping_add(BuildHasherDefault::<DefaultHasher>::new().hash_one(row));
        }
        let mut snapshots: Vec<_> = timeline.snapshots.iter().zip(digests).collect();
        snapshots.sort_by_key(|(snapshot, _)| snapshot.line.0);
        let identities = snapshots.into_iter().map(|(snapshot, digest)| SnapshotIdentity {
            number: snapshot.number,
            source: timeline.sources.locate(snapshot.line).0,
            digest: digest.to_string(),
        });
        to_json(&identities.collect::<Vec<_>>())
    }

    pub(crate) fn snapshot_name(&self, lang: Lang, index: u32) -> String {
        Workbench::new(&self.reporter(lang)).snapshot_name(index)
    }

    pub(crate) fn group_choices(&self, lang: Lang, view: &str, search: &str, chosen: &str) -> Result<String, Error> {
        let names = if self.settings.anonymize { &self.pseudonyms.originals } else { &self.timeline.names };
        let id = |group: u32| {
            let group = &self.timeline.groups[group as usize];
            let real = [group.cluster, group.name].map(|name| names.text(name));
            BuildHasherDefault::<DefaultHasher>::new().hash_one(real).to_string()
        };
        self.answer::<Vec<GroupChoice>>(lang, |bench| Ok(bench.group_choices(bench.target(view)?, search, chosen, id)))
    }

    pub(crate) fn action(&self, lang: Lang, name: &str, options: &str) -> Result<String, Error> {
        let action = self.act_in(name, &from_json::<Vec<(String, String)>>(options)?, self.locale(lang).on_page())?;
        let files = action.files.into_iter().map(|file| (file.name, unlinked(&file.content).into())).collect();
        Ok(to_json(&ActionResult { html: action.html, text: unlinked(&action.text).into(), files }))
    }

    pub(crate) fn export(&self, lang: Lang, what: &str) -> Result<String, Error> {
        Ok(match from_word(what)? {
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
        })
    }
}

#[cfg(test)]
mod tests;
