//! Properties over thousands of seeded simulations. Run with `--nocapture` for the figures in docs/methods.md.

use fastrand::Rng;
use serde_json::Value;

use super::simulator::{Capture, Change, Scenario};
use super::{alarms, findings, firm_alarms, verdict};
use crate::support::report;

fn diagnose(scenario: &Scenario) -> Value {
    report(scenario.capture().text(), &[])
}

/// An input that was not read would raise no alarm either.
fn read_whole(capture: &Capture, input: String) -> Value {
    let report = report(input, &[]);
    assert_eq!(report["groups"][0]["total_lag"], capture.lag());
    report
}

/// Runs `fault` on each seed and fails if more than `allowed` of them give one.
fn check(name: &str, seeds: u64, allowed: f64, fault: impl Fn(u64, &mut Rng) -> Option<String>) {
    let faults: Vec<String> = (0..seeds)
        .filter_map(|seed| Some(format!("seed {seed}: {}", fault(seed, &mut Rng::with_seed(!seed))?)))
        .collect();
    println!("{name}: {} of {seeds} wrong {faults:#?}", faults.len());
    assert!(faults.len() as f64 <= allowed * seeds as f64, "{name}: {:#?}", &faults[..faults.len().min(8)]);
}

fn describe(scenario: &Scenario, report: &Value) -> String {
    let Scenario { gap, jitter, commit_interval, members, noise, .. } = scenario;
    let shape = format!("{members} members, {} partitions, {:.0}/s", scenario.traffic.len(), scenario.traffic[0]);
    format!(
        "{} {:?} ({shape}, noise {noise:.2}, gap {gap}+{jitter}, commits {commit_interval})",
        verdict(report),
        alarms(report)
    )
}

fn healthy(seed: u64, rng: &mut Rng) -> Scenario {
    let mut scenario = Scenario::random(seed, 2.0 + 8.0 * rng.f64());
    scenario.commit_interval = [1.0, 5.0, 5.0, 10.0, 30.0, 60.0, 10.0 + 50.0 * rng.f64()][rng.usize(..7)];
    match rng.usize(..5) {
        0 => {
            let (period, size) =
                (120.0 + 60.0 * rng.f64(), 30.0 * (scenario.speed / scenario.traffic[0] / 3.0 - 1.0).max(0.3));
            scenario.changes = (0..8).map(|burst| (20.0 + period * f64::from(burst), Change::Burst(size))).collect();
        }
        1 => scenario = scenario.with(300.0, Change::Traffic(0.2 + 1.5 * rng.f64())),
        2 => scenario.traffic.iter_mut().for_each(|traffic| *traffic *= rng.f64().powi(4)),
        _ => {}
    }
    scenario
}

#[test]
fn a_healthy_group_raises_no_alarm() {
    check("healthy, any alarm", 2000, 0.0, |seed, rng| {
        let scenario = healthy(seed, rng);
        let capture = scenario.capture();
        let report = read_whole(&capture, if seed % 4 == 0 { capture.csv() } else { capture.text() });
        (!alarms(&report).is_empty())
            .then(|| format!("{} {:?}", describe(&scenario, &report), scenario.changes.first()))
    });
}

#[test]
fn a_few_samples_of_a_healthy_group_give_at_most_a_suspicion() {
    check("healthy, two or three samples", 400, 0.0, |seed, rng| {
        let scenario = healthy(seed, rng);
        let capture = scenario.capture();
        (0..6).find_map(|_| {
            let first = rng.usize(..capture.samples.len() - 2);
            let few = capture.slice(first..first + rng.usize(2..=3));
            let report = read_whole(&few, few.text());
            (!firm_alarms(&report).is_empty()).then(|| describe(&scenario, &report))
        })
    });
}

#[test]
fn growth_of_five_percent_is_caught() {
    check("5% short", 300, 0.05, |seed, rng| {
        let scenario = Scenario::random(seed, 0.95).behind_by(20.0 * rng.f64());
        let report = diagnose(&scenario);
        assert_ne!(verdict(&report), "draining");
        (verdict(&report) != "growing").then(|| describe(&scenario, &report))
    });
}

#[test]
fn each_staged_cause_is_named() {
    type Stage = fn(Scenario, f64) -> Scenario;
    let causes: [(&str, f64, Stage); 9] = [
        ("too-few-members", 0.6, |scenario, _| scenario),
        ("partition-limit", 0.25, |scenario, _| Scenario { members: scenario.traffic.len(), ..scenario }),
        ("producer-surge", 1.6, |scenario, at| scenario.with(at, Change::Traffic(3.0))),
        ("consumer-slowdown", 2.5, |scenario, at| scenario.with(at, Change::Speed(0.2))),
        ("slow-member", 2.5, |scenario, _| Scenario { slow_member: Some((1, 0.2)), ..scenario }),
        ("hot-partition", 1.5, |mut scenario, _| {
            scenario.traffic[1] *= 6.0;
            scenario
        }),
        ("stuck-partition", 2.0, |scenario, at| scenario.with(at, Change::Pause(1))),
        ("stalled-member", 2.0, |scenario, at| scenario.with(at, Change::Hang(1))),
        ("no-members", 2.0, |scenario, at| scenario.with(at, Change::Members(0))),
    ];
    for (code, capacity, stage) in causes {
        check(code, 100, 0.03, |seed, rng| {
            let mut scenario = stage(Scenario::random(seed, capacity), 200.0 + 50.0 * rng.f64());
            scenario.commit_interval = [5.0, 5.0, 30.0][rng.usize(..3)];
            let report = diagnose(&scenario);
            (alarms(&report) != [code]).then(|| describe(&scenario, &report))
        });
    }
}

