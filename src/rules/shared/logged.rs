//! Events of one kind in the logs about a group.

use std::ops::RangeInclusive;

use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::HOUR;
use crate::metrics::{Verdict, setting};
use crate::model::{ClockZone, Evidence, LogEvent, Seen};
use crate::rules::shared::rebalances::only_client;
use crate::rules::shared::wording;
use crate::rules::{Confidence, Finding, MeasuredCase, Severity, Subject};
use crate::sorting::Sorting;

/// The widest gap between two zones that a customer's machines are likely to use.
const MOST_HOURS_OFF: i32 = 14;
/// The zones that exist.
const HOURS_EAST: RangeInclusive<i32> = -12..=14;

pub struct LoggedEvents<'a> {
    pub case: MeasuredCase<'a>,
    /// `None` for lines that name no group.
    pub subject: Option<Subject<'a>>,
    /// In the order of the input, and never empty.
    pub events: Vec<&'a Evidence>,
    /// All that is known of the same group.
    pub beside: &'a [Evidence],
}

/// Makes a finding for each group that logged any of `wanted`.
pub fn findings(case: &MeasuredCase, wanted: &[LogEvent], describe: fn(&LoggedEvents) -> Finding) -> Vec<Finding> {
    let finding = |subject: Option<Subject>| {
        let beside = subject.map_or_else(|| case.ungrouped_evidence(), |subject| subject.evidence());
        let is_wanted = |item: &&Evidence| wanted.iter().any(|event| item.is_event(*event));
        let mut events: Vec<&Evidence> = beside.iter().filter(is_wanted).collect();
        events.order_by_key(|item| (item.time, item.line));
        let lines = events.iter().map(|item| item.line).collect();
        let harm = (!events.is_empty()).then_some(events.len() as f64)?;
        let groups = subject.iter().map(|subject| subject.index).collect();
        let log = LoggedEvents { case: *case, subject, events, beside };
        Some(log.with_zone_doubt(Finding { groups, lines, harm, ..describe(&log) }))
    };
    case.subjects_with_evidence().map(Some).chain([None]).filter_map(finding).collect()
}

impl<'a> LoggedEvents<'a> {
    /// What most findings from a log begin with: the count, the partitions, the client and the time.
    pub fn finding(&self, title: Phrase) -> Finding {
        let mut finding = Finding::new(self.severity(), Confidence::Observed, self.counted(title));
        if self.events.iter().all(|item| item.topic == self.events[0].topic) {
            finding.topic = self.events[0].topic;
            finding.partitions = self.events.iter().filter_map(|item| item.partition).collect();
        }
        finding.because(self.who()).because(self.when())
    }

    pub fn who(&self) -> Option<Phrase> {
        let client = only_client(&self.subject?, self.events.iter().copied())?;
        Some(say!("The member is {client}.", "涉及的消费者实例是{client}。", client = client))
    }

    /// Names the partitions of `events` as `orders [3, 7]`.
    pub fn partitions(&self, events: impl IntoIterator<Item = &'a Evidence>) -> Option<Fact> {
        let mut places: Vec<_> = events.into_iter().filter_map(|item| Some((item.topic, item.partition?))).collect();
        places.order();
        places.dedup();
        let topics = places.chunk_by(|a, b| a.0 == b.0).map(|same| {
            wording::numbered(self.case.timeline.names.text(same[0].0), same.iter().map(|(_, partition)| *partition))
        });
        (!places.is_empty()).then(|| Fact::list(topics))
    }

    /// The whole hours by which the log would have to move to lie within the capture, when it lies outside.
    fn hours_off(&self) -> Option<i32> {
        let snapshots = &self.case.timeline.snapshots;
        let (first, last) = (snapshots.first()?.time?, snapshots.last()?.time?);
        let logged = self.beside.iter().filter(|item| matches!(item.seen, Seen::Logged { .. }));
        let times: Vec<_> = logged.filter_map(|item| item.time).collect();
        let inside = |hours: i32| {
            times.iter().filter(|time| (first..=last).contains(&time.plus(f64::from(hours) * HOUR))).count()
        };
        let mut fitting = (-MOST_HOURS_OFF..=MOST_HOURS_OFF).filter(|hours| 2 * inside(*hours) > times.len());
        fitting.next().filter(|_| fitting.next().is_none() && inside(0) == 0)
    }

    pub fn setting(&self, key: &str) -> Option<&str> {
        setting(self.case.timeline, self.subject.map_or(&[], |subject| subject.evidence()), key)
    }

    /// Trouble that ended before a healthy capture began needs no action now.
    pub fn severity(&self) -> Severity {
        let last = self.events.iter().filter_map(|item| item.time).max();
        let first_snapshot = self.case.timeline.snapshots.first().and_then(|snapshot| snapshot.time);
        let is_past = last.zip(first_snapshot).is_some_and(|(last, first)| last.is_dated() && last < first);
        let is_healthy = self.subject.is_some_and(|subject| subject.metrics.verdict == Verdict::KeepingUp);
        if is_past && is_healthy && self.hours_off().is_none() { Severity::Info } else { Severity::Warning }
    }

    /// The title, with the number of events if there are several.
    pub fn counted(&self, title: Phrase) -> Phrase {
        match self.events.len() {
            1 => title,
            count => say!(
                "{title} ({logged_times} times)",
                "{title}（共{logged_times}次）",
                title = title,
                logged_times = count
            ),
        }
    }

    pub fn when(&self) -> Option<Phrase> {
        let mut times = self.events.iter().filter_map(|item| item.time);
        let first = times.next()?;
        Some(match times.next_back().filter(|last| last.seconds_since(first) >= 1.0) {
            None => say!("It was logged at {logged}.", "日志时间为{logged}。", logged = first),
            Some(last) => say!(
                "It was logged between {first_logged} and {last_logged}.",
                "日志时间从{first_logged}到{last_logged}。",
                first_logged = first,
                last_logged = last
            ),
        })
    }

    fn with_zone_doubt(&self, finding: Finding) -> Finding {
        let Some(hours) = self.hours_off() else { return finding };
        let doubt = say!(
            "The log's times lie outside the capture, and would be inside it {shift} {way}, so the log may be written in another zone.",
            "日志时间不在采集时段内，但{way}{shift}就正好落在其中，日志使用的可能是另一个时区。",
            shift = Fact::Seconds(f64::from(hours.abs()) * HOUR),
            way = if hours < 0 { say!("earlier", "提前") } else { say!("later", "推后") }
        );
        // The setting moves every time that states no zone, so it helps only when the offsets state theirs.
        let chosen = self.case.settings.zone.zip(self.events[0].time).map_or(0, |(zone, at)| zone.seconds_east(at));
        let east = chosen / HOUR as i32 - hours;
        let offer = (self.case.timeline.zone != ClockZone::Unstated && HOURS_EAST.contains(&east)).then(|| {
            say!(
                "If it is in {zone}, set --zone to that.",
                "如果是{zone}，请把 --zone 设为该时区。",
                zone = format!("UTC{east:+03}:00")
            )
        });
        finding.because(doubt).noting(offer)
    }
}
