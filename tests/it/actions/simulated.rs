//! Plans against the simulator, which then makes the change and measures the drain.

use fastrand::Rng;

use super::plan::plan;
use crate::diagnosis::simulator::{Change, Scenario};

const CASES: u64 = 60;

/// A group that is behind and barely copes, with a change that lets it drain, and the options that ask for it.
fn what_if(seed: u64) -> (Scenario, Change, (&'static str, String)) {
    let mut rng = Rng::with_seed(seed);
    let mut scenario = Scenario::random(seed, 0.8 + 0.3 * rng.f64()).behind_by(300.0 + 600.0 * rng.f64());
    scenario.traffic.iter_mut().for_each(|traffic| *traffic *= 0.9 + 0.2 * rng.f64());
    let (members, factor) = (scenario.traffic.len() + rng.usize(..3), 1.7 + rng.f64());
    match seed % 3 {
        0 => (scenario, Change::Members(members), ("members", members.to_string())),
        1 => (scenario, Change::Speed(factor), ("speed", factor.to_string())),
        _ => (scenario, Change::Traffic(1.0 / factor), ("traffic", (1.0 / factor).to_string())),
    }
}

/// The capture, and the true drain time when `change` is made right after its last snapshot.
fn outcome(scenario: Scenario, change: Change) -> (String, Option<f64>) {
    let capture = scenario.capture();
    // A sample's time is printed up to three seconds before its offsets are read.
    let last = capture.samples.last().unwrap().0;
    (capture.text(), scenario.with(last + 3.0, change).capture_and_drain().drain_seconds)
}

#[test]
fn estimates_are_close_and_ranges_hold_the_truth() {
    let (mut errors, mut held) = (Vec::new(), 0);
    for seed in 0..CASES {
        let (scenario, change, (option, value)) = what_if(seed);
        let (text, truth) = outcome(scenario, change);
        let (drain, truth) = (&plan(&text, &[(option, &value)])["drain"], truth.unwrap());
        let [seconds, low, high] = ["seconds", "low", "high"].map(|key| drain[key].as_f64().unwrap_or(f64::INFINITY));
        errors.push((seconds / truth - 1.0).abs());
        held += u64::from((low..=high).contains(&truth));
    }
    errors.sort_by(f64::total_cmp);
    let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    println!("median error {median:.3}, worst {worst:.3}; {held} of {CASES} ranges hold the truth");
    assert!(median < 0.05 && worst < 0.2 && held * 10 >= CASES * 9);
}

#[test]
fn every_member_count_is_told_right_on_uneven_partitions() {
    let traffic = vec![100.0, 20.0, 160.0, 60.0, 30.0, 120.0, 10.0];
    let scenario = Scenario { traffic, members: 2, speed: 200.0, ..Scenario::random(7, 1.0) }.behind_by(600.0);
    let mut outcomes = Vec::new();
    for members in 3..=8 {
        let (text, truth) = outcome(scenario.clone(), Change::Members(members));
        let drain = &plan(&text, &[("members", &members.to_string())])["drain"];
        match truth {
            None => assert_eq!(drain["outcome"], "never", "{members}"),
            Some(truth) => assert!(
                (drain["seconds"].as_f64().unwrap() / truth - 1.0).abs() < 0.15,
                "{members}: {drain} against {truth}"
            ),
        }
        outcomes.push(truth.is_some());
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
