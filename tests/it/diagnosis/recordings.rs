//! Incidents staged on a real broker. The causes are known by construction; the drain times were measured.

use super::{alarms, verdict};
use crate::support::{fixture, report};

#[test]
fn each_recording_gets_its_verdict_and_its_one_cause() {
    let incidents: [(&str, &str, &[&str]); 13] = [
        ("recordings/healthy", "keeping-up", &[]),
        ("recordings/bursts", "keeping-up", &[]),
        ("examples/slow-commits", "keeping-up", &[]),
        ("examples/drain-after-surge", "draining", &[]),
        ("recordings/drain-in-turns", "draining", &[]),
        ("recordings/slight-growth", "growing", &["too-few-members"]),
        ("examples/hot-partition", "growing", &["hot-partition"]),
        ("examples/stuck-partition", "stalled", &["stuck-partition"]),
        ("recordings/open-transaction", "stalled", &["shared-stall"]),
        ("recordings/rebalance-loop", "stalled", &["rebalance-loop"]),
        ("recordings/skip-to-latest", "keeping-up", &["offset-skip"]),
        ("recordings/topic-recreated", "keeping-up", &["log-reset"]),
        ("examples/retention-closing-in", "growing", &["retention-risk", "too-few-members"]),
    ];
    for (name, expected, causes) in incidents {
        let report = report(fixture(&format!("{name}.txt")), &[]);
        assert_eq!((verdict(&report), &alarms(&report)[..]), (expected, causes), "{name}");
    }
}

#[test]
fn forecasts_match_what_really_happened() {
    for (name, took) in [
        ("examples/drain-after-surge", 524.0),
        ("recordings/drain-in-turns", 457.0),
        ("recordings/drain-shared-member", 523.0),
    ] {
        let report = report(fixture(&format!("{name}.txt")), &[]);
        let [seconds, low, high] =
            ["seconds", "low", "high"].map(|field| report["groups"][0]["drain"][field].as_f64().unwrap());
        assert!((seconds / took - 1.0).abs() < 0.05 && (low..=high).contains(&took), "{name}: {low} {seconds} {high}");
    }
    for (name, took) in
        [("examples/retention-closing-in", 561.0), ("recordings/prometheus-retention-closing-in", 553.0)]
    {
        let seconds = report(fixture(&format!("{name}.txt")), &[])["groups"][0]["loss_seconds"].as_f64().unwrap();
        assert!((seconds / took - 1.0).abs() < 0.25, "{name}: {seconds}");
    }
}

#[test]
fn a_group_whose_clients_share_its_name_is_anonymized_as_a_group() {
    let report = report(fixture("examples/stuck-partition.txt"), &[("anonymize", "true")]);
    assert_eq!((report["groups"][0]["name"].as_str(), alarms(&report)), (Some("groupA"), vec!["stuck-partition"]));
}
