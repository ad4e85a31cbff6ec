//! A plan to move a group's commits: what it discards or replays, and the way there and back.

mod at_time;
mod safeguard;
mod steps;
mod words;

use super::{Options, Target, Tools};
use crate::error::Error;
use crate::locale::{Fact, Phrase, SpelledTime, parse_only_time, say};
use crate::model::{Moment, WHOLE_TOPIC, is_topic_name};
use crate::settings::Settings;
use crate::timeline::Sample;

pub const OPTIONS: &[&str] = &["to", "skip"];
/// The commits as the input shows them.
pub const BACKUP_FILE: &str = "backup.csv";
pub const CHANGES_FILE: &str = "changes.csv";
pub const PAGE_FILE: &str = "reset-plan.html";
pub const TEXT_FILE: &str = "reset-plan.txt";

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    Latest,
    Time(Moment),
    Skip,
}

/// A figure that is known to lie from `least` to `most`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounded {
    pub likely: i128,
    pub least: i128,
    pub most: i128,
}

impl Bounded {
    fn exactly(value: impl Into<i128>) -> Bounded {
        let value = value.into();
        Bounded { likely: value, least: value, most: value }
    }

    /// `change` must keep or reverse order.
    fn map(self, change: impl Fn(i128) -> i128) -> Bounded {
        let (one, other) = (change(self.least), change(self.most));
        Bounded { likely: change(self.likely), least: one.min(other), most: one.max(other) }
    }

    fn plus(self, other: Bounded) -> Bounded {
        Bounded { likely: self.likely + other.likely, least: self.least + other.least, most: self.most + other.most }
    }
}

/// What the reset does to one partition. `None` is unknown.
pub struct Move<'a> {
    pub row: &'a Sample,
    pub to: Option<Bounded>,
    pub discarded: Option<Bounded>,
    pub replayed: Option<Bounded>,
}

impl<'a> Move<'a> {
    fn new(row: &'a Sample, to: Option<Bounded>) -> Move<'a> {
        // A commit beyond the log's end has nothing behind it to replay.
        let end = row.offsets.end.get().unwrap_or(i64::MAX);
        let pair = to.zip(row.offsets.committed.get().map(|committed| i128::from(committed.min(end))));
        Move {
            row,
            to,
            discarded: pair.map(|(to, from)| to.map(|to| (to - from).max(0))),
            replayed: pair.map(|(to, from)| to.map(|to| (from - to).max(0))),
        }
    }

    /// Lag alone is enough to count this one.
    fn to_latest(row: &'a Sample) -> Move<'a> {
        let lag = row.offsets.lag();
        Move {
            row,
            to: row.offsets.end.get().map(Bounded::exactly),
            discarded: lag.map(|lag| Bounded::exactly(lag.max(0))),
            replayed: lag.map(|_| Bounded::default()),
        }
    }

    /// `None` for a sum over a topic, which is no offset to go back to.
    fn saved_offset(&self) -> Option<i64> {
        self.row.offsets.committed.get().filter(|_| self.row.partition != WHOLE_TOPIC)
    }
}

pub struct Reset<'a> {
    pub target: Target<'a>,
    pub tools: Tools<'a>,
    pub goal: Goal,
    pub moves: Vec<Move<'a>>,
}

impl<'a> Reset<'a> {
    pub fn new(
        target: Target<'a>,
        tools: Tools<'a>,
        settings: &Settings,
        options: Options,
    ) -> Result<Reset<'a>, Error> {
        target.require_rows()?;
        let rows = target.rows();
        if let Some((_, row)) = rows.clone().find(|(_, row)| !is_topic_name(target.topic(row))) {
            return Err(Error::request(say!(
                "A reset needs real topic names, and “{topic}” cannot be one. Add the output of kafka-consumer-groups.sh --describe.",
                "重置位点需要真实的主题名，而“{topic}”不是合法的主题名。请补充 kafka-consumer-groups.sh --describe 的输出。",
                topic = target.topic(row)
            )));
        }
        let (goal, moves) = match (options.read("to", destination)?, options.read("skip", bad_record)?) {
            (Some(Destination::Latest), None) => (Goal::Latest, rows.map(|(_, row)| Move::to_latest(row)).collect()),
            (Some(Destination::Time(spelled)), None) => {
                let time = at_time::within_data(target, &spelled, settings)?;
                (
                    Goal::Time(time),
                    rows.map(|(series, row)| Move::new(row, at_time::offset(target, series, time))).collect(),
                )
            }
            (None, Some(record)) => (Goal::Skip, vec![skip(target, record)?]),
            _ => {
                return Err(Error::request(say!(
                    "Say where the commits should go, with one of --to latest, --to TIME and --skip TOPIC:PARTITION.",
                    "请指定位点要重置到哪里：在 --to latest、--to 时间、--skip 主题:分区 中选择一个。"
                )));
            }
        };
        Ok(Reset { target, tools, goal, moves })
    }

