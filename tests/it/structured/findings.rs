//! The findings that rest on evidence.

use super::{fields, list};
use crate::support::{fixture, report};

const CODES: [&str; 7] = [
    "under-replicated",
    "offline-partition",
    "lagging-broker",
    "poll-timeout",
    "commit-failed",
    "offset-out-of-range",
    "risky-setting",
];

fn found(input: &str, code: &str, names: &[&str]) -> Vec<String> {
    let report = report(input, &[]);
    list(&report["findings"])
        .iter()
        .filter(|finding| finding["code"] == code)
        .map(|finding| fields(finding, names))
        .collect()
}

fn fires(code: &str, names: &[&str]) -> Vec<String> {
    found(&fixture(&format!("rules/{code}/fires.txt")), code, names)
}

#[test]
fn each_rule_fires_once_on_its_case_and_not_on_the_near_miss() {
    for code in CODES {
        assert_eq!(fires(code, &["code"]), [code]);
        assert_eq!(found(&fixture(&format!("rules/{code}/quiet.txt")), code, &["title"]), [""; 0]);
    }
}

#[test]
fn findings_name_their_subject() {
    let subject = ["severity", "group", "topic", "partitions"];
    assert_eq!(fires("under-replicated", &subject), ["warning - orders [1,2]"]);
    assert_eq!(fires("offline-partition", &subject), ["critical billing orders [1]"]);
    assert_eq!(fires("lagging-broker", &subject), ["warning billing orders [1,4]"]);
    assert_eq!(fires("offset-out-of-range", &subject), ["critical billing orders [0]"]);
    assert!(fires("offset-out-of-range", &["title"])[0].contains("skipped 380 offsets"));
}

#[test]
fn too_few_replicas_in_sync_stop_writes() {
    let input = fixture("rules/under-replicated/fires.txt").replace("Isr: 2,3", "Isr: 2");
    assert_eq!(found(&input, "under-replicated", &["severity"]), ["critical"]);
}

#[test]
fn a_failed_broker_is_one_finding_however_many_topics_it_touches() {
    let input: String =
        (0..50).map(|topic| format!("Topic: t{topic} Partition: 0 Leader: 1 Replicas: 1,2 Isr: 1\n")).collect();
    assert_eq!(found(&input, "under-replicated", &["topic"]), ["-"]);
}

#[test]
fn a_real_log_without_offsets_gets_its_findings() {
    let log = fixture("formats/java-consumer/3.9.1-classic.log");
    for code in ["poll-timeout", "commit-failed", "offset-out-of-range"] {
        assert_eq!(found(&log, code, &["group"]), ["invoice-worker"], "{code}");
    }
}

#[test]
fn only_values_that_are_not_defaults_raise_an_alarm() {
    let cases = [
        ("acks=0", "warning"),
        ("acks=1", "info"),
        ("unclean.leader.election.enable=true", "warning"),
        ("auto.create.topics.enable=true", "info"),
        ("session.timeout.ms=10000\nheartbeat.interval.ms=5000", "warning"),
        ("vm.swappiness=60", "info"),
        ("Topic: t PartitionCount: 1 ReplicationFactor: 2 Configs: min.insync.replicas=2", "warning"),
    ];
    for (input, severity) in cases {
        assert_eq!(found(input, "risky-setting", &["severity"]), [severity], "{input}");
    }
    assert!(
        found(
            "ConsumerConfig values:\ngroup.protocol = consumer\nsession.timeout.ms = 10000\nheartbeat.interval.ms = 5000",
            "risky-setting",
            &["title"]
        )
        .is_empty()
    );
}

#[test]
fn a_batch_is_held_against_the_measured_time_per_record() {
    // One member commits 2 records a second, so a batch of 500 takes 250 s.
    let row = |minute: u32| {
        format!(
            "2026-03-02T09:{minute:02}:00Z\nGROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\ng t 0 {} {} {} m-1 /10.0.0.5 m\n",
            minute * 120,
            50_000 + minute * 240,
            50_000 + minute * 120
        )
    };
    let table: String = (0..10).map(row).collect();
    let with = |records: u32| {
        found(&format!("max.poll.records={records}\n{table}"), "risky-setting", &["severity", "confidence", "group"])
    };
    assert_eq!(with(500), ["warning estimated g"]);
    assert!(with(100).is_empty());
}
