//! What real clients logged when `tests/kafka/clients/record.mjs` provoked them, and what only their sources show.

use serde_json::Value;

use crate::support::{dump, fixture, fixture_path, report};

const CLIENTS: [&str; 8] =
    ["librdkafka", "kafka-python", "aiokafka", "sarama", "franz-go", "kafka-go", "kafkajs", "spring"];

fn log(name: &str) -> String {
    fixture(&format!("logs/real/{name}.log"))
}

fn findings(input: &str) -> Vec<Value> {
    report(input, &[])["findings"].as_array().unwrap().clone()
}

/// The codes of the warnings and worse, in alphabetical order.
fn alarms(input: &str) -> Vec<String> {
    let alarming = findings(input).into_iter().filter(|finding| finding["severity"] != "info");
    let mut codes: Vec<String> = alarming.map(|finding| finding["code"].as_str().unwrap().into()).collect();
    codes.sort();
    codes
}

fn finding(input: &str, code: &str) -> Value {
    findings(input).into_iter().find(|finding| finding["code"] == code).unwrap_or_else(|| panic!("no {code}: {input}"))
}

/// Each piece of evidence, as those of `fields` that are set.
fn evidence(input: &str, fields: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |item: &Value| {
        Vec::from_iter(fields.iter().map(|name| &item[name]).filter(|value| !value.is_null()).map(text)).join(" ")
    };
    dump(input, &[])["evidence"].as_array().unwrap().iter().map(line).collect()
}

/// The events from the first that is no part of a start, without the rebalances.
fn trouble(name: &str) -> String {
    let mut events = evidence(&log(name), &["event", "group", "topic", "partition", "offset"]);
    events.retain(|event| !event.starts_with("rebalance"));
    Vec::from_iter(events.into_iter().skip_while(|event| event.starts_with("position-reset"))).join(", ")
}

#[test]
fn a_healthy_restart_gives_rebalances_and_no_finding() {
    let brokers = ["broker/spring-healthy", "broker/librdkafka-new-protocol-healthy"].map(String::from);
    for name in CLIENTS[1..].iter().map(|client| format!("{client}/healthy")).chain(brokers) {
        assert_eq!(findings(&log(&name)), [] as [Value; 0], "{name}");
        assert!(evidence(&log(&name), &["event"]).contains(&"rebalance".into()), "{name}");
    }
    assert!(!fixture_path("logs/real/librdkafka/healthy.log").exists(), "librdkafka logs nothing while all is well");
}

#[test]
fn a_slow_handler_is_what_each_client_makes_of_it() {
    let expected: [(&str, &[&str]); 10] = [
        ("librdkafka/slow", &["poll-timeout"]),
        ("librdkafka-new-protocol/slow", &["poll-timeout"]),
        ("kafka-python/slow", &["poll-timeout"]),
        ("spring/slow", &["commit-failed", "poll-timeout"]),
        ("broker/spring-slow", &["poll-timeout"]),
        ("sarama/slow", &["slow-handler"]),
        // It sends heartbeats only between records.
        ("kafkajs/slow", &["session-expired"]),
        ("aiokafka/slow", &[]),
        ("franz-go/slow", &[]),
        ("kafka-go/slow", &[]),
    ];
    for (name, codes) in expected {
        assert_eq!(alarms(&log(name)), codes, "{name}");
    }
    assert_eq!(trouble("librdkafka/slow"), "poll-timeout");
    assert_eq!(trouble("sarama/slow"), "slow-handler billing52 orders52 0");
}

#[test]
fn a_paused_process_is_no_poll_timeout() {
    let expected = [
        ("librdkafka/paused", "session-expired"),
        ("kafka-python/paused", "session-expired billing33"),
        ("aiokafka/paused", "session-expired billing43"),
        ("spring/paused", "session-expired billing93"),
        ("broker/kafka-go-paused", "session-expired billing73"),
        ("franz-go/paused", "evicted billing63"),
        ("kafka-go/paused", "evicted billing73"),
        ("kafkajs/paused", "evicted billing83"),
    ];
    for (name, event) in expected {
        assert!(trouble(name).split(", ").any(|read| read == event), "{name}: {}", trouble(name));
        let mut codes = alarms(&log(name));
        // Whether a commit or a heartbeat goes out first after the pause is chance.
        codes.retain(|code| code != "commit-failed");
        assert_eq!(codes, ["session-expired"], "{name}");
    }
    assert_eq!(evidence(&log("sarama/paused"), &["event", "group"]), ["rebalance billing53"]);
}

