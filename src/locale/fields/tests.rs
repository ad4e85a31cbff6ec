use super::*;
use crate::locale::{Locale, say};

#[test]
fn labels_are_those_of_the_page() {
    let files = [include_str!("../../../www/src/strings/en.ts"), include_str!("../../../www/src/strings/zh.ts")];
    for (lang, file) in [Lang::En, Lang::Zh].into_iter().zip(files) {
        let file = file.split_whitespace().collect::<Vec<_>>().join(" ").replace("\":", ":").replace(" \"", " ");
        let between = |from: &str, to: &str| file.split_once(from).unwrap().1.split_once(to).unwrap().0;
        let fields = [between(" setting: {", " actions: {"), between(" option: {", " share: {")].concat();
        assert_eq!(fields.matches("{ label: ").count(), FIELDS.len());
        for (name, en, zh) in FIELDS {
            assert!(fields.contains(&format!(" {name}: {{ label: {}\"", lang.pick(en, zh))), "{name}");
        }
        let tabs = COMMANDS.iter().map(|((_, en, zh), tab)| (tab.trim_start_matches("actions/"), *en, *zh));
        for (name, en, zh) in CHOICES.iter().copied().chain(tabs) {
            assert!(file.contains(&format!(" {name}: {}\"", lang.pick(en, zh))), "{name}");
        }
    }
}

#[test]
fn our_flags_and_commands_become_labels() {
    for (template, expected) in [
        ("State the limit with --sla.", "State the limit with “Acceptable delay”."),
        ("Give --members for the drain time.", "Give “Members” for the drain time."),
        ("Set --date-order day-first to change it.", "Set “Dates such as 03/04” = Day first to change it."),
        ("Set --bare-offsets start|end.", "Set “topic:partition:offset lines”."),
        ("Use laglens plan --deadline 30m, then wait.", "Use “Plan” (“Deadline” = 30m), then wait."),
        ("Paste --describe, or set --zone.", "Paste --describe, or set “Time zone”."),
    ] {
        assert_eq!(unlinked(&reword(template, Lang::En)), expected);
    }
    assert_eq!(unlinked(&reword("请用 --sla 给出上限。", Lang::Zh)), "请用“可接受的延迟”给出上限。");
}

#[test]
fn the_flags_of_other_tools_stay() {
    for template in [
        "They show only in --describe --members.",
        "kafka-consumer-groups.sh --bootstrap-server HOST:9092 --describe --group NAME",
        "Check the exporter and its --group.filter.",
        "kafka-consumer-groups.sh --group NAME",
        "--to-datetime",
    ] {
        assert_eq!(reword(template, Lang::En), template);
    }
}

#[test]
fn only_the_page_gets_links_and_never_in_a_name() {
    let phrase = say!("{name}: set --zone", "{name}：请设置 --zone", name = "--sla");
    assert_eq!(Locale::default().say(&phrase), "--sla: set --zone");
    let said = Locale::default().on_page().say(&phrase);
    assert_eq!(unlinked(&said), "--sla: set “Time zone”");
    assert_eq!(pieces(&said).into_iter().filter_map(|piece| piece.href).collect::<Vec<_>>(), ["#field/zone"]);
}
