//! Accuracy by kind of incident and form of input. Run with `--nocapture` for the table in docs/methods.md.

use serde_json::{Value, json};

use super::simulator::{Form, Group, Incident, Kind, MINUTE, START, Story, Timing, seeds};
use super::tally::{Tally, require};
use super::{alarms, findings};
use crate::support::report;

/// The share of each kind's runs that may be wrong.
const ALLOWED: f64 = 0.05;
/// A start or an end may be off by this many samples. An end may also be off by a tenth of the incident.
const SAMPLES_OFF: f64 = 3.0;
/// These say that there is a backlog and name no cause, so they are never a wrong cause.
const SYMPTOMS: [&str; 4] = ["falling-behind", "large-backlog", "standing-backlog", "partition-skew"];

/// The codes that name a staged cause as well as this form can show it.
fn right_codes(code: &'static str, form: Form) -> Vec<&'static str> {
    let (vaguer, is_hidden): (&[&str], bool) = match (code, form) {
        (_, Form::Totals) => (&[], true),
        // Each night's backlog has a surge for its cause. That it recurs is checked among the findings.
        ("recurring-backlog", _) => (&["producer-surge"], false),
        ("crash-loop", Form::Prometheus) => (&["stuck-partition"], false),
        ("slow-partition" | "slow-member", Form::Prometheus) => {
            (&["slow-member", "slow-partition", "consumer-slowdown"], true)
        }
        ("stuck-partition" | "crash-loop" | "slow-partition" | "slow-member", Form::Sums) => {
            (&["consumer-slowdown"], true)
        }
        ("hot-partition", Form::Sums) => (&["producer-surge"], true),
        _ => (&[], false),
    };
    [&[code][..], vaguer, if is_hidden { &SYMPTOMS } else { &[] }].concat()
}

/// Codes that are true of a cause besides its own, and so no false alarm.
fn companions(code: &str) -> &'static [&'static str] {
    match code {
        "shared-slowdown" => &["consumer-slowdown"],
        "crash-loop" => &["stuck-partition", "rebalance-loop"],
        "missing-members" => &["too-few-members"],
        _ => &[],
    }
}

fn right_verdicts(story: &Story, group: &Group, timing: Timing, form: Form) -> &'static [&'static str] {
    use Kind::*;
    if story.kind == ScheduledConsumer {
        // Its period is its commit interval. Lag alone shows a backlog that rises and falls, and not why.
        return if form == Form::Totals { &["keeping-up", "draining", "growing"] } else { &["keeping-up"] };
    }
    if story.kind == TrafficStopped || timing == Timing::Past || group.capture.incidents.is_empty() {
        // Lag alone cannot tell growth from commits that drift against samples of nearly the same period.
        return if form == Form::Totals && story.gap <= MINUTE { &["keeping-up", "unknown"] } else { &["keeping-up"] };
    }
    match (story.kind, timing, form) {
        // Tonight's backlog will clear as the others did.
        (_, Timing::Recovering, _) | (RecurringBacklog, ..) => &["draining"],
        (NoMembers, _, Form::Totals) => &["growing", "stalled", "stopped"],
        (NoMembers, ..) => &["stopped"],
        (StalledGroup, _, Form::Totals) => &["growing", "stalled"],
        (StalledGroup, ..) => &["stalled"],
        (StuckPartition | CrashLoop | StuckPartitionAndSurge, _, Form::Tables | Form::Prometheus) => &["stalled"],
        _ => &["growing"],
    }
}

fn code(item: &Value) -> &str {
    item["code"].as_str().unwrap()
}

fn seconds(time: &Value) -> Option<f64> {
    time.as_str().map(|time| (time.parse::<jiff::Timestamp>().unwrap().as_second() - START) as f64)
}

/// Causes at work together may be told as one incident or as one each.
fn check_episode(story: &Story, truth: &[Incident], told: &[&Value], form: Form) -> Result<(), String> {
    let start = truth.iter().map(|incident| incident.cause.period.start).fold(f64::INFINITY, f64::min);
    let end = truth.iter().map(|incident| incident.end.unwrap_or(f64::INFINITY)).fold(start, f64::max);
    require!((1..=truth.len()).contains(&told.len()), "{} incidents for the one from {start:.0} s", told.len());
    for incident in told {
        let is_right = truth.iter().any(|truth| right_codes(truth.cause.code, form).contains(&code(incident)));
        require!(is_right, "an incident is called {}", code(incident));
    }
    let told_start = told.iter().map(|incident| seconds(&incident["start"]).unwrap()).fold(f64::INFINITY, f64::min);
    let told_end = told.iter().map(|incident| seconds(&incident["end"]).unwrap_or(f64::INFINITY)).fold(0.0, f64::max);
    let slack = SAMPLES_OFF * story.gap + story.commit_interval;
    require!((told_start - start).abs() <= slack, "starts at {told_start} s, not {start:.0} s");
    let is_near = end.is_finite() && (told_end - end).abs() <= slack + 0.1 * (end - start);
    require!(told_end == end || is_near, "ends at {told_end} s, not {end:.0} s");
    Ok(())
}

