//! The thresholds of the alert rules, and the dashboard. `tests/kafka` has promtool evaluate the rules.

use serde_json::Value;

use super::{AWKWARD, act, even, file, named, refusal, snapshots};
use crate::diagnosis::simulator::{Change, Form, Group, Scenario};

fn names(yaml: &str) -> Vec<&str> {
    yaml.lines().filter_map(|line| line.trim().strip_prefix("- alert: KafkaConsumer")).collect()
}

#[test]
fn thresholds_follow_each_topics_rate_and_the_delay() {
    let mut partitions = even(3, 1, 50, 500, 500);
    partitions[2] = super::Steady { topic: "refunds", partition: 0, produce: 2, consume: 2, ..partitions[2] };
    let yaml = act(&snapshots(&partitions, 11), "alerts", &[("sla", "10m")]).text;
    assert!(yaml.contains("topic=\"orders\"} >= 0))\n            > 600000\n"), "{yaml}");
    assert!(yaml.contains("topic=\"refunds\"} >= 0))\n            > 1200\n"));
    assert!(yaml.contains("kafka_topic_partition_current_offset offset 10m"));
}

#[test]
fn one_snapshot_gets_no_invented_rate() {
    let yaml = act(&named("billing"), "alerts", &[]).text;
    assert_eq!(
        names(&yaml),
        ["LagTooOld", "LagGrowing", "CommitsFrozen", "GroupEmpty", "NearRetention", "MetricsMissing"]
    );
    assert!(yaml.contains("5 min is assumed") && yaml.contains("No produce rate is known for orders"));
    assert!(act(&named("billing"), "alerts", &[("produce-rate", "50")]).text.contains("> 15000\n"));
}

#[test]
fn rare_commits_widen_the_windows() {
    let yaml = act(&named("billing"), "alerts", &[("sla", "1m"), ("commit-interval", "5m")]).text;
    assert!(yaml.contains("offset 630s") && yaml.contains("}[15m])) == 0") && yaml.contains("too short"), "{yaml}");
}

#[test]
fn a_client_that_assigns_its_own_partitions_may_have_no_members() {
    let owned = snapshots(&even(1, 1, 50, 100, 100), 11);
    let unowned = owned.replace("app-0-3f2a9c1e-7b4d-4e0a-9c55-0d1e2f3a4b5c /10.0.0.0 app-0", "- - -");
    assert!(names(&act(&owned, "alerts", &[]).text).contains(&"GroupEmpty"));
    assert!(!names(&act(&unowned, "alerts", &[]).text).contains(&"GroupEmpty"));
}

#[test]
fn a_group_whose_counted_members_have_just_left_keeps_its_alert() {
    let scenario = Scenario::random(1, 2.0).monitored(30.0, 900.0).with(850.0, Change::Members(0));
    let input = Form::Prometheus.print(&[Group { name: "billing", topic: "orders", capture: scenario.capture() }]);
    assert!(names(&act(&input, "alerts", &[]).text).contains(&"GroupEmpty"));
}

#[test]
fn the_dashboard_drills_down_and_grafana_finds_no_variable_in_a_name() {
    let action = act(&named(AWKWARD), "alerts", &[("label", "job=kafka")]);
    let dashboard: Value = serde_json::from_str(file(&action, "kafka-lag-dashboard.json")).unwrap();
    let panels = dashboard["panels"].as_array().unwrap();
    let titles: Vec<&Value> = panels.iter().map(|panel| &panel["title"]).collect();
    assert_eq!(
        titles[..4],
        ["Group lag", "Group lag by topic", "Topic lag of $topic, by group", "Lag of $topic by partition"]
    );
    let query = panels[3]["targets"][0]["expr"].as_str().unwrap();
    assert!(query.contains(r#"{consumergroup="a b'\u0024(x)\"", topic="$topic", job="kafka"}"#), "{query}");
}

#[test]
fn labels_are_matched_as_in_promql() {
    let cases = [
        ("job=kafka", r#"job="kafka""#),
        (r#"job="kafka""#, r#"job="kafka""#),
        ("job=kafka,env=prod", r#"job="kafka", env="prod""#),
        ("job=~kafka.*", r#"job=~"kafka.*""#),
        (r#" { job != 'a,b' , env!~`dev\d{1,2}`, } "#, r#"job!="a,b", env!~"dev\\d{1,2}""#),
        (r"{job=~(?i)kafka\.(a|b)[0-9]{2}}", r#"job=~"(?i)kafka\\.(a|b)[0-9]{2}""#),
        (r#"job="a\"}\\\x41\101\u8ba2\t", env="""#, r#"job="a\"}\\AA订\u0009", env="""#),
        (
            r"job=~`(?P<n>[]a-c[:digit:]\d-]+?|\Q(\E){x}\p{Han}`",
            r#"job=~"(?P<n>[]a-c[:digit:]\\d-]+?|\\Q(\\E){x}\\p{Han}""#,
        ),
        ("cluster=华东 1, instance=10.0.0.1:9308", r#"cluster="华东 1", instance="10.0.0.1:9308""#),
    ];
    for (typed, matchers) in cases {
        let yaml = act(&named("billing"), "alerts", &[("label", typed)]).text;
        let series = yaml.matches("kafka_consumergroup_").count() + yaml.matches("kafka_topic_").count();
        assert!(series > 10);
        assert_eq!(yaml.matches(&format!("{matchers}}}")).count(), series, "{typed}\n{yaml}");
    }
    let yaml = act(&named("billing"), "alerts", &[("label", "topic!=audit")]).text;
    assert!(yaml.contains(r#"members{consumergroup="billing"}"#) && yaml.contains(r#"offset{topic!="audit"}"#));
}

#[test]
fn any_other_label_is_explained() {
    let forms =
        ["kafka", "job", "job=", "job==kafka", "job:kafka", "1a=b", "a=b c=d", "a=\"b\" c=\"d\"", "a=b,c", "a=\"b"];
    let marks = ["{a=b", "a=b}", "a=~b}", "a= ~b", "up{a=\"b\"}", "a=“b”", "a=b，c", "a=b,,c=d"];
    let patterns = ["*kafka*", "(a", "a)", "[a", "[z-a]", "a**", "a|+", "(?!dev).*", r"(a)\1", "a\\", "a{1001}"];
    let cases = (forms.iter().chain(&marks).map(|typed| (typed.to_string(), "=, !=, =~ or !~")))
        .chain(patterns.map(|pattern| (format!("job=~{pattern}"), "regular expression")))
        .chain([(r#"a=~"b\.c""#.to_owned(), "backslash"), ("consumergroup=a".to_owned(), "set themselves")]);
    for (typed, reason) in cases {
        let message = refusal(&named("billing"), "alerts", &[("label", &typed)]);
        assert!(message.contains(reason), "{typed}: {message}");
    }
}
