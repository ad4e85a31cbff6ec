//! Many lines with one problem make one notice.

use crate::model::Line;
use crate::notice::{Issue, Notice};

#[derive(Default)]
pub struct LineCount {
    first: Option<Line>,
    lines: u32,
}

impl LineCount {
    pub fn add(&mut self, line: Line) {
        self.first = Some(self.first.map_or(line, |first| first.min(line)));
        self.lines += 1;
    }

    /// Counts the line if `is_affected`, and returns that.
    pub fn add_if(&mut self, is_affected: bool, line: Line) -> bool {
        if is_affected {
            self.add(line);
        }
        is_affected
    }

    pub fn report(self, issue: Issue, notices: &mut Vec<Notice>) {
        notices.extend(self.first.map(|line| Notice { lines: self.lines, ..Notice::at(line, issue) }));
    }
}
