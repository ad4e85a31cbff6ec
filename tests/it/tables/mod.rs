//! Text tables and lines: real captures, damaged pastes, bundles and limits.

mod accounting;
pub mod bundles;
mod captures;
mod damage;
mod damaged;
mod fuzz;
mod layouts;
mod limits;
mod marks;
mod names;
mod property;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use laglens::{Case, Lang};
use serde_json::Value;

/// The notices that say that a total may be off.
const DOUBTS: [&str; 10] = [
    "line-skipped",
    "offset-rounded",
    "rows-elided",
    "lag-mismatch",
    "unknown-columns",
    "row-error",
    "column-unused",
    "name-doubtful",
    "json-broken",
    "json-unknown",
];

/// How many random trials to run: `usual`, times `LAGLENS_EFFORT` for a long run.
fn trials(usual: usize) -> usize {
    usual * std::env::var("LAGLENS_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Every file under `folder`, in a fixed order.
fn files(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.into_iter().flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn inputs(folder: &str) -> Vec<PathBuf> {
    let is_input = |path: &PathBuf| path.extension().is_none_or(|ending| ending != "rows" && ending != "md");
    let inputs: Vec<PathBuf> = files(&crate::support::fixture_path(folder)).into_iter().filter(is_input).collect();
    assert!(!inputs.is_empty(), "no fixtures in {folder}");
    inputs
}

/// The right result, which is written beside an input.
fn answer(input: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(input.with_extension("rows")).unwrap()).unwrap()
}

fn options(answer: &Value) -> Vec<(String, String)> {
    let options = answer["options"].as_object().into_iter().flatten();
    options.map(|(name, value)| (name.clone(), value.as_str().unwrap().to_owned())).collect()
}

/// The dump, or the message of the refusal.
fn try_dump(case: &Case) -> Result<Value, String> {
    let analysis = case.analyze().map_err(|error| error.to_string())?;
    Ok(serde_json::from_str(&analysis.dump(Lang::En)).unwrap())
}

fn list<'v>(value: &'v Value, key: &str) -> &'v [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn fields(snapshot: &Value, keys: &[&str]) -> Value {
    list(snapshot, "rows").iter().map(|row| keys.iter().map(|key| row[*key].clone()).collect::<Value>()).collect()
}

/// Each snapshot's rows as `[group, topic, partition, committed, end]`.
fn snapshots(dump: &Value) -> Value {
    list(dump, "snapshots")
        .iter()
        .map(|rows| fields(rows, &["group", "topic", "partition", "committed", "end"]))
        .collect()
}

fn times(dump: &Value) -> Value {
    list(dump, "snapshots").iter().map(|snapshot| snapshot["time"].clone()).collect()
}

fn codes(dump: &Value) -> BTreeSet<&str> {
    list(dump, "notices").iter().filter_map(|notice| notice["code"].as_str()).collect()
}

fn sorted(rows: &Value) -> Vec<String> {
    let mut rows: Vec<String> = rows.as_array().into_iter().flatten().map(Value::to_string).collect();
    rows.sort();
    rows
}
