//! What one snapshot shows: lag by topic, member and host, and who is there to work on it.

use std::ops::Range;

use super::thresholds::{RESIDUAL_LAG, UNKNOWN_LOG};
use super::{GroupMetrics, Total};
use crate::model::{Evidence, GroupState, Name, Offsets, OwnerId, Seen, WHOLE_TOPIC};
use crate::sorting::Sorting;
use crate::timeline::{Group, Timeline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    Members,
    Rebalancing,
    NoMembers,
    /// The input has no owners, no state and no member count.
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct MemberLoad {
    pub owner: OwnerId,
    pub lag: Total,
}

#[derive(Clone, Copy, Debug)]
pub struct HostLoad {
    pub host: Name,
    pub members: usize,
    pub lag: Total,
}

/// One group's share of one topic.
#[derive(Clone, Debug)]
pub struct TopicLoad {
    pub topic: Name,
    pub series: Range<usize>,
    pub lag: Total,
    /// The group has members, and none of them reads this topic.
    pub is_left: bool,
    pub lag_skew: Option<Skew>,
    /// Of the partition that is furthest behind for the length of its log.
    pub(super) furthest: Option<LogShare>,
}

/// A partition's lag, and that lag's share of all that was ever written there.
#[derive(Clone, Copy, Debug)]
pub(super) struct LogShare {
    pub lag: f64,
    pub share: f64,
}

impl LogShare {
    /// `None` when the lag is unknown or negative.
    #[inline(always)]
    pub fn of(offsets: &Offsets) -> Option<LogShare> {
        let lag = offsets.lag().filter(|lag| *lag >= 0)? as f64;
        let end = offsets.end.get().map(|end| end as f64).or(offsets.committed.get().map(|commit| commit as f64 + lag));
        // A few offsets are as good as none, and on a quiet topic they are not seconds of traffic.
        Some(LogShare { lag, share: lag.max(RESIDUAL_LAG as f64) / end.unwrap_or(UNKNOWN_LOG).max(1.0) })
    }
}

/// The largest of several figures, against the median of the others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skew {
    pub largest: f64,
    pub median_of_others: f64,
}

impl Skew {
    /// Reorders `values`. Needs two of them.
    pub fn of(values: &mut [f64]) -> Option<Skew> {
        let top = (0..values.len()).max_by(|a, b| values[*a].total_cmp(&values[*b]))?;
        values.swap(0, top);
        Some(Skew { largest: values[0], median_of_others: super::fit::median(&mut values[1..])? })
    }

    /// `None` when the others are zero.
    pub fn ratio(&self) -> Option<f64> {
        (self.median_of_others > 0.0).then(|| self.largest / self.median_of_others)
    }
}

// Kept apart and short, so that a browser optimises it early.
#[inline(never)]
pub fn measure(timeline: &Timeline, group: &Group) -> GroupMetrics {
    let last_snapshot = group.series().map(|series| timeline.latest(series).snapshot).max();
    let mut metrics = GroupMetrics { last_snapshot, ..GroupMetrics::default() };
    let mut members: Vec<MemberLoad> = Vec::new();
    let (mut topics, mut lags) = (Vec::with_capacity(1), Vec::new());
    let mut unowned = 0;
    for series in topic_ranges(timeline, group) {
        let (mut lag, mut is_left, mut furthest) = (Total::default(), true, None::<LogShare>);
        lags.clear();
        lags.reserve(series.len());

        // A sum over the topic would count its partitions twice.
        let first_row = metrics.rows(timeline, series.clone()).next().map(|(_, row)| row.partition);
        let has_both = first_row != Some(WHOLE_TOPIC) && timeline.latest(series.end - 1).partition == WHOLE_TOPIC;
        let series = series.start..series.end - usize::from(has_both);
        for (_, row) in metrics.rows(timeline, series.clone()) {
            lag.add(row.offsets.lag());
            lag.sums += u32::from(row.partition == WHOLE_TOPIC);
            if let Some(own) = LogShare::of(&row.offsets) {
                lags.push(own.lag);
                furthest = furthest.filter(|other| other.share > own.share).or(Some(own));
            }
            is_left &= row.owner == OwnerId::NOBODY;
            unowned += usize::from(row.owner == OwnerId::NOBODY);
            if row.owner.is_member() {
                if members.last().is_none_or(|member| member.owner != row.owner) {
                    members.push(MemberLoad { owner: row.owner, lag: Total::default() });
                }
                let latest = members.len() - 1;
                members[latest].lag.add(row.offsets.lag());
            }
        }
        metrics.absent_partitions += (series.len() - lag.partitions()) as u32;
        metrics.lag.join(lag);
        if lag.partitions() > 0 {
            let topic = timeline.latest(series.start).topic;
            topics.push(TopicLoad { topic, series, lag, is_left, lag_skew: Skew::of(&mut lags), furthest });
        }
    }
    members.order_by_key(|member| member.owner);
    members.dedup_by(|next, kept| (next.owner == kept.owner).then(|| kept.lag.join(next.lag)).is_some());
    let all_unowned = unowned > 0 && unowned == metrics.lag.partitions();
    (metrics.presence, metrics.member_count) =
        presence(timeline.evidence_of(group), last_snapshot, &members, all_unowned);
    let is_counted = |item: &Evidence| matches!(item.seen, Seen::MemberCount { members: 1.. } | Seen::Member { .. });
    metrics.has_had_members = metrics.member_count > Some(0)
        || timeline.samples(group.series()).any(|row| row.owner.is_member())
        || timeline.evidence_of(group).iter().any(is_counted);
    for topic in &mut topics {
        topic.is_left &= !members.is_empty() && metrics.presence == Presence::Members;
    }
    GroupMetrics { members: members.into(), topics: topics.into(), ..metrics }
}

