//! What a block's keys tell of the client that it configures.

use super::known_settings::is_key;
use crate::model::SettingSource;

/// Keys that the Java client does not have.
const LIBRDKAFKA: [&str; 9] = [
    "enable.auto.offset.store",
    "enable.partition.eof",
    "queued.min.messages",
    "queued.max.messages.kbytes",
    "fetch.wait.max.ms",
    "fetch.message.max.bytes",
    "statistics.interval.ms",
    "sasl.mechanisms",
    "sasl.username",
];

/// `key` is dotted.
pub fn shown_by(key: &str, value: &str) -> Option<SettingSource> {
    if key.ends_with("ack.mode") && value.to_ascii_lowercase().starts_with("manual") {
        Some(SettingSource::ManualAcks)
    } else if key.starts_with("spring.") {
        Some(SettingSource::Spring)
    } else {
        LIBRDKAFKA.iter().any(|name| is_key(key, name)).then_some(SettingSource::Librdkafka)
    }
}

/// Dotted keys in single quotes are Python's, Ruby's or JavaScript's way to configure a wrapper of librdkafka.
pub fn shown_by_line(line: &str) -> Option<SettingSource> {
    ["'group.id'", "'max.poll.interval.ms'"].iter().any(|key| line.contains(key)).then_some(SettingSource::Librdkafka)
}
