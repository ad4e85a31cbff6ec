//! A reply speaks to the customer, and asks for the least that settles the question.

use laglens::Lang;

use super::{analysis, table};
use crate::support::{fixture, fixture_path};

const BEHIND: &str = "billing orders 0 100 900000 899900 c-1-aa /10.0.0.1 c-1";

fn reply(input: impl Into<Vec<u8>>) -> String {
    analysis(input, &[]).reply(Lang::En)
}

fn command(reply: &str) -> Option<&str> {
    reply.lines().last().filter(|line| line.contains("--bootstrap-server"))
}

/// Six runs, three minutes apart, of a group that reads half of what is written.
fn growing(zone: &str) -> String {
    let run = |run: i64| {
        let (committed, end) = (9000 * run, 50_000 + 18_000 * run);
        let row = format!("billing orders 0 {committed} {end} {} c-1-aa /10.0.0.1 c-1", end - committed);
        format!("2026-03-02 09:{:02}:00{zone}\n{}", 3 * run, table(&row))
    };
    (0..6).map(run).collect()
}

#[test]
fn no_reply_names_our_options_or_files_or_uses_words_that_operators_avoid() {
    let ours = ["laglens", "--commit-interval", "--encoding", "--zone", "--sla", "--interval", "--columns", "input"];
    let avoided = ["堆积", "跟得上生产", "无法消化", "输入"];
    let mut checked = 0;
    for folder in ["examples", "history", "one-moment", "log-tickets", "damaged", "rules"] {
        for entry in std::fs::read_dir(fixture_path(folder)).unwrap() {
            let path = entry.unwrap().path();
            let path = if path.is_dir() { path.join("fires.txt") } else { path };
            let Ok(analysis) = crate::support::case(std::fs::read(&path).unwrap(), &[]).analyze() else { continue };
            for reply in [analysis.reply(Lang::En), analysis.reply(Lang::Zh)] {
                let slip = ours.iter().chain(&avoided).find(|word| reply.contains(**word));
                assert_eq!(slip, None, "{}: {reply}", path.display());
                assert!(reply.matches("--bootstrap-server").count() <= 1, "{}: {reply}", path.display());
            }
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn each_open_question_gets_its_own_command_and_a_settled_one_gets_none() {
    let one_moment = reply(table(BEHIND));
    assert!(command(&one_moment).unwrap().starts_with("for i in $(seq 12); do date"), "{one_moment}");
    assert!(one_moment.contains("in place of BROKER:9092") && !one_moment.contains("localhost"));
    let series = reply(growing("Z"));
    assert!(command(&series).unwrap().ends_with("--topic-partitions orders --time -2"), "{series}");
    let answered = growing("Z") + "$ " + command(&series).unwrap() + "\norders:0:0\n";
    assert_eq!(command(&reply(answered)), None);
    assert_eq!(command(&reply(fixture("examples/slow-commits.txt"))), None);
    let log = reply(fixture("log-tickets/log-broker-rebalances.txt"));
    assert!(command(&log).unwrap().ends_with("--describe --group shipper"), "{log}");
}

#[test]
fn a_log_is_asked_for_only_while_there_is_none() {
    assert!(reply(fixture("examples/stuck-partition.txt")).contains("send the consumer's log from around"));
    assert!(!reply(fixture("log-tickets/poison-pill-log.txt")).contains("Please send"));
}

#[test]
fn times_are_in_the_customers_zone_also_after_saving() {
    let east = analysis(growing("+08:00"), &[]);
    assert!(east.reply(Lang::En).contains("09:15:00 UTC+08:00"));
    assert_eq!(reply(east.dump(Lang::En)), east.reply(Lang::En));
    let unstated = analysis(growing(""), &[]);
    assert!(unstated.reply(Lang::En).contains("09:15:00 your time"));
    assert_eq!(reply(unstated.dump(Lang::En)), unstated.reply(Lang::En));
    assert!(analysis(growing("+08:00"), &[("zone", "UTC")]).reply(Lang::En).contains("01:15:00 UTC"));
}

#[test]
fn the_engineer_is_told_what_the_customer_is_not() {
    let notes = analysis(fixture("log-tickets/poison-pill-log.txt"), &[]).reply_notes(Lang::En).join("\n");
    for told in ["--skip claims.submitted:4:5123941", "--commit-interval", "--zone"] {
        assert!(notes.contains(told), "{notes}");
    }
    assert!(reply(table(BEHIND) + "billing orders 1 100 90").contains("may be incomplete"));
}
