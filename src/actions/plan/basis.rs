//! What the figures of a plan rest on, in sentences.

use super::Plan;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::{FAR, UNLIKE_SPEEDS};
use crate::metrics::{Pattern, Presence, Shown};

impl Plan<'_> {
    /// What was measured, typed and assumed.
    pub fn basis(&self) -> Vec<Phrase> {
        let metrics = self.target.metrics;
        let uncounted = metrics.lag.unknown + metrics.lag.negative + metrics.absent_partitions;
        let assumes_owners = self.present.as_ref().is_some_and(|present| present.is_assumed);
        let caveats = [
            (
                uncounted > 0,
                say!(
                    "The backlog leaves out {partitions} whose lag is unknown or negative.",
                    "积压量不含{partitions}个积压量未知或为负的分区。",
                    partitions = Fact::partitions(uncounted as usize)
                ),
            ),
            (
                assumes_owners,
                say!(
                    "The input does not give every partition's owner, so the range assignor's shares are assumed for the present members too.",
                    "输入中没有全部分区的归属，因此现有消费者实例也按 Range 分配策略推算。"
                ),
            ),
            (
                metrics.presence == Presence::Rebalancing,
                say!(
                    "The group was rebalancing, so its members may be able to do more than they showed.",
                    "消费组当时正在重平衡，消费者实例的实际处理能力可能高于测得的值。"
                ),
            ),
        ];
        let backlog = say!(
            "The backlog is {count} offsets, at the last snapshot and above the lag that commits alone cause.",
            "积压约{count}条消息，取自最后一个快照，不含提交间隔造成的正常积压。",
            count = Fact::about(self.total().backlog)
        );
        let mut sentences = [vec![backlog], self.traffic_basis(), self.capacity_basis()].concat();
        sentences.extend(caveats.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence)));
        sentences
    }

    fn traffic_basis(&self) -> Vec<Phrase> {
        let (rate, error) = (Fact::Rate(self.total().produce), Fact::Share(self.workload.error));
        if self.is_traffic_typed {
            return vec![say!(
                "Traffic is the typed {rate} ± {error}. It is shared evenly among partitions unless snapshots show their shares.",
                "流量取手动给出的{rate} ± {error}。若快照未体现各分区的占比，则按均分计算。",
                rate = rate,
                error = error
            )];
        }
        let Some(trend) = self.target.trend().filter(|_| self.is_traffic_known()) else { return Vec::new() };
        let traffic = &self.workload.traffic;
        let span = trend.seconds_after(if traffic.is_steady() { trend.steady_since } else { traffic.from });
        let mut sentences = vec![match traffic.pattern {
            Pattern::Steady => say!(
                "Traffic is {rate} ± {error}, as seen in the last {span} of the capture, and is assumed to stay so.",
                "流量为{rate} ± {error}，取自采集的最后{span}，并假定保持不变。",
                rate = rate,
                error = error,
                span = Fact::Seconds(span)
            ),
            Pattern::Swinging => say!(
                "Traffic is {rate} ± {error}, the mean of its swings over the last {span}.",
                "流量为{rate} ± {error}，即过去{span}内起伏的平均值。",
                rate = rate,
                error = error,
                span = Fact::Seconds(span)
            ),
            Pattern::Waves(period) => self
                .profile_basis(say!("waves of {period}", "每{period}一次的起伏", period = Fact::Seconds(period)), span),
            Pattern::Daily => self.profile_basis(say!("daily cycle", "日周期"), span),
            Pattern::Weekly => self.profile_basis(say!("daily and weekly cycle", "日周期和周周期"), span),
        }];
        if !traffic.has_days() && self.horizon().is_some_and(|seconds| seconds > FAR * span) {
            sentences.push(say!(
                "The drain time reaches far beyond that span, and a daily cycle could change it greatly.",
                "追平时间远超这段时长，流量的昼夜变化可能使结果相差很大。"
            ));
        }
        sentences
    }

    /// How far ahead the plan looks.
    fn horizon(&self) -> Option<f64> {
        let drain = self.planned().map(|point| point.drain.seconds).filter(|seconds| seconds.is_finite());
        drain.into_iter().chain(self.request.deadline.map(|due| due.seconds)).reduce(f64::max)
    }

    fn profile_basis(&self, profile: Phrase, span: f64) -> Phrase {
        say!(
            "Traffic follows its {profile} over the last {span}, about a mean of {rate}. The range allows for {spread} more or less, by how well that foretold the capture's own past.",
            "流量按过去{span}的{profile}推算，平均为{rate}。根据该规律对已采集数据的预测误差，范围中计入了上下{spread}的偏差。",
            profile = profile,
            span = Fact::Seconds(span),
            rate = Fact::Rate(self.total().produce),
            spread = Fact::Share(self.workload.traffic.spread(self.horizon().unwrap_or(0.0)))
        )
    }

    fn capacity_basis(&self) -> Vec<Phrase> {
        let Some(capacity) = &self.capacity else { return Vec::new() };
        let (rate, error) = (Fact::Rate(capacity.typical), Fact::Share(capacity.error));
        let source = match capacity.measured.as_ref().zip(self.target.trend()) {
            None => say!(
                "A member processes {rate} ± {error}: the typed rate divided among the members that hold a partition. That is their capacity only if all were backlogged.",
                "单个消费者实例的处理能力取{rate} ± {error}，即手动给出的速率除以分到分区的实例数。只有当这些实例都有积压时，这才是真实的处理能力。",
                rate = rate,
                error = error
            ),
            Some((speeds, trend)) if speeds.shown == Shown::Earlier => say!(
                "A member processes {rate} ± {error}, going by {members} that worked on a backlog for {span}, until {ago} before the last snapshot.",
                "单个消费者实例的处理能力为{rate} ± {error}，依据是{members}个实例此前追赶积压的{span}（结束于最后一个快照前{ago}）。",
                rate = rate,
                error = error,
                members = Fact::members(speeds.witnesses),
                span = Fact::Seconds(trend.seconds_after(speeds.from) - trend.seconds_after(speeds.until)),
                ago = Fact::Seconds(trend.seconds_after(speeds.until))
            ),
            Some((speeds, _)) => say!(
                "A member processes {rate} ± {error}, going by {members} with a backlog.",
                "单个消费者实例的处理能力为{rate} ± {error}，依据是{members}个有积压的实例。",
                rate = rate,
                error = error,
                members = Fact::members(speeds.witnesses)
            ),
        };
        let unlike = (capacity.most > capacity.least * UNLIKE_SPEEDS).then(|| {
            say!(
                "Members differ, from {least} to at least {most}. Mending the slowest may do more than adding others.",
                "各消费者实例的速度不一，从{least}到至少{most}。修复最慢的实例可能比增加实例更有效。",
                least = Fact::Rate(capacity.least),
                most = Fact::Rate(capacity.most)
            )
        });
        let shared = say!(
            "New members are assumed to be as fast, and to read every topic. They add nothing if a shared database or a quota is the limit.",
            "假定新增的消费者实例速度相同，且订阅全部主题。如果瓶颈是共用的数据库或配额，增加实例不会有效果。"
        );
        let floor = capacity.is_most_a_floor().then(|| {
            say!(
                "The fastest members keep up, so they may be able to do more than is assumed here.",
                "最快的消费者实例没有积压，其实际处理能力可能高于此处的假定。"
            )
        });
        [source].into_iter().chain(unlike).chain(floor).chain((!self.has_shared_limit).then_some(shared)).collect()
    }
}
