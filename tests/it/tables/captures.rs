//! Real output of real tools.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::{DOUBTS, codes, inputs, list, snapshots, sorted, times, try_dump};
use crate::support::{case, dump, fixture};

const TOOLS: [&str; 7] = [
    "kafka-consumer-groups",
    "kafka-share-groups",
    "kafka-streams-groups",
    "kafka-groups",
    "kafka-get-offsets",
    "kafka-transactions",
    "capture-script",
];

fn capture(name: &str) -> Value {
    dump(fixture(&format!("formats/{name}.txt")), &[])
}

/// The given fields of each piece of evidence of one kind.
pub fn evidence(dump: &Value, kind: &str, keys: &[&str]) -> Vec<String> {
    let nested = list(dump, "snapshots").iter().flat_map(|snapshot| list(snapshot, "evidence"));
    let of_kind = list(dump, "evidence").iter().chain(nested).filter(|item| item["kind"] == kind);
    sorted(&of_kind.map(|item| keys.iter().map(|key| item[*key].clone()).collect::<Value>()).collect())
}

#[test]
fn every_capture_gives_its_rows_and_no_doubt() {
    let mut paths: Vec<_> = TOOLS.iter().flat_map(|tool| inputs(&format!("formats/{tool}"))).collect();
    paths.push(crate::support::fixture_path("formats/kafka-console-consumer/3.6.1-offsets-topic.txt"));
    let mut compared = 0;
    for path in paths {
        let Ok(answer) = std::fs::read(path.with_extension("rows")) else { continue };
        let answer: Value = serde_json::from_slice(&answer).unwrap();
        let dump = try_dump(&case(std::fs::read(&path).unwrap(), &[])).unwrap();
        // The answers leave out a group that only the command names, and list a repeated table once.
        let mut latest = BTreeMap::new();
        for mut row in snapshots(&dump).as_array().unwrap().iter().flat_map(|rows| rows.as_array().unwrap().clone()) {
            row[0] = if answer["rows"][0][0].is_null() { Value::Null } else { row[0].take() };
            latest.insert(format!("{} {} {}", row[0], row[1], row[2]), row);
        }
        assert_eq!(sorted(&latest.into_values().collect()), sorted(&answer["rows"]), "{}", path.display());
        assert!(DOUBTS.iter().all(|doubt| !codes(&dump).contains(doubt)), "{}", path.display());
        compared += 1;
    }
    assert!(compared >= 35);
}

#[test]
fn no_line_of_kafkas_own_output_is_left_unexplained() {
    // These also hold the log lines of the client library.
    let has_log = |path: &PathBuf| {
        ["timeout", "from-file", "read-committed"].iter().any(|name| path.to_string_lossy().contains(name))
    };
    let paths: Vec<_> = inputs("formats/kafka-consumer-groups").into_iter().filter(|path| !has_log(path)).collect();
    assert!(paths.len() >= 50);
    for path in &paths {
        let dump =
            try_dump(&case(std::fs::read(path).unwrap(), &[])).unwrap_or_else(|error| panic!("{path:?}: {error}"));
        assert!(codes(&dump).is_subset(&["commits-assumed"].into()), "{}: {:?}", path.display(), codes(&dump));
    }
}

#[test]
fn the_command_names_the_group_of_an_old_table() {
    let dump = capture("kafka-consumer-groups/2.2.2-describe-spaces");
    let row = &dump["snapshots"][0]["rows"][0];
    assert_eq!((&row["group"], &row["client"]), (&json!("legacy report job"), &json!("consumer-legacy report job-2")));
}

#[test]
fn a_date_glued_to_the_last_row_times_the_table_above_it() {
    let dump = capture("kafka-consumer-groups/3.9.1-describe-twice-with-date");
    assert_eq!(times(&dump)[0], "2026-12-25T17:14:01Z");
    assert!(times(&dump)[1].is_string());
}

#[test]
fn marks_time_each_run_and_label_log_starts() {
    let dump = capture("capture-script/3.9.1");
    assert_eq!(times(&dump), json!(["2026-12-25T17:22:22Z", "2026-12-25T17:22:25Z", "2026-12-25T17:22:31Z"]));
    let rows = list(&dump["snapshots"][0], "rows");
    assert!(rows.iter().any(|row| row["topic"] == "orders"));
    assert!(rows.iter().all(|row| row["start"] == if row["topic"] == "orders" { json!(0) } else { Value::Null }));
}

#[test]
fn a_mark_ends_the_table_above_it() {
    let dump = capture("capture-script/4.4.0-two-topics");
    assert!(codes(&dump).is_empty(), "{:?}", codes(&dump));
    assert_eq!(evidence(&dump, "member", &["group", "partitions"]), [json!(["a b'$(x)\"", 4]).to_string()]);
}

