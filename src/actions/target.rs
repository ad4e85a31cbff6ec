//! The group that an action is about.

use super::Options;
use crate::error::Error;
use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::DEFAULT_INTERVAL;
use crate::metrics::{GroupMetrics, Metrics, Presence, StallGrade, Trend};
use crate::model::{Access, WHOLE_TOPIC};
use crate::sorting::Sorting;
use crate::timeline::{Group, Sample, Timeline};

/// Stands in a command for a name that the input does not give.
const UNNAMED_GROUP: &str = "YOUR_GROUP";

#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub timeline: &'a Timeline,
    pub group: &'a Group,
    pub metrics: &'a GroupMetrics,
}

impl<'a> Target<'a> {
    pub const OPTIONS: &'static [&'static str] = &["group", "in-cluster"];

    pub fn at(timeline: &'a Timeline, metrics: &'a Metrics, index: usize) -> Target<'a> {
        Target { timeline, group: &timeline.groups[index], metrics: &metrics.groups[index] }
    }

    /// Never guesses among several groups: a command for the wrong one does harm.
    pub fn choose(timeline: &'a Timeline, metrics: &'a Metrics, options: Options) -> Result<Target<'a>, Error> {
        let all = || (0..timeline.groups.len()).map(|index| Target::at(timeline, metrics, index));
        let fits = |option, name| options.text(option).is_none_or(|wanted| timeline.names.text(name) == wanted);
        let mut found: Vec<Target> =
            all().filter(|one| fits("group", one.group.name) && fits("in-cluster", one.group.cluster)).collect();
        // Groups that are only listed, or named in a log, do not compete with one that has offsets.
        if found.iter().any(|one| one.metrics.last_snapshot.is_some()) {
            found.retain(|one| one.metrics.last_snapshot.is_some());
        }
        found.order_by_key(|one| std::cmp::Reverse(one.metrics.lag.backlog()));
        Err(Error::request(match (&found[..], options.text("group").or(options.text("in-cluster"))) {
            ([only], _) => return Ok(*only),
            ([], Some(name)) if !timeline.groups.is_empty() => say!(
                "The input has no group that matches “{name}”. It has {names}.",
                "输入中没有与“{name}”匹配的消费组。现有的消费组：{names}。",
                name = name,
                names = Fact::list(all().map(|one| one.name()))
            ),
            ([], _) => say!(
                "The input names no consumer group. Add the output of kafka-consumer-groups.sh --describe.",
                "输入中没有消费组。请补充 kafka-consumer-groups.sh --describe 的输出。"
            ),
            ([first, ..], _) if found.iter().all(|one| one.group.name == first.group.name) => say!(
                "{name} exists in several clusters. Choose one with --in-cluster: {clusters}.",
                "多个集群中都有{name}。请用 --in-cluster 选择其一：{clusters}。",
                name = first.name(),
                clusters = Fact::list(found.iter().map(|one| timeline.names.text(one.group.cluster)))
            ),
            _ => say!(
                "The input has {count}. Choose one with --group: {names}.",
                "输入中有{count}个消费组。请用 --group 选择其一：{names}。",
                count = Fact::groups(found.len()),
                names = Fact::list(found.iter().map(Target::name))
            ),
        }))
    }

    pub fn name(&self) -> &'a str {
        self.timeline.names.given(self.group.name).unwrap_or(UNNAMED_GROUP)
    }

    /// How the input's own commands reached the group's cluster.
    pub fn access(&self) -> Option<&'a Access> {
        self.timeline.access(self.group.cluster)
    }

    /// Why the name in the generated text may not be the group's real one.
    pub fn doubt_about_name(&self) -> Option<Phrase> {
        if self.group.name.is_none() {
            return Some(say!(
                "The input does not name the group: replace {name} with its id.",
                "输入中没有消费组名称：请把{name}替换为实际的消费组 ID。",
                name = UNNAMED_GROUP
            ));
        }
        self.name().contains(['?', '\u{fffd}']).then(|| {
            say!(
                "The group's name may have lost characters when it was printed. Check it against the application's group.id.",
                "消费组名称在输出时可能丢失了字符。请与应用的 group.id 核对。"
            )
        })
    }

    /// The rows of the last snapshot, on the topics that the group still reads.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &'a Sample)> + Clone + use<'a> {
        self.metrics.live_rows(self.timeline)
    }

    pub fn require_rows(&self) -> Result<(), Error> {
        self.rows().next().map(drop).ok_or_else(|| {
            Error::request(say!(
                "The input has no offsets of {name}. Add the output of kafka-consumer-groups.sh --describe.",
                "输入中没有{name}的位点。请补充 kafka-consumer-groups.sh --describe 的输出。",
                name = self.name()
            ))
        })
    }

    pub fn topic(&self, row: &Sample) -> &'a str {
        self.timeline.names.text(row.topic)
    }

    /// As Kafka's tools take it: `orders:3`.
    pub fn label(&self, row: &Sample) -> String {
        match row.partition {
            WHOLE_TOPIC => self.topic(row).to_owned(),
            partition => format!("{}:{partition}", self.topic(row)),
        }
    }

    pub fn trend(&self) -> Option<&'a Trend> {
        self.metrics.trend.as_deref()
    }

    /// The seconds between commits, as seen or given; else Kafka's default.
    pub fn commit_interval(&self, given: Option<f64>) -> f64 {
        given
            .or(self.trend().filter(|trend| trend.is_timed).map(|trend| trend.noise.commit_interval))
            .unwrap_or(DEFAULT_INTERVAL)
    }

    /// Whether commits stand still on a partition although the group is there to read it.
    pub fn is_stalled(&self, series: usize) -> bool {
        let stall = self.trend().and_then(|trend| trend.track(series)?.stall);
        self.metrics.presence != Presence::NoMembers && stall.is_some_and(|stall| stall.grade >= StallGrade::Likely)
    }

    /// Each row's produce rate. A typed total is shared out as the traffic was seen to be, or else evenly.
    pub fn produce_rates(&self, typed: Option<f64>) -> Option<Vec<f64>> {
        let tracks = self.rows().map(|(series, _)| self.trend().and_then(|trend| trend.track(series)));
        let Some(total) = typed else {
            let rates = tracks.map(|track| track?.rates.produce);
            return rates.clone().any(|rate| rate.is_some()).then(|| rates.map(|rate| rate.unwrap_or(0.0)).collect());
        };
        let traffic: Vec<f64> = tracks.map(|track| track.map_or(0.0, |track| track.traffic)).collect();
        let seen: f64 = traffic.iter().sum();
        let share = |own: &f64| if seen > 0.0 { own / seen } else { 1.0 / traffic.len() as f64 };
        Some(traffic.iter().map(|own| total * share(own)).collect())
    }
}
