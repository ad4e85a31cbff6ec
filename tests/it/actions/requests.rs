//! What every action shares: choosing the group, refusing the impossible, and keeping names as text.

use laglens::Lang;

use super::{AWKWARD_NAMES, act, even, named, owned, refusal, snapshots};
use crate::support::case;

const ACTIONS: [(&str, &[(&str, &str)]); 4] =
    [("capture", &[]), ("plan", &[("deadline", "1h")]), ("reset-plan", &[("to", "latest")]), ("alerts", &[])];

const TWO_GROUPS: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG
billing orders 0 120 150 30
mailer orders 0 50 150 100
";

#[test]
fn several_groups_need_a_choice_and_the_others_stay_out() {
    for (name, options) in ACTIONS {
        assert_eq!(
            refusal(TWO_GROUPS, name, options),
            "The input has 2 groups. Choose one with --group: mailer, billing."
        );
        let action = act(TWO_GROUPS, name, &[options, &[("group", "billing")]].concat());
        assert!(action.text.contains("billing") && !format!("{action:?}").contains("mailer"), "{name}");
    }
}

#[test]
fn impossible_requests_name_their_cause() {
    let input = snapshots(&even(2, 1, 5000, 10, 20), 3);
    let requests: [(&str, (&str, &str), &str); 13] = [
        ("plan", ("group", "biling"), "no group that matches “biling”. It has billing."),
        ("plan", ("members", "0"), "a whole number above zero"),
        ("plan", ("speed", "0"), "a factor above zero"),
        ("plan", ("traffic", "lots"), "a factor such as"),
        ("plan", ("deadline", "-5m"), "a duration above zero"),
        ("plan", ("member", "3"), "no option “member”"),
        ("reset-plan", ("to", ""), "--to latest, --to TIME"),
        ("reset-plan", ("to", "2026-03-02T10:00:00Z"), "from 2026-03-02 09:00:00 to 2026-03-02 09:02:00 UTC"),
        ("reset-plan", ("skip", "orders:7"), "It reads orders:0, orders:1."),
        ("reset-plan", ("skip", "orders:1:5"), "Offset 5 is not waiting on orders:1"),
        ("capture", ("shell", "fish"), "one of sh, powershell, kubectl"),
        ("alerts", ("label", "a}=b"), "not valid for label"),
        ("restart", ("group", "billing"), "one of capture, plan, reset-plan, alerts"),
    ];
    for (name, option, cause) in requests {
        let message = refusal(&input, name, &[option]);
        assert!(message.contains(cause), "{name} {option:?}: {message}");
    }
}

#[test]
fn no_name_becomes_markup_or_drives_a_terminal() {
    for (group, (name, options)) in AWKWARD_NAMES.iter().flat_map(|group| ACTIONS.map(|action| (group, action))) {
        let action = act(&named(group), name, options);
        assert!(!action.html.contains("<script"), "{name} {group:?}");
        for text in action.files.iter().map(|file| &file.content).chain([&action.text]) {
            assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{name} {group:?}");
        }
    }
}

#[test]
fn every_action_speaks_chinese() {
    let analysis = case(snapshots(&even(4, 2, 50_000, 100, 120), 11), &[]).analyze().unwrap();
    for ((name, options), term) in
        ACTIONS.into_iter().zip(["只做读取", "追平时间", "重置位点绝不是首选办法", "消费组没有消费者实例"])
    {
        let action = analysis.act(name, &owned(options), Lang::Zh).unwrap();
        assert!(action.text.contains(term) && action.html.contains(term), "{name}: {}", action.text);
        assert!(!action.text.contains(" the "), "{name}: {}", action.text);
    }
}

#[test]
fn a_table_without_a_group_gets_a_placeholder_and_a_warning() {
    let input = "TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\norders 0 120 150 30\n";
    for (name, options) in [ACTIONS[0], ACTIONS[2], ACTIONS[3]] {
        assert!(act(input, name, options).text.contains("replace YOUR_GROUP with its id"), "{name}");
    }
}

#[test]
fn the_largest_offsets_and_counts_do_not_overflow() {
    let max = i64::MAX;
    let table = |minute: u32, end: i64| {
        format!(
            "### 2026-03-02T09:0{minute}:00Z\nGROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\ng t 0 0 {end} {end}\ng t 1 0 {end} {end}\n"
        )
    };
    let input = table(0, 1) + &table(2, max);
    assert!(act(&input, "reset-plan", &[("to", "latest")]).text.contains("18,446,744,073,709,551,614"));
    assert!(act(&input, "reset-plan", &[("to", "09:02")]).text.contains(&max.to_string()));
    let huge = [("members", "4000000000"), ("current-members", "4000000000"), ("consume-rate", "1e14")];
    assert!(act(&input, "plan", &huge).text.contains("3,999,999,998"));
}
