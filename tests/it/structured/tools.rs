//! The JSON of particular tools: real captures where there are any, and else the shapes in their source.

use serde_json::Value;

use super::{assert_rows, fields, list, parse, refusal};
use crate::support::fixture;

const ROW: &str = "billing orders 0 120 150 30";

#[test]
fn captures_give_the_rows_that_the_broker_held() {
    let captures = [
        "kafka-connect/4.4.0-sink-offsets.json",
        "kafkajs/2.2.4-fetch-offsets.json",
        "kafkajs/2.2.4-fetch-offsets-one-topic.json",
        "librdkafka/2.16.0-statistics.json",
        "offsets-topic-json/3.9.1-offsets-topic.txt",
        "offsets-topic-json/4.4.0-offsets-topic.txt",
    ];
    for name in captures {
        let answer: Value =
            serde_json::from_str(&fixture(&format!("formats/{}.rows", name.rsplit_once('.').unwrap().0))).unwrap();
        let names = ["group", "topic", "partition", "committed", "end"];
        let row = |row: &Value| fields(&names.into_iter().zip(list(row).iter().cloned()).collect(), &names);
        let mut expected: Vec<String> = list(&answer["rows"]).iter().map(row).collect();
        expected.sort();
        assert_eq!(parse(&fixture(&format!("formats/{name}"))).columns(&names), expected.join(", "), "{name}");
    }
}

#[test]
fn each_tool_gives_its_row() {
    let expected = [
        ("rpk/group-describe", "billing orders 0 120 150 30, billing orders 1 - 100 -"),
        ("kafkactl/describe-consumer-group", "billing orders 0 120 150 30, billing orders 1 80 90 10"),
        ("kcl/group-describe", "billing orders 0 120 150 30, billing orders 1 80 - -"),
        ("burrow/lag", "billing orders 0 120 - 30, billing orders 1 - - -"),
        ("burrow/consumer", "billing orders 0 120 - 30, billing orders 1 - - -"),
        ("confluent/cli-lag-list", ROW),
        ("confluent/rest-lags", ROW),
        ("kafka-ui/consumer-group", "billing orders 0 120 150 30, billing orders 1 80 - -"),
        ("akhq/group", ROW),
        (
            "redpanda-console/consumer-group",
            "billing orders 0 120 150 30, billing orders 1 - 90 -, billing orders 2 - - -",
        ),
        ("kafdrop/consumer", ROW),
        ("aliyun/consumer-progress", "- orders 0 120 150 30"),
        ("tencent/group-offsets", "- orders 0 120 150 30, - orders 1 - - -"),
        ("spark/progress", "- orders 0 120 150 30"),
        ("spark/progress-with-strings", "- orders 0 120 150 30"),
        ("strimzi/connector-offsets", "- orders 0 120 - -"),
    ];
    for (name, rows) in expected {
        let text = fixture(&format!("formats/{name}.json"));
        // As `jq -S .` prints it: indented, with the keys in another order.
        let sorted = format!("{:#}", serde_json::from_str::<Value>(&text).unwrap());
        assert_rows(&[(&text, rows), (&sorted, rows)]);
    }
}

#[test]
fn owners_and_states_are_kept() {
    let owners = |name: &str| parse(&fixture(&format!("formats/{name}.json"))).columns(&["member", "host", "client"]);
    assert_eq!(owners("rpk/group-describe"), "- - -, app-1-9f 10.0.0.5 app-1");
    assert_eq!(owners("kafkactl/describe-consumer-group"), "- - -, - 10.0.0.5 app-1");
    assert_eq!(owners("akhq/group"), "app-1-9f 10.0.0.5 app-1");
    assert_eq!(owners("burrow/consumer"), "- - -, - 10.0.0.5 app-1");
    for name in ["rpk/group-describe", "kafkactl/describe-consumer-group", "kafka-ui/consumer-group"] {
        let read = parse(&fixture(&format!("formats/{name}.json")));
        assert_eq!(read.evidence("state", &["group", "state"]), ["billing stable"], "{name}");
        assert_eq!(read.evidence("member-count", &["group", "members"]), ["billing 1"], "{name}");
    }
}

