//! A time that was seen, before it is known which tables it belongs to.

use crate::locale::SpelledTime;
use crate::model::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Stands on its own line, which may be before or after its table.
    Bare,
    /// Belongs to what follows: a mark, a `watch` title, or the start of a header line.
    Opens,
    /// The mark after a run. What follows is not of that run.
    Closes,
    /// Stands in a sentence, a prompt or a log line.
    Mentioned,
    /// A cell of this block's rows.
    Cell(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub line: Line,
    pub time: SpelledTime,
    pub role: Role,
}
