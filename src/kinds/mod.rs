//! Kinds of consumer, one file each. A kind changes what is normal for a group, and what to do about it.

mod clues;
mod connect_sink;
mod dead_letter;
mod flink;
pub mod ids;
mod mirror_maker;
mod retry;
mod scheduled;
mod self_assigned;
mod spark;
mod streams;
mod throw_away;

pub use clues::Clues;
pub use scheduled::KIND as SCHEDULED;
pub use self_assigned::KIND as SELF_ASSIGNED;

use crate::locale::Phrase;

#[derive(Debug)]
pub struct Kind {
    /// As the JSON report gives it.
    pub name: &'static str,
    /// A noun phrase for one group, and one for several.
    pub label: fn() -> [Phrase; 2],
    /// What is normal for a group of this kind; `None` when the group is not one.
    pub recognise: fn(&Clues) -> Option<Habits>,
    /// What to do first when such a group is in trouble, as a whole sentence.
    pub advice: Option<fn() -> Phrase>,
}

/// What a kind's conventions lead one to expect. What the capture shows outranks it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// The usual and the longest seconds between commits, where they differ from a plain consumer's.
    pub commits: Option<(f64, f64)>,
    /// Seconds that it waits on purpose before it reads a record.
    pub delay: f64,
    /// Nobody misses it when it has no members.
    pub is_disposable: bool,
}

/// The first that fits wins, so those with the surest marks come first.
const BY_CONVENTION: [&Kind; 8] = [
    &connect_sink::KIND,
    &streams::KIND,
    &dead_letter::KIND,
    &retry::KIND,
    &mirror_maker::KIND,
    &spark::KIND,
    &flink::KIND,
    &throw_away::KIND,
];

/// `None` for a plain application.
pub fn recognise(clues: &Clues) -> Option<(&'static Kind, Habits)> {
    BY_CONVENTION.into_iter().find_map(|kind| Some((kind, (kind.recognise)(clues)?)))
}
