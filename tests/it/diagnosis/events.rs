//! Logged events confirm or refute what offsets suggest, and tell a story by themselves.

use laglens::{Format, Lang};

use super::table::capture;
use super::{alarms, finding, findings, said};
use crate::support::{case, report};

const POISON: &str = "org.apache.kafka.common.errors.RecordDeserializationException: Error deserializing VALUE for \
    partition orders-1 at offset";

fn at(seconds: i64) -> String {
    format!("2026-03-02 {:02}:{:02}:{:02},100", 9 + seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// Twenty minutes, in which partition 1 stops at offset 130,000 after five.
fn stuck() -> String {
    capture(41, 30, 3, |time, partition| {
        let read = if partition == 1 { time.min(300) } else { time };
        (100_000 + 100 * read, 100_050 + 100 * time, Some(partition / 2))
    })
}

fn poison(seconds: i64, offset: i64) -> String {
    format!(
        "{} ERROR o.s.k.l.Container : Consumer exception\n{POISON} {offset}. If needed, please seek past it.\n",
        at(seconds)
    )
}

fn rebalance(seconds: i64, reason: &str) -> String {
    format!(
        "[{}] INFO [GroupCoordinator 1]: Preparing to rebalance group billing in state PreparingRebalance with old \
         generation 7 (__consumer_offsets-3) (reason: {reason}) (kafka.coordinator.group.GroupCoordinator)\n",
        at(seconds)
    )
}

fn member(client: &str, serial: i64) -> String {
    format!("{client}-3f0c2a54-6f1d-4c0e-9b1a-{serial:012}")
}

fn joins(seconds: i64, member: &str) -> String {
    rebalance(seconds, &format!("Adding new member {member} with group instance id None; client reason: not provided"))
}

fn leaves(seconds: i64, member: &str, why: &str) -> String {
    rebalance(seconds, &format!("Removing member {member} on LeaveGroup; client reason: {why}"))
}

#[test]
fn a_poison_record_at_the_stuck_commit_is_the_one_finding() {
    let input = stuck() + &poison(310, 130_000);
    let report = report(input.as_str(), &[]);
    assert_eq!(alarms(&report), ["poison-record"]);
    let poison = finding(&report, "poison-record");
    assert_eq!([&poison["severity"], &poison["confidence"], &poison["group"]], ["critical", "observed", "billing"]);
    assert!(poison.to_string().contains("--skip orders:1:130000"), "{poison}");
    let text = case(input, &[]).analyze().unwrap().render(Format::Markdown, Lang::En);
    assert!(text.contains("Bad record × 1"), "{text}");
}

#[test]
fn a_record_elsewhere_explains_no_stall_and_gets_no_skip() {
    let passed = report(stuck() + &poison(60, 104_000), &[]);
    assert_eq!(alarms(&passed), ["stuck-partition"]);
    assert_eq!(finding(&passed, "poison-record")["severity"], "info");
    let ahead = report(stuck() + &poison(310, 130_040), &[]);
    assert!(!said(&ahead, "poison-record").contains("--skip"));
}

#[test]
fn a_log_in_another_zone_is_pointed_out_and_not_shifted() {
    let said = said(&report(stuck() + &poison(8 * 3600 + 310, 130_000), &[]), "poison-record");
    assert!(said.contains("17:05:10") && said.contains("8 h earlier"), "{said}");
}

#[test]
fn a_rebalance_loop_names_its_member_and_reason_from_the_log_alone() {
    let turn = |turn: i64| {
        leaves(60 * turn, &member("app-2", turn), "consumer poll timeout has expired.")
            + &joins(60 * turn + 20, &member("app-2", turn + 1))
    };
    let log: String = (0..4).map(turn).collect();
    let report = report(log.as_str(), &[]);
    assert_eq!(alarms(&report), ["rebalance-loop", "poll-timeout"]);
    assert!(said(&report, "rebalance-loop").contains("4 began because app-2 did not poll in time"));
    let reply = case(log, &[]).analyze().unwrap().reply(Lang::En);
    assert!(reply.starts_with("billing: The group rebalanced 8 times"), "{reply}");
}

#[test]
fn a_deployment_is_no_loop_and_members_that_keep_dying_are_one() {
    let replace = |new: i64, old: i64| {
        leaves(15 * new, &member("app", old), "the consumer is being closed")
            + &joins(15 * new + 5, &member("app", new))
    };
    let deployment: String = (1..30).map(|pod| replace(pod, 100 + pod)).collect();
    assert_eq!(alarms(&report(deployment, &[])), [""; 0]);
    let crashes: String = (1..30).map(|life| replace(life, life - 1)).collect();
    assert_eq!(alarms(&report(crashes, &[])), ["rebalance-loop"]);
}

#[test]
fn what_the_broker_and_the_client_both_log_counts_once() {
    let client =
        format!("{} WARN [Consumer clientId=app-2, groupId=billing] consumer poll timeout has expired.\n", at(59));
    let broker = leaves(60, &member("app-2", 1), "consumer poll timeout has expired.");
    let report = report(client + &broker, &[]);
    assert!(!said(&report, "poll-timeout").contains("2 times"));
    assert!(findings(&report).iter().all(|finding| finding["code"] != "session-expired"));
}

#[test]
fn exceptions_are_a_suspect_only_when_they_begin_with_the_incident() {
    let errors = |from: i64| {
        let error = |turn: i64| {
            format!("{} ERROR com.shop.Store - failed\njava.sql.SQLTimeoutException: card 4111\n", at(from + 60 * turn))
        };
        report(stuck() + &(0..8).map(error).collect::<String>(), &[])
    };
    let with = errors(305);
    assert_eq!(finding(&with, "application-errors")["severity"], "warning");
    assert!(said(&with, "application-errors").contains("8 times") && !with.to_string().contains("4111"));
    assert_eq!(finding(&errors(0), "application-errors")["severity"], "info");
}
