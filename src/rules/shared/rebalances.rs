//! What the broker's log says of a group's rebalances.

use foldhash::HashMap;

use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::{BRIEF_STAY, EVICTION_PAUSE, LOOP_BRIEF_MEMBERS, LOOP_EVICTIONS};
use crate::model::{Evidence, LogEvent, Name, Reason, Seen};
use crate::rules::Subject;
use crate::sorting::Sorting;

pub struct Rebalances<'a> {
    subject: Subject<'a>,
    /// Those whose reason is known, oldest first, and never empty.
    pub all: Vec<(&'a Evidence, Reason)>,
}

impl<'a> Rebalances<'a> {
    pub fn of(subject: &Subject<'a>) -> Option<Rebalances<'a>> {
        let reasoned = |item: &'a Evidence| match item.seen {
            Seen::Logged { event: LogEvent::Rebalance, reason, .. } => Some((item, reason?)),
            _ => None,
        };
        let mut all: Vec<_> = subject.evidence().iter().filter_map(reasoned).collect();
        all.order_by_key(|(item, _)| (item.time, item.line));
        (!all.is_empty()).then_some(Rebalances { subject: *subject, all })
    }

    /// Members are evicted again and again, or keep leaving just after they joined.
    pub fn are_a_loop(&self) -> bool {
        let evictions: Vec<_> = self.all.iter().filter(|(_, reason)| is_eviction(*reason)).collect();
        let gap = |pair: &[&(&Evidence, Reason)]| Some(pair[1].0.time?.seconds_since(pair[0].0.time?));
        let gaps: Vec<f64> = evictions.windows(2).filter_map(gap).collect();
        let is_dense = 2 * gaps.iter().filter(|gap| **gap <= EVICTION_PAUSE).count() >= gaps.len();
        (evictions.len() >= LOOP_EVICTIONS && is_dense) || self.brief_members() >= LOOP_BRIEF_MEMBERS
    }

    pub fn restarts(&self) -> Option<Phrase> {
        let brief = self.brief_members();
        (brief >= LOOP_BRIEF_MEMBERS).then(|| {
            say!(
                "{brief} left within {stay} of joining, as in a crash loop: the application fails, closes and is restarted.",
                "有{brief}个消费者实例在加入后{stay}内就退出了，常见于应用反复出错、退出又被重启。",
                brief = Fact::members(brief),
                stay = Fact::Seconds(BRIEF_STAY)
            )
        })
    }

    fn brief_members(&self) -> usize {
        let mut joined = HashMap::default();
        let is_brief = |(item, reason): &&(&Evidence, Reason)| {
            let member = self.subject.case.timeline.owners.get(item.owner).member;
            let Some(time) = item.time.filter(|_| !member.is_none()) else { return false };
            if *reason == Reason::Joined {
                joined.insert(member, time);
            }
            *reason == Reason::Left
                && joined.remove(&member).is_some_and(|since| time.seconds_since(since) <= BRIEF_STAY)
        };
        self.all.iter().filter(is_brief).count()
    }

    pub fn seconds(&self) -> Option<f64> {
        Some(self.all.last()?.0.time?.seconds_since(self.all[0].0.time?))
    }

    /// The commonest reason, and the member that gave it. A join only follows a departure, so any other reason wins.
    pub fn origin(&self) -> Phrase {
        let count = |wanted: Reason| self.all.iter().filter(|(_, reason)| *reason == wanted).count();
        let reasons = [Reason::Joined, Reason::Reassignment, Reason::Left, Reason::SyncTimeout];
        let reasons = reasons.into_iter().chain([Reason::SessionExpired, Reason::PollTimeout]);
        let weight = |reason: &Reason| (count(*reason) > 0, *reason != Reason::Joined, count(*reason));
        let reason = reasons.max_by_key(weight).unwrap_or(Reason::Joined);
        let starters = self.all.iter().filter(|(_, other)| *other == reason).map(|(item, _)| *item);
        let who = match only_client(&self.subject, starters) {
            Some(client) => Fact::from(client),
            None => say!("a member", "有消费者实例").into(),
        };
        let what = match reason {
            Reason::Joined => say!("joined", "加入"),
            Reason::Left => say!("left of its own accord", "主动退出"),
            Reason::SessionExpired => say!("missed its heartbeats", "心跳超时"),
            Reason::PollTimeout => say!("did not poll in time", "未按时调用 poll()"),
            Reason::SyncTimeout => say!("joined and never synced", "加入后未完成同步"),
            Reason::Reassignment => say!("asked for a new assignment", "请求重新分配分区"),
        };
        say!(
            "Of the {logged} that the broker logged, {started} began because {who} {what}.",
            "Broker 日志记录的{logged}次重平衡中，有{started}次是因为{who}{what}。",
            logged = Fact::Counted(self.all.len(), "rebalance", "rebalances"),
            started = count(reason),
            who = who,
            what = what
        )
    }
}

fn is_eviction(reason: Reason) -> bool {
    matches!(reason, Reason::SessionExpired | Reason::PollTimeout | Reason::SyncTimeout)
}

/// The client that all of `events` name, if there is one.
pub fn only_client<'a>(subject: &Subject<'a>, events: impl Iterator<Item = &'a Evidence>) -> Option<&'a str> {
    let timeline = subject.case.timeline;
    let mut clients = events.map(|item| timeline.owners.get(item.owner)).map(|owner| owner.client.or(owner.member));
    let first: Name = clients.next()?;
    timeline.names.given(first).filter(|_| clients.all(|client| client == first))
}
