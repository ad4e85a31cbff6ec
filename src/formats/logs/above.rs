//! The lines above an entry, for clients that tell of one thing in several lines. Labels match in their own case.

use memchr::memmem;

use super::name::word;

/// Other partitions' lines and the application's own may stand between two that belong together.
const REACH_BYTES: usize = 32 << 10;
/// A name from further back may be that of another consumer in the same process.
const NEAR_LINES: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Above<'t>(&'t str);

impl<'t> Above<'t> {
    pub fn new(before: &'t str) -> Above<'t> {
        Above(&before[before.ceil_char_boundary(before.len().saturating_sub(REACH_BYTES))..])
    }

    /// The nearest first.
    pub fn near_lines(self) -> impl Iterator<Item = &'t str> {
        self.0.lines().rev().take(NEAR_LINES)
    }

    /// What follows the last `words`.
    pub fn after(self, words: &str) -> Option<&'t str> {
        memmem::rfind(self.0.as_bytes(), words.as_bytes()).map(|at| &self.0[at + words.len()..])
    }

    /// What follows each `words`, the furthest first.
    pub fn after_each(self, words: &str) -> impl Iterator<Item = &'t str> {
        memmem::find_iter(self.0.as_bytes(), words.as_bytes()).map(move |at| &self.0[at + words.len()..])
    }

    /// The name that follows any of `labels` in the near lines, if they all give the same.
    pub fn name(self, labels: &[&str]) -> Option<&'t str> {
        let start = memchr::memrchr_iter(b'\n', self.0.as_bytes()).nth(NEAR_LINES).unwrap_or(0);
        let near = Above(&self.0[start..]);
        let rests = labels.iter().flat_map(|label| near.after_each(label));
        // The name may end its line, which in JSON is an escape.
        let mut names = rests.filter_map(|rest| word(rest.split(['\n', '\r', '\\']).next()?));
        let first = names.next()?;
        names.all(|name| name == first).then_some(first)
    }
}
