//! The values of one series with their times, packed as they are read.

use crate::model::{Floats, Integers, Moment};
use crate::sorting::Sorting;

pub type TimedValue = (Moment, f64);

/// Stands for the time of a sample that states none.
pub const UNTIMED: Moment = Moment(i64::MIN);

/// A wide export fills all its series at once, so each may hold only a few points unpacked.
const CHUNK: usize = 64;

struct Chunk {
    count: usize,
    times: Integers,
    values: Floats,
}

#[derive(Default)]
pub struct PointList {
    chunks: Vec<Chunk>,
    unpacked: Vec<TimedValue>,
}

impl PointList {
    #[inline]
    pub fn push(&mut self, point: TimedValue) {
        self.unpacked.push(point);
        if self.unpacked.len() == CHUNK {
            self.pack();
        }
    }

    fn pack(&mut self) {
        let times = Integers::pack(self.unpacked.iter().map(|(time, _)| time.0));
        let values = Floats::pack(self.unpacked.iter().map(|(_, value)| *value));
        self.chunks.push(Chunk { count: self.unpacked.len(), times, values });
        self.unpacked.clear();
    }

    pub fn finish(mut self) -> Points {
        match self.unpacked[..] {
            [] => {}
            [point] if self.chunks.is_empty() => return Points::One(point),
            _ => self.pack(),
        }
        Points::Several(Chunks(self.chunks.into()))
    }
}

pub struct Chunks(Box<[Chunk]>);

/// A scrape has millions of series of one point, which need no allocation.
pub enum Points {
    One(TimedValue),
    Several(Chunks),
}

impl Points {
    #[inline]
    pub fn count(&self) -> usize {
        match self {
            Points::One(_) => 1,
            Points::Several(chunks) => chunks.0.iter().map(|chunk| chunk.count).sum(),
        }
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = TimedValue> {
        let (one, chunks) = match self {
            Points::One(point) => (Some(*point), &[][..]),
            Points::Several(chunks) => (None, &*chunks.0),
        };
        let unpacked = chunks
            .iter()
            .flat_map(|chunk| (0..chunk.count).map(|index| (Moment(chunk.times.get(index)), chunk.values.get(index))));
        one.into_iter().chain(unpacked)
    }

    /// Oldest first.
    #[inline]
    pub fn sorted(self) -> Points {
        if matches!(self, Points::One(_)) || self.iter().is_sorted_by_key(|(time, _)| time) {
            return self;
        }
        let mut points: Vec<TimedValue> = self.iter().collect();
        points.order_by_key(|(time, _)| *time);
        points.into_iter().collect()
    }
}

impl Default for Points {
    fn default() -> Points {
        PointList::default().finish()
    }
}

impl FromIterator<TimedValue> for Points {
    fn from_iter<I: IntoIterator<Item = TimedValue>>(points: I) -> Points {
        let mut list = PointList::default();
        points.into_iter().for_each(|point| list.push(point));
        list.finish()
    }
}
