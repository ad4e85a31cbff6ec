//! Group ids with spaces on topics of digits, as real tools print them. `tests/kafka/names` makes these groups.

use serde_json::{Value, json};

use super::captures::evidence;
use super::{DOUBTS, codes, fields, snapshots, sorted};
use crate::support::{dump, fixture};

const VERSIONS: [&str; 3] = ["2.8.2", "3.9.1", "4.4.0"];
const ACTIVE: &str = "shop 3 trial";
const IDLE: [&str; 3] = ["etl 2", "10 20 30", "nightly report, \"eu\" west 2"];

/// Each version's output, as printed and with its spaces collapsed.
fn outputs(name: &str) -> impl Iterator<Item = (String, Value)> {
    let collapsed = |text: &str| text.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    let printed = VERSIONS.map(|version| fixture(&format!("formats/spaced-names/{version}-{name}.txt")));
    // Kafka 3.9 prints a preview on one line, so only its padding parts the rows.
    let forms = move |text: String| {
        if text.lines().count() > 3 || !text.contains("NEW-") { vec![collapsed(&text), text] } else { vec![text] }
    };
    printed.into_iter().flat_map(forms).map(|text| {
        let dump = dump(text.as_str(), &[]);
        assert!(DOUBTS.iter().all(|doubt| !codes(&dump).contains(doubt)), "{text}\n{:?}", codes(&dump));
        (text, dump)
    })
}

fn for_each_idle(rows: impl Fn(&str) -> [Value; 2]) -> Vec<Value> {
    IDLE.into_iter().flat_map(rows).collect()
}

fn described() -> Vec<String> {
    let committed = |group: &str| [json!([group, "1999", 0, 40, 52]), json!([group, "7", 0, 0, 0])];
    let uncommitted = [json!([ACTIVE, "1999", 1, null, 0]), json!([ACTIVE, "7", 1, null, 0])];
    sorted(&for_each_idle(committed).into_iter().chain(committed(ACTIVE)).chain(uncommitted).collect())
}

#[test]
fn described_groups_keep_their_names_and_owners() {
    for (text, dump) in outputs("describe").chain(outputs("verbose")) {
        assert_eq!(sorted(&snapshots(&dump)[0]), described(), "{text}");
        let owners = sorted(&fields(&dump["snapshots"][0], &["group", "client", "host"]));
        let owner = json!([ACTIVE, "consumer-shop 3 trial-4", "127.0.0.1"]).to_string();
        assert_eq!(owners.iter().filter(|other| **other == owner).count(), 4, "{text}");
    }
}

#[test]
fn rows_that_grep_took_from_their_header_keep_their_names() {
    let text = fixture("formats/spaced-names/4.4.0-describe.txt");
    for group in [ACTIVE, IDLE[0], IDLE[1]] {
        let rows: Vec<&str> = text.lines().filter(|line| line.starts_with(group)).collect();
        let expected: Vec<String> = described().into_iter().filter(|row| row.contains(group)).collect();
        assert_eq!(sorted(&snapshots(&dump(rows.join("\n"), &[]))[0]), expected);
    }
}

#[test]
fn exports_keep_their_quoted_names() {
    let commits = |group: &str| [json!([group, "1999", 0, 40, null]), json!([group, "7", 0, 0, null])];
    for (text, read) in outputs("export") {
        let without_command = dump(text.split_once('\n').unwrap().1, &[]);
        for read in [read, without_command] {
            assert_eq!(sorted(&snapshots(&read)[0]), sorted(&for_each_idle(commits).into()), "{text}");
        }
    }
    for (text, dump) in outputs("export-one") {
        assert_eq!(sorted(&snapshots(&dump)[0]), sorted(&json!(commits(IDLE[0]))), "{text}");
    }
}

#[test]
fn previews_members_and_states_keep_their_names() {
    for (text, dump) in outputs("preview") {
        let expected = for_each_idle(|group| [json!([group, "1999", 0]), json!([group, "7", 0])]);
        assert_eq!(evidence(&dump, "reset-preview", &["group", "topic", "offset"]), sorted(&expected.into()), "{text}");
    }
    for (text, dump) in outputs("members") {
        let expected = json!([[ACTIVE, "consumer-shop 3 trial-4", 4]]);
        assert_eq!(evidence(&dump, "member", &["group", "client", "partitions"]), sorted(&expected), "{text}");
    }
    for (text, dump) in outputs("state") {
        let expected = json!([[IDLE[0], 0], [IDLE[1], 0], [IDLE[2], 0], [ACTIVE, 1]]);
        assert_eq!(evidence(&dump, "member-count", &["group", "members"]), sorted(&expected), "{text}");
    }
}
