//! Makes up names. Rules read an id's structure (a stem, then a generated or version suffix), so that is kept.

use foldhash::HashMap;

use super::LONGEST_NAME;
use crate::kinds::ids::{CONSOLE_STEM, is_hex_number, is_number, is_uuid, split_uuid};
use crate::model::Names;

const SEPARATORS: [char; 4] = ['-', '_', '.', ':'];
/// Suffixes this long may identify a machine or a run, so they are replaced too.
const FEWEST_DIGITS: usize = 3;
const FEWEST_HEX_DIGITS: usize = 6;

pub struct PseudonymMaker<'a> {
    originals: &'a Names,
    /// What was made up for each stem and each generated suffix.
    made: HashMap<&'a str, String>,
    counts: HashMap<&'static str, u64>,
}

impl<'a> PseudonymMaker<'a> {
    pub fn new(originals: &'a Names) -> PseudonymMaker<'a> {
        PseudonymMaker { originals, made: HashMap::default(), counts: HashMap::default() }
    }

    pub fn make(&mut self, kind: &'static str, name: &'a str) -> String {
        let is_id = ["group", "member", "client"].contains(&kind) && name.len() <= LONGEST_NAME;
        // A member's id is its client's id and a suffix.
        let kind = if kind == "member" { "client" } else { kind };
        let Some((head, suffix)) = split(name).filter(|_| is_id) else { return self.stem(kind, name) };
        let stem = head.trim_end_matches(SEPARATORS);
        let separator = &head[stem.len()..];
        // Only one short number is kept: more could spell an address.
        let stem = match is_generated(suffix) || self.originals.find(stem).is_some() {
            true => self.make(kind, stem),
            false => self.stem(kind, stem),
        };
        let suffix = if is_generated(suffix) { self.generated(suffix) } else { suffix.to_owned() };
        format!("{stem}{separator}{suffix}")
    }

    /// Counted in letters, because a number would read as a version of one shared stem.
    fn stem(&mut self, kind: &'static str, stem: &'a str) -> String {
        // Kafka's own tool makes that stem, so it tells nothing about the customer.
        if stem.is_empty() || stem == CONSOLE_STEM {
            return stem.to_owned();
        }
        self.once(kind, stem, |count| {
            let digits = std::iter::successors(Some(count - 1), |rest| (rest / 26).checked_sub(1));
            let letters: Vec<char> = digits.map(|digit| char::from(b'A' + (digit % 26) as u8)).collect();
            kind.chars().chain(letters.into_iter().rev()).collect()
        })
    }

    /// A value of the same length and alphabet that owes nothing to the original.
    fn generated(&mut self, suffix: &'a str) -> String {
        self.once("suffix", suffix, |count| {
            let mixed = u128::from(count).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
            let digits = match suffix.bytes().all(|byte| byte.is_ascii_digit()) {
                true => format!("{:019}", u128::from(count) * 7_140_268_395_172_649_317 % 10u128.pow(19)),
                false => format!("{mixed:032x}a1"),
            };
            let mut digits = digits.chars().rev().cycle();
            suffix.chars().filter_map(|c| if c == '-' { Some(c) } else { digits.next() }).collect()
        })
    }

    fn once(&mut self, kind: &'static str, original: &'a str, make: impl Fn(u64) -> String) -> String {
        let count = self.counts.entry(kind).or_default();
        let next = || {
            *count += 1;
            make(*count)
        };
        self.made.entry(original).or_insert_with(next).clone()
    }
}

/// An id without its generated or version suffix, if it has one.
pub fn stem_of(name: &str) -> Option<&str> {
    split(name).map(|(head, _)| head.trim_end_matches(SEPARATORS))
}

/// Whether the name of a group or a topic has the form of a pseudonym.
pub fn is_pseudonym(name: &str) -> bool {
    let stem = std::iter::successors(Some(name), |name| stem_of(name)).last().unwrap_or(name);
    let kind = stem.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(|c: char| c.is_ascii_uppercase());
    // A stem is called after the first kind of name that has it.
    let kinds = ["group", "topic", "client", "host", "cluster", "server", "name"];
    stem.is_empty() || stem == CONSOLE_STEM || (kinds.contains(&kind) && name != kind)
}

/// What comes before a generated or version suffix, with its separator, and the suffix.
fn split(name: &str) -> Option<(&str, &str)> {
    let word = name.split_at(name.rfind(SEPARATORS).map_or(0, |at| at + 1));
    let digits = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_suffix = |(head, suffix): &(&str, &str)| is_generated(suffix) || (!head.is_empty() && is_version(suffix));
    split_uuid(name).or(Some(word).filter(is_suffix)).or(Some(digits).filter(|it| is_generated(it.1)))
}

fn is_generated(suffix: &str) -> bool {
    is_uuid(suffix)
        || (suffix.len() >= FEWEST_HEX_DIGITS && is_hex_number(suffix))
        || (suffix.len() >= FEWEST_DIGITS && is_number(suffix))
}

/// As in `-2`, `-v20260302` or `-blue`.
fn is_version(suffix: &str) -> bool {
    let (number, most_digits) = suffix.strip_prefix(['v', 'V']).map_or((suffix, 2), |number| (number, 8));
    (is_number(number) && number.len() <= most_digits)
        || ["new", "old", "blue", "green"].iter().any(|word| word.eq_ignore_ascii_case(suffix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_shared_stems_and_the_kind_of_suffix() {
        let names = Names::default();
        let mut maker = PseudonymMaker::new(&names);
        let made = ["billing", "billing-v2", "audit", "ip-10-0-4-17"].map(|name| maker.make("group", name));
        assert_eq!(made, ["groupA", "groupA-v2", "groupB", "groupC-17"]);

        let uuid = maker.make("group", "audit-3f2a1b4c-0d9e-4f6a-8b7c-1a2b3c4d5e6f");
        assert!(
            uuid.strip_prefix("groupB-").is_some_and(|suffix| is_uuid(suffix) && !suffix.contains("3f2a")),
            "{uuid}"
        );
        let console = maker.make("group", "console-consumer-48213");
        assert!(
            console.strip_prefix("console-consumer-").is_some_and(|it| is_generated(it) && it != "48213"),
            "{console}"
        );
    }
}