fn topic_ranges<'a>(timeline: &'a Timeline, group: &Group) -> impl Iterator<Item = Range<usize>> + use<'a> {
    let Range { mut start, end } = group.series();
    std::iter::from_fn(move || {
        let topic = (start < end).then(|| timeline.latest(start).topic)?;
        let next = (start..end).find(|series| timeline.latest(*series).topic != topic).unwrap_or(end);
        Some(std::mem::replace(&mut start, next)..next)
    })
}

/// Owners in the table outrank what was said at another moment.
#[inline(never)]
fn presence(
    evidence: &[Evidence],
    last_snapshot: Option<u32>,
    owners: &[MemberLoad],
    all_unowned: bool,
) -> (Presence, Option<u32>) {
    let current = || evidence.iter().rev().take_while(|item| item.snapshot >= last_snapshot);
    let state = current().find_map(|item| if let Seen::State { state } = item.seen { Some(state) } else { None });
    let mut listed: Vec<OwnerId> =
        current().filter(|item| matches!(item.seen, Seen::Member { .. })).map(|item| item.owner).collect();
    listed.order();
    listed.dedup();
    let counted =
        current().find_map(|item| if let Seen::MemberCount { members } = item.seen { Some(members) } else { None });
    // A table may list only the members without a partition, and name the others as owners.
    let mut idle: Vec<OwnerId> =
        current().filter(|item| item.seen == Seen::Member { partitions: Some(0) }).map(|item| item.owner).collect();
    idle.retain(|owner| owners.binary_search_by_key(owner, |load| load.owner).is_err());
    idle.order();
    idle.dedup();
    let count = counted.unwrap_or(0).max(listed.len().max(owners.len() + idle.len()) as u32);
    let presence = match state {
        Some(GroupState::Rebalancing) => Presence::Rebalancing,
        _ if count > 0 => Presence::Members,
        Some(GroupState::Stable) => Presence::Members,
        Some(GroupState::Empty) => Presence::NoMembers,
        None if all_unowned || counted.is_some() => Presence::NoMembers,
        None => Presence::Unknown,
    };
    (presence, (count > 0 || presence == Presence::NoMembers).then_some(count))
}

impl GroupMetrics {
    pub fn hosts(&self, timeline: &Timeline) -> Vec<HostLoad> {
        let load = |member: &MemberLoad| HostLoad {
            host: timeline.owners.get(member.owner).host,
            members: 1,
            lag: member.lag,
        };
        let mut hosts: Vec<HostLoad> = self.members.iter().map(load).filter(|load| !load.host.is_none()).collect();
        hosts.order_by_key(|load| load.host);
        hosts.dedup_by(|next, kept| {
            let is_same = next.host == kept.host;
            if is_same {
                kept.members += 1;
                kept.lag.join(next.lag);
            }
            is_same
        });
        hosts
    }

    /// How unevenly lag is spread over the members.
    pub fn member_skew(&self) -> Option<Skew> {
        Skew::of(
            &mut self.members.iter().filter_map(|member| member.lag.get()).map(|lag| lag as f64).collect::<Vec<_>>(),
        )
    }

    /// The topics that the group still reads.
    pub fn live_topics(&self) -> impl Iterator<Item = &TopicLoad> + Clone {
        self.topics.iter().filter(|topic| !topic.is_left)
    }

    /// Every partition has a member of its own, or adding members has been seen to gain nothing.
    pub fn can_use_no_more_members(&self) -> bool {
        let is_full =
            self.member_count.is_some_and(|count| self.lag.sums == 0 && count as usize >= self.useful_members().max(1));
        is_full || self.trend.as_ref().is_some_and(|trend| trend.members_add_nothing())
    }

    /// The most members that can get a partition under the default assignor, which works topic by topic.
    pub fn useful_members(&self) -> usize {
        self.live_topics().map(|topic| topic.lag.partitions()).max().unwrap_or(0)
    }
}
