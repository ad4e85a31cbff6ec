//! Language: bilingual phrases, and the spelling of numbers, durations and times. Knows nothing of Kafka.

pub mod fields;
mod phrase;
mod spelled_time;
mod time_grammar;
mod time_zone;
mod wording;

pub(crate) use phrase::say;
pub use phrase::{Fact, Phrase};
pub use spelled_time::{DateOrder, SpelledDate, SpelledTime, Zone, rfc3339};
pub use time_grammar::{find_time, parse_only_time, parse_time};
pub use time_zone::TimeZone;
pub use wording::{Locale, grouped, is_letter_or_digit};

/// The language of a report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Simplified Chinese.
    Zh,
}

impl Lang {
    pub(crate) fn pick<T>(self, en: T, zh: T) -> T {
        match self {
            Lang::En => en,
            Lang::Zh => zh,
        }
    }
}
