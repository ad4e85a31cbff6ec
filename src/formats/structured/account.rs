//! Holds back the problems of a block until it is known that its reading stands.

use crate::formats::shared::ledger::Fate;
use crate::formats::shared::reader::Reader;
use crate::model::{Line, Offsets};
use crate::notice::Issue;

#[derive(Default)]
pub struct Problems(Vec<(Line, Issue, [i64; 2])>);

impl Problems {
    pub fn add(&mut self, line: Line, issue: Issue) {
        self.add_with(line, issue, [0; 2]);
    }

    fn add_with(&mut self, line: Line, issue: Issue, figures: [i64; 2]) {
        if self.0.last().is_none_or(|last| (last.0, last.1) != (line, issue)) {
            self.0.push((line, issue, figures));
        }
    }

    /// The checksum of a row: its printed lag is the log end minus the commit.
    pub fn check_lag(&mut self, line: Line, offsets: &Offsets) {
        if let Some((printed, computed)) = offsets.printed_lag.get().zip(offsets.computed_lag())
            && printed != computed
        {
            self.add_with(line, Issue::LagMismatch, [printed, computed]);
        }
    }

    pub fn ignore(&mut self, first: Line, last: Line) {
        (first.0..=last.0).for_each(|line| self.add(Line(line), Issue::OtherText));
    }

    pub fn append(&mut self, other: &mut Problems) {
        self.0.append(&mut other.0);
    }

    pub fn keep(&mut self, issues: &[Issue]) {
        self.0.retain(|(_, issue, _)| issues.contains(issue));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Marks the lines from `first` to the cursor as read, except those with a problem, and raises the notices.
    pub fn settle(mut self, reader: &mut Reader, first: Line) {
        self.0.sort_by_key(|(line, issue, _)| (*line, issue.effect(), issue.code()));
        self.0.dedup_by_key(|(line, issue, _)| (*line, *issue));
        let mut unmarked = first;
        for (line, issue, figures) in self.0 {
            if line > unmarked {
                reader.out.ledger.mark(unmarked..=Line(line.0 - 1), Fate::Read);
            }
            reader.notice_with_figures(line, issue, figures);
            unmarked = Line(line.0 + 1);
        }
        if unmarked <= reader.lines.last_number() {
            reader.accept(unmarked);
        }
    }
}
