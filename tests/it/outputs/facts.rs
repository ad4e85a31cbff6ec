//! The figures that a program reads from a finding.

use std::collections::BTreeSet;
use std::fs;

use laglens::{Analysis, Lang};

use super::analysis;
use crate::support::{fixture, fixture_path, report};

/// As docs/reports.md lists them.
const UNITS: &str = "offsets offset id ids second seconds milliseconds share ratio snapshot snapshots \
                     partitions members groups topics replicas records runs times";

fn firing(code: &str) -> Analysis {
    let settings = fs::read_to_string(fixture_path(&format!("rules/{code}/settings.txt"))).unwrap_or_default();
    let settings: Vec<(&str, &str)> = settings.lines().filter_map(|line| line.split_once('=')).collect();
    analysis(fixture(&format!("rules/{code}/fires.txt")), &settings)
}

fn each_in(folder: &str) -> impl Iterator<Item = String> {
    fs::read_dir(fixture_path(folder)).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap())
}

#[test]
fn every_name_is_its_own_and_ends_in_a_unit() {
    let captures = ["examples", "recordings", "history"].into_iter().flat_map(|folder| {
        let names = each_in(folder).filter(|name| name.ends_with(".txt") || name.ends_with(".csv"));
        names.map(move |name| analysis(fixture(&format!("{folder}/{name}")), &[]))
    });
    let mut names = BTreeSet::new();
    for analysis in each_in("rules").map(|code| firing(&code)).chain(captures) {
        for finding in analysis.findings(Lang::En) {
            names.extend(finding.facts.into_keys().map(|name| (finding.code, name)));
        }
    }
    assert!(names.len() > 100, "{}", names.len());
    let is_faulty = |(code, name): &&(&str, String)| {
        // That rule repeats one sentence for each partition.
        let collides = name.starts_with("evidence_") && *code != "offset-out-of-range";
        let (first, last) = (name.split('_').next().unwrap(), name.rsplit('_').next());
        collides || first.len() == 1 || UNITS.split(' ').all(|unit| Some(unit) != last)
    };
    assert_eq!(names.iter().filter(is_faulty).collect::<Vec<_>>(), Vec::<&(&str, String)>::new());
}

#[test]
fn facts_are_the_figures_of_the_sentences_in_either_language() {
    let analysis = firing("records-lost");
    let [en, zh] = [Lang::En, Lang::Zh].map(|lang| analysis.findings(lang).next().unwrap());
    assert_eq!(en.facts, zh.facts);
    let lost = en.facts["lost_offsets"].as_f64();
    assert_eq!(analysis.groups().next().unwrap().lost, Some(lost as i128));
    assert!(en.title.replace(',', "").contains(&format!("At least {lost} offsets")), "{}", en.title);
}

#[test]
fn a_group_has_one_age_when_times_show_it() {
    let group = &report(fixture("examples/drain-after-surge.txt"), &[])["groups"][0];
    assert!(group["age_seconds"].as_f64().unwrap() > 0.0);
    assert_eq!(group["age_seconds"], group["age"]["guess"]);
    assert!(report(fixture("examples/one-snapshot.txt"), &[])["groups"][0]["age_seconds"].is_null());
}
