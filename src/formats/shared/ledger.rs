//! What became of each line, in one byte a line.

use std::ops::RangeInclusive;

use crate::model::Line;
use crate::notice::{Effect, Issue};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Data, or a line that gives data its meaning: a header, a time, a command.
    Read,
    /// Recognised noise, such as a blank line or a rule.
    Noise,
    /// The issue's effect says whether the line was repaired, ignored or not understood.
    Flagged(Issue),
}

impl Fate {
    fn weight(self) -> u8 {
        match self {
            Fate::Noise => 0,
            Fate::Read => 2,
            Fate::Flagged(issue) => match issue.effect() {
                Effect::Ignored => 1,
                Effect::Repaired => 3,
                Effect::Assumed => 4,
                Effect::Doubt => 5,
            },
        }
    }
}

#[derive(Debug, Default)]
pub struct Ledger {
    fates: Vec<Fate>,
}

impl Ledger {
    /// Lines may be marked in any order. A line that is marked twice keeps the graver fate.
    pub fn mark(&mut self, lines: RangeInclusive<Line>, fate: Fate) {
        let (first, last) = (lines.start().0 as usize, lines.end().0 as usize);
        if self.fates.len() <= last {
            self.fates.resize(last + 1, Fate::Noise);
        }
        for old in self.fates.get_mut(first..=last).unwrap_or_default() {
            if *old == Fate::Noise || fate.weight() > old.weight() {
                *old = fate;
            }
        }
    }

    /// As [`Ledger::mark`], and quick for a line past all that were marked.
    #[inline]
    pub fn mark_one(&mut self, line: Line, fate: Fate) {
        if self.fates.len() == line.0 as usize { self.fates.push(fate) } else { self.mark(line..=line, fate) }
    }

    pub fn fate(&self, line: Line) -> Fate {
        self.fates.get(line.0 as usize).copied().unwrap_or(Fate::Noise)
    }

    /// Marks the last file, which starts at `first`, as unrelated.
    pub fn skip_from(&mut self, first: Line) {
        let marked = self.fates.iter_mut().skip(first.0 as usize).filter(|fate| **fate != Fate::Noise);
        marked.for_each(|fate| *fate = Fate::Flagged(Issue::Unrelated));
    }
}
