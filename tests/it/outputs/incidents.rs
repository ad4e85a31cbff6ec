//! The incidents in every output.

use laglens::{Format, Lang, View};
use serde_json::{Value, json};

use super::{all_outputs, analysis, between};
use crate::support::{fixture, report};

/// The members are away from 08:00 to 09:00, and partition 2 is stuck from 16:00 on.
fn day() -> String {
    fixture("history/outage-then-stuck.csv")
}

fn section(input: &str, id: &str) -> String {
    let sections = analysis(input, &[]).sections(&View::default(), Lang::En).unwrap();
    sections.into_iter().find(|section| section.id == id).unwrap().html
}

fn attributes(html: &str, opening: &str) -> Vec<Value> {
    between(html, opening, "\"").map(|json| serde_json::from_str(&json.replace("&quot;", "\"")).unwrap()).collect()
}

fn pick<const N: usize>(incident: &Value, keys: [&str; N]) -> Value {
    keys.iter().map(|key| incident[key].clone()).collect()
}

#[test]
fn json_gives_each_incident_its_scope_period_and_recovery() {
    let report = report(day(), &[]);
    let [outage, stuck] = &report["incidents"].as_array().unwrap()[..] else { panic!("{}", report["incidents"]) };
    let keys = ["group", "code", "topic", "partitions", "open", "members_before", "members_after"];
    assert_eq!(pick(outage, keys), json!(["billing", "no-members", null, [], false, 2, 2]));
    assert_eq!(pick(stuck, keys), json!(["billing", "stuck-partition", "orders", [2], true, 2, 2]));
    let time = |key: &str| outage[key].as_str().unwrap().parse::<jiff::Timestamp>().unwrap().as_second() as f64;
    assert_eq!(outage["recovery_seconds"], time("end") - time("recovery_start"));
    assert_eq!(pick(stuck, ["end", "recovery_seconds"]), json!([null, null]));
    assert_eq!(json!(analysis(day(), &[]).incidents().collect::<Vec<_>>()), report["incidents"]);
}

#[test]
fn an_incident_under_way_at_the_first_snapshot_is_marked() {
    let options = [("from", "2026-03-02T17:00:00Z")];
    let incident = &report(day(), &options)["incidents"][0];
    assert_eq!(pick(incident, ["start", "began_earlier"]), json!([options[0].1, true]));
    assert!(analysis(day(), &options).render(Format::Markdown, Lang::En).contains("| before 2026-03-02 17:00 |"));
}

#[test]
fn the_table_stands_between_findings_and_charts_and_only_when_there_are_incidents() {
    let ids = |options| {
        let sections = analysis(day(), options).sections(&View::default(), Lang::En).unwrap();
        sections.iter().map(|section| section.id).collect::<Vec<_>>().join(" ")
    };
    assert!(ids(&[]).contains("findings incidents charts"));
    assert!(!ids(&[("until", "2026-03-02T07:55:00Z")]).contains("incidents"));
    assert!(section(&day(), "incidents").contains("href=\"#runbook/no-members\""));
    assert!(!analysis(day(), &[]).render(Format::Html, Lang::En).contains("<button"));
}

#[test]
fn a_zoom_keeps_its_incident_and_the_charts_offer_the_same_one() {
    let (whole, zooms) = (report(day(), &[]), attributes(&section(&day(), "incidents"), "data-zoom=\""));
    assert_eq!(zooms.len(), 2);
    for (zoom, incident) in zooms.iter().zip(whole["incidents"].as_array().unwrap()) {
        let zoomed = report(day(), &["from", "until"].map(|bound| (bound, zoom[bound].as_str().unwrap())));
        let keys = ["code", "start", "end", "peak_lag"];
        assert_eq!(pick(&zoomed["incidents"][0], keys), pick(incident, keys));
        assert!(zoomed["snapshots"].as_u64() < Some(80));
    }
    for chart in &attributes(&section(&day(), "charts"), "data-points=\"")[..2] {
        let bands = chart["bands"].as_array().unwrap();
        assert!(zooms.iter().all(|zoom| bands.iter().any(|band| band["zoom"] == *zoom)), "{bands:?}");
    }
}

#[test]
fn a_long_list_is_cut_in_the_table_but_whole_in_the_csv() {
    let rows = day().split_once('\n').map(|(_, rows)| rows.to_owned()).unwrap();
    let others: String = (1..15).map(|copy| rows.replace("billing", &format!("copy{copy}"))).collect();
    let analysis = analysis(day() + &others, &[]);
    let markdown = analysis.render(Format::Markdown, Lang::En);
    assert!(markdown.contains("Showing 25 of 30 incidents") && markdown.contains("| still open | copy14 |"));
    assert_eq!(markdown.matches("| still open |").count(), 15);
    let csv = analysis.render(Format::IncidentsCsv, Lang::En);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let rows: Vec<std::collections::BTreeMap<String, String>> = reader.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 30);
    let last = ["group", "code", "topic", "partitions", "end"].map(|heading| rows[29][heading].as_str());
    assert_eq!(last, ["copy14", "stuck-partition", "orders", "2", ""]);
}

#[test]
fn totals_say_what_they_cannot_show() {
    assert!(section(&fixture("history/grafana-outage-nothing-found.csv"), "incidents").contains("Totals cannot show"));
    assert!(!section(&day(), "incidents").contains("cannot show"));
}

#[test]
fn pseudonyms_cover_incidents() {
    let analysis = analysis(day(), &[("anonymize", "true")]);
    assert!(analysis.render(Format::IncidentsCsv, Lang::En).contains("topicA"));
    for output in all_outputs(&analysis) {
        assert_eq!(["billing", "orders", "app-1", "10.0.0"].iter().find(|name| output.contains(**name)), None);
    }
}

#[test]
fn a_name_stays_text_in_the_csv() {
    let input = day().replace("billing", "=1+1").replace("orders", "@SUM(A1)");
    let csv = analysis(input, &[]).render(Format::IncidentsCsv, Lang::En);
    assert!(csv.contains(",'=1+1,") && csv.contains(",'@SUM(A1),"), "{csv}");
}
