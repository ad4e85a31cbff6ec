//! The frames of a trend. Every group keeps its own, so those of a long capture are packed, and only the ones that are
//! read get unpacked.

use std::ops::{Deref, Index, Range, RangeFrom, RangeFull};
use std::sync::OnceLock;

use crate::metrics::Rates;
use crate::model::{Floats, Integers, Moment};

/// Frames are unpacked this many at a time.
const PAGE: usize = 8;
/// The ends of a capture are always read, so packing fewer frames would save little.
const FEWEST_PACKED: usize = 4 * PAGE;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub snapshot: u32,
    pub time: Option<Moment>,
    /// Since the first frame. Without times, a nominal minute for each gap.
    pub seconds: f64,
    /// Summed over the tracks. A track missing from this frame is filled in from its neighbours.
    pub lag: f64,
    /// Since the frame before. Unknown across a break.
    pub rates: Rates,
}

/// A frame as it is measured. Counts pack much better than the rates that follow from them.
#[derive(Clone, Copy)]
pub struct MeasuredFrame {
    pub snapshot: u32,
    pub time: Option<Moment>,
    pub seconds: f64,
    pub lag: f64,
    /// Since the frame before.
    pub written: Option<f64>,
    pub committed: Option<f64>,
}

/// Indexing, `len`, `get` and `last` are cheap. Any other use as a slice unpacks every frame for good, so it is for the
/// few groups that are drawn or planned for.
#[derive(Debug)]
pub struct Frames {
    count: usize,
    packed: Option<Box<PackedFrames>>,
    all: OnceLock<Box<[Frame]>>,
}

#[derive(Debug)]
struct PackedFrames {
    snapshots: Integers,
    times: Integers,
    seconds: Floats,
    lags: Floats,
    written: Floats,
    committed: Floats,
    pages: Box<[OnceLock<Box<[Frame; PAGE]>>]>,
}

impl Frames {
    pub(super) fn new(frames: &[MeasuredFrame]) -> Frames {
        let count = frames.len();
        if count < FEWEST_PACKED {
            let all = (0..count).map(|index| unpack(index, |index| frames[index])).collect::<Box<[Frame]>>();
            return Frames { count, packed: None, all: all.into() };
        }
        let packed = PackedFrames {
            snapshots: Integers::pack(frames.iter().map(|frame| frame.snapshot.into())),
            times: Integers::pack(frames.iter().map(|frame| frame.time.map_or(i64::MIN, |time| time.0))),
            seconds: Floats::pack(frames.iter().map(|frame| frame.seconds)),
            lags: Floats::pack(frames.iter().map(|frame| frame.lag)),
            written: Floats::pack(frames.iter().map(|frame| frame.written.unwrap_or(f64::NAN))),
            committed: Floats::pack(frames.iter().map(|frame| frame.committed.unwrap_or(f64::NAN))),
            pages: std::iter::repeat_with(OnceLock::new).take(count.div_ceil(PAGE)).collect(),
        };
        Frames { count, packed: Some(Box::new(packed)), all: OnceLock::new() }
    }

    pub fn len(&self) -> usize {
        self.count
    }

    pub fn get(&self, index: usize) -> Option<&Frame> {
        let Some(packed) = self.packed.as_ref().filter(|_| index < self.count && self.all.get().is_none()) else {
            return self.all.get()?.get(index);
        };
        let frame = |place: usize| packed.frame((index / PAGE * PAGE + place).min(self.count - 1));
        Some(&packed.pages[index / PAGE].get_or_init(|| Box::new(std::array::from_fn(frame)))[index % PAGE])
    }

    pub fn last(&self) -> Option<&Frame> {
        self.get(self.count.checked_sub(1)?)
    }
}

impl PackedFrames {
    fn frame(&self, index: usize) -> Frame {
        let known = |value: f64| (!value.is_nan()).then_some(value);
        unpack(index, |index| MeasuredFrame {
            snapshot: self.snapshots.get(index) as u32,
            time: Some(self.times.get(index)).filter(|time| *time != i64::MIN).map(Moment),
            seconds: self.seconds.get(index),
            lag: self.lags.get(index),
            written: known(self.written.get(index)),
            committed: known(self.committed.get(index)),
        })
    }
}

fn unpack(index: usize, measured: impl Fn(usize) -> MeasuredFrame) -> Frame {
    let MeasuredFrame { snapshot, time, seconds, lag, written, committed } = measured(index);
    let gap = seconds - measured(index.saturating_sub(1)).seconds;
    let rate = |count: Option<f64>| Some(count? / gap).filter(|rate| rate.is_finite()).map(|rate| rate.max(0.0));
    Frame { snapshot, time, seconds, lag, rates: Rates { produce: rate(written), consume: rate(committed) } }
}

impl Deref for Frames {
    type Target = [Frame];

    fn deref(&self) -> &[Frame] {
        let unpack_all = |packed: &PackedFrames| (0..self.count).map(|index| packed.frame(index)).collect();
        self.all.get_or_init(|| self.packed.as_deref().map(unpack_all).unwrap_or_default())
    }
}

impl Index<usize> for Frames {
    type Output = Frame;

    fn index(&self, index: usize) -> &Frame {
        self.get(index).expect("frames are named by their own trend")
    }
}

macro_rules! index_as_slice {
    ($($range:ty),*) => {$(
        impl Index<$range> for Frames {
            type Output = [Frame];

            fn index(&self, range: $range) -> &[Frame] {
                &self.deref()[range]
            }
        }
    )*};
}

index_as_slice!(Range<usize>, RangeFrom<usize>, RangeFull);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_frames_read_the_same_one_by_one_and_as_a_slice() {
        let mut random = fastrand::Rng::with_seed(1);
        let frame = |index: u32| MeasuredFrame {
            snapshot: index * 2,
            time: Some(Moment(i64::from(index) * 30_000)),
            seconds: f64::from(index) * 30.0,
            lag: f64::from(random.u32(..)) / 2.0,
            written: random.bool().then_some(600.0),
            committed: Some(f64::from(random.i8(..))),
        };
        let measured: Vec<MeasuredFrame> = (0..101).map(frame).collect();
        let expected: Vec<Frame> = (0..101).map(|index| unpack(index, |index| measured[index])).collect();
        let frames = Frames::new(&measured);
        let one_by_one: Vec<Frame> = (0..102).filter_map(|index| frames.get(index).copied()).collect();
        assert!(frames.all.get().is_none() && expected.iter().any(|frame| frame.rates.produce == Some(20.0)));
        assert_eq!(format!("{one_by_one:?}"), format!("{expected:?}"));
        assert_eq!(format!("{:?}", &frames[..]), format!("{expected:?}"));
    }
}
