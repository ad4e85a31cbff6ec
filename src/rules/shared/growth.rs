//! Chooses the one cause of a growing backlog, from the most specific to the least.

use super::{outliers, wording};
use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Cause, Drain, Episode, Rates, Track, Trend, Unit, Verdict, median};
use crate::rules::{Confidence, Finding, Severity, Subject};

/// A partition is hot at this many times the traffic of its siblings...
const HOT: f64 = 2.5;
/// ...or at this many, when nothing else sets its member apart.
const WARM: f64 = 1.3;
/// A member is slow below this share of what its peers get through.
const SLOW: f64 = 0.9;

pub enum Reason<'a> {
    /// The hot series, and the median traffic of their siblings.
    Hot(Vec<usize>, f64),
    /// The pace of the peers.
    Slow(f64),
    /// The most partitions that a peer holds.
    Uneven(usize),
    Change(&'a Episode),
    TooFewMembers,
    PartitionLimit,
    Unclear,
}

pub struct Growth<'a> {
    pub trend: &'a Trend,
    pub units: Vec<&'a Unit>,
    pub reason: Reason<'a>,
}

impl<'a> Growth<'a> {
    pub fn of(subject: &Subject<'a>) -> Option<Growth<'a>> {
        let trend =
            subject.trend().filter(|_| matches!(subject.metrics.verdict, Verdict::Growing | Verdict::Stalled))?;
        let units: Vec<&Unit> = trend.units.iter().filter(|unit| unit.verdict == Verdict::Growing).collect();
        let mut growth = Growth { trend, units, reason: Reason::Unclear };
        if !trend.is_lag_only && !growth.units.is_empty() {
            // A member that gains overall is not short of capacity, though one of its partitions loses.
            let unclear = || growth.units.iter().all(|unit| unit.needs_handover).then_some(Reason::Unclear);
            let specific = growth.hot(subject, HOT).or_else(unclear).or_else(|| growth.set_apart(subject));
            growth.reason = specific.unwrap_or_else(|| growth.shared(subject));
        }
        (!growth.units.is_empty()).then_some(growth)
    }

    fn hot(&self, subject: &Subject, ratio: f64) -> Option<Reason<'a>> {
        let topic = |track: &Track| subject.scene.timeline.latest(track.series).topic;
        let mut hot: Vec<&Track> = Vec::new();
        let mut usual = 0.0;
        for tracks in self.trend.tracks.chunk_by(|a, b| topic(a) == topic(b)) {
            let Some((series, others)) =
                outliers::among(tracks.iter().map(|track| (track.series, track.traffic)).collect(), ratio, 1.0)
            else {
                continue;
            };
            let is_growing =
                |track: &&Track| track.is_behind && self.trend.units[track.unit].verdict == Verdict::Growing;
            let before = hot.len();
            hot.extend(series.iter().filter_map(|series| self.trend.track(*series)).filter(is_growing));
            usual = if hot.len() > before { others } else { usual };
        }
        let mut explained: Vec<usize> = hot.iter().map(|track| track.unit).collect();
        explained.sort_unstable();
        explained.dedup();
        // With owners unknown, a hot partition also drags down the siblings that share its member.
        let growth =
            |tracks: &mut dyn Iterator<Item = &Track>| tracks.map(|track| track.lag_change.max(0.0)).sum::<f64>();
        let dominates = !hot.is_empty() && growth(&mut hot.iter().copied()) >= 0.8 * growth(&mut self.tracks());
        (explained.len() == self.units.len() || dominates)
            .then(|| Reason::Hot(hot.iter().map(|track| track.series).collect(), usual))
    }

