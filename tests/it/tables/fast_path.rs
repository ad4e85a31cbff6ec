//! The fast path reads a row as the grammar does. A colour code before each row keeps it off that path.

use fastrand::Rng;
use serde_json::Value;

use super::{list, trials, try_dump};
use crate::support::case;

const HEADINGS: [&str; 9] =
    ["GROUP", "TOPIC", "PARTITION", "CURRENT-OFFSET", "LOG-END-OFFSET", "LAG", "CONSUMER-ID", "HOST", "CLIENT-ID"];
const CLIENTS: [&str; 14] = [
    "consumer-billing-1",
    "rdkafka",
    "a",
    "app.worker_7",
    "under_",
    "_under",
    "9lives",
    "none",
    "unknown",
    "xxx",
    "Redacted",
    "a--b",
    "host:1/app",
    "订单",
];
const HOSTS: [&str; 7] =
    ["/10.0.0.7", "/0:0:0:0:0:0:0:1", "/fe80:0:0:0:1%2", "pod-1/10.0.0.7", "/10.0.0.7.", "/xxx", "/1"];

fn owner(rng: &mut Rng) -> [String; 3] {
    let (client, host) = (rng.choice(CLIENTS).unwrap(), rng.choice(HOSTS).unwrap());
    let uuid = format!("{:08x}-{:04x}-4000-8000-{:012x}", rng.u32(..), rng.u16(..), rng.u32(..));
    match rng.u8(..8) {
        0 => ["-", "-", "-"].map(String::from),
        1 => [format!("instance-1-{uuid}"), host.into(), client.into()],
        _ => [format!("{client}-{uuid}"), host.into(), client.into()],
    }
}

fn offsets(rng: &mut Rng) -> [String; 3] {
    let size = |rng: &mut Rng| rng.i64(0..i64::MAX / 2) >> rng.u32(..63);
    let (committed, lag) = (size(rng), size(rng));
    match rng.u8(..8) {
        0 => ["-".into(), lag.to_string(), "-".into()],
        1 => [committed + lag, committed, -lag].map(|number| number.to_string()),
        _ => [committed, committed + lag, lag].map(|number| number.to_string()),
    }
}

fn rows(rng: &mut Rng) -> Vec<Vec<String>> {
    let mut held = owner(rng);
    let row = |partition: u32| {
        if rng.bool() {
            held = owner(rng);
        }
        let names = ["billing".into(), format!("orders.v{}", partition / 6), partition.to_string()];
        [names, offsets(rng), held.clone()].concat()
    };
    (0..12).map(row).collect()
}

fn read(rows: &[Vec<String>], separator: &str, colour: &str) -> Value {
    let lines: String = rows.iter().map(|cells| format!("{colour}{}\n", cells.join(separator))).collect();
    let dump = try_dump(&case(format!("{}\n{lines}", HEADINGS.join(separator)), &[])).unwrap();
    list(&dump, "snapshots").iter().flat_map(|snapshot| list(snapshot, "rows")).cloned().collect()
}

#[test]
fn the_fast_path_and_the_grammar_agree() {
    for seed in 0..trials(300) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let (rows, separator) = (rows(rng), rng.choice([" ", "   ", "           ", ",", "\t"]).unwrap());
        let fast = read(&rows, separator, "");
        assert_eq!(fast.as_array().unwrap().len(), rows.len(), "seed {seed}");
        assert_eq!(fast, read(&rows, separator, "\u{1b}[0m"), "seed {seed}");
    }
}
