//! Plans against arithmetic, and against real scale-outs cut before the new members joined.

use std::collections::BTreeSet;

use laglens::Lang;
use serde_json::{Value, json};

use super::{Steady, act, even, file, owned, prose, refusal, snapshots};
use crate::support::{case, dump, fixture, report};

pub fn plan(input: &str, options: &[(&str, &str)]) -> Value {
    serde_json::from_str(file(&act(input, "plan", options), "plan.json")).unwrap()
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64) {
    assert!(
        figure.as_f64().is_some_and(|figure| (figure / expected - 1.0).abs() < 0.02),
        "{figure} against {expected}"
    );
}

/// Twelve partitions at 100/s, and three members that each manage 360/s. Each partition ends 106,000 behind.
fn short_of_members() -> String {
    snapshots(&even(12, 3, 100_000, 100, 90), 11)
}

#[test]
fn the_busiest_member_decides() {
    let input = short_of_members();
    let six = plan(&input, &[("members", "6")]);
    assert_eq!((&six["current_drain"]["outcome"], &six["capacity"]["rate"]), (&json!("never"), &json!(360.0)));
    assert_near(&six["drain"]["seconds"], 212_000.0 / 160.0);
    assert_near(&plan(&input, &[("members", "11")])["drain"]["seconds"], 212_000.0 / 160.0);
    assert_near(&plan(&input, &[("members", "12")])["drain"]["seconds"], 106_000.0 / 260.0);
    assert!(prose(&act(&input, "plan", &[("members", "11")])).contains("11 members do little better than 6"));
    assert!(prose(&act(&input, "plan", &[("members", "20")])).contains("so 8 would idle"));
    assert!(act(&input, "plan", &[]).html.contains("<svg"));
}

#[test]
fn speed_and_traffic_are_factors_however_they_are_spelled() {
    let input = short_of_members();
    for speed in ["1.5", "1.5x", "150%", "+50%"] {
        assert_near(&plan(&input, &[("speed", speed)])["drain"]["seconds"], 424_000.0 / 140.0);
    }
    assert_near(&plan(&input, &[("traffic", "-50%")])["drain"]["seconds"], 424_000.0 / 160.0);
    assert_near(&plan(&input, &[("traffic", "0")])["drain"]["seconds"], 424_000.0 / 360.0);
}

#[test]
fn a_deadline_gives_the_rate_the_speed_and_the_members() {
    let input = short_of_members();
    let hour = &plan(&input, &[("deadline", "1h")])["deadline"];
    assert_near(&hour["group_rate"], 1200.0 + 1_272_000.0 / 3600.0);
    assert_near(&hour["speed"], (400.0 + 424_000.0 / 3600.0) / 360.0);
    assert_eq!(hour["members"], 6);
    assert!(prose(&act(&input, "plan", &[("deadline", "5m")])).contains("No number of members meets the deadline."));
}

#[test]
fn a_deadline_may_be_on_the_clock() {
    // The last snapshot is at 09:10 UTC.
    let input = short_of_members();
    for (deadline, seconds, at) in [
        ("10:10", 3600.0, "2026-03-02T10:10:00Z"),
        ("08:00", 82_200.0, "2026-03-03T08:00:00Z"),
        ("09:10", 86_400.0, "2026-03-03T09:10:00Z"),
        ("2026-03-02 18:10 +08:00", 3600.0, "2026-03-02T10:10:00Z"),
        ("2026-03-03", 53_400.0, "2026-03-03T00:00:00Z"),
        ("08:00:00", 28_800.0, "2026-03-02T17:10:00Z"),
    ] {
        let found = &plan(&input, &[("deadline", deadline)])["deadline"];
        assert_eq!((&found["seconds"], &found["at"]), (&json!(seconds), &json!(at)), "{deadline}");
    }
    let east = case(input.as_str(), &[("zone", "+08:00")]).analyze().unwrap();
    let action = east.act("plan", &owned(&[("deadline", "18:10")]), Lang::En).unwrap();
    assert!(prose(&action).contains("by 2026-03-02 18:10 UTC+08:00, 60 min after the last snapshot"));
}

#[test]
fn a_deadline_that_cannot_be_placed_is_refused() {
    let timed = short_of_members();
    let undated = timed.replace("2026-03-02T", "");
    let untimed: String = timed.split_inclusive('\n').filter(|line| !line.starts_with('#')).collect();
    for (input, deadline, cause) in [
        (&timed, "2026-03-02 09:00", "had passed by the last snapshot, at 2026-03-02 09:10 UTC"),
        (&timed, "2026-04-31 09:00", "not in the calendar"),
        (&timed, "08:00 next week", "a time of day such as 08:00"),
        (&untimed, "08:00", "needs the time of the last snapshot"),
        (&undated, "2026-03-03 08:00", "The snapshots have no date"),
    ] {
        assert!(refusal(input, "plan", &[("deadline", deadline)]).contains(cause), "{deadline}");
    }
    assert_eq!(plan(&undated, &[("deadline", "10:10")])["deadline"]["seconds"], 3600.0);
    assert_eq!(plan(&untimed, &[("deadline", "1h")])["deadline"]["at"], Value::Null);
}

#[test]
fn topics_are_cut_into_ranges_one_by_one() {
    let mut partitions = even(5, 1, 9000, 10, 20);
    partitions.extend(even(2, 1, 9000, 10, 20).into_iter().map(|one| Steady { topic: "refunds", ..one }));
    let plan = plan(&snapshots(&partitions, 5), &[("members", "3")]);
    let shares: Vec<&Value> = plan["assignment"].as_array().unwrap().iter().map(|share| &share["partitions"]).collect();
    let expected = json!([["orders:0", "orders:1", "refunds:0"], ["orders:2", "orders:3", "refunds:1"], ["orders:4"]]);
    assert_eq!((json!(shares), &plan["useful_members"]), (expected, &json!(5)));
}

