//! The simulator's truth, against arithmetic and against its own samples.

use std::collections::BTreeSet;

use super::{
    Capture, Change, Cycle, DAY, Form, Group, HOUR, Incident, Kind, MINUTE, START, Scenario, Story, Timing, seeds,
};
use crate::support::{dump, report};

fn is_near(value: f64, expected: f64, share: f64) -> bool {
    (value / expected - 1.0).abs() <= share
}

/// Offsets a second that were written, and committed, between two moments.
fn rates(capture: &Capture, from: f64, until: f64) -> (f64, f64) {
    let sums = |time: f64| {
        let (at, rows) = capture.until(time).samples.pop().unwrap();
        (at, rows.iter().map(|row| row.end).sum::<i64>(), rows.iter().map(|row| row.committed).sum::<i64>())
    };
    let (before, after) = (sums(from), sums(until));
    ((after.1 - before.1) as f64 / (after.0 - before.0), (after.2 - before.2) as f64 / (after.0 - before.0))
}

fn longest_wait(capture: &Capture, is_counted: impl Fn(f64) -> bool) -> f64 {
    let samples = capture.samples.iter().filter(|(at, _)| is_counted(*at));
    samples.flat_map(|(_, rows)| rows).map(|row| row.wait).fold(0.0, f64::max)
}

#[test]
fn an_outage_waits_and_clears_as_arithmetic_says_in_short_steps_and_long() {
    let outage = HOUR..2.0 * HOUR;
    for seed in 0..4 {
        let brief = Scenario { duration: 2.5 * HOUR, ..Scenario::random(seed, 2.0) };
        for scenario in [brief.clone(), brief.monitored(5.0 * MINUTE, 2.5 * HOUR)] {
            let members = Change::Members(scenario.members);
            let scenario = scenario.during(&outage, Change::Members(0), members).caused("no-members", &outage, &[]);
            // With twice the capacity, an hour's backlog takes an hour.
            let capture = scenario.capture_and_drain();
            let last = capture.samples.last().unwrap().0;
            assert!(is_near(capture.drain_seconds.unwrap(), 3.0 * HOUR - last, 0.1), "{:?}", capture.drain_seconds);
            assert!(is_near(capture.wait(), 3.0 * HOUR - last, 0.1), "{}", capture.wait());
            assert_eq!(capture.incidents[0].end, None);
            let whole = Scenario { duration: 4.0 * HOUR, ..scenario }.capture();
            assert!(is_near(whole.incidents[0].end.unwrap(), 3.0 * HOUR, 0.02));
            assert!(whole.wait() < 6.0 && whole.until(0.9 * HOUR).incidents.is_empty());
        }
    }
}

#[test]
fn traffic_follows_its_cycles() {
    let week = Scenario::random(1, 9.0).monitored(5.0 * MINUTE, 7.0 * DAY);
    let mean: f64 = week.traffic.iter().sum();
    // Hours count from Monday at 09:00.
    let cases = [
        (Cycle::Daily(0.5), [(29.0, 1.5), (41.0, 0.5)]),
        (Cycle::Weekly(0.3), [(4.0 * 24.0, 1.0), (5.0 * 24.0, 0.3)]),
        (Cycle::Waves { period: 4.0 * HOUR, swing: 0.8 }, [(1.0, 1.8), (7.0, 0.2)]),
        (Cycle::Nightly { hour: 1.0, length: HOUR, factor: 4.0 }, [(40.5, 4.0), (41.5, 1.0)]),
    ];
    for (cycle, levels) in cases {
        let capture = week.clone().cycling(cycle).capture();
        for (hour, level) in levels {
            let (written, _) = rates(&capture, hour * HOUR - 5.0 * MINUTE, hour * HOUR + 5.0 * MINUTE);
            assert!(is_near(written / mean, level, 0.05), "{cycle:?} at hour {hour}: {}", written / mean);
        }
    }
}

#[test]
fn a_backlog_clears_at_night_or_never() {
    let afternoon = |capacity| {
        let scenario = Scenario::random(2, capacity).monitored(5.0 * MINUTE, DAY + 7.0 * HOUR);
        scenario.cycling(Cycle::Daily(0.5)).capture_and_drain()
    };
    let (enough, short) = (afternoon(1.1), afternoon(0.95));
    assert!(enough.lag() > enough.until(DAY + 6.0 * HOUR).lag());
    assert!((8.0 * HOUR..16.0 * HOUR).contains(&enough.drain_seconds.unwrap()), "{:?}", enough.drain_seconds);
    assert_eq!(short.drain_seconds, None);
}

#[test]
fn more_members_gain_nothing_under_a_ceiling_and_a_hole_has_no_samples() {
    let scenario = Scenario::random(3, 0.4).sized(2, 3).monitored(MINUTE, 3.0 * HOUR);
    let scenario = Scenario { holes: Vec::from_iter(Some(HOUR..2.0 * HOUR)), ..scenario };
    for (ceiling, gain) in [(f64::INFINITY, 3.0), (2.0 * scenario.speed, 1.0)] {
        let capture = Scenario { ceiling, ..scenario.clone() }.with(1.5 * HOUR, Change::Members(6)).capture();
        let (before, after) = (rates(&capture, MINUTE, HOUR).1, rates(&capture, 2.0 * HOUR, 3.0 * HOUR).1);
        assert!(is_near(after / before, gain, 0.03), "{before} became {after}");
        assert_eq!(capture.samples.len(), 120);
    }
}

