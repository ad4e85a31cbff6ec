//! Pseudonyms and the group filter leave no trace of what they hide, and change no diagnosis.

use laglens::{Case, Format, Lang, Settings};
use serde_json::Value;

use super::{HEADER, all_outputs, analysis, examples, table};
use crate::support::report;

const ANONYMIZE: (&str, &str) = ("anonymize", "true");
/// Every planted name holds it, and none of our own words does.
const MARKER: &str = "zqx";
const BROKER: &str = "918273";

fn planted(random: &mut fastrand::Rng) -> String {
    let word: String = (0..random.usize(2..9)).map(|_| random.lowercase()).collect();
    let suffixes = ["", "-v2", "-2", "_old", "-1767225600000", "-3f2a1b4c-0d9e-4f6a-8b7c-1a2b3c4d5e6f", ".订单", "77"];
    format!("{}{word}{}", random.choice([MARKER, "a-zqx", "ZQX_"]).unwrap(), random.choice(suffixes).unwrap())
}

fn planted_case(seed: u64) -> Case {
    let mut random = fastrand::Rng::with_seed(seed);
    let [group, other, topic, member, host, client, server, cluster, file, picture, noise] =
        [(); 11].map(|()| planted(&mut random));
    let mut input = format!(
        "Hello from {noise}\n{noise}@{noise}:~$ kafka-consumer-groups.sh --bootstrap-server {server}:9092 --describe --all-groups\n"
    );
    for step in 1..random.i64(2..6) {
        input += &format!("2026-03-02 09:{step}0:00\nConsumer group '{other}' has no active members.\n{HEADER}");
        for (partition, done) in [0, random.i64(0..9000) * step].into_iter().enumerate() {
            let offsets = format!("{partition} {done} {} {}", 9000 * step, 9000 * step - done);
            input += &format!(
                "{group} {topic} {offsets} {member}{partition} /{host} {client}\n{other} {topic} {offsets} - - -\n"
            );
        }
        input += &format!("{group} {topic} 7 {noise} 9\nError: Consumer group '{noise}' does not exist.\n");
    }
    input += &format!("Topic: {topic}\tPartition: 0\tLeader: {BROKER}\tReplicas: {BROKER},2\tIsr: {BROKER}\n");
    input += &format!(
        "group.id={group}\nclient.id={client}\ngroup.instance.id={noise}\nbootstrap.servers={server}:9092\nmax.poll.records=9000\n"
    );
    input += &format!(
        "[2026-03-02 09:10:05,000] WARN [Consumer clientId={client}, groupId={group}] consumer poll timeout has expired. {noise}\n"
    );
    let notes = format!("{group} on {host} ({}) reads {topic}, see {file} from {server}:9092.", other.to_uppercase());
    let mut settings = Settings::default();
    let optional = [("group", &group), ("topic", &topic), ("cluster", &format!("{file}={cluster}"))];
    for (name, value) in optional.into_iter().filter(|_| random.bool()).chain([("title", &group), ("notes", &notes)]) {
        settings.set(name, value).unwrap();
    }
    settings.set(ANONYMIZE.0, ANONYMIZE.1).unwrap();
    let mut case = Case::new(settings);
    case.add(&file, input).unwrap();
    case.add(&picture, b"\x89PNG").unwrap();
    case
}

#[test]
fn no_planted_name_is_in_any_output() {
    for seed in 0..40 {
        let analysis = planted_case(seed).analyze().unwrap();
        for output in all_outputs(&analysis).iter().map(|output| output.to_lowercase()) {
            for marker in [MARKER, BROKER, "3f2a1b4c", "1767225600000", "订单"] {
                assert!(
                    !output.contains(marker),
                    "seed {seed}: {:?}",
                    output.lines().find(|line| line.contains(marker))
                );
            }
        }
        assert!(analysis.mapping().to_lowercase().contains(MARKER));
    }
}

fn diagnosis(input: &str, options: &[(&str, &str)]) -> Vec<Value> {
    let report = report(input, options);
    let pick = |list: &str, keys: [&str; 4]| -> Vec<Value> {
        report[list].as_array().unwrap().iter().map(|item| keys.map(|key| item[key].clone()).into()).collect()
    };
    [
        pick("groups", ["verdict", "total_lag", "drain", "standing"]),
        pick("findings", ["code", "severity", "confidence", "partitions"]),
    ]
    .concat()
}

#[test]
fn the_diagnosis_stays_the_same() {
    let ids =
        ["billing", "console-consumer-48213", "etl-1767225600001", "etl-1767225600002", "etl-1767225600003", "audit"];
    let dead: String = ids.map(|id| format!("{id} orders 0 10 90000 89990 - - -\n")).concat();
    let ids = table(&(dead + "billing-v2 orders 0 89990 90000 10 m /h c"));
    let found = report(&*ids, &[ANONYMIZE])["findings"].to_string();
    assert!(found.contains("replaced-group") && found.contains("generated-group-ids"), "{found}");
    for input in examples().into_iter().map(|(_, input)| input).chain([ids]) {
        assert_eq!(diagnosis(&input, &[ANONYMIZE]), diagnosis(&input, &[]));
    }
}

#[test]
fn the_mapping_gives_each_name_back() {
    let analysis = analysis(table("billing orders 0 1 5 4 app-1 /db7.corp app"), &[ANONYMIZE]);
    assert!(analysis.render(Format::Csv, Lang::En).contains("groupA,topicA,0,1,5,4,,clientA-1,hostA,clientA"));
    let mapping = analysis.mapping();
    for row in [
        "file,file-1,input",
        "group,groupA,billing",
        "topic,topicA,orders",
        "member,clientA-1,app-1",
        "host,hostA,db7.corp",
    ] {
        assert!(mapping.lines().any(|line| line == row), "{row}: {mapping}");
    }
}

#[test]
fn a_report_on_one_group_has_no_trace_of_the_others() {
    let mut settings = Settings::default();
    settings.set("group", "billing").unwrap();
    let mut case = Case::new(settings);
    let rows = "billing orders 0 1 5 4 m /h c\nzqx orders 0 1 5 4 zqx-m /zqx-h zqx-c\nzqx zqx-t 0 1 5 4 - - -\nzqx zqx-t 1 cut";
    case.add("billing-and-zqx.txt", table(rows) + "Consumer group 'zqx2' has no active members.\n").unwrap();
    case.add("zqx.png", b"\x89PNG").unwrap();
    let outputs = all_outputs(&case.analyze().unwrap());
    assert!(outputs[0].contains("billing") && outputs.iter().all(|output| !output.contains(MARKER)));
}
