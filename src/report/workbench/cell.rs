//! A cell as the page gets it.

use serde::Serialize;

use crate::locale::Lang;
use crate::report::document::UNKNOWN;
use crate::report::tables::{CellValue, Tone};
use crate::report::{Severity, labels};

/// One value of a table, or one step of a trail. Its text is never markup.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cell {
    /// A dash when the value is unknown.
    pub text: String,
    pub href: Option<String>,
    /// A word before the text. It takes the tone, if there is one.
    pub badge: Option<&'static str>,
    pub tone: Option<Tone>,
    /// The length of a bar under the figure, from 0 to 1.
    pub share: Option<f32>,
}

impl Cell {
    pub(super) fn new(CellValue { text, link, severity, tone, share }: CellValue, lang: Lang) -> Cell {
        let badge_tone = severity.map(|severity| match severity {
            Severity::Critical => Tone::Critical,
            Severity::Warning => Tone::Warning,
            Severity::Info => Tone::Muted,
        });
        Cell {
            tone: badge_tone.or(tone).or(text.is_none().then_some(Tone::Muted)),
            text: text.unwrap_or_else(|| UNKNOWN.to_owned()),
            href: link.map(|link| link.href()),
            badge: severity.map(|severity| labels::severity(severity, lang)),
            share,
        }
    }
}
