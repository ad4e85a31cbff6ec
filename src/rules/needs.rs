//! The data that a rule needs. A rule that lacks it is "not checked", which differs from "passed".

use super::Scene;
use crate::locale::{Phrase, say};
use crate::model::{OwnerId, Seen};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    Offsets,
    SecondSnapshot,
    Times,
    /// Commits and log ends, where the input has only lag.
    RawOffsets,
    /// A row for each partition, where the input has only totals.
    Partitions,
    LogStarts,
    Owners,
    /// Which member holds each partition, where the input only counts them.
    MemberIds,
    MemberList,
    TopicDescription,
    ClientSettings,
    ClientLog,
    Sla,
    ExpectedMembers,
}

impl Need {
    /// Whether any group has it.
    pub fn is_met(self, scene: &Scene) -> bool {
        let groups = &scene.metrics.groups;
        let trends = || groups.iter().filter_map(|group| group.trend.as_deref());
        let has = |wanted: fn(&Seen) -> bool| scene.timeline.evidence.iter().any(|item| wanted(&item.seen));
        match self {
            Need::Offsets => !scene.timeline.samples.is_empty(),
            Need::SecondSnapshot => trends().next().is_some(),
            Need::Times => trends().any(|trend| trend.is_timed),
            Need::RawOffsets => {
                scene.timeline.samples.iter().any(|row| row.offsets.committed.is_known() || row.offsets.end.is_known())
            }
            Need::Partitions => groups.iter().any(|group| group.lag.partitions() > group.lag.sums as usize),
            Need::MemberIds => scene.timeline.samples.iter().any(|row| row.owner != OwnerId::UNKNOWN),
            Need::LogStarts => {
                groups.iter().any(|group| group.retention.as_ref().is_some_and(|retention| retention.checked > 0))
            }
            Need::Owners => groups.iter().any(|group| group.presence != crate::metrics::Presence::Unknown),
            Need::MemberList => has(|seen| matches!(seen, Seen::Member { .. } | Seen::MemberCount { .. })),
            Need::TopicDescription => has(|seen| matches!(seen, Seen::Replicas { .. })),
            Need::ClientSettings => has(|seen| matches!(seen, Seen::Setting { .. })),
            Need::ClientLog => has(|seen| matches!(seen, Seen::Logged { .. })),
            Need::Sla => scene.settings.sla.is_some(),
            Need::ExpectedMembers => scene.settings.expect_members.is_some(),
        }
    }

    /// What cannot be told without it, and how to supply it.
    pub fn explain(self) -> Phrase {
        match self {
            Need::Offsets => say!(
                "Lag itself: the input has no offsets. Paste kafka-consumer-groups.sh --describe.",
                "堆积量本身：输入中没有位点。请粘贴 kafka-consumer-groups.sh --describe 的输出。"
            ),
            Need::SecondSnapshot => say!(
                "Direction, rates, stalls and drain time: they need several snapshots, best over ten minutes.",
                "趋势、速率、是否停滞和积压消化时间：需要多个快照，最好持续十分钟。"
            ),
            Need::Times => say!(
                "Anything per second: print date before each run, or give the gap with --interval.",
                "所有按秒计的指标：请在每次执行前打印 date，或用 --interval 给出间隔。"
            ),
            Need::RawOffsets => say!(
                "Whether producers sped up or consumers slowed: lag alone cannot tell. Export commits and log ends per partition.",
                "是生产变快还是消费变慢：仅凭堆积量无法判断。请导出每个分区的消费位点和最大位点。"
            ),
            Need::Partitions => say!(
                "Whether one partition or member is to blame: totals cannot tell. Export the offsets of each partition.",
                "问题是否出在个别分区或成员：仅凭合计值无法判断。请导出每个分区的位点。"
            ),
            Need::MemberIds => say!(
                "Whether one member is to blame: the input counts members and does not name them. Add kafka-consumer-groups.sh --describe.",
                "问题是否出在个别成员：输入中只有成员数量，没有具体成员。请补充 kafka-consumer-groups.sh --describe 的输出。"
            ),
            Need::LogStarts => say!(
                "Data loss: it needs log starts, from kafka-get-offsets.sh --time -2.",
                "是否丢数据：需要最小位点，可用 kafka-get-offsets.sh --time -2 获取。"
            ),
            Need::Owners => say!(
                "Who reads each partition: keep the CONSUMER-ID and HOST columns.",
                "各分区由谁消费：请保留 CONSUMER-ID 和 HOST 两列。"
            ),
            Need::MemberList => say!(
                "Members without partitions: they show only in --describe --members.",
                "是否有成员未分到分区：只有 --describe --members 会列出这些成员。"
            ),
            Need::TopicDescription => say!(
                "Replicas and leaders: paste kafka-topics.sh --describe.",
                "副本和 Leader 的状态：请粘贴 kafka-topics.sh --describe 的输出。"
            ),
            Need::ClientSettings => say!(
                "Client settings: paste the consumer's properties or its logged ConsumerConfig.",
                "客户端配置：请粘贴消费者的配置文件或日志中的 ConsumerConfig。"
            ),
            Need::ClientLog => say!(
                "Poll timeouts and failed commits: paste the consumer's log.",
                "拉取超时和提交失败：请粘贴消费者日志。"
            ),
            Need::Sla => say!(
                "Whether the delay is acceptable: state the limit with --sla.",
                "延迟是否可以接受：请用 --sla 给出上限。"
            ),
            Need::ExpectedMembers => say!(
                "Whether every instance has joined: state their number with --expect-members.",
                "是否所有实例都已加入：请用 --expect-members 给出实例数。"
            ),
        }
    }
}
