//! Seven things that a report never says, each tried on seeded simulations whose truth is known.

use std::collections::BTreeSet;

use fastrand::Rng;
use laglens::{Format, Lang};
use serde_json::Value;

use super::simulator::{Capture, Change, Cycle, DAY, Form, Group, HOUR, Kind, MINUTE, Scenario, Story, Timing, seeds};
use super::tally::{Tally, require};
use super::{findings, unwrapped, verdict};
use crate::support::{case, report};

const ACCEPTABLE_DELAY: f64 = 5.0 * MINUTE;

/// What LagLens says about one input, in English.
struct Outputs {
    json: Value,
    text: String,
    reply: String,
}

fn outputs(input: &str, options: &[(&str, &str)]) -> Outputs {
    let analysis = case(input, options).analyze().unwrap();
    let json = serde_json::from_str(&analysis.render(Format::Json, Lang::En)).unwrap();
    let text = unwrapped(&analysis.render(Format::Text, Lang::En));
    Outputs { json, text, reply: analysis.reply(Lang::En) }
}

fn print(capture: &Capture, form: Form) -> String {
    form.print(&[Group { name: "billing", topic: "orders", capture: capture.clone() }])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is no list"))
}

/// Each kind of story with a few seeds, and a name for each. The kinds begin at different paces.
fn stories(usual: u64) -> impl Iterator<Item = (String, Story)> {
    let of_kind = move |kind: Kind| {
        let seeds = seeds(usual).map(move |seed| 1000 + seed + kind as u64);
        seeds.map(move |seed| (format!("{kind:?}-{seed}"), Story::new(kind, seed)))
    };
    Kind::ALL.into_iter().flat_map(of_kind)
}

/// A group that is behind, sampled often enough for a few samples to give a rate.
fn behind(seed: u64, capacity: f64, seconds: f64) -> Scenario {
    Scenario { gap: 30.0, duration: 3000.0, ..Scenario::random(seed, capacity).sized(2, 3).behind_by(seconds) }
}

/// Two pastes: the first ten minutes, and `samples` of what follows half an hour later.
fn two_pastes(scenario: Scenario, samples: usize) -> Capture {
    let capture = Scenario { holes: Vec::from_iter(Some(600.0..2400.0)), ..scenario }.capture();
    capture.slice(0..capture.until(600.0).samples.len() + samples)
}

fn check_not_calm(input: &str, options: &[(&str, &str)], wait: f64) -> Result<(), String> {
    let Outputs { json, reply, .. } = outputs(input, options);
    let drain = &json["groups"][0]["drain"]["outcome"];
    require!(verdict(&json) != "keeping-up" && drain != "caught-up", "{}, {drain} after {wait:.0} s", verdict(&json));
    let said = format!("{} {reply}", json["summary"])
        .to_lowercase()
        .replace("not keeping up", "")
        .replace("not caught up", "");
    let calm = ["keeping up", "caught up", "nothing needs changing"].into_iter().find(|words| said.contains(words));
    require!(calm.is_none(), "says {calm:?} after {wait:.0} s");
    Ok(())
}

#[test]
fn keeping_up_while_an_offset_has_waited_too_long() {
    let mut tally = Tally::default();
    // A scheduled job commits once a run, so what waits for its next run is not late.
    let is_continuous = |story: &Story| story.groups.len() == 1 && story.kind != Kind::ScheduledConsumer;
    for (index, (name, whole)) in stories(2).filter(|(_, story)| is_continuous(story)).enumerate() {
        let (rng, samples) = (&mut Rng::with_seed(index as u64), &whole.capture().samples);
        for form in Form::ALL {
            // Samples bound a wait only to within their gap.
            let limit = whole.commit_interval + ACCEPTABLE_DELAY + 2.0 * whole.gap;
            let late = samples.iter().filter(|(_, rows)| rows.iter().any(|row| row.wait > limit));
            let Some((time, _)) = rng.choice(late.collect::<Vec<_>>()) else { continue };
            let story = whole.until(*time);
            let (name, input) = (format!("never-1-{name}-{form:?}"), story.print(form));
            tally.run(&name, &input, || check_not_calm(&input, &[], story.capture().wait()));
        }
    }
    let (of_stories, mut tried) = (tally.runs, BTreeSet::new());
    for seed in seeds(12) {
        // A backlog that stands, one that passes a stated limit, and one that builds up each afternoon.
        let daily = Scenario::random(seed, 1.1).monitored(5.0 * MINUTE, 3.0 * DAY + (3 + seed % 12) as f64 * HOUR);
        let cases = [
            ("standing", behind(seed, 1.0, 1200.0), &[][..], ACCEPTABLE_DELAY),
            ("limit", behind(seed, 1.0, 200.0), &[("sla", "30s")], 30.0),
            ("daily", daily.cycling(Cycle::Daily(0.5)), &[], ACCEPTABLE_DELAY),
        ];
        for (name, scenario, options, delay) in cases {
            let capture = scenario.capture();
            if capture.wait() > scenario.commit_interval + delay + 2.0 * scenario.gap {
                tried.insert(name);
                let input = print(&capture, Form::ALL[seed as usize % 3]);
                tally
                    .run(&format!("never-1-{name}-{seed}"), &input, || check_not_calm(&input, options, capture.wait()));
            }
        }
    }
    tally.assert_faultless(100);
    assert!(of_stories >= 70 && tried.len() == 3, "only {of_stories} stories and {tried:?} were checked");
}

