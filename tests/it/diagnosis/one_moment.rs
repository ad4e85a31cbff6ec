//! One snapshot says what it holds, and no more.

use laglens::{Format, Lang, View};
use serde_json::{Value, json};

use super::table::HEADER;
use crate::support::{self, case, fixture};

fn input(name: &str) -> String {
    fixture(&format!("one-moment/{name}"))
}

fn report(name: &str) -> Value {
    support::report(input(name), &[])
}

fn text(name: &str) -> String {
    super::text(&input(name))
}

fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn members_without_a_partition_count_beside_the_owners() {
    let text = text("idle-member-count.txt");
    assert!(text.contains("assigned to 2 of 3 members") && text.contains("Without a partition: 2 members"), "{text}");
}

#[test]
fn a_system_tool_casts_no_doubt_and_gives_no_time() {
    let typed = input("ps-line-doubt.txt");
    let (bare, table) = (typed.split_once('\n').unwrap().1, typed.split_once("\n\n").unwrap().1);
    let aux = format!("svc 40211 0.3 1.2 81234 4410 pts/0 Sl 08:02 3:10 python3 shipper.py\n{table}");
    let free = format!("$ free -m\n total used free\nMem: 7821 3100 4721\nSwap: 2047 12 2035\n{table}");
    for input in [&typed, bare, &aux, &free] {
        let report = support::report(input, &[]);
        assert_eq!(each(&report["notices"], "code"), json!(["text-ignored"]), "{input}");
        assert_eq!(report["groups"][0]["total_lag"], 0);
    }
}

#[test]
fn the_headings_settle_a_group_id_with_spaces() {
    let report = report("spaces-and-numeric-topic.txt");
    assert_eq!(each(&report["groups"], "name"), json!(["shop 3 trial"]));
    let group = &report["groups"][0];
    assert_eq!(each(&group["partitions"], "topic"), json!(["1999", "1999"]));
    assert_eq!(each(&group["members"], "client"), json!(["consumer-shop 3 trial-1", "consumer-shop 3 trial-2"]));
    assert_eq!(each(&group["members"], "host"), json!(["10.0.0.4", "10.0.0.5"]));
    assert_eq!(report["notices"], json!([]));
}

#[test]
fn a_total_is_no_partition() {
    for name in ["rpk-summary.txt", "kminion-topic.txt", "kafka-ui-list.json", "kafkaui-list.txt"] {
        let (group, text) = (&report(name)["groups"][0], text(name));
        assert_eq!(group["coverage"], json!({"counted": 0, "unknown": 0, "negative": 0, "absent": 0, "totals": 1}));
        assert_eq!(group["topics"][0]["partitions"], 0);
        for wrong in ["idle-members", "1 partition", "Partitions"] {
            assert!(!text.contains(wrong), "{name}: {text}");
        }
    }
}

#[test]
fn a_total_is_not_added_to_its_own_rows() {
    let dead_first = input("rpk-summary-phantom-row.txt");
    let alive_first = dead_first.replace("Dead", "Stable").replace("TOTAL-LAG    0", "TOTAL-LAG    80");
    for input in [dead_first, alive_first] {
        let group = &support::report(input, &[])["groups"][0];
        assert_eq!((&group["total_lag"], each(&group["partitions"], "topic")), (&json!(90), json!(["parcels"])));
    }
}

#[test]
fn a_dead_group_has_no_lag_and_no_member_count() {
    let report = report("rpk-848.txt");
    assert_eq!([&report["groups"][0]["total_lag"], &report["groups"][0]["member_count"]], [&Value::Null; 2]);
    assert_eq!(each(&report["findings"], "code"), json!(["group-not-found"]));
}

#[test]
fn topics_summed_over_groups_go_to_none_of_them() {
    let report = report("rpk-t.txt");
    assert_eq!(each(&report["groups"], "total_lag"), json!([12575, 7]));
    assert_eq!(each(&report["notices"], "code"), json!(["topics-of-several-groups"]));
    let alone = input("rpk-t.txt").split_once("\n\n").unwrap().1.to_owned();
    assert_eq!(each(&support::report(alone, &[])["groups"][0]["topics"], "name"), json!(["orders", "refunds"]));
}

#[test]
fn tools_that_miss_the_new_protocol_are_doubted() {
    for name in ["kip848-range.json", "kip848-exporter.txt", "kaf-848.txt"] {
        assert!(report(name)["findings"][0]["evidence"].to_string().contains("group.protocol=consumer"), "{name}");
    }
    assert_eq!(each(&report("kip848-range.json")["findings"], "confidence"), json!(["suspected"]));
    let once_seen = input("kip848-range.json").replacen(r#""0"]"#, r#""2"]"#, 1);
    assert!(!support::report(once_seen, &[])["findings"].to_string().contains("group.protocol"));
}

#[test]
fn an_unowned_topic_may_still_be_read() {
    let text = text("unowned-stated-as-left.txt");
    assert!(text.contains("No member holds returns") && text.contains("assign()"), "{text}");
    for wrong in ["has left", "no longer read", "--delete"] {
        assert!(!text.contains(wrong), "{text}");
    }
    let first = input("unowned-stated-as-left.txt");
    let moved = format!("{first}\n{}", first.replace("61000           61400", "61100           61500"));
    assert!(support::report(moved, &[])["findings"].to_string().contains("Its commits move"));
}

#[test]
fn each_group_lists_what_it_lacks() {
    let input = input("rpk-summary.txt") + "\n" + &input("unowned-stated-as-left.txt");
    let report = support::report(input.as_str(), &[]);
    let lacks = |list: &Value, need: &str| list.as_array().unwrap().contains(&json!(need));
    let lists = [
        &report["groups"][0]["not_checked"],
        &report["groups"][1]["not_checked"],
        &each(&report["not_checked"], "needs"),
    ];
    assert_eq!(lists.map(|list| lacks(list, "member-list")), [false, true, false]);
    let analysis = case(input, &[]).analyze().unwrap();
    let says_so = |view: &str| {
        let sections = analysis.sections(&View::parse(view).unwrap(), Lang::En).unwrap();
        sections.iter().any(|section| section.id == "unchecked" && section.html.contains("Members without partitions"))
    };
    assert_eq!(["group/0", "group/1", ""].map(says_so), [false, true, false]);
}

#[test]
fn a_cluster_is_spared_residual_lag_and_topics_with_one_reader() {
    let text = |groups: usize, topics: usize| {
        let rows: String =
            (0..groups).map(|n| format!("g{n} t{} 0 100 101 1 m{n} /10.0.0.1 c\n", n % topics)).collect();
        case(format!("{HEADER}{rows}"), &[]).analyze().unwrap().render(Format::Text, Lang::En)
    };
    assert_eq!([text(1, 1), text(9, 9)].map(|text| text.contains("residual-lag")), [true, false]);
    assert_eq!([text(2, 1), text(2, 2)].map(|text| text.contains("Read by no group")), [true, false]);
}
