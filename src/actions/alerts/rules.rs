//! The alert rules. They are separate, because a quiet topic can stall without crossing any lag threshold.

use super::selectors::{COMMIT, LAG, LOG_END, LOG_START, MEMBERS, by_log, by_partition, by_topic};
use super::{Alerts, duration, quote};
use crate::locale::{Fact, Phrase, say};
use crate::metrics::thresholds::{OUT_OF_RHYTHM, RESIDUAL_LAG, SMALLEST_BACKLOG};

/// Growth counts from this share of the traffic.
const GROWTH_SHARE: f64 = 0.02;
/// Data is at risk when the commit is within this share of the log from its start.
const RETENTION_MARGIN: f64 = 0.1;
/// For a rule that has waited already: long enough to ride out one bad scrape.
const BRIEF_HOLD_SECONDS: f64 = 60.0;
/// Long enough to ride out a restart.
const PATIENCE_SECONDS: f64 = 300.0;
/// For this long after its members have left, an empty group is reported though nothing waits for it.
const DEPARTURE_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy)]
pub enum AlertScope {
    Group,
    Topic,
    Partition,
}

impl AlertScope {
    pub fn template(self) -> &'static str {
        match self {
            AlertScope::Group => "{{ $labels.consumergroup }}",
            AlertScope::Topic => "{{ $labels.consumergroup }} / {{ $labels.topic }}",
            AlertScope::Partition => "{{ $labels.consumergroup }} / {{ $labels.topic }}:{{ $labels.partition }}",
        }
    }
}

pub struct Rule<'a> {
    pub name: &'static str,
    pub severity: &'static str,
    /// The one topic that the rule is for.
    pub topic: Option<&'a str>,
    /// Holds no name, so it is safe in a template.
    pub meaning: Phrase,
    pub hold_seconds: f64,
    pub(super) scope: AlertScope,
    pub(super) expression: String,
}

