//! Holds back the problems of a block until it is known that its reading stands.

use crate::formats::shared::ledger::Fate;
use crate::formats::shared::reader::Reader;
use crate::model::{Line, Offsets};
use crate::notice::Issue;
use crate::sorting::Sorting;

#[derive(Default)]
pub struct Problems(Vec<Problem>);

struct Problem {
    first: Line,
    last: Line,
    issue: Issue,
    figures: [i64; 2],
}

impl Problems {
    pub fn add(&mut self, line: Line, issue: Issue) {
        self.add_with(line, issue, [0; 2]);
    }

    fn add_with(&mut self, line: Line, issue: Issue, figures: [i64; 2]) {
        if self.0.last().is_none_or(|last| (last.first, last.issue) != (line, issue)) {
            self.0.push(Problem { first: line, last: line, issue, figures });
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
        self.0.push(Problem { first, last, issue: Issue::OtherText, figures: [0; 2] });
    }

    pub fn append(&mut self, other: &mut Problems) {
        self.0.append(&mut other.0);
    }

    pub fn keep(&mut self, issues: &[Issue]) {
        self.0.retain(|problem| issues.contains(&problem.issue));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Marks the lines from `first` to the cursor as read, except those with a problem, and raises the notices.
    pub fn settle(mut self, reader: &mut Reader, first: Line) {
        self.0.order_by_key(|problem| (problem.first, problem.issue.effect(), problem.issue.code()));
        self.0.dedup_by_key(|problem| (problem.first, problem.last, problem.issue));
        let mut unmarked = first;
        for Problem { first, last, issue, figures } in self.0 {
            if first > unmarked {
                reader.out.ledger.mark(unmarked..=Line(first.0 - 1), Fate::Read);
            }
            (first.0..=last.0).for_each(|line| reader.notice_with_figures(Line(line), issue, figures));
            unmarked = unmarked.max(Line(last.0 + 1));
        }
        if unmarked <= reader.lines.last_number() {
            reader.accept(unmarked);
        }
    }
}
