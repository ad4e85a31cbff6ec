//! Prometheus rules and a Grafana dashboard for kafka_exporter, with thresholds from one group's own rates.

mod dashboard;
mod matchers;
mod pattern;
mod rules;
mod selectors;

use matchers::Matcher;
pub use rules::Rule;
use selectors::Selectors;

use super::{Options, Target, quote};
use crate::error::Error;
use crate::locale::{Fact, Locale, Phrase, say};
use crate::metrics::thresholds::ACCEPTABLE_DELAY;
use crate::settings::{Settings, invalid};

pub const OPTIONS: &[&str] = &["label"];
pub const RULES_FILE: &str = "kafka-lag-rules.yml";
pub const DASHBOARD_FILE: &str = "kafka-lag-dashboard.json";

/// Commits and scrapes alone make an offset look older than it is, so no shorter delay can be watched.
const SCRAPE_SECONDS: f64 = 30.0;

pub struct Alerts<'a> {
    pub target: Target<'a>,
    settings: &'a Settings,
    labels: Vec<Matcher>,
    /// Each topic with its produce rate, if it was seen to have one.
    topics: Vec<(&'a str, Option<f64>)>,
    commit_interval: f64,
}

impl<'a> Alerts<'a> {
    pub fn new(target: Target<'a>, settings: &'a Settings, options: Options<'a>) -> Result<Alerts<'a>, Error> {
        let mut labels = Vec::new();
        for text in options.all("label") {
            labels.extend(matchers::parse(text).map_err(|expected| invalid("label", text, expected))?);
        }
        let mut rates = target.produce_rates(settings.produce_rate).unwrap_or_default().into_iter();
        let topics = target.metrics.live_topics().map(|load| {
            let rate: f64 = rates.by_ref().take(load.lag.partitions()).sum();
            (target.timeline.names.text(load.topic), (rate > 0.0).then_some(rate))
        });
        Ok(Alerts {
            target,
            settings,
            labels,
            topics: topics.filter(|(name, _)| !name.is_empty()).collect(),
            commit_interval: target.commit_interval(settings.commit_interval),
        })
    }

    fn selectors(&self, quote: fn(&str) -> String) -> Selectors<'_> {
        Selectors { group: self.target.name(), labels: &self.labels, quote }
    }

    /// The delay that the rules enforce.
    fn delay(&self) -> f64 {
        self.settings.sla.unwrap_or(ACCEPTABLE_DELAY).max(2.0 * self.commit_interval + SCRAPE_SECONDS)
    }

    fn works_without_members(&self) -> bool {
        let metrics = self.target.metrics;
        !metrics.has_had_members && metrics.absence().is_some_and(|absence| !absence.is_deserted())
    }

    /// What the thresholds rest on.
    pub fn basis(&self) -> Vec<Phrase> {
        let (delay, interval) = (Fact::Seconds(self.delay()), Fact::Seconds(self.commit_interval));
        let mut sentences = vec![match self.settings.sla {
            None => say!(
                "No acceptable delay was stated, so {delay} is assumed. Set it with --sla.",
                "未给出可接受的延迟，暂按{delay}计。可用 --sla 指定。",
                delay = delay
            ),
            Some(sla) if sla < self.delay() => say!(
                "The stated delay is too short to tell from commits and scrapes, so the rules allow {delay}.",
                "给出的延迟太短，无法与提交和抓取的间隔区分，因此规则按{delay}计。",
                delay = delay
            ),
            Some(_) => say!("The acceptable delay is {delay}.", "可接受的延迟为{delay}。", delay = delay),
        }];
        sentences.push(say!(
            "The group is taken to commit every {interval}. Correct that with --commit-interval.",
            "提交间隔按{interval}计。如有出入，请用 --commit-interval 修正。",
            interval = interval
        ));
        let unmeasured: Vec<&str> =
            self.topics.iter().filter(|(_, rate)| rate.is_none()).map(|(name, _)| *name).collect();
        if !unmeasured.is_empty() {
            sentences.push(say!(
                "No produce rate is known for {topics}, so there is no backlog threshold, and growth has a fixed one. Add timed snapshots, or give --produce-rate.",
                "{topics}的生产速率未知，因此没有积压阈值，增长告警使用固定阈值。请补充带时间的快照，或给出 --produce-rate。",
                topics = Fact::list(unmeasured)
            ));
        }
        if self.works_without_members() {
            sentences.push(say!(
                "This group commits without members, so it has no alert for an empty group.",
                "该消费组没有消费者实例却在提交位点，因此不设置“无实例”告警。"
            ));
        }
        sentences
    }

    /// A Prometheus rule file. Names reach annotations only as label values, never as template text.
    pub fn yaml(&self, doubts: &[Phrase], locale: Locale) -> String {
        let comment = |phrase: &Phrase| format!("# {}\n", locale.say(phrase).replace(quote::is_hidden, " "));
        let mut text: String = self.basis().iter().chain(doubts).map(comment).collect();
        text += &format!(
            "groups:\n  - name: {}\n    rules:\n",
            quote::string(&format!("kafka-lag {}", self.target.name()))
        );
        for rule in self.rules() {
            text += &format!("      - alert: {}\n        expr: |\n", rule.name);
            text.extend(rule.expression.lines().map(|line| format!("          {line}\n")));
            text += &format!(
                "        for: {}\n        labels:\n          severity: {}\n",
                duration(rule.hold_seconds),
                rule.severity
            );
            let subject = rule.scope.template();
            let summary = locale.say(&say!(
                "{subject}: {meaning}",
                "{subject}：{meaning}",
                subject = subject,
                meaning = rule.meaning
            ));
            text += &format!("        annotations:\n          summary: {}\n", quote::string(&summary));
        }
        text
    }
}

/// A duration as Prometheus writes it.
fn duration(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        whole if whole.is_multiple_of(60) => format!("{}m", whole / 60),
        whole => format!("{whole}s"),
    }
}
