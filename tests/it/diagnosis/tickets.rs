//! The cases that a support engineer would try before trusting the product.

use laglens::{Format, Lang};
use serde_json::{Value, json};

use super::table::{HEADER, capture, stamp, table};
use super::{alarms, finding, findings, verdict};
use crate::support::{case, fixture, report};

const BASE: i64 = 50_000_000;

fn group(report: &Value) -> &Value {
    &report["groups"][0]
}

#[test]
fn one_snapshot_says_where_the_lag_is_and_nothing_about_time() {
    let report = report(fixture("examples/one-snapshot.txt"), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("unknown", vec!["slow-member"]));
    assert_eq!(finding(&report, "slow-member")["confidence"], "suspected");
    assert_eq!(finding(&report, "slow-member")["partitions"], json!([3, 7, 11]));
    assert!(group(&report)["drain"]["seconds"].is_null() && group(&report)["consume_rate"].is_null());
}

#[test]
fn slow_commits_are_a_sawtooth_however_they_are_sampled() {
    for (count, gap) in [(60, 10), (19, 63), (45, 63)] {
        let report = report(
            capture(count, gap, 2, |time, _| (BASE + 10_000 * (time - time % 60), BASE + 10_000 * time, Some(1))),
            &[],
        );
        assert_eq!((verdict(&report), alarms(&report)), ("keeping-up", vec![]), "{count} × {gap} s");
        assert_eq!(finding(&report, "commit-sawtooth")["severity"], "info");
    }
}

#[test]
fn a_lag_of_one_on_a_silent_log_is_probably_a_marker() {
    let report = report(capture(20, 60, 3, |_, _| (BASE, BASE + 1, Some(1))), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("keeping-up", vec![]));
    assert_eq!(finding(&report, "residual-lag")["partitions"], json!([0, 1, 2]));
}

#[test]
fn a_falling_total_does_not_hide_a_frozen_partition() {
    let cell = |time, partition| {
        (BASE + if partition == 2 { 0 } else { 300 * time }, BASE + 500_000 + 100 * time, Some(partition / 2))
    };
    let report = report(capture(12, 60, 4, cell), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("stalled", vec!["stuck-partition"]));
    assert_eq!(finding(&report, "stuck-partition")["partitions"], json!([2]));
    assert!(group(&report)["drain"]["seconds"].is_null());
}

#[test]
fn the_slowest_member_decides_and_its_slowest_partition_bounds_the_range() {
    let cell = |time: i64, partition| {
        let lag = if partition == 0 { 900_000 + 100 * (600 - time) } else { 100_000 + 500 * (600 - time) };
        (BASE + 1000 * time - lag, BASE + 1000 * time, Some(partition / 3))
    };
    let report = report(capture(11, 60, 12, cell), &[]);
    let minutes = |field: &str| group(&report)["drain"][field].as_f64().unwrap() / 60.0;
    assert!((16.0..17.5).contains(&minutes("seconds")) && minutes("low") > 14.0, "{}", group(&report)["drain"]);
    assert!((145.0..155.0).contains(&minutes("high")), "{}", minutes("high"));
}

#[test]
fn growth_of_four_percent_is_growth() {
    for (count, gap) in [(11, 60), (40, 15), (6, 300)] {
        let report = report(
            capture(count, gap, 4, |time, partition| {
                (BASE + 24_000 * time, BASE + 9000 + 25_000 * time, Some(partition / 2))
            }),
            &[],
        );
        let rate = |field: &str| group(&report)[field].as_f64().unwrap();
        assert_eq!(verdict(&report), "growing", "{count} × {gap} s");
        assert!((rate("produce_rate") - rate("consume_rate") - 4000.0).abs() < 1.0);
    }
}

#[test]
fn a_leap_to_the_end_is_a_possible_skip_with_its_count() {
    let cell =
        |time, _| (BASE + 100 * time + if time >= 300 { 900_000 } else { 0 }, BASE + 900_010 + 100 * time, Some(1));
    let report = report(capture(10, 60, 1, cell), &[]);
    assert_eq!(alarms(&report), ["offset-skip"]);
    assert!(finding(&report, "offset-skip")["title"].as_str().unwrap().contains("900,000"));
}

#[test]
fn a_recreated_topic_gives_two_periods_and_no_negative_rate() {
    let end = |time| if time < 300 { BASE + 100 * time } else { 100 * (time - 290) };
    let report = report(capture(10, 60, 2, |time, _| (end(time) - 40, end(time), Some(1))), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("keeping-up", vec!["log-reset"]));
    assert_eq!(group(&report)["produce_rate"], 200.0);
}

#[test]
fn commits_that_move_without_members_are_a_self_assigned_client() {
    let report = report(capture(5, 60, 2, |time, _| (BASE + 100 * time, BASE + 50 + 100 * time, None)), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("keeping-up", vec![]));
    assert_eq!(finding(&report, "self-assigned")["confidence"], "observed");
}

#[test]
fn three_members_on_twelve_partitions_need_no_remark() {
    let report =
        report(table("billing", "orders", (0..12).map(|partition| (BASE, BASE + 40, Some(partition / 4)))), &[]);
    assert_eq!(report["findings"], json!([]));
}

#[test]
fn lost_offsets_are_counted_and_a_missing_commit_is_unknown() {
    let input = format!(
        "{HEADER}billing orders 0 1000 9000 8000 - - -\nbilling orders 1 - 7000 - - - -\n\
         $ kafka-get-offsets.sh --topic orders --time -2\norders:0:4000\norders:1:3000\n"
    );
    let report = report(input.clone(), &[]);
    assert_eq!((alarms(&report)[0], &group(&report)["total_lag"]), ("records-lost", &json!(8000)));
    let text = case(input, &[]).analyze().unwrap().render(Format::Text, Lang::En);
    assert!(text.contains("3,000 offsets") && text.contains("5,000 offsets"), "{text}");
}