impl<'a> Alerts<'a> {
    pub fn rules(&self) -> Vec<Rule<'a>> {
        let mut rules = vec![self.age()];
        rules.extend(self.topics.iter().filter_map(|(topic, rate)| Some(self.backlog(topic, (*rate)?))));
        rules.extend(self.topics.iter().map(|(topic, rate)| self.growth(Some(topic), *rate)));
        rules.extend(self.topics.is_empty().then(|| self.growth(None, None)));
        rules.push(self.frozen());
        rules.extend((!self.works_without_members()).then(|| self.no_members()));
        rules.extend([self.retention(), self.missing()]);
        rules
    }

    fn series(&self, metric: &str, topic: Option<&str>) -> String {
        let selectors = self.selectors(quote::string);
        selectors.of_group(metric, topic.map(|topic| selectors.is("topic", topic)).as_slice())
    }

    fn log(&self, metric: &str, shift: &str) -> String {
        by_log(&(self.selectors(quote::string).of_all(metric, &[]) + shift))
    }

    /// The offsets that were written more than `seconds` ago and are still not committed. Topics that the group
    /// has left are excluded, since their commits age for ever.
    fn older_than(&self, seconds: f64) -> String {
        let end = self.log(LOG_END, &format!(" offset {}", duration(seconds)));
        format!(
            "{end}\n  - on (topic, partition) group_right ()\n{}\n  > {RESIDUAL_LAG}",
            by_partition(&self.live(COMMIT))
        )
    }

    fn live(&self, metric: &str) -> String {
        let left = self.target.metrics.topics.iter().filter(|load| load.is_left);
        let left: Vec<String> =
            left.map(|load| format!("topic!={}", quote::string(self.target.timeline.names.text(load.topic)))).collect();
        self.selectors(quote::string).of_group(metric, &left)
    }

    fn age(&self) -> Rule<'a> {
        Rule {
            name: "KafkaConsumerLagTooOld",
            severity: "warning",
            topic: None,
            meaning: say!(
                "offsets have waited more than {delay}.",
                "有消息已等待超过{delay}。",
                delay = Fact::Seconds(self.delay())
            ),
            hold_seconds: BRIEF_HOLD_SECONDS,
            scope: AlertScope::Partition,
            expression: self.older_than(self.delay()),
        }
    }

    fn backlog(&self, topic: &'a str, rate: f64) -> Rule<'a> {
        let threshold = (rate * self.delay()).max(SMALLEST_BACKLOG).round();
        Rule {
            name: "KafkaConsumerBacklogHigh",
            severity: "warning",
            topic: Some(topic),
            meaning: say!(
                "lag is above {threshold}, or {delay} of traffic at {rate}.",
                "积压量超过{threshold}，相当于按{rate}写入{delay}的量。",
                threshold = Fact::about(threshold),
                delay = Fact::Seconds(self.delay()),
                rate = Fact::Rate(rate)
            ),
            hold_seconds: PATIENCE_SECONDS,
            scope: AlertScope::Topic,
            expression: format!("{}\n  > {threshold}", by_topic(&self.series(LAG, Some(topic)))),
        }
    }

    /// Compares the troughs of two windows, which the swing between commits does not move.
    fn growth(&self, topic: Option<&'a str>, rate: Option<f64>) -> Rule<'a> {
        let window = PATIENCE_SECONDS.max(OUT_OF_RHYTHM * self.commit_interval);
        let of_rate = |rate: f64| (rate * self.commit_interval.max(GROWTH_SHARE * window)).max(SMALLEST_BACKLOG);
        let threshold = rate.map_or(self.settings.skew_floor, of_rate).round();
        let (lag, length) = (self.series(LAG, topic), duration(window));
        let trough = |shift: &str| by_partition(&format!("min_over_time({lag}[{length}]{shift})"));
        let change = format!("  {}\n  -\n  {}", trough(""), trough(&format!(" offset {length}")));
        Rule {
            name: "KafkaConsumerLagGrowing",
            severity: "warning",
            topic,
            meaning: say!(
                "lag keeps growing by more than {threshold} every {window}.",
                "积压量持续增长，每{window}增加超过{threshold}。",
                threshold = Fact::about(threshold),
                window = Fact::Seconds(window)
            ),
            hold_seconds: 2.0 * window,
            scope: AlertScope::Topic,
            expression: format!("sum by (consumergroup, topic) (\n{change}\n) > {threshold}"),
        }
    }

    fn frozen(&self) -> Rule<'a> {
        let window = self.settings.stall_after.max(OUT_OF_RHYTHM * self.commit_interval);
        let changes =
            format!("max by (consumergroup, topic, partition) (changes({}[{}]))", self.live(COMMIT), duration(window));
        Rule {
            name: "KafkaConsumerCommitsFrozen",
            severity: "critical",
            topic: None,
            meaning: say!(
                "no commit for {window} while offsets wait.",
                "有消息等待消费，但已{window}没有提交。",
                window = Fact::Seconds(window)
            ),
            hold_seconds: BRIEF_HOLD_SECONDS,
            scope: AlertScope::Partition,
            expression: format!("{}\nand\n{changes} == 0", self.older_than(window)),
        }
    }

    /// kafka_exporter counts no members in a group with `group.protocol=consumer`, so a count of zero proves nothing.
    /// Nor do commits that stand still on an idle topic: offsets must wait, or members must have been seen before.
    fn no_members(&self) -> Rule<'a> {
        let window = PATIENCE_SECONDS.max(OUT_OF_RHYTHM * self.commit_interval);
        let of_group = |series: String| format!("max by (consumergroup) ({series})");
        let members =
            |seconds| of_group(format!("max_over_time({}[{}])", self.series(MEMBERS, None), duration(seconds)));
        let changes = of_group(format!("changes({}[{}])", self.live(COMMIT), duration(window)));
        let waiting = of_group(format!("{} offset {}", self.live(LAG), duration(window)));
        let (now, before) = (members(window), members(window + DEPARTURE_SECONDS));
        Rule {
            name: "KafkaConsumerGroupEmpty",
            severity: "critical",
            topic: None,
            meaning: say!(
                "the group has had no members and no commit for {window}.",
                "消费组没有消费者实例，且已有{window}没有提交位点。",
                window = Fact::Seconds(window)
            ),
            hold_seconds: BRIEF_HOLD_SECONDS,
            scope: AlertScope::Group,
            expression: format!("{now} == 0\nand (\n  {waiting} > 0\n  or\n  {before} > 0\n)\nunless\n{changes} > 0"),
        }
    }

    /// On a young topic, whose log start is still zero, a commit near the start is harmless.
    fn retention(&self) -> Rule<'a> {
        let (start, end) = (self.log(LOG_START, ""), self.log(LOG_END, ""));
        let edge = format!("({start} > 0) * {} + {end} * {RETENTION_MARGIN}", 1.0 - RETENTION_MARGIN);
        let overdue = self.older_than(self.delay());
        Rule {
            name: "KafkaConsumerNearRetention",
            severity: "critical",
            topic: None,
            meaning: say!(
                "the commit is in the oldest {margin} of the log, or before it. Retention may delete unread records.",
                "消费位点位于日志最旧的{margin}之内或更早，未消费的消息可能被过期删除。",
                margin = Fact::Share(RETENTION_MARGIN)
            ),
            hold_seconds: PATIENCE_SECONDS,
            scope: AlertScope::Partition,
            expression: format!(
                "{}\n  < on (topic, partition) group_left ()\n{edge}\nand\n{overdue}",
                by_partition(&self.live(COMMIT))
            ),
        }
    }

    fn missing(&self) -> Rule<'a> {
        Rule {
            name: "KafkaConsumerMetricsMissing",
            severity: "warning",
            topic: None,
            meaning: say!(
                "no metrics, so no other alert can fire. Check the exporter and its --group.filter.",
                "没有监控数据，其他告警都无法触发。请检查 exporter 及其 --group.filter。"
            ),
            hold_seconds: 2.0 * PATIENCE_SECONDS,
            scope: AlertScope::Group,
            expression: format!("absent({})", self.series(COMMIT, None)),
        }
    }
}
