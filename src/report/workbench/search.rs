//! Matches search words against each name once, however many rows carry it.

use crate::model::{Name, Names};

/// One bit each; further words are dropped.
const MOST_WORDS: usize = 8;

/// A row matches when each word is part of one of its names or is its partition number. Case does not matter.
pub struct Search {
    all_words: u8,
    words_in_name: Vec<u8>,
    numbers: Vec<Option<u32>>,
}

impl Search {
    pub fn new(text: &str, names: &Names) -> Search {
        let text = text.to_lowercase();
        let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
        let words_in = |name: &str| {
            let name = name.to_lowercase();
            bits(words.iter().map(|word| name.contains(word)))
        };
        Search {
            all_words: bits(words.iter().map(|_| true)),
            words_in_name: if words.is_empty() { Vec::new() } else { names.texts().map(words_in).collect() },
            numbers: words.iter().map(|word| word.parse().ok()).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all_words == 0
    }

    pub fn matches(&self, names: impl IntoIterator<Item = Name>, partition: Option<u32>) -> bool {
        self.is_empty() || {
            let numbers = bits(self.numbers.iter().map(|number| number.is_some() && *number == partition));
            names.into_iter().fold(numbers, |found, name| found | self.words_in_name[name.index()]) == self.all_words
        }
    }
}

pub fn bits(flags: impl IntoIterator<Item = bool>) -> u8 {
    flags.into_iter().enumerate().fold(0, |bits, (place, flag)| bits | u8::from(flag) << place)
}
