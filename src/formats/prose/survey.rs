//! Gathers the hints of many lines in one pass, with no branch that depends on the text.
//!
//! Lines of prose are short, so a search of each by itself spends most of its time on starting and stopping.

use std::ops::Range;

use crate::formats::shared::search::{SearchState, WordSearch};

/// Each step of an automaton waits for the one before, so this many parts of a stretch are searched side by side.
const LANES: usize = 4;
const LANE_BYTES: usize = 2000;
const STRETCH_BYTES: usize = LANES * LANE_BYTES;
const LONGEST_LINE: usize = STRETCH_BYTES / 2;
const LINE_ENDS: [u8; 2] = *b"\n\r";
/// In a state's entry, the bits above the hints mask those that were gathered so far.
const FORGET: u32 = 0xffff << 16;
const STATES: usize = SearchState::MAX as usize + 1;

/// The words that give hints.
pub struct Clues {
    search: WordSearch<u32>,
    of_states: Box<[u32; STATES]>,
}

impl Clues {
    pub fn new(words: impl Iterator<Item = (Vec<u8>, u16)>) -> Clues {
        let words = words.map(|(word, hints)| (word, u32::from(hints)));
        let search = WordSearch::new(words.chain(LINE_ENDS.map(|end| (vec![end], FORGET))));
        let mut of_states = Box::new([0; STATES]);
        for (entry, meanings) in of_states.iter_mut().zip(search.meanings()) {
            *entry = meanings.fold(0, |all, meaning| all | meaning) ^ FORGET;
        }
        Clues { search, of_states }
    }

    /// The hints of a part of a line.
    pub fn of(&self, text: &[u8]) -> u16 {
        let mut progress = (0, 0);
        text.iter().fold(0, |_, byte| self.step(&mut progress, *byte))
    }

    #[inline(always)]
    fn step(&self, (state, hints): &mut (SearchState, u32), byte: u8) -> u16 {
        *state = self.search.next(*state, byte);
        let entry = self.of_states[usize::from(*state)];
        *hints = (*hints | entry) & (entry >> 16);
        *hints as u16
    }

    #[inline(never)]
    fn gather(&self, text: &[u8], gathered: &mut [u16; STRETCH_BYTES]) {
        let mut stretch = [LINE_ENDS[0]; STRETCH_BYTES];
        stretch[..text.len()].copy_from_slice(text);
        let mut lanes = [(0, 0); LANES];
        for at in 0..LANE_BYTES {
            for (lane, progress) in lanes.iter_mut().enumerate() {
                gathered[lane * LANE_BYTES + at] = self.step(progress, stretch[lane * LANE_BYTES + at]);
            }
        }
        // A lane starts in the middle of a line, so the one before it finishes that line, and has the last word.
        for (lane, mut progress) in lanes.into_iter().enumerate().rev() {
            for at in ((lane + 1) * LANE_BYTES..STRETCH_BYTES).take_while(|at| !LINE_ENDS.contains(&stretch[*at])) {
                gathered[at] = self.step(&mut progress, stretch[at]);
            }
        }
    }
}

/// The stretch of one source that was searched last.
pub struct Survey {
    stretch: Range<usize>,
    gathered: [u16; STRETCH_BYTES],
}

impl Default for Survey {
    fn default() -> Survey {
        Survey { stretch: 0..0, gathered: [0; STRETCH_BYTES] }
    }
}

impl Survey {
    /// For each byte of a line, the hints of the line up to there. A very long line has none.
    #[inline]
    pub fn line(&mut self, clues: &Clues, source: &str, line: Range<usize>) -> Option<&[u16]> {
        if line.len() > LONGEST_LINE {
            return None;
        }
        if line.start < self.stretch.start || line.end > self.stretch.end {
            self.stretch = line.start..source.len().min(line.start + STRETCH_BYTES);
            clues.gather(&source.as_bytes()[self.stretch.clone()], &mut self.gathered);
        }
        Some(&self.gathered[line.start - self.stretch.start..][..line.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::Lines;

    #[test]
    fn finds_what_a_search_of_each_line_finds() {
        let words = [("abab", 1), ("bba", 2), ("cabbacabbac", 4), ("bc", 8), ("7", 16)];
        let clues = Clues::new(words.into_iter().map(|(word, hint)| (word.into(), hint)));
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = String::new();
        for line in 0..2000 {
            let padding = if line % 100 == 0 { rng.usize(..LONGEST_LINE - 100) } else { 0 };
            text.extend((0..rng.usize(..9)).map(|_| rng.choice(["a", "B", "c", "cabba", "cabba", "7"]).unwrap()));
            text.extend([&" ".repeat(padding), rng.choice(["\n", "\r\n", "b\n"]).unwrap()]);
        }
        let (mut survey, mut seen) = (Survey::default(), 0);
        for raw in Lines::new(&text, 0) {
            let gathered = survey.line(&clues, &text, raw.offset..raw.offset + raw.text.len()).unwrap();
            let line = raw.text.to_lowercase();
            let ends = words.map(|(word, hint)| (line.find(word).map(|start| start + word.len() - 1), hint));
            for (at, hints) in gathered.iter().enumerate() {
                let found = ends.iter().filter(|(end, _)| end.is_some_and(|end| end <= at));
                assert_eq!(*hints, found.map(|(_, hint)| hint).sum::<u16>(), "byte {at} of {line}");
                seen |= hints;
            }
        }
        assert_eq!(seen, 31);
    }
}
