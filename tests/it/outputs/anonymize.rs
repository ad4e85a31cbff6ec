//! Pseudonyms and the group filter leave no trace of what they hide, and change no diagnosis.

use laglens::{Case, Format, Lang, Settings};
use serde_json::Value;

use super::planted::MARKER;
use super::{all_outputs, analysis, examples, table};
use crate::support::{case, report};

const ANONYMIZE: (&str, &str) = ("anonymize", "true");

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

fn pairs(options: &[(&str, &str)]) -> Vec<(String, String)> {
    options.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
}

#[test]
fn notes_lose_the_parts_of_names_and_keep_common_words() {
    let command = "$ kafka-consumer-groups.sh --bootstrap-server kafka.acme.com:9092,b2.acme.com:9092 --describe\n";
    let input = command.to_owned() + &table("billing orders 0 1 5 4 consumer-1-a /10.0.0.1 ledger-sync-7");
    let notes = "The Kafka consumer ledger-sync at ACME uses b2.acme.com.";
    let analysis = analysis(input, &[ANONYMIZE, ("notes", notes)]);
    let (text, mapping) = (analysis.render(Format::Text, Lang::En), analysis.mapping());
    let of = |original: &str| {
        let row = mapping.lines().find(|row| row.ends_with(&format!(",{original}")));
        row.unwrap_or_else(|| panic!("{original}: {mapping}")).split(',').nth(1).unwrap()
    };
    let expected = format!("The Kafka consumer {} at {} uses {}.", of("ledger-sync"), of("acme"), of("b2.acme.com"));
    assert!(text.contains(&expected), "{expected}: {text}");
}

#[test]
fn an_action_takes_real_names_and_gives_none_back() {
    let rows = table("billing orders 0 1 5 4 m /h c\naudit orders 0 1 5 4 m /h c");
    let server = "bootstrap-server=admin:hunter2@db7:9092";
    let analysis = analysis(rows, &[ANONYMIZE, ("action-option", server)]);
    let options = [("group", "audit"), ("skip", "orders:0"), server.split_once('=').unwrap(), ("pod", "acme-0")];
    let text = analysis.act("reset-plan", &pairs(&options), Lang::En).unwrap().text;
    for expected in ["groupB", "topicA:0", "serverA", "YOUR_POD"] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
    assert!(analysis.mapping().contains("server,serverA,db7:9092"));
    assert!(!(text + &analysis.mapping()).contains("hunter2"));
}

#[test]
fn a_capture_without_input_is_anonymized_too() {
    let mut settings = Settings::default();
    settings.set("group", MARKER).unwrap().set(ANONYMIZE.0, ANONYMIZE.1).unwrap();
    let script = laglens::Action::capture(&settings, &pairs(&[("bootstrap-server", MARKER)]), Lang::En).unwrap().text;
    assert!(script.contains("pseudonyms") && !script.contains(MARKER), "{script}");
}

#[test]
fn an_anonymized_report_warns_once_of_any_other_names() {
    let warnings = |inputs: &[&str]| {
        let mut case = Case::default();
        inputs.iter().enumerate().for_each(|(index, input)| case.add(&index.to_string(), *input).unwrap());
        case.analyze().unwrap().dump(Lang::En).matches("pseudonyms-mixed").count()
    };
    let ids = ["etl-1767225600001", "console-consumer-48213", "billing-v2", "orders", "4711-old"];
    let real = table(&ids.map(|id| format!("{id} orders 0 1 5 4 m /h c\n")).concat());
    for (name, input) in examples().into_iter().chain([("ids".into(), real.clone())]) {
        let saved = analysis(&*input, &[ANONYMIZE]).dump(Lang::En);
        assert_eq!(
            [warnings(&[&saved]), warnings(&[&saved, &input]), warnings(&[&input, &saved])],
            [0, 1, 1],
            "{name}"
        );
    }
    let saved = analysis(&*real, &[ANONYMIZE]).render(Format::Html, Lang::En);
    let saved_again = analysis(&*saved, &[]).dump(Lang::En);
    assert_eq!([warnings(&[&saved_again, &real]), warnings(&[&saved, &saved_again])], [1, 1]);
    assert_eq!(warnings(&[&analysis(&*real, &[]).dump(Lang::En), &real]), 0);

    let mut mixed = case(saved, &[]);
    mixed.add("real", real).unwrap();
    let mixed = mixed.analyze().unwrap();
    assert_eq!(warnings(&[&mixed.dump(Lang::En)]), 1);
    assert!(!mixed.reply(Lang::En).contains("what you sent is cut short"));
}