#[test]
fn offsets_wait_long_in_each_incident_and_nowhere_else() {
    for (kind, seed) in Kind::ALL.into_iter().flat_map(|kind| seeds(8).map(move |seed| (kind, seed))) {
        let story = Story::new(kind, seed);
        let is_calm = [Kind::Healthy, Kind::ScheduledConsumer].contains(&kind);
        assert_eq!(story.capture().incidents.is_empty(), is_calm, "{kind:?}");
        for Group { name, capture, .. } in story.groups.iter().filter(|_| kind != Kind::ScheduledConsumer) {
            let label = format!("{kind:?}, seed {seed}, {name}");
            let span = |incident: &Incident| incident.cause.period.start..=incident.end.expect(&label);
            for incident in &capture.incidents {
                let wait = longest_wait(capture, |at| span(incident).contains(&at));
                assert_eq!(wait > 10.0 * MINUTE, kind != Kind::TrafficStopped, "{label}: {wait}");
                assert!(span(incident).end() + 8.0 * story.gap < capture.samples.last().unwrap().0, "{label}");
            }
            let wait = longest_wait(capture, |at| capture.incidents.iter().all(|it| !span(it).contains(&at)));
            assert!(wait < 2.5 * MINUTE, "{label}: {wait}");
        }
    }
}

#[test]
fn a_story_is_cut_while_lag_grows_while_it_falls_and_afterwards() {
    let mut recoveries = 0;
    let has_backlog = |kind: &Kind| ![Kind::Healthy, Kind::TrafficStopped].contains(kind);
    for (kind, seed) in Kind::ALL.into_iter().filter(has_backlog).zip(0..) {
        let whole = Story::new(kind, seed);
        for (timing, story) in Timing::ALL.into_iter().filter_map(|timing| Some((timing, whole.at(timing)?))) {
            let capture = story.capture();
            let growth = capture.lag() - capture.slice(0..capture.samples.len() - 3).lag();
            let is_open = capture.incidents.iter().any(|incident| incident.end.is_none());
            assert_eq!(is_open, timing != Timing::Past && kind != Kind::ScheduledConsumer, "{kind:?} {timing:?}");
            match timing {
                Timing::Open => assert!(growth > 0 && capture.wait() > 10.0 * MINUTE, "{kind:?}"),
                Timing::Recovering => assert!(growth < 0, "{kind:?}"),
                Timing::Past => assert!(capture.wait() < 1.1 * story.commit_interval + 1.0, "{kind:?}"),
            }
            recoveries += usize::from(timing == Timing::Recovering);
        }
    }
    assert!(recoveries >= 6, "{recoveries}");
}

#[test]
fn owners_change_where_a_story_needs_them_to() {
    let owners = |kind| {
        let story = Story::new(kind, 1).at(Timing::Open).unwrap();
        let partition = story.capture().incidents[0].cause.partitions[0];
        story.capture().samples.iter().map(|(_, rows)| rows[partition].member).collect::<BTreeSet<_>>().len()
    };
    assert_eq!([Kind::StuckPartition, Kind::SlowPartition].map(owners), [1, 2]);
    assert!(owners(Kind::CrashLoop) > 10);
}

#[test]
fn every_form_is_read_back_with_its_times_and_lags() {
    let story = Story::new(Kind::SharedSlowdown, 2).at(Timing::Open).unwrap();
    let samples = &story.capture().samples;
    for form in Form::ALL {
        let (report, dump) = (report(story.print(form), &[]), dump(story.print(form), &[]));
        assert_eq!(report["snapshots"], samples.len(), "{form:?}");
        let last: jiff::Timestamp = dump["snapshots"][samples.len() - 1]["time"].as_str().unwrap().parse().unwrap();
        assert_eq!((last.as_second() - START) as f64, samples.last().unwrap().0, "{form:?}");
        assert_eq!(report["groups"].as_array().unwrap().len(), story.groups.len(), "{form:?}");
        for (read, group) in report["groups"].as_array().unwrap().iter().zip(&story.groups) {
            assert_eq!((&read["name"], &read["total_lag"]), (&group.name.into(), &group.capture.lag().into()));
            assert_eq!(read["member_count"].is_null(), form == Form::Totals, "{form:?}");
        }
    }
}

#[test]
fn two_causes_hold_back_their_own_partitions_and_no_others() {
    for seed in 0..4 {
        let story = Story::new(Kind::HotPartitionAndSlowMember, seed).at(Timing::Open).unwrap();
        let causes: Vec<_> = story.capture().incidents.iter().map(|incident| &incident.cause).collect();
        assert_eq!([causes[0].code, causes[1].code], ["hot-partition", "slow-member"]);
        let staged: BTreeSet<usize> = causes.iter().flat_map(|cause| cause.partitions.clone()).collect();
        let rows = &story.capture().samples.last().unwrap().1;
        let late: BTreeSet<usize> = rows.iter().filter(|row| row.wait > MINUTE).map(|row| row.partition).collect();
        assert_eq!((late.len(), late), (3, staged));
    }
}
