//! Topic descriptions, settings and client logs.

use laglens::{Format, Lang};

use super::parse;
use crate::support::{self, fixture};

fn settings(input: &str) -> Vec<String> {
    parse(input).evidence("setting", &["scope", "group", "topic", "key", "value"])
}

#[test]
fn topic_descriptions_are_read_in_every_layout() {
    let names = ["topic", "partition", "leader", "replicas", "in_sync"];
    let captures = [
        "kafka-topics/2.2.2-describe",
        "kafka-topics/2.8.2-describe",
        "kafka-topics/4.4.0-describe",
        "kcat/1.7.1-metadata",
    ];
    for text in captures.map(|name| fixture(&format!("formats/{name}.txt"))) {
        for input in [text.clone(), text.replace('\t', " "), text.replace("\tIsr", "\nIsr"), text.replace('\n', "\n> ")]
        {
            let read = parse(&input);
            assert_eq!(read.evidence("partition-count", &["topic", "partitions"]), ["orders 4"], "{input}");
            assert_eq!(
                read.evidence("replicas", &names),
                [0, 1, 2, 3].map(|partition| format!("orders {partition} 1 1 1")),
                "{input}"
            );
        }
    }
    assert_eq!(
        parse(&fixture("formats/kafka-topics/4.4.0-describe-leaderless.txt")).evidence("replicas", &names)[1],
        "returns 1 - 1 0"
    );
    assert!(
        parse(&fixture("formats/kcat/1.7.1-metadata-json.json"))
            .evidence("replicas", &names)
            .contains(&"ledger 1 1 1 1".to_owned())
    );
    let moving = "Topic: t Partition: 0 Leader: 1 Replicas: 1,2,3 Isr: 1,2 Adding Replicas: 3 Removing Replicas: ";
    assert_eq!(parse(moving).evidence("replicas", &names), ["t 0 1 2 2"]);
    assert_eq!(
        parse("topic: t partition: 0 leader: -1 replicas: 1,2 isr: 1").evidence("replicas", &names),
        ["t 0 - 2 1"]
    );
}

#[test]
fn one_consumer_reads_the_same_in_every_notation() {
    let notations = [
        "bootstrap.servers=kafka:9092\n# max.poll.records=1\nmax.poll.records=2000\n\n# why\nauto.commit.interval.ms = 1000 # fast\ngroup.id=billing\n",
        "spring.kafka.consumer.group-id=billing\nspring.kafka.consumer.max-poll-records=2000\nspring.kafka.consumer.auto-commit-interval=1s\n",
        "spring:\n  kafka:\n    bootstrap-servers: kafka:9092\n    consumer:\n      group-id: billing\n      properties:\n        max.poll.records: 2000\n      auto-commit-interval: 1000ms\n  mail:\n    retries: 0\n",
        "spring:\n  kafka:\n    consumer:\n      groupId: \"billing\"\n      properties:\n        max:\n          poll:\n            records: 2000\n        \"[auto.commit.interval.ms]\": 1000\n",
        "Properties props = new Properties();\nprops.put(\"group.id\", \"billing\");\nprops.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 2 * 1_000); // big\n// props.put(\"acks\", \"0\");\nprops.setProperty(\"auto.commit.interval.ms\", \"1000\");\n",
        "environment:\n  - SPRING_KAFKA_CONSUMER_GROUP_ID=billing\n  - SPRING_KAFKA_CONSUMER_MAX_POLL_RECORDS=2000\n  - KAFKA_AUTO_COMMIT_INTERVAL_MS=1000\n",
        "conf = {\n    'group.id': 'billing',\n    'max.poll.records': 2000,\n    'auto.commit.interval.ms': 1000,\n}\n",
        "{\"group.id\": \"billing\", \"max.poll.records\": 2000, \"auto.commit.interval.ms\": \"1000\"}",
        "app-1  | INFO ConsumerConfig values: \napp-1  | \tgroup.id = billing\napp-1  | \tmax.poll.records = 2000\napp-1  | \tauto.commit.interval.ms = 1000\n",
        "{\"level\":\"INFO\",\"message\":\"ConsumerConfig values: \\n\\tgroup.id = billing\\n\\tmax.poll.records = 2000\\n\\tauto.commit.interval.ms = 1000\\n\"}",
    ];
    for input in notations {
        assert_eq!(
            settings(input),
            ["consumer billing - max.poll.records 2000", "consumer billing - auto.commit.interval.ms 1000"],
            "{input}"
        );
    }
}

