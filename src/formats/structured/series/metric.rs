//! Which metric names and labels the exporters use, and what each means.

use crate::model::{Name, OwnerId, Records, WHOLE_TOPIC};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gauge {
    Committed,
    Lag,
    End,
    Start,
    Members,
    /// Lag that the exporter summed over a topic or a group.
    SummedLag,
    /// The largest lag of any partition, which no total can be made from.
    LargestLag,
}

/// Names are matched by their ending, since KMinion's prefix can be set and collectors add their own.
const METRICS: &[(&str, Gauge)] = &[
    // kafka_exporter, and the spelling that guides give it.
    ("consumergroup_current_offset", Gauge::Committed),
    ("consumer_group_current_offset", Gauge::Committed),
    ("consumergroup_lag", Gauge::Lag),
    ("consumer_group_lag", Gauge::Lag),
    ("consumergroupzookeeper_lag_zookeeper", Gauge::Lag),
    ("consumergroup_lag_sum", Gauge::SummedLag),
    ("consumergroup_current_offset_sum", Gauge::Committed),
    ("consumergroup_members", Gauge::Members),
    ("topic_partition_current_offset", Gauge::End),
    ("topic_partition_oldest_offset", Gauge::Start),
    // kafka-lag-exporter
    ("consumergroup_group_offset", Gauge::Committed),
    ("consumergroup_group_lag", Gauge::Lag),
    ("consumergroup_group_sum_lag", Gauge::SummedLag),
    ("consumergroup_group_topic_sum_lag", Gauge::SummedLag),
    ("consumergroup_group_max_lag", Gauge::LargestLag),
    ("kafka_partition_latest_offset", Gauge::End),
    ("kafka_partition_earliest_offset", Gauge::Start),
    // KMinion
    ("consumer_group_topic_partition_lag", Gauge::Lag),
    ("consumer_group_topic_lag", Gauge::SummedLag),
    ("consumer_group_topic_offset_sum", Gauge::Committed),
    ("consumer_group_members", Gauge::Members),
    ("topic_partition_high_water_mark", Gauge::End),
    ("topic_partition_low_water_mark", Gauge::Start),
    // Redpanda
    ("consumer_group_committed_offset", Gauge::Committed),
    ("vectorized_kafka_group_offset", Gauge::Committed),
    ("consumer_group_lag_sum", Gauge::SummedLag),
    ("consumer_group_lag_max", Gauge::LargestLag),
    ("consumer_group_consumers", Gauge::Members),
    ("redpanda_kafka_max_offset", Gauge::End),
    // Burrow, and the separate exporter for it.
    ("kafka_consumer_current_offset", Gauge::Committed),
    ("kafka_consumer_partition_lag", Gauge::Lag),
    ("kafka_consumer_lag_total", Gauge::SummedLag),
    ("kafka_topic_partition_offset", Gauge::End),
    ("kafka_burrow_partition_current_offset", Gauge::Committed),
    ("kafka_burrow_partition_lag", Gauge::Lag),
    ("kafka_burrow_total_lag", Gauge::SummedLag),
    ("kafka_burrow_topic_partition_offset", Gauge::End),
    // The OpenTelemetry collector
    ("kafka_consumer_group_offset", Gauge::Committed),
    ("kafka_partition_current_offset", Gauge::End),
    ("kafka_partition_oldest_offset", Gauge::Start),
    // Klag
    ("klag_consumer_lag", Gauge::Lag),
    ("klag_consumer_lag_sum", Gauge::SummedLag),
    ("klag_consumer_lag_max", Gauge::LargestLag),
    ("klag_consumer_committed_offset", Gauge::Committed),
    ("klag_partition_log_end_offset", Gauge::End),
    ("klag_partition_log_start_offset", Gauge::Start),
    // Datadog's own check, and its copies of Confluent Cloud's and MSK's metrics.
    ("kafka_consumer_lag", Gauge::Lag),
    ("kafka_consumer_offset", Gauge::Committed),
    ("kafka_broker_offset", Gauge::End),
    ("consumer_lag_offsets", Gauge::Lag),
    ("kafka_sum_offset_lag", Gauge::SummedLag),
];

/// The labels that can give each part of a subject, best first.
const CLUSTER: &[&str] =
    &["cluster_name", "kafka_cluster", "strimzi_io_cluster", "cluster", "cluster_id", "kafka_cluster_id"];
const GROUP: &[&str] = &["consumergroup", "consumer_group", "group_id", "redpanda_group", "consumer_group_id", "group"];
const TOPIC: &[&str] = &["topic", "topic_name", "redpanda_topic"];
const PARTITION: &[&str] = &["partition", "partition_id", "redpanda_partition"];