fn check_incidents(story: &Story, group: &Group, report: &Value, form: Form) -> Result<(), String> {
    let all = report["incidents"].as_array().ok_or("the report has no incidents")?;
    // Whether each run of a scheduled consumer is listed is left open, but not what it is called.
    let is_run = |incident: &Value| story.kind == Kind::ScheduledConsumer && is_schedule(incident, form);
    let mut left: Vec<&Value> = all.iter().filter(|it| it["group"] == group.name && !is_run(it)).collect();
    // Traffic that stops leaves no backlog, so it is a finding and no incident.
    let backlogs = if story.kind == Kind::TrafficStopped { &[] } else { &group.capture.incidents[..] };
    for truth in backlogs.chunk_by(|one, next| one.cause.period.end == next.cause.period.end) {
        let (start, end) = (truth[0].cause.period.start, truth[0].end.unwrap_or(f64::INFINITY));
        let overlaps = |told: &&Value| {
            seconds(&told["start"]).unwrap() <= end && seconds(&told["end"]).is_none_or(|told| told >= start)
        };
        let told: Vec<&Value>;
        (told, left) = left.into_iter().partition(overlaps);
        check_episode(story, truth, &told, form)?;
    }
    require!(left.is_empty(), "a false incident: {}", left[0]);
    Ok(())
}

/// Lag alone does not show members coming and going.
fn is_schedule(item: &Value, form: Form) -> bool {
    code(item) == "scheduled-consumer" || (form == Form::Totals && code(item) == "recurring-backlog")
}

fn check_findings(story: &Story, group: &Group, report: &Value, timing: Timing, form: Form) -> Result<(), String> {
    let is_about = |finding: &&Value| {
        finding["group"] == group.name || finding["groups"].as_array().unwrap().contains(&group.name.into())
    };
    let own: Vec<&Value> = findings(report).iter().filter(is_about).collect();
    let raised: Vec<&Value> = own.iter().copied().filter(|finding| finding["severity"] != "info").collect();
    let truth = &group.capture.incidents;
    for alarm in &raised {
        let is_true = |Incident { cause, .. }: &Incident| {
            [&right_codes(cause.code, form)[..], companions(cause.code), &SYMPTOMS].concat().contains(&code(alarm))
        };
        let is_excused = story.kind == Kind::ScheduledConsumer && form == Form::Totals && is_schedule(alarm, form);
        require!(is_excused || truth.iter().any(is_true), "a false alarm: {}", code(alarm));
    }
    match story.kind {
        Kind::ScheduledConsumer => {
            require!(own.iter().any(|finding| is_schedule(finding, form)), "the schedule is not named");
        }
        Kind::RecurringBacklog => {
            require!(own.iter().any(|finding| code(finding) == "recurring-backlog"), "no recurring-backlog");
        }
        _ if timing == Timing::Open => {
            // Stopped traffic harms no reader, so it may be told as information.
            let candidates = if story.kind == Kind::TrafficStopped { &own } else { &raised };
            return check_causes(truth, candidates, form);
        }
        _ => {}
    }
    Ok(())
}

/// Each cause has a finding, on its own partitions. A sum shows one of two causes at best.
fn check_causes(truth: &[Incident], findings: &[&Value], form: Form) -> Result<(), String> {
    let is_named = |Incident { cause, .. }: &Incident| {
        findings.iter().any(|finding| {
            let told = finding["partitions"].as_array().unwrap();
            let is_staged = |partition: &Value| cause.partitions.iter().any(|staged| partition == staged);
            let is_placed =
                form >= Form::Sums || cause.partitions.is_empty() || (!told.is_empty() && told.iter().all(is_staged));
            right_codes(cause.code, form).contains(&code(finding)) && is_placed
        })
    };
    let missed: Vec<_> = truth.iter().filter(|incident| !is_named(incident)).map(|it| &it.cause).collect();
    let is_enough = missed.is_empty() || (form >= Form::Sums && missed.len() < truth.len());
    require!(is_enough, "no finding of {} on {:?}", missed[0].code, missed[0].partitions);
    Ok(())
}

