//! The columns and cells of a live table.

use std::cmp::Ordering;

use serde::Serialize;

use crate::locale::{Locale, grouped};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heading {
    pub id: &'static str,
    title: String,
    pub kind: Kind,
}

/// Decides how a column is set, and which way it sorts first.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Name,
    Word,
    Sentence,
    Ordinal,
    Amount,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Critical,
    Warning,
    Muted,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell {
    text: String,
    href: Option<String>,
    /// A word before the text. It takes the tone, if there is one.
    badge: Option<&'static str>,
    tone: Option<Tone>,
    /// The length of a bar under the figure, from 0 to 1.
    share: Option<f32>,
}

impl Cell {
    pub fn new(text: impl Into<String>) -> Cell {
        Cell { text: text.into(), ..Cell::default() }
    }

    /// A dash, which cannot be taken for zero, when the text is unknown.
    pub fn maybe(text: Option<impl Into<String>>) -> Cell {
        text.map_or_else(|| Cell::new("–").toned(Some(Tone::Muted)), Cell::new)
    }

    pub fn linked(self, href: impl Into<Option<String>>) -> Cell {
        Cell { href: href.into(), ..self }
    }

    pub fn toned(self, tone: Option<Tone>) -> Cell {
        Cell { tone: tone.or(self.tone), ..self }
    }

    pub fn badged(self, badge: &'static str, tone: Tone) -> Cell {
        Cell { badge: Some(badge), tone: Some(tone), ..self }
    }

    pub fn with_bar(self, amount: i128, largest: i128) -> Cell {
        Cell { share: (amount > 0).then(|| amount as f32 / largest as f32), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Number(i64),
    Text(Natural<'a>),
}

/// Ordered as people do: `etl-2` before `etl-10`, and `audit` before `Payments`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Natural<'a>(&'a str);

impl Ord for Natural<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        // Most comparisons are between rows of one name.
        if self == other {
            return Ordering::Equal;
        }
        // Names share long beginnings, which bytes pass over faster than characters. A number is kept whole.
        let shared = self.0.bytes().zip(other.0.bytes()).take_while(|(own, other)| own == other).count();
        let is_plain = |byte: &u8| byte.is_ascii_graphic() && !byte.is_ascii_digit();
        let from = self.0.as_bytes()[..shared].iter().rposition(is_plain).map_or(0, |at| at + 1);
        natord::compare_ignore_case(&self.0[from..], &other.0[from..]).then_with(|| self.0.cmp(other.0))
    }
}

impl PartialOrd for Natural<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<'a> Key<'a> {
    pub fn text(text: &'a str) -> Self {
        Key::Text(Natural(text))
    }

    pub fn total(total: i128) -> Self {
        Key::Number(total.try_into().unwrap_or(i64::MAX))
    }

    /// Ordered to a thousandth. Infinity sorts above all else.
    pub fn real(value: f64) -> Self {
        Key::Number((value * 1e3) as i64)
    }
}

/// Rows are known by a number that each table interprets for itself.
pub struct Column<'a> {
    pub heading: Heading,
    pub key: Box<dyn Fn(u32) -> Option<Key<'a>> + 'a>,
    pub cell: Box<dyn Fn(u32) -> Cell + 'a>,
}

impl<'a> Column<'a> {
    pub fn new(
        (id, kind, title): (&'static str, Kind, String),
        key: impl Fn(u32) -> Option<Key<'a>> + 'a,
        cell: impl Fn(u32) -> Cell + 'a,
    ) -> Column<'a> {
        Column { heading: Heading { id, title, kind }, key: Box::new(key), cell: Box::new(cell) }
    }

    pub fn names(id: &'static str, title: String, name: impl Fn(u32) -> Option<&'a str> + Copy + 'a) -> Column<'a> {
        Column::new((id, Kind::Name, title), move |row| name(row).map(Key::text), move |row| Cell::maybe(name(row)))
    }

    pub fn amounts(id: &'static str, title: String, amount: impl Fn(u32) -> Option<i64> + Clone + 'a) -> Column<'a> {
        let shown = amount.clone();
        let cell = move |row| Cell::maybe(shown(row).map(|amount| grouped(amount.into())));
        Column::new((id, Kind::Amount, title), move |row| amount(row).map(Key::Number), cell)
    }

    pub fn changes(id: &'static str, title: String, change: impl Fn(u32) -> Option<i64> + Copy + 'a) -> Column<'a> {
        let sign = move |row, cell: Cell| match change(row) {
            Some(1..) => Cell { text: format!("+{}", cell.text), ..cell },
            _ => cell,
        };
        Column::amounts(id, title, change).dressed(sign)
    }

    pub fn rates(
        id: &'static str,
        title: String,
        locale: Locale,
        rate: impl Fn(u32) -> Option<f64> + Copy + 'a,
    ) -> Self {
        let cell = move |row| Cell::maybe(rate(row).map(|rate| locale.rate(rate)));
        Column::new((id, Kind::Amount, title), move |row| rate(row).map(Key::real), cell)
    }

    /// Changes each cell, to give it a link, a tone or a bar.
    pub fn dressed(self, dress: impl Fn(u32, Cell) -> Cell + 'a) -> Column<'a> {
        Column { cell: Box::new(move |row| dress(row, (self.cell)(row))), ..self }
    }
}
