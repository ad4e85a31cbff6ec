//! A plan in sentences: the answer, and what cannot help.

use super::{Deadline, Estimate, Plan, Point, is_clearly_faster};
use crate::locale::{Fact, Phrase, say};

impl Estimate {
    /// The time with its range, as a table shows it.
    pub fn brief(&self) -> Phrase {
        let (time, low, high) = (Fact::Seconds(self.seconds), Fact::Seconds(self.low), Fact::Seconds(self.high));
        match (self.low.is_finite(), self.seconds.is_finite(), self.high.is_finite()) {
            (false, ..) => say!("never", "无法追平"),
            (_, false, _) => say!("probably never; {low} at best", "很可能无法追平，最快也要{low}", low = low),
            (.., false) if self.seconds == 0.0 => say!("keeps up, with no margin", "消费与生产刚好持平，没有余量"),
            _ if self.seconds == 0.0 => say!("keeps up", "不会积压"),
            (.., false) => say!("{low} at best, and possibly never", "最快{low}，也可能无法追平", low = low),
            _ => {
                say!("about {time} ({low} to {high})", "约{time}（{low}至{high}）", time = time, low = low, high = high)
            }
        }
    }
}

impl Plan<'_> {
    /// The answer to what was asked.
    pub fn answer(&self) -> Vec<Phrase> {
        let mut sentences = Vec::new();
        if !self.stalled.is_empty() {
            sentences.push(say!(
                "Commits stand still on {partitions}. Neither members nor speed will clear that: fix it first. Any time below assumes that you have.",
                "{partitions}的消费位点停滞不前。增加消费者实例或提速都无法解决，请先排除该问题。下文的时间均以此为前提。",
                partitions = self.labels(&self.stalled)
            ));
        }
        match self.planned() {
            Some(point) => sentences.push(self.outcome(point)),
            None => sentences.push(self.why_unknown()),
        }
        sentences.extend(self.floor.filter(|_| self.capacity.is_none()).map(|rate| {
            say!(
                "A member has been seen to process at least {rate}.",
                "已观察到单个消费者实例的处理能力至少为{rate}。",
                rate = Fact::Rate(rate)
            )
        }));
        sentences.extend(self.has_shared_limit.then(|| {
            say!(
                "Members were added during the capture and the group processed no more, so this plan counts no gain from more of them. Look for a limit that they share, such as a database or a quota.",
                "采集期间增加过消费者实例，但消费组的总处理速率没有提高，因此本计划不计入增加实例的收益。请排查实例共用的瓶颈，如数据库或配额。"
            )
        }));
        if let Some(now) = self.as_now().filter(|_| self.is_a_change() || self.capacity.is_none()) {
            sentences.push(say!("If nothing changes: {drain}.", "如果保持现状：{drain}。", drain = now.brief()));
        }
        sentences.extend(self.deadline().iter().flat_map(|deadline| self.to_meet(deadline)));
        sentences
    }

    fn outcome(&self, point: Point) -> Phrase {
        let members = Fact::members(point.members);
        let (speed, traffic) = (Fact::Share(self.request.speed), Fact::Share(self.request.traffic));
        let case = match (self.request.speed == 1.0, self.request.traffic == 1.0) {
            (true, true) => say!("{members}", "{members}个消费者实例", members = members),
            (false, true) => say!(
                "{members} at {speed} of present speed",
                "{members}个消费者实例、处理速度为当前的{speed}",
                members = members,
                speed = speed
            ),
            (true, false) => say!(
                "{members} and {traffic} of present traffic",
                "{members}个消费者实例、流量为当前的{traffic}",
                members = members,
                traffic = traffic
            ),
            (false, false) => say!(
                "{members} at {speed} of present speed and {traffic} of present traffic",
                "{members}个消费者实例、处理速度为当前的{speed}、流量为当前的{traffic}",
                members = members,
                speed = speed,
                traffic = traffic
            ),
        };
        say!(
            "Drain time with {case}: {drain}.",
            "{case}时的追平时间：{drain}。",
            case = case,
            drain = point.drain.brief()
        )
    }

    fn why_unknown(&self) -> Phrase {
        let is_measured =
            self.target.metrics.rates().consume.is_some() && self.target.trend().is_some_and(|trend| trend.is_timed);
        if !self.is_traffic_known() {
            say!(
                "No drain time can be given, because the rates are unknown. Add timed snapshots with commits and log ends, or type the group's rates with --produce-rate and --consume-rate.",
                "速率未知，无法给出追平时间。请补充带时间、含消费位点和最大位点的多个快照，或用 --produce-rate 和 --consume-rate 给出消费组的速率。"
            )
        } else if self.capacity.is_some() {
            say!(
                "The group has no members now. Give --members for the drain time with that many.",
                "消费组目前没有消费者实例。请用 --members 指定实例数，以计算追平时间。"
            )
        } else if self.present.is_none() {
            say!(
                "A member's capacity is unknown, because the input shows no members. Give --current-members, with --consume-rate for what they process together unless it was measured.",
                "输入中没有消费者实例信息，单个实例的处理能力未知。请给出 --current-members；若未测得消费速率，再用 --consume-rate 给出这些实例的总速率。"
            )
        } else if is_measured {
            say!(
                "Capacity is unknown: only a member that works through a backlog reveals it, and none did. Capture the group while it is behind, or type what it can process with --consume-rate.",
                "处理能力未知：只有正在追赶积压的消费者实例才能体现处理能力，而输入中没有这样的实例。请在有积压时采集，或用 --consume-rate 给出消费组的最大速率。"
            )
        } else {
            say!(
                "Capacity is unknown. Type what the whole group can process, above zero, with --consume-rate.",
                "处理能力未知。请用 --consume-rate 给出整个消费组的最大速率（须大于零）。"
            )
        }
    }

    fn to_meet(&self, deadline: &Deadline) -> Vec<Phrase> {
        let (time, rate) = (deadline.due.brief(), Fact::Rate(deadline.group_rate));
        if !self.is_traffic_known() {
            return vec![say!(
                "To finish {time}, the group must consume at least {rate} more than is produced.",
                "要{time}处理完，消费速率至少要比生产速率高{rate}。",
                time = time,
                rate = rate
            )];
        }
        let mut sentences = vec![say!(
            "To finish {time}, the group must consume at least {rate}.",
            "要{time}处理完，消费组的消费速率至少要达到{rate}。",
            time = time,
            rate = rate
        )];
        if let (Some(members), Some(rate)) = (self.members().map(Fact::members), deadline.member_rate.map(Fact::Rate)) {
            sentences.push(match deadline.speed {
                Some(speed) => say!(
                    "With {members}, the busiest must reach {rate}, and processing must run at {speed} of its present speed.",
                    "{members}个消费者实例时，最忙的实例须达到{rate}，处理速度须为当前的{speed}。",
                    members = members,
                    rate = rate,
                    speed = Fact::Share((speed * 100.0).ceil() / 100.0)
                ),
                None => say!("With {members}, the busiest must reach {rate}.", "{members}个消费者实例时，最忙的实例须达到{rate}。", members = members, rate = rate),
            });
        }
        sentences.extend(self.capacity.as_ref().map(|_| members_to_meet(deadline)));
        sentences
    }

    /// Where more members or partitions cannot help.
    pub fn limits(&self) -> Vec<Phrase> {
        let (useful, overloaded) = (self.useful_members(), self.overloaded());
        let mut sentences = vec![match self.members().filter(|members| *members > useful) {
            Some(members) => say!(
                "Only {useful} can get a partition from the range assignor, so {idle} would idle.",
                "Range 分配策略下最多只有{useful}个消费者实例能分到分区，其余{idle}个将处于空闲。",
                useful = Fact::members(useful),
                idle = members - useful
            ),
            None => say!(
                "More than {useful} cannot help: the range assignor would give the rest no partition.",
                "消费者实例超过{useful}个没有帮助：在 Range 分配策略下，多出的实例分不到分区。",
                useful = Fact::members(useful)
            ),
        }];
        sentences.extend(self.wasted_members().filter(|_| !self.has_shared_limit));
        sentences.push(if overloaded.is_empty() {
            say!(
                "More partitions cannot shorten this backlog, which stays where it was written. They share out only new traffic, and change where keys go.",
                "增加分区不能分摊现有积压，积压仍留在原分区。新分区只能分担新流量，而且会改变 Key 的路由。"
            )
        } else {
            say!(
                "No number of members can help {partitions}: a partition has one reader, and gets more than one member processes. Speed up processing or spread the traffic. More partitions spread it only if it has many keys, and move none of the backlog.",
                "再增加消费者实例也解决不了{partitions}的积压：一个分区只能由一个实例消费，而其流量超过了单个实例的处理能力。请提高处理速度或分散流量。只有 Key 足够多时，增加分区才能分散流量，且现有积压不会迁移。",
                partitions = self.labels(&overloaded)
            )
        });
        sentences
    }

    fn wasted_members(&self) -> Option<Phrase> {
        let planned =
            self.planned().filter(|point| point.members <= self.useful_members() && point.drain.seconds > 0.0)?;
        let is_as_good =
            |point: &&Point| point.most_partitions == planned.most_partitions && !is_clearly_faster(&planned, point);
        let fewer = self.curve.iter().find(is_as_good).filter(|point| point.members < planned.members)?;
        Some(say!(
            "{planned} do little better than {fewer}: either way the busiest holds {partitions}.",
            "{planned}个消费者实例与{fewer}个相比几乎没有改善：最忙的实例都要负责{partitions}个分区。",
            planned = Fact::members(planned.members),
            fewer = fewer.members,
            partitions = Fact::partitions(planned.most_partitions)
        ))
    }

    pub fn labels(&self, series: &[usize]) -> Fact {
        Fact::list(series.iter().map(|series| self.target.label(self.target.timeline.latest(*series))))
    }
}

fn members_to_meet(deadline: &Deadline) -> Phrase {
    match (deadline.members, deadline.safe_members) {
        (None, _) => say!(
            "No number of members meets the deadline. Only faster processing or less traffic can.",
            "增加多少消费者实例都无法按期完成，只能提高处理速度或降低流量。"
        ),
        (Some(fewest), Some(safe)) if safe == fewest => {
            say!(
                "Without speeding up further, that takes {members}.",
                "若不再提速，需要{members}个消费者实例。",
                members = Fact::members(fewest)
            )
        }
        (Some(fewest), Some(safe)) => say!(
            "Without speeding up further, that takes {members}, or {safe} to be sure of it.",
            "若不再提速，需要{members}个消费者实例；要稳妥则需要{safe}个。",
            members = Fact::members(fewest),
            safe = safe
        ),
        (Some(fewest), None) => say!(
            "Without speeding up further, {members} may just do it, but no count is sure to.",
            "若不再提速，{members}个消费者实例或许刚好够，但任何实例数都不能确保按期完成。",
            members = Fact::members(fewest)
        ),
    }
}
