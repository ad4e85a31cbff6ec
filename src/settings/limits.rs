//! How much one case may hold. Within these limits an analysis fits into the 4 GB that WebAssembly can address.

use crate::error::Error;
use crate::locale::say;
use crate::model::Records;

pub const MAX_INPUT_BYTES: usize = 512 * 1024 * 1024;
pub const MAX_ARCHIVE_ENTRIES: usize = 10_000;
pub const MAX_ARCHIVE_DEPTH: usize = 2;
pub const MAX_JSON_DEPTH: usize = 128;

/// A limit on what the input holds, once it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Values in monitors' exports. A fortnight of 2,000 groups' totals at one a minute has 40 million.
    Samples,
    /// Series in monitors' exports.
    Series,
    /// Whatever is kept one by one: rows of tables, samples of short series, evidence, commands and times.
    Rows,
    Groups,
    /// Groups that are in more than one snapshot. Each has a trend, which takes some kilobytes.
    FollowedGroups,
    /// The same for a group's partitions, or its totals.
    FollowedPartitions,
    Snapshots,
    /// Different keys in JSON.
    JsonKeys,
}

impl Limit {
    pub const fn most(self) -> usize {
        match self {
            Limit::Samples => 100_000_000,
            Limit::Series => 2_000_000,
            Limit::Rows => 8_000_000,
            Limit::Groups => 1_000_000,
            Limit::FollowedGroups => 100_000,
            Limit::FollowedPartitions => 1_200_000,
            Limit::Snapshots => 1_000_000,
            Limit::JsonKeys => 2_000_000,
        }
    }

    #[inline]
    pub fn check(self, count: usize) -> Result<(), Error> {
        if count > self.most() { Err(self.refusal()) } else { Ok(()) }
    }

    /// Checks the limits that can be told while reading, which is before most of the memory is spent.
    #[inline]
    pub fn check_records(records: &Records) -> Result<(), Error> {
        Limit::Samples.check(records.exported.samples)?;
        Limit::Series.check(records.exported.series)?;
        Limit::Snapshots.check(records.exported.instants)?;
        let rows = (records.positions.len() + records.evidence.len()).max(records.blocks.len() + records.calls.len());
        Limit::Rows.check(rows.max(records.exported.rows))
    }

    #[cold]
    pub fn refusal(self) -> Error {
        let limit = self.most();
        Error::limit(match self {
            Limit::Samples => say!(
                "The input has more than {limit} samples, which is the limit. Export it with a larger step, as totals by group, or for fewer groups.",
                "输入的采样超过{limit}个的上限。请加大步长、按消费组汇总，或减少消费组后重新导出。",
                limit = limit
            ),
            Limit::Series => say!(
                "The input has more than {limit} series, which is the limit. Export totals by group, or fewer groups.",
                "输入的时间序列超过{limit}条的上限。请按消费组汇总，或减少消费组后重新导出。",
                limit = limit
            ),
            Limit::Rows => say!(
                "The input has more than {limit} rows, which is the limit. Capture fewer groups or fewer snapshots. For a long history, export lag from the monitor with a larger step or as totals by group.",
                "输入超过{limit}行的上限。请减少采集的消费组或快照。如需较长的历史，请从监控系统导出积压，并加大步长或按消费组汇总。",
                limit = limit
            ),
            Limit::Groups => say!(
                "The input has more than {limit} groups, which is the limit. Export fewer groups.",
                "输入的消费组超过{limit}个的上限。请减少消费组后重新导出。",
                limit = limit
            ),
            Limit::FollowedGroups => say!(
                "The input has a history of more than {limit} groups, which is the limit. Export fewer groups.",
                "输入中有历史数据的消费组超过{limit}个的上限。请减少消费组后重新导出。",
                limit = limit
            ),
            Limit::FollowedPartitions => say!(
                "The input has a history of more than {limit} partitions, which is the limit. Export totals by group, or fewer groups.",
                "输入中有历史数据的分区超过{limit}个的上限。请按消费组汇总，或减少消费组后重新导出。",
                limit = limit
            ),
            Limit::Snapshots => say!(
                "The input has more than {limit} snapshots, which is the limit. Export it with a larger step, or over a shorter time.",
                "输入的快照超过{limit}个的上限。请加大步长或缩短时间范围后重新导出。",
                limit = limit
            ),
            Limit::JsonKeys => say!(
                "The JSON has more than {limit} different keys, which is the limit. Export fewer groups, or leave out the file if it holds no offsets.",
                "JSON 中不同的键超过{limit}个的上限。请减少消费组后重新导出；如果该文件不含位点，请去掉它。",
                limit = limit
            ),
        })
    }
}
