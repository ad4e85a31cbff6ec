//! The finished samples, series by series. A reader cannot tell which are kept as rows and which are packed.

use std::ops::Range;

use super::sample::{Packable, Sample};
use super::store::{PackedSeries, Store};

#[derive(Debug, Default)]
pub struct SeriesList {
    /// Ordered by key and snapshot. A packed series has only its latest sample here.
    rows: Vec<Sample>,
    /// Where each series starts in `rows`, and where the last one ends.
    starts: Vec<u32>,
    packed: Vec<PackedSeries>,
    /// For each series, its index in `packed`. Empty when none is packed.
    packed_indexes: Vec<Option<u32>>,
}

impl SeriesList {
    pub fn new(Store { mut rows, packed }: Store<Sample>) -> SeriesList {
        if !packed.is_empty() {
            rows.reserve_exact(packed.len());
            rows.extend(packed.iter().map(|series| series.get::<Sample>(series.observations.count() - 1)));
            rows.sort_by_key(Sample::key);
        }
        let (mut starts, mut packed_indexes, mut next_packed) = (vec![0], Vec::new(), 0);
        for series in rows.chunk_by(|a, b| a.key() == b.key()) {
            starts.push(starts[starts.len() - 1] + series.len() as u32);
            if !packed.is_empty() {
                let is_packed = packed.get(next_packed as usize).is_some_and(|next| next.key == series[0].key());
                packed_indexes.push(is_packed.then_some(next_packed));
                next_packed += u32::from(is_packed);
            }
        }
        SeriesList { rows, starts, packed, packed_indexes }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn get(&self, index: usize) -> Series<'_> {
        let packed = self.packed_indexes.get(index).copied().flatten().map(|index| &self.packed[index as usize]);
        Series { rows: self.rows_of(index..index + 1), packed }
    }

    #[inline(always)]
    pub fn latest(&self, index: usize) -> &Sample {
        &self.rows[self.starts[index + 1] as usize - 1]
    }

    #[inline]
    pub fn samples(&self, series: Range<usize>) -> impl Iterator<Item = Sample> + Clone {
        // A dump has a million series of one row, which one slice yields much faster.
        let (at_once, one_by_one) = if self.packed.is_empty() { (series, 0..0) } else { (0..0, series) };
        self.rows_of(at_once).iter().copied().chain(one_by_one.flat_map(|index| self.get(index).iter()))
    }

    pub fn sample_count(&self, series: Range<usize>) -> usize {
        if self.packed.is_empty() {
            self.rows_of(series).len()
        } else {
            series.map(|index| self.get(index).len()).sum()
        }
    }

    #[inline]
    fn rows_of(&self, series: Range<usize>) -> &[Sample] {
        &self.rows[self.starts[series.start] as usize..self.starts[series.end] as usize]
    }
}

/// One group's samples of one partition, oldest first. Never empty.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    rows: &'a [Sample],
    packed: Option<&'a PackedSeries>,
}

impl<'a> Series<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.packed.map_or(self.rows.len(), |packed| packed.observations.count())
    }

    #[inline(always)]
    fn get(self, index: usize) -> Sample {
        match self.packed {
            Some(packed) => packed.get(index),
            None => self.rows[index],
        }
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Sample> + ExactSizeIterator + Clone + use<'a> {
        SeriesIter { series: self, indexes: 0..self.len() }
    }

    pub fn first(self) -> Sample {
        self.get(0)
    }

    pub fn last(self) -> Sample {
        self.rows[self.rows.len() - 1]
    }

    pub fn last_two(self) -> Option<[Sample; 2]> {
        Some([self.get(self.len().checked_sub(2)?), self.last()])
    }

    /// The samples from `snapshot` on.
    pub fn since(self, snapshot: u32) -> impl Iterator<Item = Sample> + use<'a> {
        let first = match self.packed {
            Some(packed) => packed.observations.count_before(snapshot),
            None => self.rows.partition_point(|sample| sample.snapshot < snapshot),
        };
        SeriesIter { series: self, indexes: first..self.len() }
    }

    pub fn at(self, snapshot: u32) -> Option<Sample> {
        self.since(snapshot).next().filter(|sample| sample.snapshot == snapshot)
    }
}

/// Always inlined, unlike a closure, so that a caller unpacks only the columns that it reads.
#[derive(Clone)]
struct SeriesIter<'a> {
    series: Series<'a>,
    indexes: Range<usize>,
}

impl Iterator for SeriesIter<'_> {
    type Item = Sample;

    #[inline(always)]
    fn next(&mut self) -> Option<Sample> {
        Some(self.series.get(self.indexes.next()?))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indexes.size_hint()
    }
}

impl DoubleEndedIterator for SeriesIter<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Sample> {
        Some(self.series.get(self.indexes.next_back()?))
    }
}

impl ExactSizeIterator for SeriesIter<'_> {}