#[test]
fn members_that_keep_up_reveal_no_capacity() {
    let input = snapshots(&even(4, 2, 50, 100, 100), 11);
    let plan = plan(&input, &[("traffic", "3")]);
    assert_eq!((&plan["capacity"], &plan["drain"]["outcome"]), (&Value::Null, &json!("unknown")));
    assert!(plan["notes"][0].as_str().unwrap().starts_with("Capacity is unknown"));
    assert_eq!(plan["current_drain"]["outcome"], "caught-up");
}

#[test]
fn with_no_change_the_plan_agrees_with_the_report() {
    let input = fixture("recordings/scale-out-a.txt");
    let (planned, reported) = (&plan(&input, &[])["drain"], &report(input.as_str(), &[])["groups"][0]["drain"]);
    assert_eq!(planned["outcome"], "draining");
    for figure in ["seconds", "low", "high"] {
        assert_near(&planned[figure], reported[figure].as_f64().unwrap());
    }
}

#[test]
fn a_hot_partition_is_beyond_any_member_count() {
    let mut partitions = even(4, 4, 50, 100, 100);
    partitions[1] = Steady { lag: 80_000, produce: 500, consume: 300, ..partitions[1] };
    let plan = plan(&snapshots(&partitions, 11), &[("members", "8")]);
    assert_eq!((&plan["capacity"]["rate"], &plan["overloaded"]), (&json!(300.0), &json!(["orders:1"])));
    let outcomes: Vec<&Value> = plan["curve"].as_array().unwrap().iter().map(|it| &it["drain"]["outcome"]).collect();
    assert_eq!(outcomes, ["never"; 5]);
    assert!(!act(&snapshots(&partitions, 11), "plan", &[]).html.contains("<svg"));
}

#[test]
fn one_slow_member_does_not_set_the_speed_of_the_rest() {
    let mut partitions = even(4, 4, 50, 100, 100);
    partitions[3] = Steady { lag: 80_000, consume: 20, ..partitions[3] };
    let plan = plan(&snapshots(&partitions, 11), &[]);
    assert_eq!(plan["capacity"], json!({"rate": 100.0, "slowest": 20.0, "fastest": 100.0, "basis": "measured"}));
    assert_eq!((&plan["overloaded"], &plan["assignment"][0]["seconds"]), (&json!([]), &json!(0.0)));
}

#[test]
fn a_stuck_partition_is_not_a_matter_of_capacity() {
    let mut partitions = even(4, 2, 50, 100, 100);
    partitions[3].consume = 0;
    let plan = plan(&snapshots(&partitions, 11), &[("members", "4")]);
    assert_eq!((&plan["stalled"], &plan["capacity"]), (&json!(["orders:3"]), &Value::Null));
    assert!(plan["notes"][0].as_str().unwrap().contains("Neither members nor speed"));
}

#[test]
fn one_snapshot_needs_typed_rates() {
    let input = snapshots(&even(6, 2, 100_000, 0, 0), 1);
    assert_eq!(plan(&input, &[("members", "6")])["drain"]["outcome"], "unknown");
    let typed = plan(&input, &[("members", "6"), ("produce-rate", "600"), ("consume-rate", "500")]);
    assert_near(&typed["drain"]["seconds"], 100_000.0 / 150.0);
    assert_eq!(typed["capacity"]["basis"], "typed");
}

#[test]
fn without_owners_the_member_count_must_be_given() {
    let cut = |line: &str| line.split(' ').take(6).collect::<Vec<_>>().join(" ") + "\n";
    let input: String = short_of_members().lines().map(cut).collect();
    assert!(prose(&act(&input, "plan", &[("members", "6")])).contains("--current-members"));
    assert_near(&plan(&input, &[("members", "6"), ("current-members", "3")])["drain"]["seconds"], 212_000.0 / 160.0);
}

/// The new members joined between two snapshots, so the true drain time is known to within that gap.
#[test]
fn real_scale_outs_are_foretold_from_before_they_began() {
    for name in ["recordings/scale-out-a", "recordings/scale-out-b"] {
        let answer: Value = serde_json::from_str(&fixture(&format!("{name}.json"))).unwrap();
        let mut whole = dump(fixture(&format!("{name}.txt")), &[]);
        let snapshots = whole["snapshots"].as_array().unwrap().clone();
        let members = |snapshot: &Value| {
            snapshot["rows"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["member"].to_string())
                .collect::<BTreeSet<_>>()
                .len()
        };
        let joined = snapshots.iter().position(|snapshot| members(snapshot) > 2).unwrap();
        let second =
            |at: usize| snapshots[at]["time"].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second() as f64;
        let drained = second(snapshots.len() - 1) + answer["drain_seconds"].as_f64().unwrap();
        let (shortest, longest) = (drained - second(joined), drained - second(joined - 1));

        whole = json!({"schema": 1, "snapshots": snapshots[..joined]});
        let plan = plan(&whole.to_string(), &[("members", "6")]);
        let [seconds, low, high] = ["seconds", "low", "high"].map(|figure| plan["drain"][figure].as_f64().unwrap());
        println!("{name}: {seconds} s ({low} to {high}) against {shortest} to {longest}");
        assert_eq!((&plan["current_members"], &plan["current_drain"]["outcome"]), (&json!(2), &json!("never")));
        assert!(low <= shortest && longest <= high, "{name}");
        assert!((shortest * 0.95..=longest * 1.05).contains(&seconds), "{name}");
    }
}
