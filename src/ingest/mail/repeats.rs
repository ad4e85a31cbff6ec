//! Finds the quoted messages whose paste the case holds already.
//!
//! Pastes are compared by their numbers, which survive quoting and wrapping. They are compared whole, because a stuck
//! partition has the same row in every snapshot.

use super::thread::is_about_a_message;
use crate::ingest::{Bytes, File};
use crate::notice::Issue;
use crate::sorting::Sorting;

/// A partition, an offset and a lag.
const FEWEST_NUMBERS: usize = 3;

pub struct Letter {
    /// Each between spaces.
    numbers: String,
    /// Kept so that it can count again when the mail that it repeats is removed.
    quote: Option<String>,
}

impl Letter {
    pub fn file(name: &str, text: String, is_quoted: bool) -> File {
        let lines: Vec<Vec<&str>> = text.lines().filter(|line| !is_about_a_message(line)).map(numbers).collect();
        // Greetings and footers are not always quoted as they were sent.
        let is_row = |numbers: &Vec<&str>| numbers.len() > 1;
        let rows = match lines.iter().position(is_row).zip(lines.iter().rposition(is_row)) {
            Some((first, last)) => lines[first..=last].concat(),
            None => Vec::new(),
        };
        let numbers = if rows.len() < FEWEST_NUMBERS { String::new() } else { format!(" {} ", rows.join(" ")) };
        let file = File::new(name, Bytes::of_text(text.as_bytes()));
        File { letter: Some(Letter { numbers, quote: is_quoted.then_some(text) }), ..file }
    }
}

fn numbers(line: &str) -> Vec<&str> {
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '.' | '_'));
    words.filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())).collect()
}

/// Decides afresh, so the order in which mails are added or removed does not matter.
pub fn set_aside_repeats(files: &mut [File]) {
    let mut letters: Vec<_> = files
        .iter_mut()
        .filter_map(|File { letter, bytes, issue, .. }| Some((letter.as_ref()?, bytes, issue)))
        .filter(|(letter, ..)| !letter.numbers.is_empty())
        .collect();
    letters.order_by_key(|(letter, ..)| (letter.quote.is_some(), std::cmp::Reverse(letter.numbers.len())));
    let mut counted: Vec<&str> = Vec::new();
    for (letter, bytes, issue) in letters {
        match &letter.quote {
            Some(_) if counted.iter().any(|numbers| numbers.contains(&letter.numbers)) => {
                (*bytes, *issue) = (Bytes::new([]), Some(Issue::QuoteRepeated));
                continue;
            }
            Some(text) if issue.is_some() => (*bytes, *issue) = (Bytes::of_text(text.as_bytes()), None),
            _ => {}
        }
        counted.push(&letter.numbers);
    }
}
