//! Size counts in one snapshot, and a cluster is ranked by time behind.

use fastrand::Rng;
use laglens::Lang;
use serde_json::Value;

use super::table::{HEADER, stamp, table};
use super::{alarms, finding, said};
use crate::support::{case, report};

fn reply(input: &str) -> String {
    case(input, &[]).analyze().unwrap().reply(Lang::En)
}

fn headline(input: &str) -> String {
    reply(input).lines().next().unwrap().to_owned()
}

fn ranked(report: &Value) -> Vec<&str> {
    let mut groups: Vec<&Value> = report["groups"].as_array().unwrap().iter().collect();
    groups.sort_by_key(|group| group["rank"].as_u64().unwrap());
    groups.iter().map(|group| group["name"].as_str().unwrap()).collect()
}

#[test]
fn the_largest_backlog_leads_and_a_level_reader_clears_the_brokers() {
    let input = table("archive", "orders", [(8_000_000, 8_000_000, Some(1)); 3])
        + &table("billing", "orders", [(2_000_000, 8_000_000, Some(2)); 3]);
    assert!(headline(&input).contains("billing, with a lag of 18,000,000"), "{}", headline(&input));
    let said = said(&report(input, &[]), "large-backlog");
    for part in ["spread over all 3 partitions", "75%", "archive reads the same topic", "more members could help"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn members_cannot_help_when_each_has_one_partition() {
    let input = table("billing", "orders", (0..4).map(|member| (1_000_000, 4_000_000, Some(member))));
    assert!(said(&report(input, &[]), "large-backlog").contains("more members cannot help"));
}

#[test]
fn a_backlog_in_one_topic_is_placed_there() {
    let input = table("billing", "orders", [(40_000, 95_000, Some(1))])
        + &table("billing", "refunds", [(900, 900, Some(1))])
        + &table("billing", "quotes", [(7_000, 7_000, Some(1))]);
    let said = said(&report(input, &[]), "large-backlog");
    assert!(said.contains("nearly all on orders [0]") && said.contains("level on other partitions"), "{said}");
}

#[test]
fn one_snapshot_wakes_nobody_and_a_small_lag_is_not_none() {
    let large = report(table("billing", "orders", [(10, 9_000_000, None); 2]), &[]);
    assert_eq!(finding(&large, "no-members")["severity"], "warning");
    let small = report(table("billing", "orders", [(500, 502, None)]), &[]);
    assert!(said(&small, "no-members").contains("a lag of only 2"));
}

/// Healthy groups on topics of every size, each a few seconds behind, and one that is hours behind on a quiet topic.
fn cluster(rng: &mut Rng, troubled: &str) -> String {
    let group = |name: &str, rate: f64, seconds: f64, rng: &mut Rng| {
        let end = rate * 86_400.0 * f64::from(rng.u32(20..200));
        let mut cell = |member| ((end - rate * seconds * (0.5 + rng.f64())) as i64, end as i64, Some(member));
        table(name, &format!("{name}-events"), (0..4).map(&mut cell).collect::<Vec<_>>())
    };
    let mut groups: Vec<String> =
        (0..40).map(|index| group(&format!("service-{index}"), 10f64.powf(rng.f64() * 4.5), 4.0, rng)).collect();
    groups.push(group(troubled, 1.0, 4.0 * 3600.0, rng));
    groups.push(table("console-consumer-48211", "service-1-events", [(5, 900_000_000, None); 4]));
    groups.push(table("old-importer", "service-2-events", [(1_000, 70_000_000, None); 4]));
    rng.shuffle(&mut groups);
    groups.concat()
}

#[test]
fn a_cluster_is_ranked_by_time_behind_and_not_by_size() {
    for seed in 0..20 {
        let input = cluster(&mut Rng::with_seed(seed), "invoices");
        let report = report(input.as_str(), &[]);
        assert_eq!(ranked(&report)[0], "invoices", "seed {seed}");
        assert_eq!(alarms(&report), ["large-backlog"], "seed {seed}");
        let abandoned = finding(&report, "abandoned-group");
        assert!(["console-consumer-48211", "old-importer"].iter().all(|name| abandoned.to_string().contains(name)));
        let reply = reply(&input);
        assert!(reply.contains("invoices") && !reply.contains("service-") && !reply.contains("--delete"), "{reply}");
    }
}

#[test]
fn a_test_group_that_was_working_and_stopped_is_reported() {
    let snapshot = |time: i64| {
        let (end, worked) = (1_000_000 + 50 * time, 1_000_000 + 50 * time.min(300));
        let level = |index| table(&format!("service-{index}"), "orders", [(end - 20, end, Some(index)); 2]);
        stamp(time)
            + &table("test-checkout", "orders", [(worked - 20, end, (time <= 300).then_some(99)); 2])
            + &table("test-leftover", "orders", [(7, end, None); 2])
            + &(0..12).map(level).collect::<String>()
    };
    let report = report((0..16).map(|index| snapshot(index * 60)).collect::<String>(), &[]);
    assert_eq!(ranked(&report)[0], "test-checkout");
    assert_eq!(alarms(&report), ["no-members"]);
    assert_eq!(finding(&report, "abandoned-group")["group"], "test-leftover");
}

#[test]
fn a_topic_that_falls_silent_as_another_group_stalls_is_laid_to_that_group() {
    let snapshot = |time: i64| {
        let (written, passed_on) = (500_000 + 40 * time, 500_000 + 40 * time.min(1200));
        stamp(time)
            + &table("enricher", "raw", (0..2).map(|member| (passed_on - 30, written, Some(member))))
            + &table("dispatcher", "enriched", [(passed_on - if time < 1200 { 30 } else { 0 }, passed_on, Some(7)); 2])
    };
    let report = report((0..40).map(|index| snapshot(index * 60)).collect::<String>(), &[]);
    assert_eq!(ranked(&report), ["enricher", "dispatcher"]);
    assert_eq!(finding(&report, "traffic-stopped")["group"], "dispatcher");
    assert!(said(&report, "traffic-stopped").contains("enricher"));
}

#[test]
fn groups_at_one_offset_lead_many_groups_without_members() {
    let row = |group: String, topic: String, committed: i64, owner: &str| {
        let others = if owner.starts_with('-') { 0 } else { 3 };
        let level = (1..=others).map(|partition| format!("{group} {topic} {partition} 77999990 78000000 10 {owner}\n"));
        format!("{group} {topic} 0 {committed} 78000000 {} {owner}\n", 78_000_000 - committed)
            + &level.collect::<String>()
    };
    let idle = (0..40).map(|at| row(format!("import-{at}-x"), format!("feed-{at}"), 77_600_000 + at, "- - -"));
    let stuck =
        ["billing", "audit", "ledger"].map(|name| row(name.into(), "pay".into(), 77_800_000, "c-1 /10.0.0.1 c"));
    let report = report(HEADER.to_owned() + &idle.chain(stuck).collect::<String>(), &[]);
    assert_eq!(alarms(&report)[..2], ["shared-stall", "no-members"]);
}
