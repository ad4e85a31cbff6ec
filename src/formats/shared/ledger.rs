//! What became of each line. Runs of one fate are stored once, so a clean table costs nothing per row.

use std::ops::RangeInclusive;

use crate::model::Line;
use crate::notice::Issue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// Data, or a line that gives data its meaning: a header, a time, a command.
    Read,
    /// Recognised noise, such as a blank line or a rule.
    Noise,
    /// The issue's effect says whether the line was repaired, ignored or not understood.
    Flagged(Issue),
}

#[derive(Debug, Default)]
pub struct Ledger {
    runs: Vec<(RangeInclusive<Line>, Fate)>,
}

impl Ledger {
    /// Lines are marked in input order.
    pub fn mark(&mut self, lines: RangeInclusive<Line>, fate: Fate) {
        match self.runs.last_mut() {
            Some((run, last)) if *last == fate && run.end().0 + 1 >= lines.start().0 => {
                *run = *run.start()..=*run.end().max(lines.end());
            }
            _ => self.runs.push((lines, fate)),
        }
    }

    pub fn fate(&self, line: Line) -> Fate {
        let after = self.runs.partition_point(|(run, _)| *run.start() <= line);
        self.runs[..after].last().filter(|(run, _)| run.contains(&line)).map_or(Fate::Noise, |(_, fate)| *fate)
    }
}