impl Gauge {
    pub fn named(metric: &str) -> Option<Gauge> {
        // Prometheus names an OpenTelemetry gauge whose unit is 1 as a ratio.
        let metric = metric.strip_suffix("_ratio").unwrap_or(metric);
        // One byte rules out most endings, without a call to compare them.
        let may_end =
            |ending: &str| metric.as_bytes().get(metric.len().wrapping_sub(ending.len())) == ending.as_bytes().first();
        METRICS.iter().find(|(ending, _)| may_end(ending) && metric.ends_with(ending)).map(|(_, gauge)| *gauge)
    }

    fn is_of_log(self) -> bool {
        matches!(self, Gauge::End | Gauge::Start)
    }
}

/// What a series is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SeriesSubject {
    pub cluster: Name,
    pub group: Name,
    pub topic: Name,
    pub partition: u32,
}

impl SeriesSubject {
    /// Over a topic or a group.
    pub fn is_sum(self) -> bool {
        self.partition == WHOLE_TOPIC
    }

    /// The log that the group reads.
    pub fn log(self) -> SeriesSubject {
        SeriesSubject { group: Name::NONE, ..self }
    }
}

/// All that a series' labels say.
#[derive(Clone, Copy, Debug)]
pub struct SeriesId {
    pub gauge: Gauge,
    pub subject: SeriesSubject,
    pub owner: OwnerId,
}

pub fn is_partition_label(key: &str) -> bool {
    PARTITION.contains(&key.strip_prefix("exported_").unwrap_or(key))
}

/// Also as a spreadsheet or an input method rewrites it: `3.0`, `3,00` or `３`.
pub fn partition_number(text: &str) -> Option<u32> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(c as u32 - '！' as u32 + '!' as u32).unwrap_or(c),
        _ => c,
    };
    let respelled = || {
        let text: String = text.trim().chars().map(narrow).collect();
        match text.split_once(['.', ',']) {
            // A comma before three digits groups them.
            Some((whole, "000")) if text.contains(',') => whole.parse::<u32>().ok()?.checked_mul(1000),
            Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|digit| digit == b'0') => whole.parse().ok(),
            _ => text.parse().ok(),
        }
    };
    text.parse().ok().or_else(respelled).filter(|number| *number != WHOLE_TOPIC)
}

pub type OwnedLabels = Vec<(String, String)>;

pub struct Labels<'a, T>(pub &'a [(T, T)]);

impl<T: AsRef<str>> Labels<'_, T> {
    /// Prometheus renames the exporter's label to `exported_…` when the scrape adds one of the same name.
    fn get(&self, names: &[&str]) -> Option<&str> {
        let find =
            |prefix: &str, name: &str| self.0.iter().find(|(key, _)| key.as_ref().strip_prefix(prefix) == Some(name));
        let found = names.iter().find_map(|name| find("exported_", name).or_else(|| find("", name)));
        found.map(|(_, value)| value.as_ref())
    }

    pub fn metric(&self) -> Option<&str> {
        self.get(&["__name__"])
    }

    pub fn names_a_group(&self) -> bool {
        self.get(GROUP).is_some()
    }

    /// Redpanda also reports its own internal logs, in other namespaces.
    pub fn is_internal(&self) -> bool {
        self.get(&["redpanda_namespace"]).is_some_and(|namespace| namespace != "kafka")
    }

    /// `None` when the partition label is not a partition number.
    pub fn subject(&self, gauge: Gauge, records: &mut Records) -> Option<SeriesSubject> {
        let partition = match self.get(PARTITION) {
            Some(text) => partition_number(text)?,
            None => WHOLE_TOPIC,
        };
        let mut name = |labels| records.names.intern(self.get(labels).unwrap_or_default());
        let group = if gauge.is_of_log() { Name::NONE } else { name(GROUP) };
        Some(SeriesSubject { cluster: name(CLUSTER), group, topic: name(TOPIC), partition })
    }

    /// kafka-lag-exporter writes `unknown` where no member holds the partition.
    pub fn owner(&self, records: &mut Records) -> OwnerId {
        match self.get(&["consumer_id"]) {
            None => OwnerId::UNKNOWN,
            Some("unknown" | "") => OwnerId::NOBODY,
            Some(member) => {
                let [host, client] = ["member_host", "client_id"].map(|label| self.get(&[label]).unwrap_or_default());
                records.owner(member, host.trim_start_matches('/'), client)
            }
        }
    }
}
