//! A sentence in both languages with typed arguments. It is worded only when it is shown.

use crate::model::Moment;

/// A typed argument of a phrase.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// A quantity, shown with digit grouping.
    Count(i128),
    /// A number of offsets, shown as a count is.
    Offsets(i128),
    /// A quantity with the English singular and plural of its noun. Chinese templates carry their own measure word.
    Counted(usize, &'static str, &'static str),
    /// An offset or an id: shown ungrouped, so that it can be searched for in a log.
    Id(i64),
    /// Offsets per second.
    Rate(f64),
    Seconds(f64),
    /// Shown to one decimal. The template names the unit.
    Milliseconds(f64),
    /// A share, where 1 is 100%.
    Share(f64),
    /// A small ratio, shown to one decimal.
    Ratio(f64),
    Time(Moment),
    /// The user's own text, such as a name.
    Text(String),
    /// The name of an option. The page shows its label instead.
    Field(String),
    List(Vec<Fact>),
    Phrase(Box<Phrase>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Phrase {
    pub en: &'static str,
    pub zh: &'static str,
    pub facts: Vec<(&'static str, Fact)>,
}

/// Builds a [`Phrase`]. It fails to compile unless both templates use exactly the arguments given.
macro_rules! say {
    ($en:literal, $zh:literal $(, $key:ident = $fact:expr)* $(,)?) => {{
        // The check slows the compiler, so release builds leave it to the tests.
        #[cfg(debug_assertions)]
        if false {
            let _ = format_args!(concat!($en) $(, $key = "")*);
            let _ = format_args!(concat!($zh) $(, $key = "")*);
        }
        $crate::locale::Phrase { en: $en, zh: $zh, facts: vec![$((stringify!($key), $crate::locale::Fact::from($fact))),*] }
    }};
}
pub(crate) use say;

impl Fact {
    pub fn about(offsets: f64) -> Fact {
        Fact::Offsets(offsets.round() as i128)
    }

    pub fn partitions(count: usize) -> Fact {
        Fact::Counted(count, "partition", "partitions")
    }

    pub fn members(count: usize) -> Fact {
        Fact::Counted(count, "member", "members")
    }

    pub fn groups(count: usize) -> Fact {
        Fact::Counted(count, "group", "groups")
    }

    pub fn snapshots(count: usize) -> Fact {
        Fact::Counted(count, "snapshot", "snapshots")
    }

    pub fn times(count: usize) -> Fact {
        Fact::Counted(count, "time", "times")
    }

    pub fn list<T: Into<Fact>>(items: impl IntoIterator<Item = T>) -> Fact {
        Fact::List(items.into_iter().map(Into::into).collect())
    }
}

macro_rules! counts {
    ($($number:ty),*) => {$(
        impl From<$number> for Fact {
            fn from(count: $number) -> Fact {
                Fact::Count(count as i128)
            }
        }
    )*};
}
counts!(i128, i64, u32, usize);

impl From<&str> for Fact {
    fn from(text: &str) -> Fact {
        Fact::Text(text.to_owned())
    }
}

impl From<String> for Fact {
    fn from(text: String) -> Fact {
        Fact::Text(text)
    }
}

impl From<Moment> for Fact {
    fn from(time: Moment) -> Fact {
        Fact::Time(time)
    }
}

impl From<Phrase> for Fact {
    fn from(phrase: Phrase) -> Fact {
        Fact::Phrase(Box::new(phrase))
    }
}
