//! Holds the samples while the timeline is built. A packed series is spread into rows only for as long as one step
//! works on it, so each step is written once, for rows.

use super::sample::{Packable, SeriesKey};
use crate::model::Observations;
use crate::sorting::Sorting;

#[derive(Debug)]
pub struct PackedSeries {
    pub key: SeriesKey,
    pub observations: Observations,
}

impl PackedSeries {
    fn pack<T: Packable>(rows: &[T]) -> PackedSeries {
        PackedSeries { key: rows[0].key(), observations: Observations::pack(rows, T::observation) }
    }

    #[inline(always)]
    pub fn get<T: Packable>(&self, index: usize) -> T {
        T::join(self.key, self.observations.get(index))
    }

    #[inline(always)]
    fn iter<T: Packable>(&self) -> impl Iterator<Item = T> {
        (0..self.observations.count()).map(|index| self.get(index))
    }

    fn spread<T: Packable>(&self, rows: &mut Vec<T>) {
        rows.clear();
        rows.reserve(self.observations.count());
        for index in 0..self.observations.count() {
            rows.push(self.get(index));
        }
    }
}

/// Once [`Store::unite_series`] has run, both lists are ordered by key, and no key is in both.
#[derive(Debug)]
pub struct Store<T> {
    pub rows: Vec<T>,
    pub packed: Vec<PackedSeries>,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Store { rows: Vec::new(), packed: Vec::new() }
    }
}

impl<T: Packable> Store<T> {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.packed.is_empty()
    }

    /// Makes one of each packed series and all else that has its key, sorted by `order`. The rows must be ordered by key.
    pub fn unite_series<K: Ord>(&mut self, order: impl Fn(&T) -> K) {
        let mut parts = std::mem::take(&mut self.packed);
        parts.order_by_key(|part| part.key);
        let (mut parts, mut whole, mut takes_rows) = (parts.into_iter().peekable(), Vec::new(), false);
        while let Some(first) = parts.next() {
            first.spread(&mut whole);
            while let Some(part) = parts.next_if(|part| part.key == first.key) {
                whole.extend(part.iter::<T>());
            }
            let rows = &self.rows[self.rows.partition_point(|row| row.key() < first.key)..];
            let rows = &rows[..rows.partition_point(|row| row.key() == first.key)];
            takes_rows |= !rows.is_empty();
            whole.extend(rows);
            if whole.len() == first.observations.count() && whole.is_sorted_by_key(&order) {
                self.packed.push(first);
            } else {
                whole.order_by_key(&order);
                self.packed.push(PackedSeries::pack(&whole));
            }
        }
        if takes_rows {
            self.rows.retain(|row| self.packed.binary_search_by_key(&row.key(), |series| series.key).is_err());
        }
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.rows.iter().copied().chain(self.packed.iter().flat_map(PackedSeries::iter))
    }

    /// Each key at least once, in no particular order.
    pub fn keys(&self) -> impl Iterator<Item = SeriesKey> {
        self.rows.iter().map(T::key).chain(self.packed.iter().map(|series| series.key))
    }

    pub fn for_each_series(&self, mut visit: impl FnMut(&[T])) {
        self.rows.chunk_by(|a, b| a.key() == b.key()).for_each(&mut visit);
        let mut rows = Vec::new();
        for series in &self.packed {
            series.spread(&mut rows);
            visit(&rows);
        }
    }

    /// Calls `change` with lists of whole series. It may alter and drop rows, but must keep their keys.
    pub fn edit(&mut self, mut change: impl FnMut(&mut Vec<T>)) {
        self.edit_where_changed(|rows| {
            change(rows);
            true
        });
    }

    /// As [`Store::edit`], for a `change` that alters nothing unless it drops a row. That spares packing anew.
    pub fn thin(&mut self, mut change: impl FnMut(&mut Vec<T>)) {
        self.edit_where_changed(|rows| {
            let before = rows.len();
            change(rows);
            rows.len() < before
        });
    }

    fn edit_where_changed(&mut self, mut change: impl FnMut(&mut Vec<T>) -> bool) {
        change(&mut self.rows);
        let mut rows = Vec::new();
        self.packed.retain_mut(|series| {
            series.spread(&mut rows);
            if change(&mut rows) && !rows.is_empty() {
                *series = PackedSeries::pack(&rows);
            }
            !rows.is_empty()
        });
    }

    /// Converts every row, in the order of the keys.
    pub fn map<U: Packable>(self, mut convert: impl FnMut(T) -> U) -> Store<U> {
        if self.packed.is_empty() {
            return Store { rows: self.rows.into_iter().map(convert).collect(), packed: Vec::new() };
        }
        let mut new = Store { rows: Vec::with_capacity(self.rows.len()), packed: Vec::new() };
        let (mut rows, mut whole) = (self.rows.into_iter().peekable(), Vec::new());
        for series in self.packed {
            new.rows.extend(std::iter::from_fn(|| rows.next_if(|row| row.key() < series.key)).map(&mut convert));
            whole.clear();
            for index in 0..series.observations.count() {
                whole.push(convert(series.get(index)));
            }
            new.packed.push(PackedSeries::pack(&whole));
        }
        new.rows.extend(rows.map(convert));
        new
    }
}