#[test]
fn a_lag_of_one_moment_with_the_drain_time_of_another() {
    let (mut tally, mut forecasts) = (Tally::default(), 0);
    for seed in seeds(60) {
        // By the second paste, most of the backlog has gone.
        let scenario = behind(seed, 1.5, 1500.0);
        let surplus = 0.5 * scenario.traffic.iter().sum::<f64>();
        let (samples, is_timed) = [(1, false), (1, true), (8, true)][seed as usize % 3];
        let capture = two_pastes(scenario, samples);
        let mut input = capture.text();
        if !is_timed {
            let last_time = input.rfind("2026-").unwrap();
            input.replace_range(last_time..last_time + "2026-03-02T09:00:00Z".len(), "");
        }
        tally.run(&format!("never-2-{seed}"), &input, || {
            let report = report(&*input, &[]);
            let group = &report["groups"][0];
            let lag = group["total_lag"].as_i64().unwrap();
            let quoted = report["summary"].as_str().unwrap().replace(',', "");
            require!(quoted.contains(&lag.to_string()), "the summary lacks the lag of {lag}: {quoted}");
            if let Some(seconds) = group["drain"]["seconds"].as_f64() {
                forecasts += 1;
                let needed = lag as f64 / surplus;
                require!((0.6..1.6).contains(&(seconds / needed)), "{lag} needs {needed:.0} s, not {seconds:.0} s");
            }
            Ok(())
        });
    }
    tally.assert_faultless(60);
    assert!(forecasts >= tally.runs / 3, "only {forecasts} forecasts were checked");
}

#[test]
fn a_present_rate_from_across_a_change() {
    let (mut tally, mut rates) = (Tally::default(), 0);
    for seed in seeds(72) {
        let scenario = behind(seed, 0.7, 3000.0);
        let changes = [(Change::Members(6), 3.0), (Change::Speed(3.0), 3.0), (Change::Members(1), 0.5)];
        let (change, factor) = changes[seed as usize % 3].clone();
        let truth = factor * scenario.speed * scenario.members as f64;
        let capture = two_pastes(scenario.with(1500.0, change), [1, 2, 4, 12][seed as usize / 3 % 4]);
        let input = print(&capture, Form::ALL[seed as usize / 12 % 2]);
        tally.run(&format!("never-3-{seed}"), &input, || {
            if let Some(rate) = report(&*input, &[])["groups"][0]["consume_rate"].as_f64() {
                rates += 1;
                require!((rate / truth - 1.0).abs() < 0.25, "consumes {truth:.0}/s now, not {rate:.0}/s");
            }
            Ok(())
        });
    }
    tally.assert_faultless(72);
    assert!(rates >= tally.runs / 4, "only {rates} rates were checked");
}

#[test]
fn a_total_treated_as_a_partition() {
    const OF_PARTITIONS: [&str; 8] = [
        "stuck-partition",
        "hot-partition",
        "slow-partition",
        "partition-skew",
        "partition-limit",
        "idle-members",
        "slow-member",
        "stalled-member",
    ];
    let mut tally = Tally::default();
    for (name, whole) in stories(2) {
        let story = whole.at(Timing::Open).unwrap_or(whole);
        for form in [Form::Sums, Form::Totals] {
            let input = story.print(form);
            tally.run(&format!("never-4-{name}-{form:?}"), &input, || {
                let Outputs { json, text, reply } = outputs(&input, &[]);
                for item in findings(&json).iter().chain(list(&json["incidents"])) {
                    let code = item["code"].as_str().unwrap();
                    require!(
                        !OF_PARTITIONS.contains(&code) && list(&item["partitions"]).is_empty(),
                        "{code} of a total"
                    );
                }
                let said = text + &reply;
                let words = ["1 partition", "[0]"].into_iter().find(|words| said.contains(words));
                require!(words.is_none(), "says {words:?}");
                Ok(())
            });
        }
    }
    tally.assert_faultless(60);
}

