//! What is read from the logs of brokers and clients.

use serde_json::Value;

use crate::support::{case, dump, fixture, fixture_path};

const TIMEOUT: &str = "WARN [Consumer clientId=app-1, groupId=billing] consumer poll timeout has expired.";
const TABLE: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30\n";

/// Each piece of evidence, as those of its fields that are set.
fn evidence(dump: &Value, fields: &[&str]) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let line = |item: &Value| {
        Vec::from_iter(fields.iter().map(|name| &item[name]).filter(|value| !value.is_null()).map(text)).join(" ")
    };
    dump["evidence"].as_array().into_iter().flatten().map(line).collect()
}

fn codes(dump: &Value) -> Vec<&str> {
    dump["notices"].as_array().into_iter().flatten().filter_map(|notice| notice["code"].as_str()).collect()
}

#[test]
fn each_speakers_log_gives_its_events_and_no_message() {
    let fields = [
        "time",
        "speaker",
        "event",
        "reason",
        "failure",
        "class",
        "count",
        "group",
        "client",
        "topic",
        "partition",
        "offset",
    ];
    let files = std::fs::read_dir(fixture_path("logs")).unwrap();
    let mut names: Vec<String> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.ends_with(".log"));
    names.sort();
    let read = |name: &String| {
        let dump = dump(fixture(&format!("logs/{name}")), &[]);
        assert!(!dump.to_string().contains("hunter2"), "{name}");
        assert!(
            codes(&dump).iter().all(|code| ["text-ignored", "zone-assumed", "log-producer-refused"].contains(code)),
            "{name}: {dump}"
        );
        format!("{name}\n  {}\n", evidence(&dump, &fields).join("\n  "))
    };
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("outputs/reviewed/logs");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!("events", names.iter().map(read).collect::<String>()));
}

#[test]
fn a_lines_own_time_wins_over_its_wrapping() {
    let wrappings = [
        "[pod/app-0/app] 2026-03-02T11:00:00.123456789Z LINE",
        "2026-03-02T11:00:00.123456789Z stdout F LINE",
        "app-1  | LINE",
        "Mar 02 11:00:00 node-1 java[71]: LINE",
        "2026-03-02T11:00:00+0000 node-1 java[71]: LINE",
        "logs/app-2026-03-01-11.log:LINE",
        "logs/app.log.2026-03-01:17:LINE",
        r#"{"log":"LINE\n","stream":"stdout","time":"2026-03-02T11:00:00.123456789Z"}"#,
    ];
    let log = [&format!("2026-03-02 09:15:00,000 {TIMEOUT}"), "java.io.IOException: closed", "at a.B.c(B.java:1)"];
    for wrapping in wrappings {
        let input = log.map(|line| wrapping.replace("LINE", line)).join("\n");
        assert_eq!(
            evidence(&dump(input, &[]), &["time", "event", "class", "group"]),
            ["2026-03-02T09:15:00Z poll-timeout billing", "2026-03-02T09:15:00Z java.io.IOException billing"],
            "{wrapping}"
        );
    }
    let untimed = dump(wrappings[0].replace("LINE", TIMEOUT), &[]);
    assert_eq!(evidence(&untimed, &["time"]), ["2026-03-02T11:00:00.123Z"]);
}

#[test]
fn a_json_log_is_no_broken_export() {
    let line =
        |message: &str| format!(r#"{{"@timestamp":"2026-03-02T09:15:00Z","level":"WARN","message":"{message}"}}"#);
    let read = dump(["Started", "The lag is growing", "Waiting", TIMEOUT, "Some lag"].map(line).join("\n"), &[]);
    assert_eq!(evidence(&read, &["time", "event", "group"]), ["2026-03-02T09:15:00Z poll-timeout billing"]);
    assert_eq!(codes(&read), ["text-ignored"]);
}

#[test]
fn a_log_that_says_nothing_is_reported_as_that_and_times_no_table() {
    let log = "2026-03-02 09:15:00,000 INFO [main] c.e.Billing - Handled {\"order\": 7}\n".repeat(3);
    let read = dump(format!("{log}{TABLE}"), &[]);
    assert_eq!(read["snapshots"][0]["time"], Value::Null);
    assert_eq!(codes(&read), ["text-ignored", "log-unrecognised"]);
    let refusal = case(log, &[]).analyze().err().unwrap().to_string();
    assert!(refusal.contains("Nothing in this log was recognised"), "{refusal}");
}
