//! Pastes from before and after a fix.

use laglens::{Format, Lang};
use serde_json::Value;

use super::table::{stamp, table};
use super::{alarms, verdict};
use crate::support::{case, fixture, report};

const BASE: i64 = 50_000_000;
const FIX: i64 = 600;

/// Six partitions get 100/s each. Each side is its members, and each partition's consume rate.
fn pastes(before: (usize, i64), after: (usize, i64), snapshots_after: i64) -> String {
    let times = (0..6).map(|step| 60 * step).chain((0..snapshots_after).map(|step| 900 + 60 * step));
    let snapshot = |time: i64| {
        let committed = BASE + before.1 * time.min(FIX) + after.1 * (time - FIX).max(0);
        let members = if time < FIX { before.0 } else { after.0 };
        let row = |partition: usize| (committed, BASE + 200_000 + 100 * time, Some(partition * members / 6));
        stamp(time) + &table("billing", "orders", (0..6).map(row))
    };
    times.map(snapshot).collect()
}

fn change(report: &Value) -> &Value {
    &report["groups"][0]["change"]
}

#[test]
fn each_change_gets_its_effect_and_rates_from_its_own_side() {
    for (before, after, kind, effect, alarm) in [
        ((3, 75), (6, 150), "members", "worked", None),
        ((3, 75), (3, 150), "speed", "worked", None),
        ((3, 0), (3, 250), "speed", "worked", None),
        ((2, 40), (3, 60), "members", "too-little", Some("too-few-members")),
        ((3, 75), (6, 75), "members", "nothing", Some("shared-bottleneck")),
        ((3, 75), (2, 50), "members", "worse", Some("too-few-members")),
    ] {
        let report = report(pastes(before, after, 6), &[]);
        let (told, rate) = (change(&report), |side: &str| change(&report)[side]["consume_rate"].as_f64());
        assert_eq!((&told["kind"], &told["effect"]), (&kind.into(), &effect.into()), "{before:?} {after:?}");
        assert_eq!([rate("before"), rate("after")], [before, after].map(|side| Some(6.0 * side.1 as f64)));
        assert_eq!(alarms(&report), Vec::from_iter(alarm), "{before:?} {after:?}");
    }
}

#[test]
fn one_snapshot_after_a_change_asks_for_another() {
    let input = pastes((3, 75), (6, 150), 1);
    let report = report(input.clone(), &[]);
    assert_eq!((verdict(&report), &change(&report)["effect"]), ("unknown", &"too-early".into()));
    assert!(report["groups"][0]["consume_rate"].is_null());
    assert!(case(input, &[]).analyze().unwrap().reply(Lang::En).contains("once more"));
}

#[test]
fn the_report_and_the_reply_say_whether_it_worked() {
    let analysis = case(pastes((3, 75), (6, 150), 6), &[]).analyze().unwrap();
    assert!(analysis.reply(Lang::En).contains("going from 3 to 6 members worked"));
    assert!(analysis.render(Format::Markdown, Lang::En).contains("| Consume per member | 150/s | 150/s |"));
}

#[test]
fn a_gap_between_pastes_is_no_commit_interval() {
    let report = report(fixture("history/fix-clears-in-1s.txt"), &[]);
    let (drain, basis) = (&report["groups"][0]["drain"], &report["groups"][0]["forecast"]);
    assert!((13.0..16.0).contains(&(drain["seconds"].as_f64().unwrap() / 60.0)), "{drain}");
    assert_eq!(basis["commit_interval_seconds"], 5.0);
}

#[test]
fn recovery_counts_from_when_the_backlog_stopped_growing() {
    let report = report(fixture("history/fix-clears-in-1s.txt"), &[]);
    assert_eq!(report["incidents"][0]["recovery_start"], "2026-12-21T14:58:00Z");
}

#[test]
fn a_change_is_not_credited_with_a_skip_or_blamed_for_a_later_incident() {
    for name in ["recordings/skip-to-latest.txt", "recordings/topic-recreated.txt", "history/outage-then-stuck.csv"] {
        let report = report(fixture(name), &[]);
        assert!(report["groups"][0]["verdict"].is_string() && report["groups"][0]["change"].is_null(), "{name}");
    }
}