fn check(story: &Story, report: &Value, timing: Timing, form: Form) -> Result<(), String> {
    for (index, group) in story.groups.iter().enumerate() {
        let verdict = report["groups"][index]["verdict"].as_str().unwrap();
        let check = || {
            check_incidents(story, group, report, form)?;
            require!(right_verdicts(story, group, timing, form).contains(&verdict), "the verdict is wrong");
            check_findings(story, group, report, timing, form)
        };
        check().map_err(|fault| format!("{}: {fault} ({verdict}, {:?})", group.name, alarms(report)))?;
    }
    Ok(())
}

/// Prints a row for each timing, with the right runs and all runs in each form.
fn measure(kind: Kind) -> Tally {
    let (mut tally, mut cells) = (Tally::default(), [[(0, 0); Form::ALL.len()]; Timing::ALL.len()]);
    for seed in seeds(if kind == Kind::Healthy { 24 } else { 4 }) {
        let whole = Story::new(kind, seed);
        for (timing, row) in Timing::ALL.into_iter().zip(&mut cells) {
            let Some(story) = whole.at(timing) else { continue };
            for (form, (right, runs)) in Form::ALL.into_iter().zip(row) {
                // Lag is small with traffic and without it.
                if kind == Kind::TrafficStopped && form == Form::Totals {
                    continue;
                }
                let (name, input) = (format!("{kind:?}-{timing:?}-{form:?}-{seed}"), story.print(form));
                *right += u32::from(tally.run(&name, &input, || check(&story, &report(&*input, &[]), timing, form)));
                *runs += 1;
            }
        }
    }
    for (timing, row) in Timing::ALL.into_iter().zip(cells).filter(|(_, row)| row[0].1 > 0) {
        let cells = row.map(|(right, runs)| if runs == 0 { "–".to_owned() } else { format!("{right} of {runs}") });
        println!("| {kind:?} | {timing:?} | {} |", cells.join(" | "));
    }
    tally
}

/// `LAGLENS_KIND=CrashLoop` runs one kind.
#[test]
fn each_kind_of_incident_is_found_dated_and_named() {
    let only = std::env::var("LAGLENS_KIND").ok();
    let kinds = Kind::ALL.into_iter().filter(|kind| only.as_ref().is_none_or(|only| *only == format!("{kind:?}")));
    println!("\n| Kind | Moment | Tables | Prometheus | Sums | Totals |\n|---|---|---|---|---|---|");
    let tallies: Vec<(Kind, Tally)> = kinds.map(|kind| (kind, measure(kind))).collect();
    assert!(!tallies.is_empty(), "the kinds are {:?}", Kind::ALL);
    let mut failed = Vec::new();
    for (kind, tally) in tallies {
        assert!(tally.runs >= 24, "{kind:?} had only {} runs", tally.runs);
        if !tally.faults.is_empty() {
            println!("\n{kind:?}: {} of {} wrong\n{}", tally.faults.len(), tally.runs, tally.first_faults());
        }
        let allowed = if kind == Kind::Healthy { 0.0 } else { ALLOWED };
        failed.extend((tally.faults.len() as f64 > allowed * tally.runs as f64).then_some(kind));
    }
    assert_eq!(failed, []);
}

#[test]
fn the_truth_passes_the_check_and_each_error_fails_it() {
    let story = Story::new(Kind::StuckPartition, 1).at(Timing::Open).unwrap();
    let cause = &story.capture().incidents[0].cause;
    let time = |seconds: f64| json!(jiff::Timestamp::from_second(START + seconds as i64).unwrap().to_string());
    let incident = json!({"group": "billing", "code": cause.code, "start": time(cause.period.start), "end": null});
    let finding = json!({
        "group": "billing", "groups": [], "code": cause.code, "severity": "critical", "partitions": cause.partitions
    });
    let truth = json!({"groups": [{"verdict": "stalled"}], "incidents": [incident], "findings": [finding]});
    assert_eq!(check(&story, &truth, Timing::Open, Form::Tables), Ok(()));
    for (place, error) in [
        ("/groups/0/verdict", json!("growing")),
        ("/incidents", json!([])),
        ("/incidents", json!([incident, incident])),
        ("/incidents/0/code", json!("producer-surge")),
        ("/incidents/0/start", time(cause.period.start + 4.0 * story.gap)),
        ("/incidents/0/end", time(cause.period.end)),
        ("/findings/0/code", json!("slow-member")),
        ("/findings/0/severity", json!("info")),
        ("/findings/0/partitions", json!([99])),
    ] {
        let mut report = truth.clone();
        *report.pointer_mut(place).unwrap() = error;
        assert!(check(&story, &report, Timing::Open, Form::Tables).is_err(), "{place}");
    }
}
