//! Kinds of consumer: real frameworks as Kafka's tool printed them, and names that only look like theirs.

use serde_json::Value;

use super::alarms;
use super::table::{HEADER, stamp};
use crate::support::{fixture, report};

const UUID: &str = "8be06b92-eff9-4dc2-8dc3-49b80d271fac";

/// Each group's name and kind, by name. The console consumer's random number is left off.
fn kinds(report: &Value) -> Vec<(&str, &str)> {
    let groups = report["groups"].as_array().unwrap().iter();
    let mut kinds: Vec<_> = groups
        .map(|group| (group["name"].as_str().unwrap(), group["kind"].as_str().unwrap()))
        .map(|(name, kind)| (if name.starts_with("console-consumer-") { "console-consumer" } else { name }, kind))
        .collect();
    kinds.sort_unstable();
    kinds
}

/// The recording cut at each line that holds only a time.
fn snapshots(recording: &str) -> Vec<String> {
    let mut snapshots: Vec<String> = Vec::new();
    for line in recording.split_inclusive('\n') {
        match snapshots.last_mut() {
            Some(last) if !line.ends_with("Z\n") => last.push_str(line),
            _ => snapshots.push(line.to_owned()),
        }
    }
    snapshots
}

fn real_kinds(flink: &str) -> [(&str, &str); 9] {
    [
        ("billing", "application"),
        ("connect-order-archive", "connect-sink"),
        ("console-consumer", "throw-away"),
        ("fraud-scores", flink),
        ("order-totals", "streams"),
        ("shipping", "application"),
        ("shipping-dlt", "dead-letter"),
        ("shipping-retry-10000", "retry"),
        ("shipping-retry-30000", "retry"),
    ]
}

/// The kind of a group of one row. A client of `-` is no member.
fn kind_of(group: &str, topic: &str, client: &str) -> String {
    let owner = if client == "-" { "- - -".to_owned() } else { format!("{client}-{UUID} /10.0.0.1 {client}") };
    let report = report(format!("{HEADER}{group} {topic} 0 90 100 10 {owner}\n"), &[]);
    kinds(&report)[0].1.to_owned()
}

#[test]
fn real_frameworks_get_their_kinds_and_no_alarm() {
    let recording = fixture("kinds/frameworks.txt");
    assert_eq!(kinds(&report(recording.as_str(), &[])), real_kinds("self-assigned"));
    assert_eq!(alarms(&report(recording, &[])), [""; 0]);
}

#[test]
fn one_snapshot_shows_every_kind_but_flink() {
    let snapshots = snapshots(&fixture("kinds/frameworks.txt"));
    assert_eq!(snapshots.len(), 8);
    for snapshot in snapshots {
        assert_eq!(kinds(&report(snapshot, &[])), real_kinds("application"));
    }
}

#[test]
fn groups_that_a_mirror_keeps_in_step_get_no_alarm() {
    let report = report(fixture("kinds/mirror-target.txt"), &[]);
    let synced = ["billing", "fraud-scores", "order-totals", "shipping"];
    assert_eq!(kinds(&report), synced.map(|group| (group, "self-assigned")));
    assert_eq!(alarms(&report), [""; 0]);
}

#[test]
fn conventions_are_recognised() {
    let (anonymous, confluent) = (format!("anonymous.{UUID}"), format!("confluent_cli_consumer_{UUID}"));
    let spark = format!("spark-kafka-source-{UUID}-636459464-driver-0");
    for (group, topic, client, kind) in [
        ("warehouse", "orders", "connector-consumer-warehouse-0", "connect-sink"),
        ("connect-warehouse", "orders", "-", "connect-sink"),
        ("connect-mirrormaker-audit", "orders", "connector-consumer-mirrormaker-audit-0", "connect-sink"),
        ("totals", "orders", "totals-StreamThread-1-consumer", "streams"),
        ("totals", "totals-by-shop-repartition", "-", "streams"),
        ("totals", "totals-shops-subscription-response-topic", "-", "streams"),
        ("_confluent-ksql-default_query_CSAS_TOTALS_0", "orders", "-", "streams"),
        ("shipping", "orders.DLT", "-", "dead-letter"),
        ("shipping", "dlq-orders", "-", "dead-letter"),
        ("shipping-retry", "orders-retry", "app", "retry"),
        ("shipping-retry-0", "orders-retry-0", "app", "retry"),
        ("shipping-retry-16000-1", "orders-retry-16000-1", "app", "retry"),
        ("shipping", "orders.retry.5m", "app", "retry"),
        ("mirror-maker-east", "orders", "mirror-maker-east-0", "mirror-maker"),
        ("flink-scores", "orders", "-", "flink"),
        (&spark, "orders", "consumer-1", "spark"),
        ("perf-consumer-4711", "orders", "-", "throw-away"),
        (&anonymous, "orders", "-", "throw-away"),
        (&confluent, "orders", "-", "throw-away"),
        ("look", "orders", "rpk", "throw-away"),
        ("kcat-look", "orders", "-", "throw-away"),
    ] {
        assert_eq!(kind_of(group, topic, client), kind, "{group} on {topic}");
    }
}

#[test]
fn near_misses_are_plain_applications() {
    for (group, topic, client) in [
        ("connect-four", "moves", "consumer-connect-four-1"),
        ("connect-four", "moves", "rdkafka"),
        ("connections", "orders", "-"),
        ("order", "orders-by-shop-repartition", "-"),
        ("audit", "totals-by-shop-repartition", "app"),
        ("ledger", "dlt.transfers", "app"),
        ("billing", "payment-retry-requests", "app"),
        ("billing-retry", "orders", "app"),
        ("billing", "orders-2024", "app"),
        ("mirror-shop", "orders", "app"),
        ("flink-dashboard", "orders", "app"),
        ("sparkle", "orders", "-"),
        ("console-consumer-service", "orders", "console-consumer-service"),
        ("anonymous.feedback", "orders", "-"),
        ("kcatalog", "orders", "-"),
        ("contest", "orders", "-"),
        ("test-results", "orders", "app"),
    ] {
        assert_eq!(kind_of(group, topic, client), "application", "{group} on {topic}");
    }
}

#[test]
fn a_retry_topic_may_wait_as_long_as_its_name_says() {
    // Ten records a second, each read twenty minutes after it was written.
    let is_alarmed = |topic: &str| {
        let snapshot = |time: i64| {
            let end = 50_000 + 10 * time;
            format!("{}{HEADER}shipping {topic} 0 {} {end} 12000 app-{UUID} /10.0.0.1 app\n", stamp(time), end - 12_000)
        };
        let report = report((0..40).map(|step| snapshot(step * 60)).collect::<String>(), &[]);
        !alarms(&report).is_empty()
    };
    for topic in ["orders-retry-1200000", "orders-retry-1200000-1", "orders.retry.20m"] {
        assert!(!is_alarmed(topic), "{topic}");
    }
    for topic in ["orders-retry-10000", "orders-retry-10000-1", "orders.retry.10s"] {
        assert!(is_alarmed(topic), "{topic}");
    }
}
