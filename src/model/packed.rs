//! A long series as columns, which takes a few bytes a sample where rows take 56.

use std::ops::RangeInclusive;

use super::numbers::Integers;
use super::position::{Offset, Offsets, Position};
use super::{Line, Moment, Name, OwnerId};

/// What differs from one sample of a series to the next.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    /// Says when: the index of a block, or later of a snapshot.
    pub at: u32,
    pub owner: OwnerId,
    pub line: Line,
    pub offsets: Offsets,
}

#[derive(Debug)]
pub struct Observations {
    count: usize,
    ats: Integers,
    lines: Integers,
    /// One for each change of hands.
    owners: Box<[OwnerId]>,
    /// Indexes into `owners`.
    tenures: Integers,
    committed: Integers,
    end: Integers,
    start: Integers,
    printed_lag: Integers,
}

impl Observations {
    pub fn pack<T>(rows: &[T], observation: impl Fn(&T) -> Observation + Copy) -> Observations {
        let all = || rows.iter().map(observation);
        let raw = |offset: Offset| offset.get().unwrap_or(i64::MIN);
        let mut owners = Vec::new();
        let tenure = |it: Observation| {
            if owners.last() != Some(&it.owner) {
                owners.push(it.owner);
            }
            owners.len() as i64 - 1
        };
        let tenures: Vec<i64> = all().map(tenure).collect();
        Observations {
            count: rows.len(),
            ats: Integers::pack(all().map(|it| it.at.into())),
            lines: Integers::pack(all().map(|it| it.line.0.into())),
            owners: owners.into(),
            tenures: Integers::pack(tenures.iter().copied()),
            committed: Integers::pack(all().map(|it| raw(it.offsets.committed))),
            end: Integers::pack(all().map(|it| raw(it.offsets.end))),
            start: Integers::pack(all().map(|it| raw(it.offsets.start))),
            printed_lag: Integers::pack(all().map(|it| raw(it.offsets.printed_lag))),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Inlined, so that a caller pays only for the columns that it reads.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Observation {
        let offset = |column: &Integers| Offset::signed(Some(column.get(index)));
        Observation {
            at: self.ats.get(index) as u32,
            owner: self.owners.get(self.tenures.get(index) as usize).copied().unwrap_or_default(),
            line: Line(self.lines.get(index) as u32),
            offsets: Offsets {
                committed: offset(&self.committed),
                end: offset(&self.end),
                start: offset(&self.start),
                printed_lag: offset(&self.printed_lag),
            },
        }
    }

    /// How many come before `at`. They must be in order.
    pub fn count_before(&self, at: u32) -> usize {
        self.ats.count_below(at.into(), self.count)
    }
}

/// A monitor's positions of one group on one partition. Their blocks all have times, and share a cluster and a server.
#[derive(Debug)]
pub struct PackedPositions {
    pub group: Name,
    pub topic: Name,
    pub partition: u32,
    /// Its place in the input: how many of `Records::positions` come before it.
    pub rows_before: usize,
    pub observations: Observations,
}

impl PackedPositions {
    /// `rows` must not be empty, and must be of one group and partition.
    pub fn pack(rows: &[Position], rows_before: usize) -> PackedPositions {
        let Position { group, topic, partition, .. } = rows[0];
        let observation =
            |row: &Position| Observation { at: row.block, owner: row.owner, line: row.line, offsets: row.offsets };
        PackedPositions { group, topic, partition, rows_before, observations: Observations::pack(rows, observation) }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Position {
        let Observation { at: block, owner, line, offsets } = self.observations.get(index);
        Position { group: self.group, topic: self.topic, partition: self.partition, owner, line, block, offsets }
    }

    pub fn iter(&self) -> impl Iterator<Item = Position> + Clone {
        (0..self.observations.count).map(|index| self.get(index))
    }

    pub fn blocks(&self) -> impl Iterator<Item = u32> {
        (0..self.observations.count).map(|index| self.observations.ats.get(index) as u32)
    }
}

/// A monitor's ends of one log, from a large export that has no group's commits for it. Of these, only the first and the
/// last are also evidence.
#[derive(Debug)]
pub struct PackedEnds {
    pub topic: Name,
    pub partition: u32,
    /// That of the last end.
    pub line: Line,
    count: usize,
    times: Integers,
    ends: Integers,
}

impl PackedEnds {
    /// `ends` must not be empty, and must be oldest first.
    pub fn pack(topic: Name, partition: u32, line: Line, ends: &[(Moment, i64)]) -> PackedEnds {
        let times = Integers::pack(ends.iter().map(|(time, _)| time.0));
        PackedEnds {
            topic,
            partition,
            line,
            count: ends.len(),
            times,
            ends: Integers::pack(ends.iter().map(|it| it.1)),
        }
    }

    pub fn last_end(&self) -> i64 {
        self.ends.get(self.count - 1)
    }

    pub fn latest_in(&self, period: &RangeInclusive<Moment>) -> Option<(Moment, i64)> {
        let index = self.times.count_below(period.end().0.saturating_add(1), self.count).checked_sub(1)?;
        Some((Moment(self.times.get(index)), self.ends.get(index))).filter(|(time, _)| period.contains(time))
    }
}
