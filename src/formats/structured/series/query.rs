//! What the pasted query asked for. `sum()` drops a metric's name from the answer, so only the query can tell.

use super::metric::Gauge;

/// How far above an answer its command can stand.
const NEARBY_BYTES: usize = 800;
const DERIVING: [&str; 8] = ["rate", "irate", "delta", "idelta", "increase", "deriv", "avg", "count"];

#[derive(Clone, Copy, Debug)]
pub enum Query {
    Unknown,
    Of(Gauge),
    /// A rate or the like, which is neither an offset nor a lag.
    Derived,
}

impl Query {
    /// Reads the query in the last lines of `text`.
    pub fn before(text: &str) -> Query {
        let nearby = &text[text.ceil_char_boundary(text.len().saturating_sub(NEARBY_BYTES))..];
        let mut lines = nearby.lines().rev().take(6).take_while(|line| !line.contains("\"metric\""));
        let Some(line) = lines.find(|line| line.contains("query=") || line.contains('(')) else {
            return Query::Unknown;
        };
        // In a URL, `(` is `%28`.
        let words = line.split(|c: char| !c.is_ascii_alphabetic() && c != '_');
        let mut gauges = words.clone().filter_map(Gauge::named);
        match gauges.next() {
            Some(_) if words.clone().any(|word| DERIVING.contains(&word)) => Query::Derived,
            Some(gauge) if gauges.all(|other| other == gauge) => Query::Of(gauge),
            _ => Query::Unknown,
        }
    }
}
