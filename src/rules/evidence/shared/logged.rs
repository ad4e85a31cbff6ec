//! Events of one kind in a group's client logs.

use crate::locale::{Phrase, say};
use crate::metrics::{Verdict, setting};
use crate::model::{Evidence, LogEvent, Seen};
use crate::rules::{Finding, Scene, Severity, Subject};

pub struct Logged<'a> {
    pub scene: Scene<'a>,
    /// `None` for lines that name no group.
    pub subject: Option<Subject<'a>>,
    /// In the order of the input, and never empty.
    pub events: Vec<&'a Evidence>,
    /// All that is known of the same group.
    pub beside: &'a [Evidence],
}

pub fn is_event(item: &Evidence, wanted: LogEvent) -> bool {
    matches!(item.seen, Seen::Logged { event, .. } if event == wanted)
}

/// Makes a finding for each group that logged `event`.
pub fn findings(scene: &Scene, event: LogEvent, describe: fn(&Logged) -> Finding) -> Vec<Finding> {
    let evidence = &scene.timeline.evidence;
    let ungrouped = &evidence[evidence.partition_point(|item| !item.group.is_none())..];
    let finding = |(subject, beside): (Option<Subject>, &[Evidence])| {
        let mut events: Vec<&Evidence> = beside.iter().filter(|item| is_event(item, event)).collect();
        events.sort_by_key(|item| (item.time, item.line));
        let lines = events.iter().map(|item| item.line).collect();
        let harm = (!events.is_empty()).then_some(events.len() as f64)?;
        let groups = subject.iter().map(|subject| subject.index).collect();
        Some(Finding { groups, lines, harm, ..describe(&Logged { scene: *scene, subject, events, beside }) })
    };
    scene
        .subjects()
        .map(|subject| (Some(subject), subject.evidence()))
        .chain([(None, ungrouped)])
        .filter_map(finding)
        .collect()
}

impl Logged<'_> {
    pub fn setting(&self, key: &str) -> Option<&str> {
        setting(self.scene.timeline, self.subject.map_or(&[], |subject| subject.evidence()), key)
    }

    /// Trouble that ended before a healthy capture began needs no action now.
    pub fn severity(&self) -> Severity {
        let last = self.events.iter().filter_map(|item| item.time).max();
        let first_snapshot = self.scene.timeline.snapshots.first().and_then(|snapshot| snapshot.time);
        let is_past = last.zip(first_snapshot).is_some_and(|(last, first)| last.is_dated() && last < first);
        let is_healthy = self.subject.is_some_and(|subject| subject.metrics.verdict == Verdict::KeepingUp);
        if is_past && is_healthy { Severity::Info } else { Severity::Warning }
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
        Some(match (times.next()?, times.next_back()) {
            (only, None) => say!("It was logged at {logged}.", "日志时间为{logged}。", logged = only),
            (first, Some(last)) => {
                say!(
                    "It was logged between {first_logged} and {last_logged}.",
                    "日志时间从{first_logged}到{last_logged}。",
                    first_logged = first,
                    last_logged = last
                )
            }
        })
    }
}
