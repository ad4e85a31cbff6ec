//! The settings that are kept, and the values that each may have. Anything else is dropped, so no secret is kept.

use crate::model::Scope::{self, *};
use AllowedValues::*;

#[derive(Clone, Copy)]
enum AllowedValues {
    Number,
    Millis,
    Bytes,
    Words(&'static [&'static str]),
    /// Class names, which may be the application's own. Only that it is set is kept.
    Classes,
}

const FLAG: AllowedValues = Words(&["true", "false"]);

pub struct Known {
    pub key: &'static str,
    /// Where it can be set. The first applies when nothing says which.
    pub scopes: &'static [Scope],
    values: AllowedValues,
}

const fn known(key: &'static str, scopes: &'static [Scope], values: AllowedValues) -> Known {
    Known { key, scopes, values }
}

const KNOWN: &[Known] = &[
    known("enable.auto.commit", &[Consumer], FLAG),
    known("auto.commit.interval.ms", &[Consumer], Millis),
    known("auto.offset.reset", &[Consumer], Words(&["earliest", "latest", "none"])),
    known("max.poll.records", &[Consumer], Number),
    known("max.poll.interval.ms", &[Consumer], Millis),
    known("session.timeout.ms", &[Consumer], Millis),
    known("heartbeat.interval.ms", &[Consumer], Millis),
    known("fetch.min.bytes", &[Consumer], Bytes),
    known("fetch.max.wait.ms", &[Consumer], Millis),
    known("fetch.max.bytes", &[Consumer], Bytes),
    known("max.partition.fetch.bytes", &[Consumer], Bytes),
    known("isolation.level", &[Consumer], Words(&["read_committed", "read_uncommitted"])),
    known("group.protocol", &[Consumer], Words(&["classic", "consumer"])),
    known("partition.assignment.strategy", &[Consumer], Classes),
    known("acks", &[Producer], Words(&["0", "1", "all"])),
    known("batch.size", &[Producer], Bytes),
    known("linger.ms", &[Producer], Millis),
    known("buffer.memory", &[Producer], Bytes),
    known("compression.type", &[Producer], Words(&["none", "gzip", "snappy", "lz4", "zstd"])),
    known("retries", &[Producer], Number),
    known("max.in.flight.requests.per.connection", &[Producer], Number),
    known("enable.idempotence", &[Producer], FLAG),
    known("retention.ms", &[Topic], Millis),
    known("retention.bytes", &[Topic], Bytes),
    known("segment.bytes", &[Topic], Bytes),
    known("flush.messages", &[Topic], Number),
    known("flush.ms", &[Topic], Millis),
    known("cleanup.policy", &[Topic], Words(&["delete", "compact", "compact,delete"])),
    known("min.insync.replicas", &[Broker, Topic], Number),
    known("unclean.leader.election.enable", &[Broker, Topic], FLAG),
    known("auto.create.topics.enable", &[Broker], FLAG),
    known("default.replication.factor", &[Broker], Number),
    known("log.retention.hours", &[Broker], Number),
    known("log.retention.minutes", &[Broker], Number),
    known("log.retention.ms", &[Broker], Millis),
    known("log.retention.bytes", &[Broker], Bytes),
    known("log.segment.bytes", &[Broker], Bytes),
    known("log.flush.interval.messages", &[Broker], Number),
    known("log.flush.interval.ms", &[Broker], Millis),
    known("num.network.threads", &[Broker], Number),
    known("num.io.threads", &[Broker], Number),
    known("replica.lag.time.max.ms", &[Broker], Millis),
    known("offsets.retention.minutes", &[Broker], Number),
    known("vm.swappiness", &[Host], Number),
    known("vm.dirty_background_ratio", &[Host], Number),
    known("heap.bytes", &[Host], Bytes),
    known("open.files", &[Host], Number),
];

/// The last words that may stand before a key. Others, as in `delete.retention.ms`, make it another setting.
const PREFIXES: [&str; 9] =
    ["consumer", "producer", "kafka", "cfg", "properties", "override", "config", "configs", "configuration"];

/// The longest word of each key, which is there however the key is spelled.
pub fn telling_words() -> impl Iterator<Item = &'static str> {
    KNOWN.iter().filter_map(|known| known.key.rsplit(['.', '_']).max_by_key(|word| word.len()))
}

