//! What a page keeps from one analysis to the next, so that its choices survive a change of the input.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::Serialize;

use crate::case::Analysis;
use crate::sorting::Sorting;

/// How many snapshots an analysis has, and the settings that it used.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Overview<'a> {
    pub snapshots: usize,
    /// With those that a saved report brought.
    pub settings: Vec<(&'a str, &'a str)>,
}

/// What a snapshot is known by when other input changes its number.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SnapshotIdentity<'a> {
    pub number: u32,
    pub source: &'a str,
    /// Of its offsets.
    pub digest: String,
}

impl Analysis {
    /// The number of snapshots and the settings.
    pub fn overview(&self) -> Overview<'_> {
        Overview { snapshots: self.timeline.snapshots.len(), settings: self.settings.saved().collect() }
    }

    /// Each snapshot, in the order of the input.
    pub fn snapshot_identities(&self) -> Vec<SnapshotIdentity<'_>> {
        let timeline = &self.timeline;
        let mut digests = vec![0u64; timeline.snapshots.len()];
        for sample in timeline.samples(timeline.all_series()) {
            let row = (sample.partition, sample.offsets.committed.get(), sample.offsets.end.get());
            let digest = &mut digests[sample.snapshot as usize];
            *digest = digest.wrapping_add(unseeded_hash(row));
        }
        let mut snapshots: Vec<_> = timeline.snapshots.iter().zip(digests).collect();
        snapshots.order_by_key(|(snapshot, _)| snapshot.line.0);
        let identities = snapshots.into_iter().map(|(snapshot, digest)| SnapshotIdentity {
            number: snapshot.number,
            source: timeline.sources.locate(snapshot.line).0,
            digest: digest.to_string(),
        });
        identities.collect()
    }

    /// From its real names, so that anonymizing does not change it.
    pub(super) fn group_id(&self, group: u32) -> String {
        let names = if self.settings.anonymize { &self.pseudonyms.originals } else { &self.timeline.names };
        let group = &self.timeline.groups[group as usize];
        unseeded_hash([group.cluster, group.name].map(|name| names.text(name))).to_string()
    }
}

fn unseeded_hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
