//! A column and its cells, before a report or the page lays them out.

use serde::Serialize;

use super::SortKey;
use crate::locale::{Locale, grouped};
use crate::report::Severity;
use crate::report::cells::badge;
use crate::report::document::{Inline, Link, Text};

/// Rows are known by a number that each table interprets for itself.
pub struct TableColumn<'a> {
    /// What the page sorts by.
    pub id: &'static str,
    pub kind: ColumnKind,
    pub title: String,
    /// `None` where the value is unknown.
    pub key: Box<dyn Fn(u32) -> Option<SortKey<'a>> + 'a>,
    pub cell: Box<dyn Fn(u32) -> CellValue + 'a>,
}

/// Decides how a column is set, and which way it sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ColumnKind {
    Name,
    Word,
    Sentence,
    Ordinal,
    Amount,
}

/// The colour of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tone {
    Critical,
    Warning,
    Muted,
}

#[derive(Default)]
pub struct CellValue {
    /// `None` when it is unknown.
    pub text: Option<String>,
    pub link: Option<Link>,
    /// Shown as a badge before the text.
    pub severity: Option<Severity>,
    /// Only the page shows it.
    pub tone: Option<Tone>,
    /// The length of the page's bar under the figure, from 0 to 1.
    pub share: Option<f32>,
}

impl CellValue {
    pub fn new(text: impl Into<String>) -> CellValue {
        CellValue::maybe(Some(text))
    }

    pub fn maybe(text: Option<impl Into<String>>) -> CellValue {
        CellValue { text: text.map(Into::into), ..CellValue::default() }
    }

    pub fn linked(self, link: impl Into<Option<Link>>) -> CellValue {
        CellValue { link: link.into(), ..self }
    }

    pub fn toned(self, tone: impl Into<Option<Tone>>) -> CellValue {
        CellValue { tone: tone.into(), ..self }
    }

    pub fn into_text(self, locale: Locale) -> Text {
        let text = self.text.map(|text| match self.link {
            Some(link) => Inline::Link(text, link),
            None => Inline::Plain(text),
        });
        Text::join([self.severity.map(|severity| badge(locale, severity)).into(), text.into()], " ")
    }
}

impl<'a> TableColumn<'a> {
    pub fn new(
        (id, kind, title): (&'static str, ColumnKind, String),
        key: impl Fn(u32) -> Option<SortKey<'a>> + 'a,
        cell: impl Fn(u32) -> CellValue + 'a,
    ) -> Self {
        TableColumn { id, kind, title, key: Box::new(key), cell: Box::new(cell) }
    }

    pub fn names(id: &'static str, title: String, name: impl Fn(u32) -> Option<&'a str> + Copy + 'a) -> Self {
        let key = move |row| name(row).map(SortKey::text);
        TableColumn::new((id, ColumnKind::Name, title), key, move |row| CellValue::maybe(name(row)))
    }

    /// Whole numbers, which `spell` writes.
    pub fn numbers(
        id: &'static str,
        title: String,
        number: impl Fn(u32) -> Option<i64> + Clone + 'a,
        spell: fn(i64) -> String,
    ) -> Self {
        let shown = number.clone();
        let cell = move |row| CellValue::maybe(shown(row).map(spell));
        TableColumn::new((id, ColumnKind::Amount, title), move |row| number(row).map(SortKey::Number), cell)
    }

    pub fn amounts(id: &'static str, title: String, amount: impl Fn(u32) -> Option<i64> + Clone + 'a) -> Self {
        TableColumn::numbers(id, title, amount, |amount| grouped(amount.into()))
    }

    pub fn changes(id: &'static str, title: String, change: impl Fn(u32) -> Option<i64> + Clone + 'a) -> Self {
        let spell = |change: i64| format!("{}{}", if change > 0 { "+" } else { "" }, grouped(change.into()));
        TableColumn::numbers(id, title, change, spell)
    }

    /// Rates or durations, which `spell` writes.
    pub fn measures(
        id: &'static str,
        title: String,
        measure: impl Fn(u32) -> Option<f64> + Copy + 'a,
        spell: impl Fn(f64) -> String + 'a,
    ) -> Self {
        let cell = move |row| CellValue::maybe(measure(row).map(&spell));
        TableColumn::new((id, ColumnKind::Amount, title), move |row| measure(row).map(SortKey::real), cell)
    }

    /// Changes each cell, to give it a link, a tone or a bar.
    pub fn map_cells(self, change: impl Fn(u32, CellValue) -> CellValue + 'a) -> Self {
        TableColumn { cell: Box::new(move |row| change(row, (self.cell)(row))), ..self }
    }
}
