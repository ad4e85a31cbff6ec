//! What a reply asks the customer to run: the least that settles the open question, as one command.

use super::capture::{held_partitions, lacks_series};
use super::{Options, Target, Tools};
use crate::metrics::{Presence, Verdict};
use crate::model::{Access, is_topic_name};
use crate::sorting::Sorting;

/// With a start of Java in each run, this takes ten minutes and does not keep step with commits every minute.
const RUNS: u32 = 12;
const PAUSE_SECONDS: u32 = 50;
/// A whole cluster is slow to describe and long to send.
const CLUSTER_RUNS: u32 = 3;
const CLUSTER_PAUSE_SECONDS: u32 = 200;
const OUTPUT_FILE: &str = "lag.txt";
/// With its offset, so that the answer comes in the customer's own zone.
const DATE: &str = "date +%FT%T%z";
const POWERSHELL_DATE: &str = "Get-Date -Format o";
/// More would not fit a readable line.
const MOST_TOPICS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub enum Question<'a> {
    /// How large the lag is, and who holds it.
    Lag,
    /// Which way it is going.
    Direction,
    /// How fast the group is since a change.
    PresentRates,
    /// Whether an open transaction holds this partition back.
    Transaction(&'a str, u32),
    /// Whether retention is reaching the unread records of these topics.
    Retention(Vec<&'a str>),
}

/// What the findings of a group say, as far as it decides what to ask.
#[derive(Clone, Copy, Default)]
pub struct Diagnosis {
    pub needs_action: bool,
    pub is_suspected: bool,
    pub is_shared_stall: bool,
}

impl<'a> Question<'a> {
    /// `None` when nothing that a command can show would change the answer.
    pub fn about(target: Target<'a>, diagnosis: Diagnosis) -> Option<Question<'a>> {
        if target.rows().next().is_none() {
            return Some(Question::Lag);
        }
        if diagnosis.is_shared_stall
            && let Some(&(topic, partition)) = held_partitions(target).first()
        {
            return Some(Question::Transaction(topic, partition));
        }
        let metrics = target.metrics;
        let trend = target.trend().filter(|trend| trend.is_timed);
        if trend.is_some_and(|trend| trend.units.iter().any(|unit| unit.has_just_changed)) {
            return Some(Question::PresentRates);
        }
        let is_settled = trend.is_some() && metrics.verdict != Verdict::Unknown;
        if !is_settled || (diagnosis.is_suspected && lacks_series(target)) {
            return Some(Question::Direction);
        }
        if !diagnosis.needs_action {
            return None;
        }
        if metrics.presence == Presence::Unknown || metrics.lag.sums > 0 {
            return Some(Question::Lag);
        }
        let mut behind: Vec<_> = metrics.live_topics().filter(|load| load.lag.backlog() > 0).collect();
        behind.order_by_key(|load| std::cmp::Reverse(load.lag.backlog()));
        let names = behind.iter().map(|load| target.timeline.names.text(load.topic));
        let topics: Vec<&str> = names.filter(|name| is_topic_name(name)).take(MOST_TOPICS).collect();
        (!metrics.is_retention_checked() && !topics.is_empty() && metrics.verdict != Verdict::KeepingUp)
            .then_some(Question::Retention(topics))
    }

    /// Its output names neither the partition nor the side of the log, so the command must come back with it.
    pub fn needs_command_line(&self) -> bool {
        matches!(self, Question::Transaction(..) | Question::Retention(_))
    }
}

pub struct Request<'a> {
    pub question: Question<'a>,
    pub tools: Tools<'a>,
    /// As arguments. Empty for all groups of the cluster.
    groups: Vec<String>,
}

impl<'a> Request<'a> {
    /// `targets` share a cluster. A group that cannot be named in a command is reached through all groups.
    pub fn new(question: Question<'a>, targets: &[Target<'a>], pasted: Option<&'a Access>) -> Option<Request<'a>> {
        let awkward = targets.iter().map(Target::name).find(|name| !name.is_ascii() && !name.contains('\0'));
        let tools = Tools::new(awkward.unwrap_or_default(), pasted, Options(&[])).ok()?;
        let argument = |target: &Target| tools.argument(target.name()).filter(|_| target.doubt_about_name().is_none());
        let groups = targets.iter().map(argument).collect::<Option<_>>().unwrap_or_default();
        Some(Request { question, tools, groups })
    }

    /// One line for the prompt that the customer has used: PowerShell's on Windows, or else a POSIX shell's.
    pub fn command(&self) -> String {
        let (tools, is_windows) = (&self.tools, self.tools.is_on_windows());
        let groups: String = self.groups.iter().map(|name| format!(" --group {name}")).collect();
        let groups = if groups.is_empty() { " --all-groups" } else { &groups };
        let date = if is_windows { POWERSHELL_DATE } else { DATE };
        let describe = format!("{date}; {} --describe{groups}", tools.command("consumer-groups"));
        let (runs, pause) =
            if self.groups.is_empty() { (CLUSTER_RUNS, CLUSTER_PAUSE_SECONDS) } else { (RUNS, PAUSE_SECONDS) };
        // Every shell can pass the name of a topic.
        let topics = |names: &[&str]| tools.argument(&names.join(",")).unwrap_or_default();
        match &self.question {
            Question::Lag | Question::PresentRates => describe,
            Question::Direction if is_windows => {
                format!(
                    "1..{runs} | ForEach-Object {{ {describe} 2>&1; Start-Sleep {pause} }} | Tee-Object {OUTPUT_FILE}"
                )
            }
            Question::Direction => {
                format!("for i in $(seq {runs}); do {describe}; sleep {pause}; done 2>&1 | tee {OUTPUT_FILE}")
            }
            Question::Transaction(topic, partition) => {
                let topic = topics(&[topic]);
                format!("{} describe-producers --topic {topic} --partition {partition}", tools.command("transactions"))
            }
            Question::Retention(names) => {
                format!("{} --topic-partitions {} --time -2", tools.command("get-offsets"), topics(names))
            }
        }
    }

    pub fn output_file(&self) -> Option<&'static str> {
        (self.question == Question::Direction).then_some(OUTPUT_FILE)
    }
}
