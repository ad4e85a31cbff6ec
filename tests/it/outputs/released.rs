//! What 0.1.0 released keeps working. The lists in `fixtures/saved` are frozen: never regenerate them.

use std::collections::BTreeSet;
use std::process::Command;

use laglens::{Format, Lang, explain};
use serde_json::Value;

use crate::support::{fixture, fixture_path};

/// Adds a line for each plain type and each fixed value that `node` allows at or below `path`.
fn flatten(schema: &Value, node: &Value, path: &str, lines: &mut BTreeSet<String>) {
    let each = |key: &str| match &node[key] {
        Value::Null => &[],
        Value::Array(values) => values.as_slice(),
        value => std::slice::from_ref(value),
    };
    let named = node["$ref"].as_str().map(|pointer| schema.pointer(&pointer[1..]).unwrap());
    for choice in ["anyOf", "oneOf", "allOf"].into_iter().flat_map(each).chain(named) {
        flatten(schema, choice, path, lines);
    }
    lines.extend(each("type").iter().map(|kind| format!("{path} {}", kind.as_str().unwrap())));
    lines.extend(each("enum").iter().chain(each("const")).map(|value| format!("{path} {value}")));
    for item in each("items") {
        flatten(schema, item, &format!("{path}[]"), lines);
    }
    for (name, field) in node["properties"].as_object().into_iter().flatten() {
        flatten(schema, field, &format!("{path}.{name}"), lines);
    }
}

/// A unit test holds the schemas to the types that are written.
#[test]
fn every_json_field_keeps_its_place_type_and_values() {
    let mut lines = BTreeSet::new();
    for name in ["report", "dump"] {
        let schema: Value = serde_json::from_str(&fixture(&format!("../schemas/{name}.schema.json"))).unwrap();
        flatten(&schema, &schema, name, &mut lines);
    }
    let released = fixture("saved/fields-0.1.0.txt");
    assert!(released.lines().count() > 200);
    assert_eq!(released.lines().filter(|line| !lines.contains(*line)).collect::<Vec<_>>(), [""; 0]);
}

/// The tests of the rules check that each such fixture raises its code.
#[test]
fn every_finding_code_keeps_its_page_and_its_fixture() {
    let is_kept = |code: &str| {
        explain(Some(code), Format::Text, Lang::En).is_ok() && fixture_path(&format!("rules/{code}/fires.txt")).exists()
    };
    let released = fixture("saved/codes-0.1.0.txt");
    assert_eq!(released.lines().count(), 47);
    assert_eq!(released.lines().filter(|code| !is_kept(code)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_command_keeps_its_flags() {
    let released = fixture("saved/flags-0.1.0.txt");
    assert_eq!(released.lines().count(), 9);
    for (command, flags) in released.lines().map(|line| line.split_once(' ').unwrap()) {
        let help = Command::new(env!("CARGO_BIN_EXE_laglens")).args([command, "--help"]).output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let is_lost = |flag: &&str| help.split_whitespace().all(|word| word != *flag);
        assert_eq!(flags.split(' ').filter(is_lost).collect::<Vec<_>>(), [""; 0], "{command}");
    }
}
