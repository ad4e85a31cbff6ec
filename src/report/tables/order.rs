//! What the rows of a table are sorted by.

use std::borrow::Cow;
use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortKey<'a> {
    Number(i64),
    Text(Natural<'a>),
}

impl<'a> SortKey<'a> {
    pub fn text(text: &'a str) -> Self {
        SortKey::Text(Natural(text))
    }

    pub fn total(total: i128) -> Self {
        SortKey::Number(total.try_into().unwrap_or(i64::MAX))
    }

    /// Ordered to a thousandth. Infinity sorts above all else.
    pub fn real(value: f64) -> Self {
        SortKey::Number((value * 1e3) as i64)
    }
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
        let (own, theirs) = (&self.0[from..], &other.0[from..]);
        by_opening(own.as_bytes(), theirs.as_bytes())
            .filter(|order| order.is_ne())
            .unwrap_or_else(|| alphanumeric_sort::compare_str(lower(own), lower(theirs)).then_with(|| own.cmp(theirs)))
    }
}

impl PartialOrd for Natural<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The order of two first letters or two first numbers, which spares most names a copy in lower case.
fn by_opening(a: &[u8], b: &[u8]) -> Option<Ordering> {
    let digits = |name: &[u8]| name.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match (a.first()?.to_ascii_lowercase(), b.first()?.to_ascii_lowercase()) {
        (a @ b'a'..=b'z', b @ b'a'..=b'z') => Some(a.cmp(&b)),
        (b'1'..=b'9', b'1'..=b'9') => {
            let (a, b) = (&a[..digits(a)], &b[..digits(b)]);
            Some((a.len(), a).cmp(&(b.len(), b)))
        }
        _ => None,
    }
}

fn lower(text: &str) -> Cow<'_, str> {
    match text.is_ascii() {
        true if text.bytes().any(|byte| byte.is_ascii_uppercase()) => text.to_ascii_lowercase().into(),
        true => text.into(),
        false => text.chars().flat_map(char::to_lowercase).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::name_order;

    #[test]
    fn names_are_ordered_by_their_numbers_and_whatever_their_case() {
        let ordered = ["audit", "etl-2", "ETL-3", "etl-10", "Payments", "订单9", "订单10"];
        assert!(ordered.map(SortKey::text).is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn the_short_cuts_give_the_order_that_files_have() {
        let mut random = fastrand::Rng::with_seed(3);
        let letters: Vec<char> = "aAbB019-. É章".chars().collect();
        let mut name = || (0..random.usize(..6)).map(|_| letters[random.usize(..letters.len())]).collect::<String>();
        for _ in 0..20_000 {
            let start = name();
            let [a, b] = [name(), name()].map(|end| format!("{start}{end}"));
            assert_eq!(Natural(&a).cmp(&Natural(&b)), name_order(&a, &b), "{a:?} {b:?}");
        }
    }
}
