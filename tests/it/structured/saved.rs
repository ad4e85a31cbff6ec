//! Our own dump, read back.

use serde_json::Value;

use super::{fields, list, parse, refusal};
use crate::support::{dump, fixture, fixture_path, report};

/// The dump without its notices, whose lines belong to the first input.
fn content(mut dump: Value) -> Value {
    dump["notices"].take();
    dump
}

fn diagnosis(report: &Value) -> Vec<String> {
    let groups = list(&report["groups"])
        .iter()
        .map(|group| fields(group, &["name", "verdict", "total_lag", "consume_rate", "drain"]));
    groups
        .chain(list(&report["findings"]).iter().map(|finding| fields(finding, &["code", "severity", "group", "title"])))
        .collect()
}

#[test]
fn every_fixture_reads_back_as_itself() {
    let mut paths = vec![fixture_path("examples"), fixture_path("formats"), fixture_path("rules")];
    let mut compared = 0;
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(std::fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let input = std::fs::read(&path).unwrap();
        if crate::support::case(input.clone(), &[]).analyze().is_ok() {
            let first = dump(input.clone(), &[]);
            assert_eq!(content(dump(first.to_string(), &[])), content(first.clone()), "{}", path.display());
            assert_eq!(
                diagnosis(&report(first.to_string(), &[])),
                diagnosis(&report(input, &[])),
                "{}",
                path.display()
            );
            compared += 1;
        }
    }
    assert!(compared > 50);
}

#[test]
fn settings_and_doubts_are_carried() {
    let input =
        "{\"topic\":\"t\",\"partition\":0,\"lag\":5}\n{\"topic\":\"t\",\"partition\":1,\"lag\":5,\"end\":\"?\"}";
    let saved = dump(input, &[("sla", "5m")]).to_string();
    let read = parse(&format!("\n\n\n{saved}"));
    assert_eq!(read.0["settings"].to_string(), r#"[["sla","5m"]]"#);
    assert_eq!(read.notices(), ["line-skipped 2"]);
}

#[test]
fn unknown_fields_may_be_left_out_and_new_ones_added() {
    let read = parse(
        r#"{"schema":1,"later":true,"snapshots":[{"rows":[{"topic":"t","partition":0,"lag":5,"later":1}]},{"rows":[{"topic":"t","partition":1,"committed":7}]}]}"#,
    );
    assert_eq!(read.rows(), "- t 0 - - 5 | - t 1 7 - -");
}

#[test]
fn a_newer_schema_is_refused_by_its_number() {
    for snapshots in ["[]", r#"{"by_time":{}}"#] {
        assert!(refusal(&format!(r#"{{"schema":7,"snapshots":{snapshots}}}"#)).contains("schema 7"));
    }
}

#[test]
fn a_quoted_and_cut_dump_keeps_its_complete_rows() {
    let pretty = format!("{:#}", dump(fixture("formats/kafkactl/describe-consumer-group.json"), &[]));
    let cut = &pretty[..pretty.rfind("\"committed\"").unwrap()];
    let read = parse(&cut.lines().map(|line| format!("> {line}\n")).collect::<String>());
    assert!(read.has_notice("json-broken"));
    assert_eq!(read.rows(), "billing orders 0 120 150 30");
}
