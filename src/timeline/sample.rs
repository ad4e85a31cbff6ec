//! One group's position on one partition, before and after it is known in which snapshot it lies.

use crate::model::{Line, Name, Observation, Offsets, OwnerId};

/// The group, the topic and the partition. Samples with one key make a series.
pub type SeriesKey = (u32, Name, u32);

/// One group's position on one partition in one snapshot.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub group: u32,
    pub topic: Name,
    pub partition: u32,
    pub owner: OwnerId,
    pub line: Line,
    pub snapshot: u32,
    pub offsets: Offsets,
}

/// The same before snapshots are cut. It has the size of a sample, so that a million are converted in place.
#[derive(Clone, Copy, Debug)]
pub struct InputRow {
    pub group: u32,
    pub topic: Name,
    pub partition: u32,
    pub owner: OwnerId,
    pub line: Line,
    /// Its place in the input. Rows that came packed share one for each block.
    pub index: u32,
    pub offsets: Offsets,
}

impl InputRow {
    pub fn in_snapshot(self, snapshot: u32) -> Sample {
        Sample::join(self.key(), Observation { at: snapshot, ..self.observation() })
    }
}

/// What can be split into the part that a series shares and the part that it packs.
pub trait Packable: Copy {
    fn key(&self) -> SeriesKey;
    fn observation(&self) -> Observation;
    fn join(key: SeriesKey, observation: Observation) -> Self;
}

impl Packable for Sample {
    #[inline(always)]
    fn key(&self) -> SeriesKey {
        (self.group, self.topic, self.partition)
    }

    #[inline(always)]
    fn observation(&self) -> Observation {
        Observation { at: self.snapshot, owner: self.owner, line: self.line, offsets: self.offsets }
    }

    #[inline(always)]
    fn join((group, topic, partition): SeriesKey, Observation { at, owner, line, offsets }: Observation) -> Sample {
        Sample { group, topic, partition, owner, line, snapshot: at, offsets }
    }
}

impl Packable for InputRow {
    #[inline(always)]
    fn key(&self) -> SeriesKey {
        (self.group, self.topic, self.partition)
    }

    #[inline(always)]
    fn observation(&self) -> Observation {
        Observation { at: self.index, owner: self.owner, line: self.line, offsets: self.offsets }
    }

    #[inline(always)]
    fn join((group, topic, partition): SeriesKey, Observation { at, owner, line, offsets }: Observation) -> InputRow {
        InputRow { group, topic, partition, owner, line, index: at, offsets }
    }
}
