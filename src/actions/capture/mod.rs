//! A read-only script that collects what a case lacks, in a form that is read back unchanged.

mod gaps;
mod powershell;
mod sh;

use gaps::Gaps;
pub(super) use gaps::{held_partitions, lacks_series};

use super::{Options, Shell, Target, Tools};
use crate::error::Error;
use crate::locale::{Fact, Locale, Phrase, say};
use crate::metrics::thresholds::INTERVALS_PER_RATE;
use crate::model::is_topic_name;
use crate::settings::{Settings, duration, flag, invalid, whole};

pub const OPTIONS: &[&str] = &["samples", "every", "everything", "history"];

const OUTPUT_FILE: &str = "lag-capture.txt";
const SAMPLES: usize = 20;
const EVERY_SECONDS: f64 = 30.0;
/// The starts of Java alone take this long.
const SHORTEST_RUN_SECONDS: f64 = 30.0;
/// The history is asked for at this many times, since each costs a start of Java.
const HISTORY_STEPS: u64 = 24;
/// The topic settings that bear on retention, age and durability.
const SETTINGS_KEPT: &str = "retention|segment|cleanup|timestamp.type|insync|unclean";

pub struct Capture<'a> {
    pub tools: Tools<'a>,
    gaps: Gaps<'a>,
    topics: Vec<&'a str>,
    /// The script also asks the group for its topics, since a paste may be cut or filtered.
    finds_topics: bool,
    samples: usize,
    every_seconds: u64,
    /// Seconds between the past times whose offsets are looked up.
    history_step: Option<u64>,
}

impl<'a> Capture<'a> {
    /// Without a `target`, nothing is known and everything is collected.
    pub fn new(
        target: Option<Target<'a>>,
        tools: Tools<'a>,
        settings: &'a Settings,
        options: Options,
    ) -> Result<Capture<'a>, Error> {
        let mut gaps = target.map_or(Gaps::ALL, Gaps::of);
        if options.read("everything", flag)? == Some(true) {
            gaps = Gaps { producers: gaps.producers, ..Gaps::ALL };
        }
        let mut topics: Vec<&str> = settings.topics.iter().map(String::as_str).collect();
        if let Some(name) = topics.iter().find(|name| !is_topic_name(name)) {
            return Err(invalid("topic", name, say!("letters, digits, “.”, “_” and “-”", "字母、数字、“.”、“_”和“-”")));
        }
        if let Some(target) = target.filter(|target| !target.metrics.topics.is_empty()) {
            let names = target.metrics.live_topics().map(|load| target.timeline.names.text(load.topic));
            topics = names.filter(|name| is_topic_name(name)).collect();
        }
        let commit_interval =
            settings.commit_interval.or(target.map(|target| target.commit_interval(None))).unwrap_or(0.0);
        let usual_gap = EVERY_SECONDS.max(commit_interval * INTERVALS_PER_RATE / SAMPLES as f64);
        let every = options.read("every", duration)?;
        let usual_samples = if gaps.series || every.is_some() { SAMPLES } else { 1 };
        Ok(Capture {
            tools,
            topics,
            finds_topics: settings.topics.is_empty(),
            samples: options.read("samples", whole)?.unwrap_or(usual_samples),
            every_seconds: every.unwrap_or(usual_gap).ceil() as u64,
            history_step: options.read("history", duration)?.map(|span| (span.ceil() as u64).div_ceil(HISTORY_STEPS)),
            gaps,
        })
    }

    pub fn file_name(&self) -> &'static str {
        if self.tools.shell == Shell::Powershell { "lag-capture.ps1" } else { "lag-capture.sh" }
    }

    /// `doubts` join the opening comment, and must hold none of the input's text.
    pub fn script(&self, doubts: &[Phrase], locale: Locale) -> String {
        let about = [self.summary(), self.how_to_run(), what_to_edit()];
        let about = [&about[..], &self.tools.preconditions()].concat();
        let about: Vec<String> = about.iter().chain(doubts).map(|phrase| locale.say(phrase)).collect();
        match self.tools.shell {
            Shell::Powershell => powershell::script(self, &about, locale),
            Shell::Sh | Shell::Kubectl => sh::script(self, &about, locale),
        }
    }

    pub fn summary(&self) -> Phrase {
        let seconds = (self.samples - 1) as f64 * self.every_seconds as f64;
        say!(
            "This script only reads, and takes about {time}. It reads no record and changes no offset.",
            "此脚本只做读取，大约需要{time}。它不读取消息内容，也不修改位点。",
            time = Fact::Seconds(seconds.max(SHORTEST_RUN_SECONDS))
        )
    }

    pub fn how_to_run(&self) -> Phrase {
        say!(
            "Run “{command}”, then send back {output} unchanged.",
            "请执行“{command}”，然后把{output}原样发回。",
            command = self.tools.launcher(self.file_name()),
            output = OUTPUT_FILE
        )
    }

    /// What is collected, each with what it settles.
    pub fn contents(&self) -> Vec<Phrase> {
        let offsets = match self.samples {
            1 => say!("The group's offsets as they stand now.", "消费组当前的位点。"),
            samples => say!(
                "The group's offsets, {samples} at uneven gaps of about {gap}: direction, rates, stalls and drain time.",
                "消费组的位点，共采样{samples}次，间隔约{gap}且不等长：用于判断趋势、速率、停滞和追平时间。",
                samples = Fact::times(samples),
                gap = Fact::Seconds(self.every_seconds as f64)
            ),
        };
        let Gaps { members, topics, settings, log_starts, ref producers, .. } = self.gaps;
        let transactions = say!(
            "The producers of {partitions}: whether an open transaction holds the group back.",
            "{partitions}的生产者：用于判断是否有未结束的事务挡住了消费。",
            partitions = Fact::list(producers.iter().map(|(topic, partition)| format!("{topic}:{partition}")))
        );
        let parts = [
            (true, offsets),
            (
                members,
                say!(
                    "The group's state and members: idle members and rebalances.",
                    "消费组的状态和消费者实例：用于发现空闲实例和重平衡。"
                ),
            ),
            (
                topics,
                say!(
                    "Topic descriptions: missing partitions, leaders and replicas.",
                    "主题详情：用于检查遗漏的分区、Leader 和副本。"
                ),
            ),
            (settings, say!("Topic settings: how long records are kept.", "主题配置：用于了解消息的保留时长。")),
            (
                log_starts,
                say!(
                    "Log starts: whether records are lost, or soon will be.",
                    "最小位点：用于判断数据是否已经丢失或即将丢失。"
                ),
            ),
            (
                self.history_step.is_some(),
                say!(
                    "Offsets at past times: where a reset to a time would land.",
                    "过去各时刻的位点：用于确定按时间重置会落在何处。"
                ),
            ),
            (!producers.is_empty(), transactions),
        ];
        parts.into_iter().filter_map(|(is_collected, phrase)| is_collected.then_some(phrase)).collect()
    }

    fn needs_topics(&self) -> bool {
        self.gaps.topics || self.gaps.settings || self.gaps.log_starts || self.history_step.is_some()
    }
}

fn what_to_edit() -> Phrase {
    say!(
        "B is the broker's address, G the group, CONFIG the client properties of a secured cluster, and BIN the tools' folder with a final slash.",
        "B 是 Broker 地址，G 是消费组，CONFIG 是安全集群的客户端配置文件，BIN 是工具所在目录（以斜杠结尾）。"
    )
}