/// Each client stood at offset 1 of a log that held 8 and 9.
#[test]
fn an_offset_out_of_range_is_read_with_the_offsets_that_the_client_states() {
    let expected = [
        ("librdkafka/expired", "out-of-range orders14 0 1, position-reset orders14 0"),
        ("librdkafka/overtaken", "out-of-range orders15 0 1, position-reset orders15 0"),
        ("kafka-python/expired", "out-of-range billing34 orders34 0 1, position-reset billing34 orders34 0 10"),
        ("kafka-python/overtaken", "out-of-range billing35 orders35 0 1, position-reset billing35 orders35 0 8"),
        ("aiokafka/expired", "out-of-range billing44 orders44 0 1"),
        ("aiokafka/overtaken", "out-of-range billing45 orders45 0 1"),
        ("sarama/overtaken", "out-of-range billing55 orders55 0"),
        ("franz-go/expired", "out-of-range billing64 orders64 0 1"),
        ("franz-go/overtaken", "out-of-range billing65 orders65 0 1"),
        ("kafka-go/expired", "out-of-range billing74 orders74 0 1, position-reset billing74 orders74 0 8"),
        ("kafka-go/overtaken", "out-of-range billing75 orders75 0 1, position-reset billing75 orders75 0 8"),
        ("kafkajs/expired", "out-of-range billing84 orders84 0"),
        ("kafkajs/overtaken", "out-of-range billing85 orders85 0"),
        ("spring/expired", "out-of-range billing94 orders94 0 1, position-reset billing94 orders94 0 10"),
        ("spring/overtaken", "out-of-range billing95 orders95 0 1, position-reset billing95 orders95 0 8"),
    ];
    for (name, events) in expected {
        assert_eq!(trouble(name), events, "{name}");
        assert_eq!(alarms(&log(name)), ["offset-out-of-range"], "{name}");
    }
    for (name, skipped) in [("spring/expired", 9), ("spring/overtaken", 7), ("kafka-python/expired", 9)] {
        assert_eq!(finding(&log(name), "offset-out-of-range")["facts"]["skipped_offsets"], skipped, "{name}");
    }
    assert_eq!(trouble("sarama/expired"), "");
}

#[test]
fn a_failing_record_is_named_and_its_message_is_not_kept() {
    for (name, class) in [("kafkajs/failing", "TypeError"), ("spring/failing", "java.lang.IllegalStateException")] {
        assert_eq!(alarms(&log(name)), ["poison-record"], "{name}");
        assert_eq!(finding(&log(name), "poison-record")["facts"]["record_offset"], 1, "{name}");
        assert!(evidence(&log(name), &["class"]).contains(&class.into()), "{name}");
        assert!(!dump(log(name), &[]).to_string().contains("no address"), "{name}");
    }
    assert!(trouble("spring/failing").contains("record-skipped billing96 orders96 0 1"));
}

#[test]
fn spring_names_a_record_in_retry_from_its_third_attempt() {
    let whole = log("spring/failing");
    let until = |attempt: usize| {
        let (at, line) = whole.match_indices("not yet recovered\n").nth(attempt - 1).unwrap();
        &whole[..at + line.len()]
    };
    assert_eq!(alarms(until(2)), [] as [&str; 0]);
    let events = evidence(until(3), &["event", "group", "topic", "partition", "offset"]);
    assert_eq!(events.last().unwrap(), "poison-record billing96 orders96 0 1");
}

#[test]
fn the_broker_names_a_member_whose_id_holds_spaces() {
    let mut clients = evidence(&log("broker/kafka-go-paused"), &["client"]);
    clients.dedup();
    assert_eq!(clients, ["billing@app-0 (github.com/segmentio/kafka-go)"]);
}

#[test]
fn thread_dumps_tell_poll_from_a_handler_that_does_not_move() {
    let [polling, first, second] =
        ["polling", "blocked-1", "blocked-2"].map(|name| fixture(&format!("logs/real/threads/{name}.txt")));
    assert_eq!(evidence(&polling, &["activity"]).concat(), "poll");
    assert_eq!(alarms(&polling), [] as [&str; 0]);
    assert_eq!(
        evidence(&first, &["activity", "frame"]).concat(),
        "socket com.example.billing.Billing$Invoices.askSilentServer"
    );
    let frozen = finding(&(first + &second), "blocked-thread")["facts"]["frozen_seconds"].as_f64().unwrap();
    assert!((3.0..10.0).contains(&frozen), "{frozen}");
}

#[test]
fn lines_in_the_shape_of_other_versions_and_faults_are_read() {
    let cases = fixture("logs/templates.txt");
    let cases = Vec::from_iter(cases.split("\n\n").map(|case| case.trim_end().rsplit_once("\n=> ").unwrap()));
    assert!(cases.len() > 20);
    for (lines, expected) in cases {
        let fields = ["speaker", "event", "failure", "group", "topic", "partition", "offset"];
        assert_eq!(evidence(lines, &fields).join(", "), expected, "{lines}");
    }
}
