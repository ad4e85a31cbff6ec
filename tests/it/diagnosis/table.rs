//! Writes small captures by formula.

use std::fmt::Write;

/// A partition's commit and log end, and the number of the member that holds it.
pub type Cell = (i64, i64, Option<usize>);

pub const HEADER: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n";

pub fn table(group: &str, topic: &str, cells: impl IntoIterator<Item = Cell>) -> String {
    let mut text = HEADER.to_owned();
    for (partition, (committed, end, member)) in cells.into_iter().enumerate() {
        let owner =
            member.map_or("- - -".to_owned(), |member| format!("app-{member}-5f2c /10.0.0.{member} app-{member}"));
        writeln!(text, "{group} {topic} {partition} {committed} {end} {} {owner}", end - committed).unwrap();
    }
    text
}

pub fn stamp(seconds: i64) -> String {
    format!("2026-03-02T{:02}:{:02}:{:02}Z\n", 9 + seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// `count` timed tables, `gap` seconds apart. `cell` is given the seconds since the first, and the partition.
pub fn capture(count: i64, gap: i64, partitions: usize, cell: impl Fn(i64, usize) -> Cell) -> String {
    let snapshot =
        |time| stamp(time) + &table("billing", "orders", (0..partitions).map(|partition| cell(time, partition)));
    (0..count).map(|index| snapshot(index * gap)).collect()
}
