//! Finds many words in a line at once, in any case.

use std::ops::Range;

use aho_corasick::Anchored;
use aho_corasick::automaton::{Automaton, StateID};
use aho_corasick::dfa::DFA;

/// Each step of an automaton waits for the one before, so this many parts of a line are searched side by side.
const LANES: usize = 3;
const SHORTEST_PARTED: usize = 24;

pub struct WordSearch<T> {
    automaton: DFA,
    start: StateID,
    meanings: Vec<T>,
}

impl<T: Copy> WordSearch<T> {
    pub fn new(words: impl IntoIterator<Item = (impl AsRef<[u8]>, T)>) -> WordSearch<T> {
        let (words, meanings): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        let built = DFA::builder().ascii_case_insensitive(true).prefilter(false).build(words);
        let automaton = built.expect("the words are few and short");
        let start = automaton.start_state(Anchored::No).expect("the search is not anchored");
        WordSearch { automaton, start, meanings }
    }

    /// Tells of every word in `text`, in no order and perhaps twice: its meaning and where it stands.
    #[inline]
    pub fn each_in(&self, text: &[u8], mut found: impl FnMut(T, Range<usize>)) {
        let mut step = |state: StateID, at: usize| {
            let next = self.automaton.next_state(Anchored::No, state, text[at]);
            if self.automaton.is_special(next) {
                self.tell(next, at + 1, &mut found);
            }
            next
        };
        if text.len() < SHORTEST_PARTED {
            (0..text.len()).fold(self.start, step);
            return;
        }
        let (length, mut states) = (text.len() / LANES, [self.start; LANES]);
        for at in 0..length {
            for (lane, state) in states.iter_mut().enumerate() {
                *state = step(*state, lane * length + at);
            }
        }
        // A word may span two parts, so a lane runs on until it sees no more than the next one did.
        for (lane, mut state) in states.into_iter().enumerate() {
            let mut next_lane = self.start;
            for (at, byte) in text.iter().enumerate().skip((lane + 1) * length) {
                if lane + 1 < LANES && state == next_lane {
                    break;
                }
                (state, next_lane) = (step(state, at), self.automaton.next_state(Anchored::No, next_lane, *byte));
            }
        }
    }

    #[inline(never)]
    fn tell(&self, state: StateID, end: usize, found: &mut impl FnMut(T, Range<usize>)) {
        let count = if self.automaton.is_match(state) { self.automaton.match_len(state) } else { 0 };
        for word in (0..count).map(|index| self.automaton.match_pattern(state, index)) {
            found(self.meanings[word.as_usize()], end - self.automaton.pattern_len(word)..end);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn finds_what_the_librarys_own_search_finds() {
        let words = ["a", "abab", "bba", "cabbacabbac", "bc"];
        let ours = WordSearch::new(words.into_iter().zip(0..));
        let theirs = aho_corasick::AhoCorasick::builder().ascii_case_insensitive(true).build(words).unwrap();
        let (mut rng, mut hits) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..5000 {
            let text: String = (0..rng.usize(..30)).map(|_| rng.choice(["a", "B", "c", "cabba"]).unwrap()).collect();
            let mut found = BTreeSet::new();
            ours.each_in(text.as_bytes(), |word, place| _ = found.insert((word, place.start, place.end)));
            let expected = theirs.find_overlapping_iter(&text);
            assert_eq!(found, expected.map(|hit| (hit.pattern().as_usize(), hit.start(), hit.end())).collect());
            hits += found.len();
        }
        assert!(hits > 10_000, "{hits}");
    }
}