/// Words in lower case joined by dots, from `max-poll-records`, `maxPollRecords` or `MAX_POLL_RECORDS_CONFIG`.
pub fn dotted(key: &str) -> String {
    let mut dotted = String::with_capacity(key.len() + 4);
    let mut previous = '.';
    for c in key.chars().filter(|c| *c != ']') {
        let c = if c.is_ascii_alphanumeric() { c } else { '.' };
        if c.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            dotted.push('.');
        }
        if c != '.' || previous != '.' {
            dotted.push(c.to_ascii_lowercase());
        }
        previous = c;
    }
    let length = dotted.strip_suffix(".config").map_or(dotted.len(), str::len);
    dotted.truncate(length);
    dotted
}

/// Whether a dotted key is `name`, alone or after a prefix such as `spring.kafka.consumer`.
pub fn is_key(key: &str, name: &str) -> bool {
    let Some(prefix) = key.strip_suffix(name) else { return false };
    let last_word = prefix.strip_suffix('.').and_then(|prefix| prefix.rsplit('.').next());
    prefix.is_empty() || last_word.is_some_and(|word| PREFIXES.contains(&word))
}

pub fn find(key: &str) -> Option<&'static Known> {
    let key = match key {
        // Spring Boot and librdkafka have their own names for a few.
        _ if is_key(key, "fetch.min.size") => "fetch.min.bytes",
        _ if is_key(key, "fetch.wait.max.ms") => "fetch.max.wait.ms",
        _ if is_key(key, "request.required.acks") => "acks",
        _ if is_key(key, "vm.dirty.background.ratio") => "vm.dirty_background_ratio",
        _ => key,
    };
    // Spring Boot leaves `.ms` off a duration. Other clients do too, but count in seconds.
    let is_spring = key.contains("kafka.consumer.");
    let is_short_for =
        |known: &Known| is_spring && known.key.strip_suffix(".ms").is_some_and(|short| is_key(key, short));
    KNOWN.iter().find(|known| is_key(key, known.key) || is_short_for(known))
}

impl Known {
    /// The value in its plain form, if it is one that this setting can have.
    pub fn accept(&self, value: &str) -> Option<String> {
        let value = value.to_ascii_lowercase();
        if let Some(period) = value.strip_prefix("by_duration:").filter(|_| self.key == "auto.offset.reset") {
            let is_period = period.len() <= 32 && period.chars().all(|c| c.is_ascii_digit() || "pdthms.".contains(c));
            return (is_period && period.starts_with('p'))
                .then(|| format!("by_duration:{}", period.to_ascii_uppercase()));
        }
        if let Classes = self.values {
            return (!["", "null", "[]"].contains(&value.as_str())).then(|| "…".to_owned());
        }
        let Words(words) = self.values else { return self.amount(&value).map(|amount| amount.to_string()) };
        let word = match value.trim_start_matches("boolean.").replace('-', "_").as_str() {
            "_1" => "all".to_owned(),
            "smallest" | "beginning" => "earliest".to_owned(),
            "largest" | "end" => "latest".to_owned(),
            "delete,compact" => "compact,delete".to_owned(),
            word => word.to_owned(),
        };
        words.contains(&word.as_str()).then_some(word)
    }

    /// `300000`, `300_000L`, `5 * 60 * 1000`, `5m` or `32MB`.
    fn amount(&self, text: &str) -> Option<i64> {
        let factor = |text: &str| {
            let text = text.trim().replace('_', "");
            let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
            let unit: i64 = match (self.values, unit) {
                (_, "integer.maxvalue") => return Some(i32::MAX.into()),
                (_, "" | "l") | (Millis, "ms") | (Bytes, "b") => 1,
                (Millis, "s") => 1000,
                (Millis, "m") => 60_000,
                (Millis, "h") => 3_600_000,
                (Millis, "d") => 86_400_000,
                (Bytes, "k" | "kb") => 1 << 10,
                (Bytes, "m" | "mb") => 1 << 20,
                (Bytes, "g" | "gb") => 1 << 30,
                _ => return None,
            };
            digits.trim().parse::<i64>().ok()?.checked_mul(unit)
        };
        text.split('*')
            .try_fold(1_i64, |product, text| product.checked_mul(factor(text)?))
            .filter(|amount| *amount >= -1)
    }
}
