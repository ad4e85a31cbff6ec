//! What a capture script asks for. `shell.rs` runs the scripts.

use laglens::Lang;

use super::{act, capture_without_input, even, named, snapshots};

const STEPS: [&str; 5] = ["mark members", "mark topic", "mark config", "mark log-start", "sleep"];

const MEMBERS: &str = "GROUP CONSUMER-ID HOST CLIENT-ID #PARTITIONS
billing app-0-3f2a9c1e-7b4d-4e0a-9c55-0d1e2f3a4b5c /10.0.0.0 app-0 1
";
const TOPIC: &str = "### 2026-03-02T09:10:01Z topic
Topic: orders\tPartitionCount: 1\tReplicationFactor: 1\tConfigs:
\tTopic: orders\tPartition: 0\tLeader: 1\tReplicas: 1\tIsr: 1
";
const CONFIG: &str = "All configs for topic orders are:\n  retention.ms=259200000 sensitive=false synonyms={}\n";
const LOG_START: &str = "### 2026-03-02T09:10:02Z log-start\norders:0:0\n";

fn steps(script: &str) -> Vec<&'static str> {
    STEPS.into_iter().filter(|step| script.contains(step)).collect()
}

#[test]
fn one_snapshot_or_none_lacks_everything() {
    assert_eq!(steps(&act(&named("billing"), "capture", &[]).text), STEPS);
    assert_eq!(steps(&capture_without_input("billing", &[], Lang::En)), STEPS);
}

#[test]
fn what_the_case_has_is_not_asked_for_again() {
    let mut input = snapshots(&even(1, 1, 90_000, 100, 150), 11);
    assert_eq!(steps(&act(&input, "capture", &[]).text), STEPS[..4]);
    for (known, evidence) in [MEMBERS, TOPIC, CONFIG, LOG_START].into_iter().enumerate() {
        input += evidence;
        assert_eq!(steps(&act(&input, "capture", &[]).text), STEPS[known + 1..4], "{evidence}");
    }
    assert_eq!(steps(&act(&input, "capture", &[("everything", "true")]).text), STEPS);
}

#[test]
fn only_a_stalled_partition_has_its_producers_described() {
    let mut partitions = even(3, 1, 200, 100, 100);
    assert!(!act(&snapshots(&partitions, 11), "capture", &[]).text.contains("describe-producers"));
    partitions[2].consume = 0;
    for shell in ["sh", "kubectl", "powershell"] {
        let script = act(&snapshots(&partitions, 11), "capture", &[("shell", shell)]).text.replace('\'', "");
        assert_eq!(script.matches("describe-producers orders ").count(), 1, "{shell}");
        assert!(script.contains("describe-producers orders 2;"), "{shell}");
    }
}

#[test]
fn groups_that_wait_at_one_offset_have_its_producers_described() {
    let billing = snapshots(&even(1, 1, 9000, 0, 0), 1);
    let asks = |other: &str| {
        let input = format!("{billing}mailer orders 0 {other} m-1 /10.0.0.9 m\n");
        act(&input, "capture", &[("group", "billing")]).text.contains("describe-producers orders 0")
    };
    assert!(asks("1000000 1009000 9000") && !asks("1000500 1009000 8500"));
}

#[test]
fn the_address_comes_from_the_pasted_command() {
    let command = "$ kafka-consumer-groups.sh --bootstrap-server kafka-1:9093 --describe --group billing\n";
    let input =
        format!("{command}GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 120 150 30\n");
    assert!(act(&input, "capture", &[]).text.contains("\nB=kafka-1:9093\n"));
    assert!(act(&input, "capture", &[("bootstrap-server", "other:1")]).text.contains("\nB=other:1\n"));
}

#[test]
fn powershell_gets_names_in_plain_ascii() {
    let script = |group| act(&named(group), "capture", &[("shell", "powershell")]).text;
    assert!(script(super::AWKWARD).contains("\n$G = 'a b''$(x)\"'\n"));
    assert!(script("组’\n").contains("\n$G = ([regex]::Unescape('\\u7ec4\\u2019\\u000a'))\n"));
}
