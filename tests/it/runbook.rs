//! The runbook's wording. Its steps go into replies unedited, in either language.

use std::fs;
use std::path::Path;

use laglens::Lang;

use crate::support::{case, fixture};

/// The name of every page, with its English and its Chinese text.
fn pages() -> Vec<(String, [String; 2])> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/runbook");
    let names = fs::read_dir(folder.join("en")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let texts = |name: &str| ["en", "zh"].map(|lang| fs::read_to_string(folder.join(lang).join(name)).unwrap());
    let pages: Vec<_> = names.map(|name| (name.replace(".md", ""), texts(&name))).collect();
    assert!(pages.len() > 60);
    pages
}

#[test]
fn both_languages_have_the_same_lines_under_the_same_premises() {
    fn shape(text: &str) -> Vec<(bool, Option<&str>)> {
        text.lines().map(|line| (line.is_empty(), line.split_once("<!--").map(|(_, premises)| premises))).collect()
    }
    for (name, [english, chinese]) in pages() {
        assert_eq!(shape(&english), shape(&chinese), "{name}");
    }
}

#[test]
fn steps_for_the_customer_are_not_written_to_the_engineer() {
    let english = [" ask ", ". then ", "customer", "the input", "snapshots", "capture", "the case"];
    let chinese = [" 随后", " 然后", "对方", "问清", "询问", "输入", "粘贴", "采集", "结案"];
    let mut checked = 0;
    for (name, texts) in pages().iter().filter(|(_, [english, _])| english.contains("## What not to do")) {
        let steps = texts.iter().flat_map(|text| text.split("\n## ").skip(4).take(2)).flat_map(str::lines);
        for step in steps.filter(|step| !step.contains("<!-- if engineer")) {
            let step = step.to_lowercase();
            assert!(!english.iter().chain(&chinese).any(|word| step.contains(word)), "{name}: {step}");
            checked += 1;
        }
    }
    assert!(checked > 500);
}

#[test]
fn chinese_pages_use_the_words_of_operators() {
    for (name, [_, chinese]) in pages().into_iter().filter(|(name, _)| name != "glossary") {
        let text = ["静态成员", "成员 ID", "活跃成员"].iter().fold(chinese, |text, term| text.replace(term, ""));
        for word in ["堆积", "成员", "跟得上", "消化", "拉取超时", "协调者"] {
            assert!(!text.contains(word), "{name}: {word}");
        }
    }
}

#[test]
fn the_new_protocol_is_advised_with_the_settings_that_it_refuses() {
    let advising = ["rebalance-loop", "remedies", "risky-setting", "settings"];
    let pages: Vec<_> = pages().into_iter().filter(|(name, _)| advising.contains(&name.as_str())).collect();
    assert_eq!(pages.len(), advising.len());
    for (name, texts) in pages {
        for (text, refusal) in texts.iter().zip(["refuses to start", "拒绝启动"]) {
            let line = text.lines().find(|line| line.contains("group.protocol")).unwrap();
            for word in ["session.timeout.ms", "heartbeat.interval.ms", "partition.assignment.strategy", refusal] {
                assert!(line.contains(word), "{name}: {word}");
            }
        }
    }
}

fn reply(input: &str, lang: Lang) -> String {
    case(input, &[]).analyze().unwrap().reply(lang)
}

#[test]
fn below_the_least_replicas_consumers_get_nothing_new() {
    let short = fixture("rules/under-replicated/fires.txt");
    let below = short.replace("min.insync.replicas=2", "min.insync.replicas=3");
    for (lang, words) in [(Lang::En, "consumers get nothing new"), (Lang::Zh, "消费者都读不到新消息")] {
        assert!(reply(&below, lang).contains(words) && !reply(&short, lang).contains(words));
    }
}

#[test]
fn a_step_that_the_evidence_has_settled_is_left_out() {
    let producers = fixture("formats/kafka-transactions/4.4.0-describe-producers.txt");
    let open = producers.replace("ledger", "orders").replace("None", "799880");
    let cases = [
        ("shared-stall", open, "dead-letter topic"),
        ("commit-failed", fixture("rules/poll-timeout/fires.txt"), "Test the connection"),
    ];
    for (code, evidence, step) in cases {
        let alone = fixture(&format!("rules/{code}/fires.txt"));
        let report = |input: &str| case(input, &[]).analyze().unwrap().render(laglens::Format::Markdown, Lang::En);
        assert!(report(&alone).contains(step), "{code}");
        assert!(!report(&format!("{alone}\n{evidence}")).contains(step), "{code}");
    }
}
