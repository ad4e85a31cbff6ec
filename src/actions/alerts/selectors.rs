//! kafka_exporter's series for one group, as PromQL.

use super::matchers::Matcher;

/// Every series goes through `max by`, so that two replicas of the exporter count once.
pub struct Selectors<'a> {
    pub group: &'a str,
    /// Further labels that every series must have, such as the job of one cluster.
    pub labels: &'a [Matcher],
    pub quote: fn(&str) -> String,
}

pub const COMMIT: &str = "kafka_consumergroup_current_offset";
pub const LAG: &str = "kafka_consumergroup_lag";
pub const MEMBERS: &str = "kafka_consumergroup_members";
pub const LOG_END: &str = "kafka_topic_partition_current_offset";
pub const LOG_START: &str = "kafka_topic_partition_oldest_offset";

impl Selectors<'_> {
    pub fn is(&self, label: &str, value: &str) -> String {
        format!("{label}={}", (self.quote)(value))
    }

    pub fn of_all(&self, metric: &str, matchers: &[String]) -> String {
        // Members are counted for the whole group, so a matcher of topics would leave no series.
        let applies = |it: &&Matcher| metric != MEMBERS || !["topic", "partition"].contains(&it.label.as_str());
        let spell = |it: &Matcher| format!("{}{}{}", it.label, it.operator, (self.quote)(&it.value));
        let own = self.labels.iter().filter(applies).map(spell);
        let matchers: Vec<String> = matchers.iter().cloned().chain(own).collect();
        if matchers.is_empty() { metric.to_owned() } else { format!("{metric}{{{}}}", matchers.join(", ")) }
    }

    pub fn of_group(&self, metric: &str, matchers: &[String]) -> String {
        self.of_all(metric, &[&[self.is("consumergroup", self.group)], matchers].concat())
    }
}

/// One series for each partition of a group. The exporter's -1, which means no commit, is left out.
pub fn by_partition(series: &str) -> String {
    format!("max by (consumergroup, topic, partition) ({series} >= 0)")
}

pub fn by_log(series: &str) -> String {
    format!("max by (topic, partition) ({series})")
}

pub fn by_topic(series: &str) -> String {
    format!("sum by (consumergroup, topic) ({})", by_partition(series))
}