#[test]
fn topic_broker_and_host_settings_keep_their_scope() {
    for name in ["2.8.2-describe-all", "4.4.0-describe-all", "4.4.0-describe"] {
        let read = settings(&fixture(&format!("formats/kafka-configs/{name}.txt")));
        let retention: Vec<&String> = read.iter().filter(|setting| setting.contains("retention.ms")).collect();
        assert_eq!(retention, ["topic - orders retention.ms 259200000"], "{name}");
    }
    assert_eq!(
        settings("Configs for topic 'orders' are cleanup.policy=compact,delete,retention.ms=5"),
        ["topic - orders cleanup.policy compact,delete", "topic - orders retention.ms 5"]
    );
    assert_eq!(
        settings(
            "num.io.threads=4\nzookeeper.session.timeout.ms=6000\nreplica.fetch.min.bytes=1\nKAFKA_HEAP_OPTS=\"-Xms1G -Xmx1G\"\nvm.swappiness = 60\nopen files (-n) 1024"
        ),
        [
            "broker - - num.io.threads 4",
            "host - - heap.bytes 1073741824",
            "host - - vm.swappiness 60",
            "host - - open.files 1024"
        ]
    );
}

#[test]
fn settings_do_not_swallow_the_output_after_them() {
    let read = parse(
        "max.poll.records=5\nMon Mar  2 09:15:00 UTC 2026\n# GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\n# g t 0 1 3 2\nacks=1\n",
    );
    assert_eq!((read.rows().as_str(), read.times()), ("g t 0 1 3 2", vec!["2026-03-02T09:15:00Z".to_owned()]));
}

#[test]
fn no_secret_reaches_a_dump_or_a_report() {
    let input = "group.id=billing\nmax.poll.records=5000\nssl.key.password=hunter2\nacks=hunter2\nlinger.ms=5 hunter2\n\
        sasl.jaas.config=PlainLoginModule required \\\n  username=\"a\" \\\n  password=\"hunter2\";\n\
        props.put(\"ssl.keystore.password\", \"hunter2\");\n\
        {\"name\":\"hunter2\",\"password\":\"hunter2\",\"host\":\"hunter2\"}\n\
        Topic: t PartitionCount: 1 ReplicationFactor: 1 Configs: token=hunter2,retention.ms=hunter2\n";
    let analysis = support::case(input, &[]).analyze().unwrap();
    assert!(analysis.dump(Lang::En).contains("max.poll.records"));
    for output in [analysis.dump(Lang::En), analysis.render(Format::Json, Lang::En)] {
        assert!(!output.contains("hunter2"), "{output}");
    }
}

#[test]
fn a_real_log_gives_each_event_once_with_its_time() {
    let read = parse(&fixture("formats/java-consumer/3.9.1-classic.log"));
    assert_eq!(
        read.evidence("logged", &["group", "time", "event", "topic", "partition", "offset"]),
        [
            "invoice-worker 2026-12-25T17:20:36.993Z rebalance - - -",
            "invoice-worker 2026-12-25T17:20:48.734Z poll-timeout - - -",
            "invoice-worker 2026-12-25T17:20:54.707Z commit-failed - - -",
            "invoice-worker 2026-12-25T17:20:55.25Z rebalance - - -",
            "invoice-worker 2026-12-25T17:20:55.3Z out-of-range invoices 0 120",
            "invoice-worker 2026-12-25T17:20:55.331Z position-reset invoices 0 500",
        ]
    );
    assert!(
        read.evidence("setting", &["group", "key", "value"])
            .contains(&"invoice-worker auto.offset.reset earliest".to_owned())
    );
    let count = |name: &str, event: &str| {
        let events = parse(&fixture(&format!("formats/java-consumer/4.4.0-consumer-protocol{name}.log")))
            .evidence("logged", &["event"]);
        events.iter().filter(|logged| *logged == event).count()
    };
    assert_eq!(
        [count("", "poll-timeout"), count("", "commit-failed"), count("-silent-commit", "commit-failed")],
        [1, 1, 0]
    );
}

#[test]
fn older_and_other_clients_are_understood() {
    let event = |line: &str| parse(line).evidence("logged", &["event", "topic", "offset"]);
    assert_eq!(
        event("Fetch offset 120 is out of range for partition my-orders-0, resetting offset"),
        ["out-of-range my-orders 120"]
    );
    assert_eq!(
        event(
            "OffsetOutOfRangeException: Offsets out of range with no configured reset policy for partitions: {orders-0=120}"
        ),
        ["out-of-range orders 120"]
    );
    assert_eq!(
        event(
            "CommitFailedException: Commit cannot be completed since the group has already rebalanced. This means that the time between subsequent calls to poll() was longer than the configured max.poll.interval.ms"
        ),
        ["commit-failed - -"]
    );
    assert_eq!(
        event(
            "%4|1772442900.123|MAXPOLL|rdkafka#consumer-1| [thrd:main]: Application maximum poll interval (300000ms) exceeded by 98ms"
        ),
        ["poll-timeout - -"]
    );
    let denied = parse(
        "2026-03-02 09:15:00 ERROR [Consumer clientId=a, groupId=billing] Not authorized to access group: billing",
    );
    assert_eq!(denied.evidence("logged", &["group", "event"]), ["billing denied"]);
    super::refusal(
        "We found no CommitFailedException in the logs.\nDEBUG Completed asynchronous auto-commit of offsets {t-0=5}",
    );
}