    /// Over the partitions where it is known.
    pub fn total(&self, count: fn(&Move) -> Option<Bounded>) -> Option<Bounded> {
        self.moves.iter().filter_map(count).reduce(Bounded::plus)
    }

    /// For `--from-file`, in the form without a group: every version reads it, whatever the group is called.
    /// Kafka splits the file into lines before it reads quotes, so the other form cannot hold every name. Topic
    /// names need no quoting.
    pub fn backup(&self) -> Option<String> {
        let line = |change: &Move| {
            Some(format!("{},{},{}\n", self.target.topic(change.row), change.row.partition, change.saved_offset()?))
        };
        Some(self.moves.iter().filter_map(line).collect::<String>()).filter(|lines| !lines.is_empty())
    }
}

enum Destination {
    Latest,
    Time(SpelledTime),
}

fn destination(text: &str) -> Result<Destination, Phrase> {
    if text.trim().eq_ignore_ascii_case("latest") {
        return Ok(Destination::Latest);
    }
    parse_only_time(text)
        .map(Destination::Time)
        .ok_or(say!("latest, or a time such as 2026-03-02T09:15:00Z", "latest 或时间，如 2026-03-02T09:15:00Z"))
}

struct BadRecord<'a> {
    topic: &'a str,
    partition: u32,
    /// `None` stands for the commit.
    offset: Option<i64>,
}

fn bad_record(text: &str) -> Result<BadRecord<'_>, Phrase> {
    let parsed = || {
        let (topic, partition, offset) = match text.split([':', '：']).map(str::trim).collect::<Vec<_>>()[..] {
            [topic, partition] => (topic, partition, None),
            [topic, partition, offset] => (topic, partition, Some(offset.parse().ok()?)),
            _ => return None,
        };
        Some(BadRecord { topic, partition: partition.parse().ok()?, offset })
    };
    parsed().ok_or(say!("TOPIC:PARTITION or TOPIC:PARTITION:OFFSET", "“主题:分区”或“主题:分区:位点”"))
}

fn skip<'a>(target: Target<'a>, BadRecord { topic, partition, offset }: BadRecord) -> Result<Move<'a>, Error> {
    let label = format!("{topic}:{partition}");
    let mut rows = target.rows().map(|(_, row)| row).filter(|row| row.partition != WHOLE_TOPIC);
    let Some(row) = rows.find(|row| row.partition == partition && target.topic(row) == topic) else {
        return Err(Error::request(say!(
            "The input does not show {name} reading {label}. It reads {known}.",
            "输入中没有{name}消费{label}的记录。它消费的是{known}。",
            name = target.name(),
            label = label,
            known = Fact::list(target.rows().map(|(_, row)| target.label(row)))
        )));
    };
    let Some(committed) = row.offsets.committed.get() else {
        return Err(Error::request(say!(
            "The input shows no commit on {label}, so there is no stuck offset to skip.",
            "输入中{label}没有消费位点，因此没有可跳过的位点。",
            label = label
        )));
    };
    let (stuck, end) = (offset.unwrap_or(committed), row.offsets.end.get().unwrap_or(i64::MAX));
    if !(committed..end).contains(&stuck) {
        return Err(Error::request(say!(
            "Offset {stuck} is not waiting on {label}: the commit is {committed} and the lag is {lag}.",
            "位点{stuck}不在{label}的待消费范围内：消费位点为{committed}，积压量为{lag}。",
            stuck = Fact::Id(stuck),
            label = label,
            committed = Fact::Id(committed),
            lag = row.offsets.lag().map_or(say!("unknown", "未知").into(), Fact::from)
        )));
    }
    // Kafka moves a commit no lower than the log start.
    Ok(Move::new(row, Some(Bounded::exactly((stuck + 1).max(row.offsets.start.get().unwrap_or(0))))))
}