#[test]
fn nothing_found_about_what_could_not_be_checked() {
    let mut tally = Tally::default();
    for (name, whole) in stories(1) {
        let Some(story) = whole.at(Timing::Open).filter(|story| !story.capture().incidents.is_empty()) else {
            continue;
        };
        let count = story.capture().samples.len();
        let glimpse = story.capture().slice(count - 1..count);
        let inputs = Form::ALL.map(|form| (format!("{form:?}"), story.print(form)));
        for (form, input) in inputs.into_iter().chain([("snapshot".to_owned(), glimpse.text())]) {
            tally.run(&format!("never-5-{name}-{form}"), &input, || {
                let Outputs { json, text, .. } = outputs(&input, &[]);
                let found = findings(&json).iter().chain(list(&json["incidents"])).map(|item| &item["code"]);
                let unchecked = list(&json["not_checked"]).iter().flat_map(|item| list(&item["codes"]));
                let named: Vec<&Value> = found.chain(unchecked).collect();
                // No form has log starts, so loss is never ruled out.
                let causes = story.capture().incidents.iter().map(|incident| incident.cause.code);
                for code in causes.chain(["records-lost"]) {
                    require!(named.iter().any(|named| *named == code), "{code} is neither found nor left unchecked");
                }
                let is_behind = story.capture().wait() > ACCEPTABLE_DELAY && form != "snapshot";
                let is_passed = json["groups"][0]["standing"] == "quiet" || text.contains("No problem was found");
                require!(!(is_behind && is_passed), "nothing is found in a group that is behind");
                Ok(())
            });
        }
    }
    tally.assert_faultless(60);
}

/// Each step of the reply that asks for more members.
fn calls_for_members(reply: &str) -> Vec<String> {
    let steps = reply.split_once("What to do:").map_or("", |(_, rest)| rest.split("\n\n").next().unwrap());
    let steps = steps.lines().map(|step| step.to_lowercase().replace("not add", ""));
    steps.filter(|step| ["add members", "add more members"].iter().any(|words| step.contains(words))).collect()
}

#[test]
fn advice_that_the_input_refutes() {
    let mut tally = Tally::default();
    for seed in seeds(12) {
        let short = behind(seed, 0.6, 600.0);
        // The same words must be found where they are right, or their absence below would show nothing.
        assert_ne!(calls_for_members(&outputs(&short.capture().text(), &[]).reply), [""; 0], "seed {seed}");
        let capped = Scenario { ceiling: 2.0 * short.speed, ..short }.with(1500.0, Change::Members(3));
        let full = behind(seed, 1.5, 0.0).sized(4, 1).with(1500.0, Change::Traffic(3.0));
        let cases = [("capped", capped.capture()), ("capped-pastes", two_pastes(capped, 12)), ("full", full.capture())];
        for (name, capture) in cases {
            let input = capture.text();
            tally.run(&format!("never-6-{name}-{seed}"), &input, || {
                let Outputs { json, reply, .. } = outputs(&input, &[]);
                require!(findings(&json).iter().all(|it| it["code"] != "too-few-members"), "too-few-members");
                let steps = calls_for_members(&reply);
                require!(steps.is_empty(), "advises {steps:?}");
                Ok(())
            });
        }
    }
    tally.assert_faultless(36);
}

#[test]
fn a_request_for_what_the_input_holds() {
    let mut tally = Tally::default();
    for (name, story) in stories(1) {
        for form in Form::ALL {
            let (held, input) = (["offsets", "second-snapshot", "times", "raw-offsets", "owners"], story.print(form));
            let held = match form {
                Form::Tables => &held[..],
                Form::Prometheus => &held[..4],
                Form::Sums | Form::Totals => &held[..3],
            };
            tally.run(&format!("never-6-{name}-{form:?}"), &input, || {
                let report = report(&*input, &[]);
                let needs: Vec<&str> =
                    list(&report["not_checked"]).iter().map(|it| it["needs"].as_str().unwrap()).collect();
                require!(needs.contains(&"log-starts"), "does not ask for log starts, which it lacks");
                require!(needs.iter().all(|need| !held.contains(need)), "asks for {needs:?}");
                Ok(())
            });
        }
    }
    tally.assert_faultless(60);
}

#[test]
fn critical_unless_someone_should_be_woken() {
    use Kind::*;
    let (mut tally, mut wakings) = (Tally::default(), 0);
    for (index, (name, whole)) in stories(2).enumerate() {
        for (timing, story) in Timing::ALL.into_iter().filter_map(|timing| Some((timing, whole.at(timing)?))) {
            let can_stop = [NoMembers, StalledGroup, StuckPartition, CrashLoop, StuckPartitionAndSurge];
            let has_stopped = timing == Timing::Open && can_stop.contains(&story.kind);
            let form = if has_stopped { Form::Tables } else { Form::ALL[(index + timing as usize) % 4] };
            let input = story.print(form);
            tally.run(&format!("never-7-{name}-{timing:?}-{form:?}"), &input, || {
                let report = report(&*input, &[]);
                let critical = findings(&report).iter().find(|finding| finding["severity"] == "critical");
                // The other way round too, so that the rule is not met by never waking anyone.
                wakings += usize::from(has_stopped);
                require!(critical.is_some() == has_stopped, "critical: {:?}", critical.map(|it| &it["title"]));
                Ok(())
            });
        }
    }
    tally.assert_faultless(60);
    assert!(wakings >= 10, "only {wakings} cases called for waking someone");
}
