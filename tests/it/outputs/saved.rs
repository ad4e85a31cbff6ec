//! A saved report or dump reopens its case.

use laglens::{ErrorKind, Format, Lang};
use serde_json::Value;

use super::{analysis, examples, table};
use crate::support::{case, dump, fixture, report};

#[test]
fn a_reopened_report_gives_the_same_diagnosis() {
    let options = [("sla", "1m"), ("title", "Ticket 7")];
    for (name, input) in examples() {
        let (first, again) =
            (report(&*input, &options), report(analysis(input, &options).render(Format::Html, Lang::Zh), &[]));
        let titles = |report: &Value| {
            report["findings"].as_array().unwrap().iter().map(|it| it["title"].to_string()).collect::<Vec<_>>()
        };
        assert_eq!(
            (&first["groups"], &first["title"], titles(&first)),
            (&again["groups"], &again["title"], titles(&again)),
            "{name}"
        );
    }
}

#[test]
fn the_next_capture_can_be_added_to_a_report() {
    let saved = analysis("2026-03-02T09:00:00Z\n".to_owned() + &table("g t 0 0 90000 90000 m /h c"), &[])
        .render(Format::Html, Lang::En);
    let mut case = case(saved, &[]);
    case.add("next", "2026-03-02T09:10:00Z\n".to_owned() + &table("g t 0 60000 96000 36000 m /h c")).unwrap();
    let report: Value = serde_json::from_str(&case.analyze().unwrap().render(Format::Json, Lang::En)).unwrap();
    assert_eq!([&report["groups"][0]["produce_rate"], &report["groups"][0]["consume_rate"]], [10.0, 100.0]);
}

/// These two files were saved by the first release. Never regenerate them.
#[test]
fn version_one_still_opens() {
    for name in ["saved/report-v1.html", "saved/dump-v1.json"] {
        let (report, dump) = (report(fixture(name), &[]), dump(fixture(name), &[]));
        assert_eq!([&report["title"], &report["notes"]], ["Saved by version 1", "Kept under test."], "{name}");
        assert_eq!((&report["groups"][0]["total_lag"], &report["snapshots"]), (&163_448.into(), &35.into()), "{name}");
        assert_eq!(report["findings"][0]["code"], "retention-risk", "{name}");
        assert_eq!(dump["snapshots"][0]["time"], "2026-12-25T17:37:13Z", "{name}");
    }
}

/// Saved by 0.1.0 from two groups, a topic description, client settings and a log. Never regenerate it.
#[test]
fn a_released_report_opens_with_its_evidence_and_settings() {
    let report = report(fixture("saved/report-0.1.0.html"), &[]);
    assert_eq!((&report["title"], &report["snapshots"]), (&"Saved by 0.1.0".into(), &8.into()));
    assert_eq!([&report["groups"][0]["total_lag"], &report["groups"][1]["total_lag"]], [42_240, 42_210]);
    for code in ["shared-stall", "sla-breach", "poll-timeout", "under-replicated", "risky-setting"] {
        assert!(report["findings"].as_array().unwrap().iter().any(|finding| finding["code"] == code), "{code}");
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let newer = fixture("saved/dump-v1.json").replacen("\"schema\":1", "\"schema\":7", 1);
    let error = case(newer, &[]).analyze().err().unwrap();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains('7'), "{error}");
}

#[test]
fn a_report_without_data_says_why_it_cannot_be_reopened() {
    let saved = analysis(table("g t 0 1 5 4 m /h c"), &[]).report_without_data(Lang::En);
    assert!(case(saved, &[]).analyze().err().unwrap().to_string().contains("saved without its data"));
}
