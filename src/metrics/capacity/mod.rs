//! What a member can process: what it got through while it had a backlog. One that keeps up shows only a floor.

mod headroom;
mod stints;

pub use headroom::Headroom;

use super::trend::{History, Stalls};
use super::{Attribution, Cause, Incident, Track, Trend, Unit, fit};
use stints::{Stint, Team, Work};

/// The evidence of a whole capture. It is kept by partition, since the number of members may be typed in later.
#[derive(Debug)]
pub struct Capacity {
    present: Stint,
    past: Option<Stint>,
    /// After `past`, so that it can show a speed-up since then.
    busiest: Option<Stint>,
    /// The frame since which the members have been the same.
    settled: usize,
    /// Only members that are slower than their peers fall behind now, so they say nothing of the others.
    has_only_stragglers: bool,
    topic_sizes: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    /// By a backlog that is being worked on.
    Now,
    /// By a backlog earlier in the capture.
    Earlier,
    /// By no backlog: these are the most that members were seen to do.
    Floor,
}

/// Offsets per second and member.
#[derive(Clone, Debug)]
pub struct Speeds {
    pub shown: Shown,
    /// The frames that show it.
    pub from: usize,
    pub until: usize,
    /// Of a new member.
    pub typical: f64,
    pub least: f64,
    pub most: f64,
    /// `most` is only the pace of a member that kept up, which may be able to do more.
    pub is_most_a_floor: bool,
    /// Of these rates, as a share.
    pub error: f64,
    /// How many members had the backlog.
    pub witnesses: usize,
    /// False when neither owners nor their number were known: the rates are then those of partitions.
    pub is_of_members: bool,
    /// The most that the whole group was seen to do, then or now.
    together: f64,
    /// For each track, its present member; and for each of those, its capacity.
    holders: Vec<usize>,
    own: Vec<f64>,
}

impl Speeds {
    /// The capacity of the member that holds a track now.
    pub fn of_holder(&self, track: usize) -> f64 {
        self.own[self.holders[track]]
    }
}

impl Capacity {
    /// `None` without times, without the commits of each partition, or when no present rate is known.
    pub(super) fn learn(
        history: &History,
        stalls: &Stalls,
        (units, tracks): (&[Unit], &[Track]),
        (causes, incidents): (&[Attribution], &[Incident]),
    ) -> Option<Capacity> {
        let rows = &history.grid.rows;
        if units.iter().all(|unit| unit.rates.consume.is_none()) || rows.iter().any(|row| row.is_total) {
            return None;
        }
        let past = Stint::past(history, stalls, incidents);
        let is_slow =
            |cause: &Attribution| matches!(cause.cause, Cause::SlowMember { .. } | Cause::SlowPartition { .. });
        Some(Capacity {
            present: Stint::present(history, units, tracks),
            busiest: Stint::busiest(history, stalls, past.as_ref().map_or(0, |past| past.until)),
            past,
            settled: history.membership.changes.last().copied().unwrap_or(0),
            has_only_stragglers: !causes.is_empty() && causes.iter().all(is_slow),
            topic_sizes: rows.chunk_by(|a, b| a.topic == b.topic).map(<[_]>::len).collect(),
        })
    }

    /// The latest evidence wins. `members` is their number, for an input that does not give it.
    pub fn speeds(&self, members: Option<usize>) -> Option<Speeds> {
        let seen = |stint| TeamAtWork { stint, team: Stint::team(stint, &self.topic_sizes, members) };
        let (now, busiest) = (seen(&self.present), self.busiest.as_ref().map(seen));
        let is_outdone = |past: &TeamAtWork| {
            let later = busiest.iter().chain([&now]).filter_map(|later| fit::median(&mut later.paces(|_| true)));
            let most = past.paces(|_| true).into_iter().fold(0.0, f64::max);
            later.fold(0.0, f64::max) > most * (1.0 + past.stint.error)
        };
        let past = self.past.as_ref().map(seen).filter(|past| past.is_telling() && !is_outdone(past));
        let (shown, source) = match &past {
            Some(past) if !now.is_telling() || self.has_only_stragglers => (Shown::Earlier, past),
            _ if now.is_telling() => (Shown::Now, &now),
            _ => (Shown::Floor, busiest.as_ref().filter(|busiest| busiest.total() > now.total()).unwrap_or(&now)),
        };

        let tells = |work: &Work| if shown == Shown::Floor { work.pace > 0.0 } else { work.is_telling() };
        let mut rates = source.paces(tells);
        let (witnesses, revealed) = (rates.len(), fit::median(&mut rates)?);
        let most_revealed = rates.iter().copied().fold(0.0, f64::max);
        // A member that keeps up with more than the backlogged ones manage is faster than they are.
        rates.extend(source.paces(|work| !tells(work) && work.pace > revealed));
        let typical = fit::median(&mut rates)?;
        rates.extend(now.paces(Work::is_telling));
        let most = rates.iter().copied().fold(0.0, f64::max);

        let is_same_team = source.stint.until >= self.settled && source.team.holders == now.team.holders;
        let own = |(member, work): (usize, &Work)| match source.team.work.get(member).filter(|_| is_same_team) {
            _ if work.is_telling() => work.pace,
            Some(then) if tells(then) => then.pace.max(work.pace),
            then => then.map_or(0.0, |then| then.pace).max(work.pace).max(typical),
        };
        Some(Speeds {
            shown,
            from: source.stint.from,
            until: source.stint.until,
            typical,
            least: rates.iter().copied().fold(most, f64::min),
            most,
            is_most_a_floor: shown == Shown::Floor || most > most_revealed,
            error: source.stint.error,
            witnesses: if shown == Shown::Floor { 0 } else { witnesses },
            is_of_members: source.team.is_of_members,
            together: source.total().max(now.total()),
            own: now.team.work.iter().enumerate().map(own).collect(),
            holders: now.team.holders.clone(),
        })
    }
}

struct TeamAtWork<'a> {
    stint: &'a Stint,
    team: Team,
}

impl TeamAtWork<'_> {
    fn paces(&self, counts: impl Fn(&Work) -> bool) -> Vec<f64> {
        self.team.work.iter().filter(|work| counts(work)).map(|work| work.pace).collect()
    }

    fn total(&self) -> f64 {
        self.team.work.iter().map(|work| work.pace).sum()
    }

    fn is_telling(&self) -> bool {
        self.team.work.iter().any(Work::is_telling)
    }
}

impl Trend {
    /// Each track's part of the traffic model's level, where its own rate is only that of the last minutes.
    pub fn level_shares(&self) -> Option<Vec<f64>> {
        let present: f64 = self.tracks.iter().map(|track| track.traffic).sum();
        let share =
            |track: &Track| if present > 0.0 { track.traffic / present } else { 1.0 / self.tracks.len() as f64 };
        (!self.is_over_cycles && !self.traffic.is_steady())
            .then(|| self.tracks.iter().map(|track| self.traffic.level * share(track)).collect())
    }
}

/// Each partition's member under the range assignor: every topic is cut into runs, and the first members take the
/// longer ones.
pub fn range_assignment(topic_sizes: &[usize], members: usize) -> Vec<usize> {
    let topic = move |size: &usize| {
        let (each, extra) = (size / members, size % members);
        (0..members.min(*size)).flat_map(move |member| std::iter::repeat_n(member, each + usize::from(member < extra)))
    };
    topic_sizes.iter().flat_map(topic).collect()
}
