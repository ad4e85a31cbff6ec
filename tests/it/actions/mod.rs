//! Capture scripts, plans, resets and alert rules.

mod alerts;
mod capacity;
mod capture;
mod command_line;
mod plan;
mod requests;
mod reset;
#[cfg(unix)]
mod shell;
mod simulated;

use laglens::{Action, Error, Lang, Settings};
use serde_json::json;

use crate::support::case;

const AWKWARD: &str = "a b'$(x)\"";
/// Each would be obeyed, split or lost by some careless quoting.
const AWKWARD_NAMES: [&str; 9] = [
    AWKWARD,
    "`touch hacked`; $(touch hacked) !x \\",
    "two\nlines\n",
    "bell\u{7}\u{1b}[31m\r\t\\0101%s",
    "订单 ‘消费’ 组",
    "--execute",
    "=1+1,\"x\"",
    "{{ .Value }} $topic [[topic]] #: *",
    "<script>alert(1)</script>",
];

fn owned(options: &[(&str, &str)]) -> Vec<(String, String)> {
    options.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
}

fn try_act(input: &str, name: &str, options: &[(&str, &str)]) -> Result<Action, Error> {
    case(input, &[]).analyze().unwrap().act(name, &owned(options), Lang::En)
}

fn act(input: &str, name: &str, options: &[(&str, &str)]) -> Action {
    try_act(input, name, options).unwrap()
}

fn capture_without_input(group: &str, options: &[(&str, &str)], lang: Lang) -> String {
    Action::capture(Settings::default().set("group", group).unwrap(), &owned(options), lang).unwrap().text
}

fn refusal(input: &str, name: &str, options: &[(&str, &str)]) -> String {
    try_act(input, name, options).unwrap_err().to_string()
}

fn file<'a>(action: &'a Action, name: &str) -> &'a str {
    &action.files.iter().find(|file| file.name == name).unwrap_or_else(|| panic!("no {name}")).content
}

/// The text on one line, as it was before wrapping.
fn prose(action: &Action) -> String {
    crate::diagnosis::unwrapped(&action.text)
}

/// One snapshot of a group with any name, which only the dump format can carry.
fn named(group: &str) -> String {
    let row = json!({"group": group, "topic": "orders", "partition": 0, "committed": 120, "end": 150});
    json!({"schema": 1, "snapshots": [{"rows": [row]}]}).to_string()
}

/// One partition that moves at steady rates.
#[derive(Clone, Copy)]
struct Steady {
    topic: &'static str,
    partition: u32,
    member: u32,
    lag: i64,
    produce: i64,
    consume: i64,
}

/// The topic `orders`, its partitions dealt out in runs.
fn even(partitions: u32, members: u32, lag: i64, produce: i64, consume: i64) -> Vec<Steady> {
    let steady = |partition| Steady {
        topic: "orders",
        partition,
        member: partition * members / partitions,
        lag,
        produce,
        consume,
    };
    (0..partitions).map(steady).collect()
}

/// Snapshots of the group `billing`, a minute apart from 09:00 UTC. Every commit starts at one million.
fn snapshots(partitions: &[Steady], count: i64) -> String {
    let mut text = String::new();
    for minute in 0..count {
        text += &format!("### 2026-03-02T09:{minute:02}:00Z\n");
        text += "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";
        for Steady { topic, partition, member, lag, produce, consume } in partitions {
            let (committed, end) = (1_000_000 + consume * minute * 60, 1_000_000 + lag + produce * minute * 60);
            let owner = format!("app-{member}-3f2a9c1e-7b4d-4e0a-9c55-0d1e2f3a4b5c /10.0.0.{member} app-{member}");
            text += &format!("billing {topic} {partition} {committed} {end} {} {owner}\n", end - committed);
        }
    }
    text
}
