//! The data that a rule needs. A rule that lacks it is "not checked", which differs from "passed".

use std::collections::BTreeSet;
use std::ops::Range;

use foldhash::HashSet;

use super::shared::cause::OngoingCause;
use super::{Check, Findings, MeasuredCase, Rule, Subject, rules};
use crate::locale::{Phrase, say};
use crate::metrics::{GroupMetrics, Presence, TopicLoad};
use crate::model::{Evidence, Name, OwnerId, Seen};
use crate::sorting::Sorting;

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

/// The evidence that names no group, and so may serve any. It is gathered once, to keep each group's check short.
#[derive(Debug, Default)]
pub struct CommonEvidence {
    /// By cluster and topic.
    described: HashSet<(Name, Name)>,
    needs: BTreeSet<Need>,
    has_thread_dump: bool,
}

impl CommonEvidence {
    pub fn of(case: &MeasuredCase) -> CommonEvidence {
        let mut common = CommonEvidence::default();
        for item in case.ungrouped_evidence() {
            common.has_thread_dump |= matches!(item.seen, Seen::Thread(_));
            match Need::met_by(&item.seen) {
                Some(Need::TopicDescription) => _ = common.described.insert((item.cluster, item.topic)),
                need => common.needs.extend(need),
            }
        }
        common
    }
}

impl Need {
    fn met_by(seen: &Seen) -> Option<Need> {
        match seen {
            Seen::Member { .. } | Seen::MemberCount { .. } => Some(Need::MemberList),
            Seen::Replicas { .. } => Some(Need::TopicDescription),
            Seen::Setting { .. } => Some(Need::ClientSettings),
            Seen::Logged { .. } | Seen::Thrown { .. } => Some(Need::ClientLog),
            _ => None,
        }
    }

    /// Whether any group has it.
    pub fn is_met(self, case: &MeasuredCase) -> bool {
        self.is_met_in(case, &case.metrics.groups, case.timeline.all_series(), &case.timeline.evidence)
    }

    fn is_met_for(self, subject: &Subject, common: &CommonEvidence) -> bool {
        let (case, metrics) = (&subject.case, subject.metrics);
        let is_described = |load: &TopicLoad| common.described.contains(&(subject.group.cluster, load.topic));
        common.needs.contains(&self)
            || (self == Need::TopicDescription && metrics.topics.iter().any(is_described))
            || self.is_met_in(case, std::slice::from_ref(metrics), subject.group.series(), subject.evidence())
    }

    fn is_met_in(
        self,
        case: &MeasuredCase,
        groups: &[GroupMetrics],
        series: Range<usize>,
        evidence: &[Evidence],
    ) -> bool {
        let trends = || groups.iter().filter_map(|group| group.trend.as_deref());
        match self {
            Need::Offsets => !series.is_empty(),
            Need::SecondSnapshot => trends().next().is_some(),
            Need::Times => trends().any(|trend| trend.is_timed),
            Need::RawOffsets => {
                case.timeline.samples(series).any(|row| row.offsets.committed.is_known() || row.offsets.end.is_known())
            }
            Need::Partitions => groups.iter().any(|group| group.lag.single_partitions() > 0),
            Need::MemberIds => case.timeline.samples(series).any(|row| row.owner != OwnerId::UNKNOWN),
            Need::LogStarts => groups.iter().any(GroupMetrics::is_retention_checked),
            Need::Owners => groups.iter().any(|group| group.presence != Presence::Unknown),
            Need::MemberList | Need::TopicDescription | Need::ClientSettings | Need::ClientLog => {
                evidence.iter().any(|item| Need::met_by(&item.seen) == Some(self))
            }
            Need::Sla => case.settings.sla.is_some(),
            Need::ExpectedMembers => case.settings.expect_members.is_some(),
        }
    }

    /// What cannot be told without it, and how to supply it.
    pub fn explain(self) -> Phrase {
        match self {
            Need::Offsets => say!(
                "Lag itself: the input has no offsets. Paste kafka-consumer-groups.sh --describe.",
                "积压量本身：输入中没有位点。请粘贴 kafka-consumer-groups.sh --describe 的输出。"
            ),
            Need::SecondSnapshot => say!(
                "Direction, rates, stalls and drain time: they need several snapshots, best over ten minutes.",
                "趋势、速率、是否停滞和追平时间：需要多个快照，最好持续十分钟。"
            ),
            Need::Times => say!(
                "Anything per second: print date before each run, or give the gap with --interval.",
                "所有按秒计的指标：请在每次执行前打印 date，或用 --interval 给出间隔。"
            ),
            Need::RawOffsets => say!(
                "Whether producers sped up or consumers slowed: lag alone cannot tell. Export commits and log ends per partition.",
                "是生产变快还是消费变慢：仅凭积压量无法判断。请导出每个分区的消费位点和最大位点。"
            ),
            Need::Partitions => say!(
                "Whether one partition or member is to blame: totals cannot tell. Export the offsets of each partition.",
                "问题是否出在个别分区或消费者实例：仅凭合计值无法判断。请导出每个分区的位点。"
            ),
            Need::MemberIds => say!(
                "Whether one member is to blame: the input counts members and does not name them. Add kafka-consumer-groups.sh --describe.",
                "问题是否出在个别消费者实例：输入中只有实例数量，没有具体实例。请补充 kafka-consumer-groups.sh --describe 的输出。"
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
                "是否有消费者实例未分到分区：只有 --describe --members 会列出这些实例。"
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
                "poll 超时和提交失败：请粘贴消费者日志。"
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

/// Remembers which needs are met, since many rules ask about each.
pub struct Available<F> {
    is_met: F,
    /// One bit for each need.
    asked: u32,
    met: u32,
}

impl<F: Fn(Need) -> bool> Available<F> {
    pub fn new(is_met: F) -> Available<F> {
        Available { is_met, asked: 0, met: 0 }
    }

    fn has(&mut self, need: Need) -> bool {
        let bit = 1 << need as u32;
        if self.asked & bit == 0 && (self.is_met)(need) {
            self.met |= bit;
        }
        self.asked |= bit;
        self.met & bit != 0
    }

    /// The first need that keeps `rule` from checking. A cause that was attributed in one of `subjects` is told
    /// whatever else is lacking.
    pub fn lack(&mut self, rule: &Rule, subjects: &[Subject]) -> Option<Need> {
        let need = rule.needs.iter().copied().find(|need| !self.has(*need))?;
        let is_logged = matches!(rule.check, Check::GroupOrLog(_)) && self.has(Need::ClientLog);
        let is_attributed = subjects.iter().any(|subject| OngoingCause::of(subject, rule.page.name).is_some());
        (!is_logged && !is_attributed).then_some(need)
    }
}

impl Findings {
    /// Whether the input shows a consumer's threads.
    pub fn has_thread_dump(&self) -> bool {
        self.common.has_thread_dump
    }

    /// What one group lacks, where that kept a rule from checking it.
    pub fn unchecked_for(&self, subject: &Subject) -> Vec<Need> {
        if subject.case.timeline.groups.len() == 1 {
            return self.unchecked.iter().map(|(need, _)| *need).collect();
        }
        let mut available = Available::new(|need| need.is_met_for(subject, &self.common));
        let mut needs: Vec<Need> = rules().filter_map(|rule| available.lack(rule, &[*subject])).collect();
        needs.order();
        needs.dedup();
        needs
    }
}
