//! Capacity and headroom against the simulator, which knows how fast its members are.

use serde_json::{Value, json};

use super::plan::plan;
use super::{act, prose};
use crate::diagnosis::simulator::{Change, Cycle, DAY, Form, Group, HOUR, MINUTE, Scenario, seeds};
use crate::support::report;

/// Three members with two partitions each, sampled every two minutes for eight hours.
fn hours(seed: u64, capacity: f64) -> Scenario {
    Scenario::random(seed, capacity).sized(3, 2).monitored(2.0 * MINUTE, 8.0 * HOUR)
}

fn stopped(scenario: Scenario, from: f64, seconds: f64) -> Scenario {
    let members = scenario.members;
    scenario.during(&(from..from + seconds), Change::Members(0), Change::Members(members))
}

fn group(text: &str) -> Value {
    report(text, &[])["groups"][0].take()
}

#[track_caller]
fn assert_holds(figures: &Value, truth: f64) {
    let [low, high] = ["low", "high"].map(|key| figures[key].as_f64().unwrap_or(f64::NAN));
    assert!((low..=high).contains(&truth) && high < 1.5 * low, "{figures} against {truth}");
}

#[test]
fn any_past_backlog_shows_what_a_member_can_do() {
    for seed in seeds(4) {
        let (calm, period) = (hours(seed, 1.6), 2.0 * HOUR..3.0 * HOUR);
        for scenario in [
            stopped(calm.clone(), period.start, HOUR),
            calm.clone().during(&period, Change::Traffic(2.5), Change::Traffic(0.4)),
            calm.clone().during(&period, Change::Speed(0.25), Change::Speed(4.0)),
        ] {
            let groups = [Group { name: "billing", topic: "orders", capture: scenario.capture() }];
            for text in [Form::Tables, Form::Prometheus].map(|form| form.print(&groups)) {
                let group = group(&text);
                assert_holds(&group["capacity"], calm.speed);
                assert_holds(&group["headroom"], 1.6);
                assert_eq!(group["headroom"]["outage_seconds"], 300.0);
                assert_eq!(plan(&text, &[("traffic", "2")])["drain"]["outcome"], "never");
                assert_eq!(plan(&text, &[("traffic", "2"), ("members", "6")])["drain"]["outcome"], "caught-up");
            }
        }
    }
}

#[test]
fn the_latest_backlog_wins() {
    let first = stopped(hours(1, 3.0), HOUR, HOUR);
    let scenario = stopped(first.with(4.0 * HOUR, Change::Speed(0.5)), 5.0 * HOUR, 0.5 * HOUR);
    assert_holds(&group(&scenario.capture().text())["capacity"], scenario.speed / 2.0);
}

#[test]
fn keeping_up_with_more_since_then_leaves_only_a_floor() {
    let faster = stopped(hours(2, 1.5), HOUR, 0.5 * HOUR).with(4.0 * HOUR, Change::Speed(3.0));
    let scenario = faster.with(5.0 * HOUR, Change::Traffic(3.0));
    let capacity = &group(&scenario.capture().text())["capacity"];
    assert_eq!((&capacity["at_least"], &capacity["high"]), (&json!(true), &Value::Null));
    assert!((1.5..3.0).contains(&(capacity["rate"].as_f64().unwrap() / scenario.speed)), "{capacity}");
}

#[test]
fn without_a_backlog_headroom_is_a_lower_bound_or_left_out() {
    let calm = hours(3, 4.0);
    assert_eq!(group(&calm.capture().text())["headroom"], Value::Null);
    let text = calm.during(&(HOUR..2.0 * HOUR), Change::Traffic(2.5), Change::Traffic(0.4)).capture().text();
    let headroom = &group(&text)["headroom"];
    assert!(headroom["at_least"] == true && (1.8..2.6).contains(&headroom["factor"].as_f64().unwrap()), "{headroom}");
    assert!(prose(&act(&text, "plan", &[])).contains("Headroom: the group can take at least"));
}

#[test]
fn a_stopped_group_is_planned_from_its_earlier_recovery() {
    let scenario = stopped(hours(0, 2.0), HOUR, HOUR).with(7.0 * HOUR, Change::Members(0));
    let text = scenario.capture().text();
    assert!(prose(&act(&text, "plan", &[])).contains("The group has no members now."));
    let seconds = plan(&text, &[("members", "3")])["drain"]["seconds"].as_f64().unwrap();
    assert!((seconds / HOUR - 1.0).abs() < 0.1, "{seconds}");
}

#[test]
fn members_that_added_nothing_are_promised_nothing() {
    let short = Scenario::random(5, 0.8)
        .sized(2, 6)
        .behind_by(HOUR)
        .monitored(MINUTE, HOUR)
        .with(0.5 * HOUR, Change::Members(4));
    let limited = Scenario { ceiling: 2.0 * short.speed, ..short.clone() };
    let options = [("members", "12"), ("deadline", "2h")];
    let [free, capped] = [short, limited].map(|scenario| plan(&scenario.capture().text(), &options));
    assert_eq!((&free["drain"]["outcome"], &capped["drain"]["outcome"]), (&json!("draining"), &json!("never")));
    assert_eq!(capped["deadline"]["members"], Value::Null);
    assert!(capped["notes"].to_string().contains("counts no gain from more of them"));
}

fn days(seed: u64, capacity: f64, duration: f64) -> Scenario {
    let scenario = Scenario::random(seed, capacity).sized(3, 8).monitored(10.0 * MINUTE, duration);
    scenario.cycling(Cycle::Daily(0.6)).cycling(Cycle::Wander(0.05))
}

#[test]
fn headroom_is_against_the_daily_peak_at_any_hour() {
    for hour in [5.0, 17.0] {
        let text = stopped(days(4, 2.4, 3.0 * DAY + hour * HOUR), DAY, 3.0 * HOUR).capture().text();
        assert_holds(&group(&text)["headroom"], 2.4 / 1.6);
        assert!(prose(&act(&text, "plan", &[])).contains("its daily peak of"));
    }
}

/// The group has been stopped for eight hours, and starts again with as many members as the plan says.
#[test]
fn the_planned_members_meet_the_deadline_under_daily_traffic() {
    for seed in seeds(8) {
        let (end, deadline) = (3.0 * DAY + (seed % 8) as f64 * 3.0 * HOUR, 5.0 * HOUR);
        let scenario = stopped(days(seed, 1.7, end), DAY, 3.0 * HOUR).with(end - 8.0 * HOUR, Change::Members(0));
        let plan = plan(&scenario.capture().text(), &[("deadline", "5h")]);
        let truth = |members: u64| {
            let restarted = scenario.clone().with(end + 1.0, Change::Members(members as usize));
            restarted.capture_and_drain().drain_seconds.unwrap_or(f64::INFINITY)
        };
        let [fewest, safe] = ["members", "safe_members"].map(|key| plan["deadline"][key].as_u64().unwrap());
        let [fewer, planned, sure] = [fewest - 1, fewest, safe].map(truth).map(|seconds| seconds / deadline);
        println!("{fewest} members take {planned:.2} of the time, one fewer {fewer:.2}, and {safe} take {sure:.2}");
        assert!(sure <= 1.0 && planned < 1.05 && fewer > 0.95, "seed {seed}");
        assert!(plan["notes"].to_string().contains("Traffic follows its daily cycle"));
    }
}
