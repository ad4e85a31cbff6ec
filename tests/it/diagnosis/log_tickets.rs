//! Short logs as tickets hold them, alone or beside offsets.

use laglens::Lang;
use serde_json::{Value, json};

use super::{alarms, finding};
use crate::support::{case, fixture, report};

fn of(name: &str) -> Value {
    report(fixture(&format!("log-tickets/{name}")), &[])
}

#[test]
fn each_log_raises_its_own_alarms_and_no_other() {
    let expected: [(&str, &[&str], &str); 16] = [
        ("log-poison-record.txt", &["poison-record"], "offset 90817 of parcels [4]"),
        ("poison-pill-log.txt", &["poison-record"], "--skip claims.submitted:4:5123941"),
        ("log-broker-rebalances.txt", &["rebalance-loop", "session-expired"], "4 began because a member missed"),
        ("log-kafka-go-skipped.txt", &["offset-out-of-range"], "skipped 5,500 offsets"),
        ("log-kafka-python-session.txt", &["session-expired"], "was evicted"),
        ("log-kafkajs-evicted.txt", &["session-expired"], "was evicted"),
        ("log-sarama-slow-handler.txt", &["slow-handler"], "parcels [3, 5]"),
        ("log-thread-dump.txt", &[], "inside poll()"),
        ("librdkafka-borrowed-time.txt", &["poll-timeout"], "09:00:00"),
        ("rdkafka-maxpoll.log", &["poll-timeout"], "(3 times)"),
        ("rdkafka.log", &["offset-out-of-range"], "from offset 120 to 5000"),
        ("connect-worker.log", &["worker-timeout"], "No consumer setting"),
        ("spring-stalled.txt", &["stalled-group"], "Nothing has been committed"),
        ("kip848.properties", &["risky-setting"], "refuses to start"),
        ("connect-paused.txt", &["connector-stopped"], "paused"),
        ("burrow-stop.txt", &["reported-status"], "commits have stopped"),
    ];
    for (name, codes, words) in expected {
        let report = of(name);
        assert_eq!(alarms(&report), codes, "{name}");
        assert!(report["findings"].to_string().contains(words), "{name}: {}", report["findings"]);
    }
}

#[test]
fn a_skip_is_critical() {
    assert_eq!(finding(&of("log-kafka-go-skipped.txt"), "offset-out-of-range")["severity"], "critical");
}

#[test]
fn an_incident_lists_its_events() {
    let events = &of("poison-pill-log.txt")["incidents"][0]["events"];
    assert_eq!([&events[0]["event"], &events[1]], [&json!("poison-record"), &Value::Null]);
}

#[test]
fn a_refusal_is_the_consumers_or_a_producers() {
    let consumer = of("rdkafka-unread.log");
    assert_eq!(finding(&consumer, "access-denied")["title"], "Kafka refused the consumer access");
    let producer = of("java-denied.log");
    assert!(alarms(&producer).is_empty() && producer["notices"].to_string().contains("log-producer-refused"));
}

#[test]
fn a_static_member_that_closed_is_suspected_until_it_returns() {
    let line = |second: u32, id: &str, message: &str| {
        format!(
            "2026-03-02 09:00:{second:02},000 INFO [Consumer instanceId={id}, clientId={id}, groupId=billing] {message}\n"
        )
    };
    let joined = "Successfully joined group with generation 3";
    let closed = "Resetting generation and member id due to: consumer pro-actively leaving the group";
    let log = line(0, "a", joined) + &line(5, "b", joined) + &line(20, "b", closed);
    assert_eq!(alarms(&report(log.as_str(), &[])), ["stalled-member"]);
    assert_eq!(alarms(&report(log.clone() + &line(40, "b", joined), &[])), [""; 0]);
    assert_eq!(alarms(&report(log + &line(21, "a", closed), &[])), [""; 0]);
}

#[test]
fn each_client_is_judged_by_its_own_ways() {
    let real = |name: &str| fixture(&format!("logs/real/{name}.log"));
    assert!(report(real("kafkajs/slow"), &[]).to_string().contains("sends no heartbeat while a handler runs"));
    assert!(report(real("kafka-go/expired"), &[]).to_string().contains("skipped 7 offsets"));
    let quiet = case(real("sarama/paused"), &[]).analyze().unwrap().reply(Lang::En);
    assert!(quiet.contains("does not show health"), "{quiet}");
}

#[test]
fn an_assignor_beside_the_new_protocol_is_refused_and_its_class_is_not_kept() {
    let settings = "group.id=billing\ngroup.protocol=consumer\npartition.assignment.strategy=com.acme.Assignor\n";
    let report = report(settings, &[]);
    assert_eq!(alarms(&report), ["risky-setting"]);
    assert!(!report.to_string().contains("acme"));
}
