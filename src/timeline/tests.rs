//! Packed series must give the timeline that the same positions give as rows.

use std::fmt::Write;

use fastrand::Rng;

use super::Timeline;
use crate::ingest::{Budget, Bytes, unpack};
use crate::model::Records;
use crate::settings::Settings;

const START: u32 = 1_772_359_200;
const METRICS: [&str; 4] = [
    "kafka_consumergroup_lag",
    "kafka_consumergroup_current_offset",
    "kafka_topic_partition_current_offset",
    "kafka_consumergroup_lag_sum",
];

/// Exports overlap, continue each other, have gaps, lie on different grids and disagree.
fn range_answer(random: &mut Rng) -> String {
    let (first, shift, error) = (random.u32(..30), [0, 0, 0, 3, 20][random.usize(..5)], random.u32(..3) / 2);
    let mut series = Vec::new();
    for _ in 0..random.usize(1..8) {
        let metric = METRICS[random.usize(..METRICS.len())];
        let mut labels = format!(r#""__name__":"{metric}""#);
        for (key, value) in [("consumergroup", random.u8(..3)), ("consumer_id", random.u8(..2))] {
            labels += &if random.u8(..5) > 0 { format!(r#","{key}":"n{value}""#) } else { String::new() };
        }
        if !metric.ends_with("sum") {
            labels += &format!(r#","topic":"t{}","partition":"{}""#, random.u8(..2), random.u8(..2));
        }
        let minutes: Vec<u32> = (first..first + random.u32(1..40)).filter(|_| random.u8(..10) > 0).collect();
        let point = |minute: &u32| format!(r#"[{},"{}"]"#, START + minute * 60 + shift, minute * minute + error);
        let points: Vec<String> = minutes.iter().map(point).collect();
        series.push(format!(r#"{{"metric":{{{labels}}},"values":[{}]}}"#, points.join(",")));
    }
    format!(r#"{{"data":{{"resultType":"matrix","result":[{}]}}}}"#, series.join(",\n"))
}

fn table(random: &mut Rng) -> String {
    let time = if random.bool() { format!("2026-03-01T10:{:02}:00Z\n", random.u8(..60)) } else { String::new() };
    let (group, topic) = (random.u8(..4), random.u8(..2));
    let rows = format!("n{group} t{topic} 0 10 30 20\nn{group} t{topic} 1 10 40 30\n");
    format!("{time}GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\n{rows}")
}

fn read(sources: &[String], settings: &Settings) -> Records {
    let file = |text: &String| unpack("input", Bytes::new(text.clone()), Budget::after([].iter())).unwrap();
    crate::formats::read(&sources.iter().flat_map(file).collect::<Vec<_>>(), settings, &mut |_| {}).unwrap().records
}

/// All that later stages can learn from the timeline.
fn described(records: Records, settings: &Settings) -> String {
    let mut notices = Vec::new();
    let timeline = match Timeline::build(records, settings, &mut notices) {
        Ok(timeline) => timeline,
        Err(error) => return error.to_string(),
    };
    let mut text = format!("{notices:?}\n{:?}\n{:?}\n{:?}\n", timeline.snapshots, timeline.groups, timeline.evidence);
    for index in timeline.all_series() {
        let series = timeline.series(index);
        let ends = (series.len(), series.first(), timeline.latest(index), series.last_two());
        writeln!(text, "{ends:?} {:?} {:?}", series.at(9), series.since(20).next()).unwrap();
    }
    for sample in timeline.samples(timeline.all_series()) {
        writeln!(text, "{sample:?} {:?}", timeline.time_of(sample.group, sample.snapshot)).unwrap();
    }
    text + &timeline.sample_count(timeline.all_series()).to_string()
}

#[test]
fn packed_series_give_the_same_timeline_as_rows() {
    let options = [
        ("group", "n1"),
        ("exclude", "n0"),
        ("topic", "t1"),
        ("from", "2026-03-01T10:25:00Z"),
        ("snapshot-time", "2=2026-03-01T10:17:30Z"),
    ];
    let mut compared = 0;
    for seed in 0..600 {
        let (mut random, mut settings) = (Rng::with_seed(seed), Settings::default());
        if let Some((name, value)) = options.get(random.usize(..2 * options.len())) {
            settings.set(name, value).unwrap();
        }
        let source = |_| if random.u8(..4) > 0 { range_answer(&mut random) } else { table(&mut random) };
        let sources: Vec<String> = (0..=seed % 4).map(source).collect();
        let (packed, mut spread) = (read(&sources, &settings), read(&sources, &settings));
        (spread.positions, spread.packed) = (spread.all_positions().collect(), Vec::new());
        let has_packed = !packed.packed.is_empty();
        let expected = described(spread, &settings);
        assert_eq!(described(packed, &settings), expected, "seed {seed}");
        compared += usize::from(has_packed && expected.contains("Sample"));
    }
    assert!(compared > 400, "{compared}");
}
