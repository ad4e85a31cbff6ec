//! Joins the series of one subject by time.

use super::metric::{Gauge, SeriesId};
use super::points::Points;
use crate::model::{Integers, Line, Moment, Offset, Offsets, OwnerId};

pub struct GaugeSeries {
    pub id: SeriesId,
    pub line: Line,
    /// Its place among the series that were read.
    pub order: u32,
    /// Oldest first.
    pub points: Points,
}

/// All gauges of one subject at one time.
#[derive(Clone, Copy)]
pub struct JoinedGauges {
    pub time: Moment,
    pub line: Line,
    pub owner: OwnerId,
    pub offsets: Offsets,
    /// A commit was reported, though perhaps as "none".
    pub has_commit_gauge: bool,
}

impl JoinedGauges {
    #[inline]
    fn new(series: &GaugeSeries, time: Moment, value: f64) -> JoinedGauges {
        let (gauge, mut offsets) = (series.id.gauge, Offsets::default());
        let value = (value.abs() < i64::MAX as f64).then(|| value.round() as i64);
        match gauge {
            Gauge::Committed => offsets.committed = Offset::at(value),
            Gauge::End => offsets.end = Offset::at(value),
            Gauge::Start => offsets.start = Offset::at(value),
            _ => offsets.printed_lag = Offset::signed(value),
        }
        JoinedGauges {
            time,
            line: series.line,
            owner: series.id.owner,
            offsets,
            has_commit_gauge: gauge == Gauge::Committed,
        }
    }

    /// Replicas of an exporter, and brokers that hold one partition, repeat a gauge. The highest reading counts.
    #[inline]
    fn absorb(&mut self, other: &JoinedGauges) {
        let higher = |ours: Offset, theirs: Offset| Offset::signed(ours.get().max(theirs.get()));
        let (ours, theirs) = (self.offsets, other.offsets);
        self.offsets = Offsets {
            committed: higher(ours.committed, theirs.committed),
            end: higher(ours.end, theirs.end),
            start: higher(ours.start, theirs.start),
            printed_lag: higher(ours.printed_lag, theirs.printed_lag),
        };
        self.owner = self.owner.max(other.owner);
        self.has_commit_gauge |= other.has_commit_gauge;
    }
}

/// Fills `instants`, oldest first, and frees the points of `all`.
pub fn join(all: &mut [GaugeSeries], instants: &mut Vec<JoinedGauges>) {
    instants.clear();
    let mut merged = 0;
    for series in all {
        let points = std::mem::take(&mut series.points);
        points.iter().for_each(|(time, value)| instants.push(JoinedGauges::new(series, time, value)));
        // However many series repeat one another, no more than a few are held at once.
        if instants.len() > 4 * merged + 1024 {
            merge(instants);
            merged = instants.len();
        }
    }
    merge(instants);
}

fn merge(instants: &mut Vec<JoinedGauges>) {
    if !instants.is_sorted_by_key(|at| at.time) {
        instants.sort_by_key(|at| at.time);
    }
    instants.dedup_by(|next, kept| {
        let is_same = next.time == kept.time;
        if is_same {
            kept.absorb(next);
        }
        is_same
    });
}

/// The ends and starts of one log, which every group that reads it looks up by time.
pub struct LogHistory {
    count: usize,
    times: Integers,
    ends: Integers,
    starts: Integers,
}

impl LogHistory {
    pub fn pack(instants: &[JoinedGauges]) -> LogHistory {
        let offsets = |pick: fn(&Offsets) -> Offset| {
            Integers::pack(instants.iter().map(|at| pick(&at.offsets).get().unwrap_or(i64::MIN)))
        };
        LogHistory {
            count: instants.len(),
            times: Integers::pack(instants.iter().map(|at| at.time.0)),
            ends: offsets(|offsets| offsets.end),
            starts: offsets(|offsets| offsets.start),
        }
    }

    /// Gives each of a group's instants the log's offsets of the same time.
    pub fn lend(&self, instants: &mut [JoinedGauges]) {
        let is_at = |index: usize, time: Moment| index < self.count && self.times.get(index) == time.0;
        let mut next = 0;
        for at in instants {
            if !is_at(next, at.time) {
                next = self.times.count_below(at.time.0, self.count);
            }
            if is_at(next, at.time) {
                at.offsets.end = Offset::at(Some(self.ends.get(next)));
                at.offsets.start = Offset::at(Some(self.starts.get(next)));
                next += 1;
            }
        }
    }
}
