//! Finds many words in a line at once, in any case.

use std::ops::Range;

use aho_corasick::Anchored;
use aho_corasick::automaton::Automaton;
use aho_corasick::dfa::DFA;

/// Each step of an automaton waits for the one before, so this many parts of a line are searched side by side.
const LANES: usize = 3;
const SHORTEST_PARTED: usize = 24;

/// How far a search has come. It starts at 0.
pub type SearchState = u16;

/// The library's automaton, laid out byte by byte with the states nearest the start first.
///
/// Its own layout gives each state a kilobyte, so that the few states of ordinary text evict each other from the cache.
pub struct WordSearch<T> {
    /// Where each byte's part of `next` starts.
    starts: [u32; 256],
    next: Vec<SearchState>,
    /// For each state, the meaning and the length of every word that ends there.
    endings: Vec<Box<[(T, usize)]>>,
}

impl<T: Copy> WordSearch<T> {
    pub fn new(words: impl IntoIterator<Item = (impl AsRef<[u8]>, T)>) -> WordSearch<T> {
        let (words, meanings): (Vec<_>, Vec<_>) = words.into_iter().unzip();
        let built = DFA::builder().ascii_case_insensitive(true).prefilter(false).build(&words);
        let automaton = built.expect("the words are few and short");
        // Bytes that no word has all act as the first here, which no text has.
        let mut bytes = vec![u8::MAX];
        let mut places = [0; 256];
        for byte in words.iter().flat_map(|word| word.as_ref()).map(u8::to_ascii_lowercase) {
            if places[usize::from(byte)] == 0 {
                places[usize::from(byte)] = bytes.len();
                bytes.push(byte);
            }
        }
        let mut states = vec![automaton.start_state(Anchored::No).expect("the search is not anchored")];
        let mut numbers = foldhash::HashMap::from_iter([(states[0], 0)]);
        let mut columns = vec![Vec::new(); bytes.len()];
        while let Some(&state) = states.get(columns[0].len()) {
            for (column, byte) in columns.iter_mut().zip(&bytes) {
                let next = automaton.next_state(Anchored::No, state, *byte);
                column.push(*numbers.entry(next).or_insert_with(|| {
                    states.push(next);
                    SearchState::try_from(states.len() - 1).expect("the words are few and short")
                }));
            }
        }
        let endings = states.iter().map(|&state| {
            let count = if automaton.is_match(state) { automaton.match_len(state) } else { 0 };
            let words = (0..count).map(|index| automaton.match_pattern(state, index));
            words.map(|word| (meanings[word.as_usize()], automaton.pattern_len(word))).collect()
        });
        let start = |byte: usize| places[usize::from((byte as u8).to_ascii_lowercase())] * states.len();
        let starts = std::array::from_fn(|byte| start(byte) as u32);
        WordSearch { starts, next: columns.concat(), endings: endings.collect() }
    }

    #[inline(always)]
    pub fn next(&self, state: SearchState, byte: u8) -> SearchState {
        self.next[self.starts[usize::from(byte)] as usize + usize::from(state)]
    }

    /// For each state in order, the meanings of the words that end there.
    pub fn meanings(&self) -> impl Iterator<Item = impl Iterator<Item = T>> {
        self.endings.iter().map(|words| words.iter().map(|(meaning, _)| *meaning))
    }

    /// Tells of every word in `text`, in no order and perhaps twice: its meaning and where it stands.
    #[inline]
    pub fn each_in(&self, text: &[u8], mut found: impl FnMut(T, Range<usize>)) {
        let mut step = |state: SearchState, at: usize| {
            let next = self.next(state, text[at]);
            if !self.endings[usize::from(next)].is_empty() {
                self.tell(next, at + 1, &mut found);
            }
            next
        };
        if text.len() < SHORTEST_PARTED {
            (0..text.len()).fold(0, step);
            return;
        }
        let (length, mut states) = (text.len() / LANES, [0; LANES]);
        for at in 0..length {
            for (lane, state) in states.iter_mut().enumerate() {
                *state = step(*state, lane * length + at);
            }
        }
        // A word may span two parts, so a lane runs on until it sees no more than the next one did.
        for (lane, mut state) in states.into_iter().enumerate() {
            let mut next_lane = 0;
            for (at, byte) in text.iter().enumerate().skip((lane + 1) * length) {
                if lane + 1 < LANES && state == next_lane {
                    break;
                }
                (state, next_lane) = (step(state, at), self.next(next_lane, *byte));
            }
        }
    }

    #[inline(never)]
    fn tell(&self, state: SearchState, end: usize, found: &mut impl FnMut(T, Range<usize>)) {
        for (meaning, length) in &self.endings[usize::from(state)] {
            found(*meaning, end - length..end);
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