#[test]
fn a_cut_paste_does_not_shrink_the_total_in_silence() {
    let whole = table("billing", "orders", [(BASE, BASE + 500, Some(1)); 3]);
    let report = report(&whole[..whole.rfind("50000500").unwrap() - 4], &[]);
    assert_eq!(group(&report)["total_lag"], 1000);
    assert!(report["notices"].as_array().unwrap().iter().any(|notice| notice["line"] == 4), "{}", report["notices"]);
}

#[test]
fn two_pastes_without_times_give_no_figure_per_second() {
    let paste = |step: i64| {
        let cell = |partition: usize| {
            (
                BASE + if partition == 5 { 0 } else { 100_000 * step },
                BASE + 200_000 + 60_000 * step,
                Some(partition / 3),
            )
        };
        table("billing", "orders", (0..6).map(cell))
    };
    let (report, reversed) = (report(paste(0) + &paste(1), &[]), report(paste(1) + &paste(0), &[]));
    assert_eq!(finding(&report, "stuck-partition")["confidence"], "suspected");
    assert!(group(&report)["produce_rate"].is_null() && group(&report)["drain"]["seconds"].is_null());
    assert_eq!((&group(&report)["total_lag"], alarms(&report)), (&group(&reversed)["total_lag"], alarms(&reversed)));
}

#[test]
fn an_interval_or_typed_rates_give_a_drain_time() {
    let paste =
        |step: i64| table("billing", "orders", [(BASE + 39_000 * step, BASE + 110_000 + 24_000 * step, Some(1))]);
    let spaced = report(paste(0) + &paste(1), &[("interval", "60s")]);
    assert_eq!((verdict(&spaced), &group(&spaced)["consume_rate"]), ("draining", &json!(650.0)));
    assert!((360.0..=380.0).contains(&group(&spaced)["drain"]["seconds"].as_f64().unwrap()));
    let typed = report(paste(1), &[("produce-rate", "400"), ("consume-rate", "650")]);
    assert_eq!((verdict(&typed), group(&typed)["drain"]["seconds"].as_f64()), ("unknown", Some(380.0)));
}

#[test]
fn snapshots_are_put_in_time_order_and_a_failed_one_is_a_gap() {
    let snapshot = |time: i64| {
        stamp(time) + &table("billing", "orders", [(BASE + 150 * time, BASE + 90_000 + 100 * time, Some(1))])
    };
    let failure = stamp(200)
        + "Error: Executing consumer group command failed due to org.apache.kafka.common.errors.TimeoutException: Timed out\n";
    let report =
        report([snapshot(300), snapshot(0), snapshot(130), failure, snapshot(400), snapshot(40)].concat(), &[]);
    assert_eq!((verdict(&report), alarms(&report), &group(&report)["total_lag"]), ("draining", vec![], &json!(70_000)));
}

#[test]
fn a_mirror_is_another_cluster_and_not_a_rewind() {
    let run = |server: &str, end: i64| {
        format!("$ kafka-consumer-groups.sh --bootstrap-server {server} --describe --group billing\n")
            + &table("billing", "orders", [(end - 30, end, Some(1))])
    };
    let mirrored = report(run("east:9092", BASE) + &run("west:9092", 7000), &[]);
    assert_eq!((mirrored["groups"].as_array().unwrap().len(), alarms(&mirrored)), (2, vec![]));
    let one_cluster = report(run("east-1:9092", BASE) + &run("east-2:9092", BASE + 900), &[]);
    assert_eq!(one_cluster["groups"].as_array().unwrap().len(), 1);
}

#[test]
fn a_partition_that_loses_ground_is_named_though_its_member_gains() {
    let cell = |time: i64, partition| {
        (BASE + if partition == 1 { 70 } else { 250 } * time, BASE + 90_000 + 100 * time, Some(1))
    };
    let report = report(capture(8, 60, 2, cell), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("growing", vec!["falling-behind"]));
    assert_eq!(finding(&report, "falling-behind")["partitions"], json!([1]));
}

#[test]
fn a_scheduled_job_between_runs_has_not_stopped() {
    let report =
        report(capture(60, 300, 1, |time, _| (BASE + 100 * (time - time % 3600), BASE + 100 * time, None)), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("keeping-up", vec![]));
}

#[test]
fn growth_that_began_when_members_left_is_no_slowdown() {
    let cell = |time: i64, partition: usize| {
        (
            BASE + 100 * time - 50 * (time - 300).max(0),
            BASE + 50 + 100 * time,
            Some(if time < 300 { partition } else { partition / 2 }),
        )
    };
    assert_eq!(alarms(&report(capture(20, 30, 4, cell), &[])), ["missing-members"]);
}

#[test]
fn commits_beyond_the_end_are_not_keeping_up() {
    let report = report(capture(8, 60, 2, |time, _| (2 * BASE, BASE + 100 * time, None)), &[]);
    assert_eq!((verdict(&report), alarms(&report)), ("unknown", vec!["commit-beyond-end"]));
    assert!(group(&report)["total_lag"].is_null());
}

#[test]
fn two_services_are_told_apart_unless_a_member_reads_both_topics() {
    let is_found = |refunds: [usize; 2]| {
        let rows = |topic, members: [usize; 2]| table("billing", topic, members.map(|it| (BASE, BASE + 40, Some(it))));
        let report = report(rows("orders", [1, 1]) + &rows("refunds", refunds), &[]);
        findings(&report).iter().any(|finding| finding["code"] == "mixed-subscriptions")
    };
    assert_eq!([[2, 3], [1, 2], [2, 1]].map(is_found), [true, false, false]);
}