    /// Some members grow while others cope: what differs between them is the cause.
    fn set_apart(&self, subject: &Subject) -> Option<Reason<'a>> {
        let peers: Vec<&Unit> =
            self.trend.units.iter().filter(|unit| unit.verdict <= Verdict::Draining && unit.pace > 0.0).collect();
        let pace = median(&mut peers.iter().map(|unit| unit.pace).collect::<Vec<f64>>())?;
        let most_held = peers.iter().map(|unit| unit.tracks.len()).max()?;
        let holds_more = self.units.iter().all(|unit| unit.tracks.len() > most_held);
        let is_one_members = subject
            .metrics
            .member_count
            .is_some_and(|members| self.units.len() <= self.trend.units.len().div_ceil(members.max(1) as usize));
        let has_owners = self.units.iter().all(|unit| unit.owner.is_member());
        let slow = if holds_more { 0.7 } else { SLOW };
        if (has_owners || is_one_members) && self.units.iter().all(|unit| unit.pace < slow * pace) {
            return Some(Reason::Slow(pace));
        }
        if holds_more {
            return Some(Reason::Uneven(most_held));
        }
        let is_minority = self.units.len() <= peers.len();
        self.hot(subject, WARM).or((is_minority && self.episode().is_none()).then_some(Reason::Unclear))
    }

    fn shared(&self, subject: &Subject) -> Reason<'a> {
        let members = subject.metrics.member_count.unwrap_or(0) as usize;
        match self.episode() {
            Some(episode)
                if episode.cause == Cause::ProducerSurge
                    || members_at(subject, episode.onset.saturating_sub(1)) <= members =>
            {
                Reason::Change(episode)
            }
            _ if members == 0 => Reason::Unclear,
            _ if members < subject.metrics.useful_members() => Reason::TooFewMembers,
            _ => Reason::PartitionLimit,
        }
    }

    /// The change that began the present growth, if the capture holds it.
    fn episode(&self) -> Option<&'a Episode> {
        let is_current = |episode: &&Episode| episode.peak.is_none_or(|peak| peak + 3 >= self.trend.frames.len());
        self.trend.episodes.last().filter(is_current).filter(|episode| episode.cause != Cause::Unseen)
    }

    pub fn tracks(&self) -> impl Iterator<Item = &'a Track> + Clone {
        let tracks = self.units.iter().flat_map(|unit| &unit.tracks).map(|track| &self.trend.tracks[*track]);
        tracks.filter(|track| !self.trend.units[track.unit].needs_handover || track.drain == Drain::Never)
    }

    pub fn rates(&self) -> Rates {
        wording::sum(self.tracks().map(|track| track.rates))
    }

    /// How fast the backlog grows, in words that need no clock when there is none.
    pub fn pace(&self) -> Phrase {
        let rates = self.rates();
        let net = rates.produce.zip(rates.consume).map(|(produce, consume)| produce - consume);
        match net.or(self.trend.net_rate).filter(|net| *net > 0.0) {
            Some(net) => say!("lag grows by {net}", "堆积以{net}的速度增长", net = Fact::Rate(net)),
            None => match self.tracks().map(|track| track.lag_change).sum::<f64>() {
                change if change > 0.0 => {
                    say!("lag has grown by {change}", "堆积增加了{change}", change = Fact::about(change))
                }
                _ => say!("lag is growing", "堆积正在增长"),
            },
        }
    }

    /// A warning about the partitions that are behind, with their rates.
    pub fn finding(&self, title: Phrase) -> Finding {
        let is_tentative = self.units.iter().all(|unit| unit.is_tentative);
        let caution = say!(
            "The samples are few or the growth is young, so slow commits or a passing burst could look the same.",
            "样本较少或增长刚刚开始，提交间隔较长或短暂的突发流量也会有同样的表现。"
        );
        Finding::new(Severity::Warning, if is_tentative { Confidence::Suspected } else { Confidence::Estimated }, title)
            .on(self.tracks().filter(|track| track.is_behind).map(|track| track.series))
            .because(wording::flow(self.rates()))
            .because(is_tentative.then_some(caution))
    }
}

fn members_at(subject: &Subject, frame: usize) -> usize {
    let snapshot = subject.trend().map(|trend| trend.frames[frame].snapshot);
    let rows = subject
        .scene
        .timeline
        .samples_of(subject.group)
        .iter()
        .filter(|row| Some(row.snapshot) == snapshot && row.owner.is_member());
    rows.map(|row| row.owner).collect::<foldhash::HashSet<_>>().len()
}

/// The finding for a change on one side: a warning while it drives growth, and an explanation once that has ended.
pub fn change(
    subject: &Subject,
    cause: Cause,
    title: impl Fn(&Episode) -> Option<Phrase>,
    other_side: impl Fn(&Episode) -> Option<Phrase>,
) -> Option<Finding> {
    let trend = subject.trend()?;
    let began = |episode: &Episode| {
        say!("Lag began to rise about {time}.", "堆积约从{time}开始上升。", time = wording::frame(trend, episode.onset))
    };
    if let Some(growth @ Growth { reason: Reason::Change(episode), .. }) = &Growth::of(subject)
        && episode.cause == cause
    {
        let title = say!("{change}, and {pace}", "{change}，{pace}", change = title(episode)?, pace = growth.pace());
        return Some(growth.finding(title).because(began(episode)).because(other_side(episode)));
    }
    let ended = || {
        trend
            .episodes
            .iter()
            .filter(|episode| episode.cause == cause)
            .filter_map(|episode| Some((episode, episode.peak?)))
    };
    let (episode, peak) = ended().max_by(|a, b| trend.frames[a.1].lag.total_cmp(&trend.frames[b.1].lag))?;
    let title = say!("{change} for a time; that has ended", "{change}，现已恢复", change = title(episode)?);
    let (lag, time) = (Fact::about(trend.frames[peak].lag), wording::frame(trend, peak));
    let recurs = say!(
        "This happened {times} in the capture.",
        "采集期间共出现{times}次。",
        times = Fact::times(ended().count())
    );
    let rows = subject.scene.timeline.samples_of(subject.group).iter();
    let lines = rows.filter(|row| row.snapshot == trend.frames[peak].snapshot).map(|row| row.line);
    let finding = Finding::new(Severity::Info, Confidence::Estimated, title).at(lines).because(began(episode));
    Some(
        finding
            .because(say!("It peaked at {lag} at {time}.", "峰值为{lag}，出现在{time}。", lag = lag, time = time))
            .because((ended().count() > 1).then_some(recurs)),
    )
}