#[test]
fn burrow_keeps_earlier_commits_as_evidence_and_admits_what_it_leaves_out() {
    for name in ["lag", "consumer"] {
        let read = parse(&fixture(&format!("formats/burrow/{name}.json")));
        assert_eq!(
            read.evidence("earlier-commit", &["cluster", "group", "topic", "partition", "offset"]),
            ["prod billing orders 0 100"]
        );
        assert_eq!(read.times(), ["-"]);
    }
    let lag = fixture("formats/burrow/lag.json");
    assert!(parse(&lag).notices().is_empty());
    assert!(parse(&lag.replace("\"partition_count\":2", "\"partition_count\":6")).has_notice("export-partial"));
    assert!(parse(&lag.replace("\"current_lag\":30,", "")).has_notice("lag-at-commit"));
    let headless = format!("{:#}", serde_json::from_str::<Value>(&lag).unwrap());
    assert_eq!(parse(&headless[headless.find("\"partition_count").unwrap()..]).columns(&["committed"]), "-, 120");
    let missing = r#"{"error":false,"status":{"cluster":"prod","group":"gone","status":"NOTFOUND","complete":1,"partitions":[],"partition_count":0,"totallag":0}}"#;
    assert_eq!(parse(missing).evidence("failed", &["group", "failure"]), ["gone no-such-group"]);
}

#[test]
fn spark_and_librdkafka_give_their_own_time() {
    assert_eq!(parse(&fixture("formats/spark/progress.json")).times(), ["2026-03-01T10:00:00Z"]);
    assert_eq!(parse(&fixture("formats/librdkafka/2.16.0-statistics.json")).times(), ["2026-12-25T17:18:06Z"]);
}

#[test]
fn log_ends_from_one_tool_join_commits_from_another() {
    let commits = fixture("formats/kafkajs/2.2.4-fetch-offsets-one-topic.json");
    let kcat = fixture("formats/kcat/1.7.1-query-latest-json.json");
    let joined = "- payments.v2 0 941 950 9, - payments.v2 1 - 1012 -, - payments.v2 2 877 877 0";
    assert_rows(&[
        (&format!("{commits}\n{kcat}"), joined),
        (&format!("{commits}\n{}", fixture("formats/kafkajs/2.2.4-fetch-topic-offsets.json")), joined),
        (&format!("{commits}\n{}", fixture("formats/kafkajs/2.2.4-fetch-topic-offsets-console-log.log")), joined),
    ]);
    let starts =
        parse(&format!("$ kcat -b host -Q -J -t payments.v2:0:-2 -t payments.v2:1:-2 -t payments.v2:2:-2\n{kcat}"));
    assert_eq!(starts.evidence("log-offset", &["side", "offset"]), ["start 950", "start 1012", "start 877"]);
    let rpk = parse(&fixture("formats/rpk/topic-describe.json"));
    assert_eq!(rpk.evidence("log-offset", &["topic", "side", "offset"]), ["orders end 150", "orders start 60"]);
}

#[test]
fn output_without_a_groups_offsets_gives_no_rows() {
    assert!(refusal(&fixture("formats/kafkajs/2.2.4-fetch-offsets-console-log.log")).contains("JSON.stringify"));
    refusal(&fixture("formats/kafka-log-dirs/4.4.0-describe.txt"));
    refusal(
        &fixture("formats/librdkafka/2.16.0-statistics.json")
            .replace("\"type\": \"consumer\"", "\"type\": \"producer\""),
    );
}

#[test]
fn a_tombstone_deletes_a_commit() {
    let record = |partition: u32, value: &str| {
        format!(r#"{{"key":{{"type":1,"data":{{"group":"g","topic":"t","partition":{partition}}}}},"value":{value}}}"#)
    };
    let commit =
        |offset: u32| format!(r#"{{"version":4,"data":{{"offset":{offset},"commitTimestamp":1772442900000}}}}"#);
    let log = [record(0, &commit(5)), record(1, &commit(6)), record(0, &commit(7)), record(1, "null")].concat();
    assert_eq!(parse(&log).rows(), "g t 0 7 - -");
}
