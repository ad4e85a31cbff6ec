//! Sorts frozen commits by their reach: the whole group, whole members, or single partitions.

use super::wording;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::{Presence, Stall, StallGrade, Track, Trend, Unit};
use crate::rules::{Confidence, Finding, Severity, Subject};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Group,
    Member,
    Partition,
}

pub struct Frozen<'a> {
    pub trend: &'a Trend,
    pub tracks: Vec<&'a Track>,
    /// That of the partition which has waited longest.
    pub stall: Stall,
}

impl<'a> Frozen<'a> {
    pub fn find(subject: &Subject<'a>, reach: Reach) -> Option<Frozen<'a>> {
        let trend = subject.trend().filter(|_| {
            subject.metrics.presence != Presence::NoMembers
                || subject.metrics.verdict == crate::metrics::Verdict::Stalled
        })?;
        // Beside a real stall, a partition that may only be between commits is not worth a word.
        let least =
            trend.tracks.iter().filter_map(|track| track.stall).map(|stall| stall.grade).max()?.min(StallGrade::Likely);
        let is_frozen = |track: &Track| track.stall.is_some_and(|stall| stall.grade >= least);
        let is_all_frozen = |tracks: &mut dyn Iterator<Item = &Track>| {
            let busy: Vec<&Track> =
                tracks.filter(|track| track.stall.is_some() || track.traffic > 0.0 || track.is_behind).collect();
            busy.len() >= 2 && busy.iter().all(|track| track.stall.is_some())
        };
        let is_whole_group = trend.tracks.len() == 1 || is_all_frozen(&mut trend.tracks.iter());
        let is_whole_member = |unit: &Unit| {
            unit.owner.is_member() && is_all_frozen(&mut unit.tracks.iter().map(|track| &trend.tracks[*track]))
        };
        let reach_of = |unit: &Unit| {
            if is_whole_group {
                Reach::Group
            } else if is_whole_member(unit) {
                Reach::Member
            } else {
                Reach::Partition
            }
        };
        let tracks = trend.units.iter().filter(|unit| reach_of(unit) == reach).flat_map(|unit| &unit.tracks);
        Frozen::of(trend, tracks.map(|track| &trend.tracks[*track]).filter(|track| is_frozen(track)).collect())
    }

    pub fn of(trend: &'a Trend, mut tracks: Vec<&'a Track>) -> Option<Frozen<'a>> {
        tracks.sort_by_key(|track| track.series);
        let stall = tracks
            .iter()
            .filter_map(|track| track.stall)
            .max_by(|a, b| a.grade.cmp(&b.grade).then(a.seconds.total_cmp(&b.seconds)))?;
        Some(Frozen { trend, tracks, stall })
    }

    pub fn series(&self) -> Vec<usize> {
        self.tracks.iter().map(|track| track.series).collect()
    }

    pub fn span(&self) -> Fact {
        wording::span(self.trend, self.stall.since)
    }

    pub fn finding(&self, title: Phrase) -> Finding {
        let is_within_usual = self.trend.is_timed
            && self.stall.seconds < self.trend.cadence.seconds.max(crate::metrics::LONGEST_USUAL_CADENCE);
        let (severity, confidence) = match self.stall.grade {
            StallGrade::Firm => (Severity::Critical, Confidence::Observed),
            StallGrade::Likely => (Severity::Warning, Confidence::Estimated),
            StallGrade::Possible if is_within_usual || !self.stall.has_traffic => {
                (Severity::Info, Confidence::Suspected)
            }
            StallGrade::Possible => (Severity::Warning, Confidence::Suspected),
        };
        let (lag, since) = (
            wording::offsets(self.tracks.iter().map(|track| track.lag).sum()),
            wording::frame(self.trend, self.stall.since),
        );
        let waiting = match self.stall.has_traffic {
            true => say!(
                "No commit since {since} while producers kept writing; the backlog there is {lag}.",
                "自{since}起没有新的提交，而生产仍在继续；已堆积{lag}。",
                since = since,
                lag = lag
            ),
            false => say!(
                "No commit and no new record since {since}; the backlog there is {lag}.",
                "自{since}起既没有提交也没有新消息；已堆积{lag}。",
                since = since,
                lag = lag
            ),
        };
        let doubt = say!(
            "That does not yet prove a stall: some clients commit once a minute or less, and a busy member reads its partitions in turns.",
            "这还不足以认定停滞：有的客户端每分钟甚至更久才提交一次，繁忙的成员也会轮流读取各分区。"
        );
        Finding::new(severity, confidence, title)
            .on(self.series())
            .because(waiting)
            .because((self.stall.grade == StallGrade::Possible).then_some(doubt))
    }
}
