//! One group's samples of one partition, oldest first.

use super::Sample;

/// Never empty.
#[derive(Clone, Copy)]
pub struct Series<'a>(pub(super) &'a [Sample]);

impl<'a> Series<'a> {
    pub fn len(self) -> usize {
        self.0.len()
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Sample> + ExactSizeIterator + Clone + use<'a> {
        self.0.iter().copied()
    }

    pub fn first(self) -> Sample {
        self.0[0]
    }

    pub fn last(self) -> Sample {
        self.0[self.0.len() - 1]
    }

    pub fn last_two(self) -> Option<[Sample; 2]> {
        self.0.last_chunk().copied()
    }

    /// The samples from `snapshot` on.
    pub fn since(self, snapshot: u32) -> impl Iterator<Item = Sample> + use<'a> {
        self.0[self.0.partition_point(|sample| sample.snapshot < snapshot)..].iter().copied()
    }

    pub fn at(self, snapshot: u32) -> Option<Sample> {
        self.since(snapshot).next().filter(|sample| sample.snapshot == snapshot)
    }
}
