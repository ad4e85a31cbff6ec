//! One kind of incident among some groups, as it looks from a chosen moment.

use super::{Capture, Form, Kind, MINUTE};

const NAMES: [(&str, &str); 5] =
    [("billing", "orders"), ("search", "listings"), ("mailer", "signups"), ("ledger", "payments"), ("maps", "trips")];

#[derive(Clone, Debug)]
pub struct Group {
    pub name: &'static str,
    pub topic: &'static str,
    pub capture: Capture,
}

/// Where the capture ends. For a scheduled consumer, `Open` is between runs and `Past` at the end of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// The cause is still at work.
    Open,
    /// The cause is gone, and its backlog is not.
    Recovering,
    Past,
}

impl Timing {
    pub const ALL: [Timing; 3] = [Timing::Open, Timing::Recovering, Timing::Past];
}

#[derive(Clone, Debug)]
pub struct Story {
    pub kind: Kind,
    /// Seconds between samples.
    pub gap: f64,
    /// Of the first group, which has the incident.
    pub commit_interval: f64,
    pub groups: Vec<Group>,
}

impl Story {
    pub fn new(kind: Kind, seed: u64) -> Story {
        let scenarios = kind.stage(seed);
        let groups = scenarios.iter().zip(NAMES);
        let groups = groups.map(|(scenario, (name, topic))| Group { name, topic, capture: scenario.capture() });
        Story { kind, gap: scenarios[0].gap, commit_interval: scenarios[0].commit_interval, groups: groups.collect() }
    }

    pub fn capture(&self) -> &Capture {
        &self.groups[0].capture
    }

    pub fn print(&self, form: Form) -> String {
        form.print(&self.groups)
    }

    pub fn until(&self, time: f64) -> Story {
        let groups = self.groups.iter().map(|group| Group { capture: group.capture.until(time), ..*group });
        Story { groups: groups.collect(), ..*self }
    }

    /// `None` where the story has no such moment, or too few samples to show it plainly.
    pub fn at(&self, timing: Timing) -> Option<Story> {
        let Capture { samples, incidents, .. } = self.capture();
        if self.kind == Kind::ScheduledConsumer {
            let has_members = |index: usize| samples[index].1[0].member.is_some();
            let is_last_before_a_turn = |index: &usize| has_members(*index) != has_members(index + 1);
            let mut turns = (0..samples.len() - 1).rev().filter(is_last_before_a_turn);
            let last = turns.find(|index| has_members(*index) == (timing == Timing::Past))?;
            return (timing != Timing::Recovering).then(|| self.until(samples[last].0));
        }
        match timing {
            Timing::Open => Some(self.until(incidents.last()?.cause.period.end - 1.0)),
            Timing::Recovering => {
                let mended = incidents.last()?.cause.period.end;
                let latest = self.groups.iter().flat_map(|group| &group.capture.incidents);
                let ends = latest.filter(|incident| incident.cause.period.end == mended).filter_map(|it| it.end);
                let halfway = mended.midpoint(ends.reduce(f64::min)?);
                let story = self.until(halfway);
                (halfway - mended >= 4.0 * self.gap && story.capture().wait() > 7.0 * MINUTE).then_some(story)
            }
            Timing::Past => Some(self.clone()),
        }
    }
}
