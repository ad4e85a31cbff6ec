//! Drain times over days of cyclic traffic.

use laglens::{Format, Lang};

use super::simulator::{Change, Cycle, DAY, HOUR, MINUTE, START, Scenario, seeds};
use super::verdict;
use crate::support::{case, report};

fn days(seed: u64, capacity: f64) -> Scenario {
    let duration = 4.0 * DAY + (seed % 24) as f64 * HOUR;
    Scenario::random(seed, capacity).sized(2, 2).monitored(10.0 * MINUTE, duration).cycling(Cycle::Daily(0.6))
}

#[test]
fn an_outage_drains_as_the_days_traffic_allows() {
    let (mut errors, mut held) = (Vec::new(), 0);
    for seed in seeds(24) {
        let scenario = days(seed, 1.5);
        let (end, members) = (scenario.duration, scenario.members);
        let down = scenario.with(end - 10.0 * HOUR, Change::Members(0));
        let capture = down.with(end - 2.0 * HOUR, Change::Members(members)).capture_and_drain();
        let (report, truth) = (report(capture.text(), &[]), capture.drain_seconds.unwrap());
        let drain = &report["groups"][0]["drain"];
        let [seconds, low, high] = ["seconds", "low", "high"].map(|field| drain[field].as_f64().unwrap());
        errors.push((seconds / truth - 1.0).abs());
        held += usize::from((low..=high).contains(&truth));
        let at = drain["at"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second() - START;
        assert!((at as f64 - capture.samples.last().unwrap().0 - seconds).abs() <= 5.0, "{drain}");
    }
    errors.sort_by(f64::total_cmp);
    assert!(errors[errors.len() / 2] < 0.05 && 10 * held >= 8 * errors.len(), "{held} held of {errors:?}");
}

#[test]
fn a_backlog_that_ends_each_day_higher_never_clears_at_any_hour() {
    for seed in seeds(24) {
        let scenario = days(seed, 0.8);
        let (report, daily) =
            (report(scenario.capture().text(), &[]), 0.2 * scenario.traffic.iter().sum::<f64>() * DAY);
        let drain = &report["groups"][0]["drain"];
        assert_eq!((verdict(&report), &drain["outcome"]), ("growing", &"never".into()), "seed {seed}");
        assert!((drain["gain_per_day"].as_f64().unwrap() / daily - 1.0).abs() < 0.2, "{drain}, not {daily}");
    }
}

#[test]
fn minutes_of_data_give_a_wide_range_for_hours_and_say_why() {
    let input = Scenario::random(1, 1.5).behind_by(3.0 * HOUR).capture().text();
    let drain = &report(input.clone(), &[])["groups"][0]["drain"];
    assert!(drain["high"].as_f64().unwrap() > 3.0 * drain["low"].as_f64().unwrap(), "{drain}");
    let text = case(input, &[]).analyze().unwrap().render(Format::Markdown, Lang::En);
    assert!(text.contains("has not seen the day's cycle"), "{text}");
}

#[test]
fn retention_can_overtake_a_backlog_that_drains() {
    // Ten minutes at 1,000/s were written just before a trickle. Reading them at 100/s takes longer than they are kept.
    let cell =
        |time: i64, _| (1_000_000 + 100 * time, 1_010_000 + 1000 * time.min(600) + 10 * (time - 600).max(0), Some(1));
    let input = super::table::capture(21, 60, 1, cell)
        + "Topic: orders\tPartitionCount: 1\tReplicationFactor: 1\tConfigs: retention.ms=3600000\n";
    let report = report(input, &[]);
    // The reader is at 100 t, and deletion at 10,000 + 1,000 (t - 3,600): they meet at t = 3,989, which is 2,789 s on.
    let loss = report["groups"][0]["loss_seconds"].as_f64().unwrap();
    assert!(verdict(&report) == "draining" && (2760.0..2820.0).contains(&loss), "{loss}");
}