#[test]
fn members_tables_of_every_version_agree() {
    let members = |name: &str| {
        evidence(
            &capture(&format!("kafka-consumer-groups/{name}")),
            "member",
            &["group", "member", "host", "client", "partitions"],
        )
    };
    let newest = members("4.4.0-members-verbose");
    let spaced = json!([
        "legacy report job",
        "consumer-legacy report job-2-7e330154-fd14-4387-9512-20a448a2d6d3",
        "127.0.0.1",
        "consumer-legacy report job-2",
        3
    ]);
    assert!(newest.contains(&spaced.to_string()), "{newest:#?}");
    assert!(
        newest.contains(&json!(["fraud-scoring", "fWuo2OF0QRiG5LOUtexTiQ", "127.0.0.1", "scorer-2", 4]).to_string())
    );
    assert_eq!(members("3.9.1-members-verbose"), newest);
    assert_eq!(members("4.0.0-members-verbose"), newest);
    let oldest = members("2.2.2-members-verbose");
    assert!(oldest.len() == 3 && oldest.iter().all(|member| newest.contains(member)));
    assert_eq!(members("4.4.0-members-idle").iter().filter(|member| member.ends_with(",0]")).count(), 2);
}

#[test]
fn state_tables_give_states_and_member_counts() {
    for name in ["3.9.1-state", "4.4.0-state", "4.4.0-state-verbose"] {
        let dump = capture(&format!("kafka-consumer-groups/{name}"));
        let counts = evidence(&dump, "member-count", &["group", "members"]);
        assert_eq!(counts.len(), 10, "{name}");
        assert!(counts.contains(&json!(["legacy report job", 1]).to_string()), "{name}");
        assert!(
            evidence(&dump, "state", &["group", "state"]).contains(&json!(["月报 导出", "empty"]).to_string()),
            "{name}"
        );
    }
    let listed = evidence(&capture("kafka-consumer-groups/4.4.0-list"), "listed", &["group"]);
    assert_eq!(listed.len(), 10);
}

#[test]
fn failures_name_their_group_and_cause() {
    let failures = [
        ("2.2.2-no-such-group", "billing-servce", "no-such-group"),
        ("4.4.0-no-such-group", "billing-servce", "no-such-group"),
        ("4.4.0-describe-share-group", "mail-dispatch", "other-group-type"),
        ("4.4.0-reset-active-group", "billing-service", "reset-of-active-group"),
        ("4.1.1-describe-leaderless", "returns-desk", "timeout"),
        ("2.2.2-describe-leaderless", "returns-desk", "timeout"),
    ];
    for (name, group, failure) in failures {
        let dump = capture(&format!("kafka-consumer-groups/{name}"));
        assert_eq!(evidence(&dump, "failed", &["group", "failure"]), [json!([group, failure]).to_string()], "{name}");
    }
}

#[test]
fn reset_previews_are_evidence_even_on_one_line() {
    let preview = |name: &str| {
        let dump = capture(&format!("kafka-consumer-groups/{name}"));
        assert!(list(&dump, "snapshots").iter().all(|snapshot| list(snapshot, "rows").is_empty()), "{name}");
        evidence(&dump, "reset-preview", &["group", "topic", "partition", "offset"])
    };
    let newest = preview("4.4.0-reset-dry-run");
    assert!(newest.len() == 6 && newest.contains(&json!(["nightly-export", "payments.v2", 0, 400]).to_string()));
    assert_eq!(preview("3.9.1-reset-dry-run"), newest);
    assert_eq!(preview("2.2.2-reset-dry-run"), newest);
    assert_eq!(preview("4.4.0-reset-to-datetime-after-end").len(), 3);
}

#[test]
fn the_command_says_what_bare_offsets_are() {
    let first =
        |name: &str, kind: &str, key: &str| evidence(&capture(name), kind, &["partition", "offset", key]).remove(0);
    for tool in ["kafka-get-offsets/4.4.0-", "kcat/1.7.1-query-"] {
        assert_eq!(first(&format!("{tool}latest"), "log-offset", "side"), r#"[0,950,"end"]"#);
        assert_eq!(first(&format!("{tool}earliest"), "log-offset", "side"), r#"[0,400,"start"]"#);
    }
    assert_eq!(first("kafka-get-offsets/4.4.0-timestamp", "offset-at-time", "epoch_ms"), "[0,560,1798215420000]");
    assert!(codes(&capture("kafka-get-offsets/4.4.0-latest-leaderless")).contains("export-partial"));
}

#[test]
fn an_open_transaction_takes_its_partition_from_the_command_or_the_mark() {
    let typed = fixture("formats/kafka-transactions/4.4.0-describe-producers.txt");
    let marked = format!("### 2026-03-02T09:15:00Z describe-producers ledger 0\n{}", typed.split_once('\n').unwrap().1);
    for input in [typed, marked] {
        assert_eq!(
            evidence(&dump(input, &[]), "open-transaction", &["topic", "partition", "offset"]),
            [r#"["ledger",0,51]"#]
        );
    }
}

#[test]
fn share_and_streams_groups_keep_their_printed_lag() {
    let lags = |name: &str| super::fields(&capture(name)["snapshots"][0], &["partition", "lag"]);
    assert_eq!(lags("kafka-share-groups/4.4.0-describe"), json!([[0, 25], [1, 8]]));
    assert_eq!(lags("kafka-streams-groups/4.4.0-describe"), json!([[0, 44], [1, 0], [2, 110]]));
    // The verbose form shows that the 110 rests on no commit.
    assert_eq!(lags("kafka-streams-groups/4.4.0-describe-verbose"), json!([[0, 44], [1, 0], [2, null]]));
}