fn draining(seed: u64, rng: &mut Rng) -> Scenario {
    let capacity = 1.2 + rng.f64();
    let scenario = Scenario::random(seed, capacity);
    let (members, duration) = (scenario.members, scenario.duration);
    let seconds = (capacity - 1.0) * duration * (1.4 + 1.5 * rng.f64());
    match rng.usize(..5) {
        0 => Scenario { fetch: scenario.speed * (30.0 + 60.0 * rng.f64()), ..scenario }.behind_by(seconds + 100.0),
        1 => Scenario { members: 1, ..scenario }.behind_by(seconds).with(0.4 * duration, Change::Members(members)),
        2 => scenario
            .with(100.0, Change::Traffic(3.0 * capacity))
            .with(0.5 * duration, Change::Traffic(1.0 / 3.0 / capacity)),
        3 => Scenario { commit_interval: 30.0, ..scenario }.behind_by(seconds),
        _ => scenario.behind_by(seconds),
    }
}

#[test]
fn drain_ranges_hold_nine_times_in_ten() {
    let (runs, mut errors, mut widths, mut held) = (1000, Vec::new(), Vec::new(), 0);
    for seed in 0..runs {
        let scenario = draining(seed, &mut Rng::with_seed(!seed));
        let capture = scenario.capture_and_drain();
        let (report, truth) = (report(capture.text(), &[]), capture.drain_seconds.unwrap());
        let drain = &report["groups"][0]["drain"];
        assert_eq!(firm_alarms(&report), [""; 0], "seed {seed}: {}", describe(&scenario, &report));
        let [Some(seconds), Some(low), Some(high)] = ["seconds", "low", "high"].map(|field| drain[field].as_f64())
        else {
            errors.push(1.0);
            continue;
        };
        errors.push((seconds / truth - 1.0).abs());
        widths.push(high / low);
        held += u32::from((low..=high).contains(&truth));
    }
    errors.sort_by(f64::total_cmp);
    widths.sort_by(f64::total_cmp);
    let (error, late, width) = (errors[errors.len() / 2], errors[errors.len() * 95 / 100], widths[widths.len() / 2]);
    let held = f64::from(held) / runs as f64;
    println!(
        "drains: median error {error:.3}, 95th percentile {late:.3}, range held {held:.3}, median high/low {width:.2}, forecasts {}",
        widths.len()
    );
    assert!(error <= 0.05 && late <= 0.15 && width <= 1.5 && held >= 0.88);
}

#[test]
fn names_row_order_and_the_scale_of_offsets_change_nothing() {
    check("invariance", 300, 0.0, |seed, rng| {
        let mut scenario = match seed % 3 {
            0 => healthy(seed, rng),
            1 => draining(seed, rng),
            _ => Scenario::random(seed, 1.5)
                .with(250.0, [Change::Traffic(3.0), Change::Pause(0), Change::Hang(0)][rng.usize(..3)].clone()),
        };
        // Below this, single records matter, and a scaled copy is not the same incident.
        scenario.traffic.iter_mut().for_each(|traffic| *traffic = traffic.max(10.0));
        let capture = scenario.capture();
        let mut changed = capture.clone();
        for (_, rows) in &mut changed.samples {
            rng.shuffle(rows);
            for row in rows {
                (row.committed, row.end) = (row.committed * 1000 + (1 << 62), row.end * 1000 + (1 << 62));
            }
        }
        let (before, after) = (report(capture.text(), &[]), report(changed.text_as("订单.etl", "z_9"), &[]));
        let summary = |report: &Value| {
            let alarms = findings(report).iter().filter(|finding| finding["severity"] != "info");
            format!(
                "{} {:?}",
                verdict(report),
                alarms.map(|finding| format!("{} {}", finding["code"], finding["partitions"])).collect::<Vec<_>>()
            )
        };
        let seconds = |report: &Value| report["groups"][0]["drain"]["seconds"].as_f64().unwrap_or(1.0);
        let is_same = summary(&before) == summary(&after) && (seconds(&before) / seconds(&after) - 1.0).abs() < 0.05;
        (!is_same).then(|| {
            format!("{} {} became {} {}", summary(&before), seconds(&before), summary(&after), seconds(&after))
        })
    });
}
