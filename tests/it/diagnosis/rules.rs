//! Every finding code has its pages, a fixture on which it fires and a near miss on which it stays quiet.

use std::fs;

use laglens::{Format, Lang, explain};

use super::findings;
use crate::support::{fixture_path, report};

fn fires(code: &str, name: &str) -> bool {
    let folder = fixture_path("rules").join(code);
    let input = fs::read(folder.join(name)).unwrap_or_else(|error| panic!("{code}/{name}: {error}"));
    let settings = fs::read_to_string(folder.join("settings.txt")).unwrap_or_default();
    let settings: Vec<(&str, &str)> = settings.lines().filter_map(|line| line.split_once('=')).collect();
    findings(&report(input, &settings)).iter().any(|finding| finding["code"] == code)
}

#[test]
fn each_rule_fires_on_one_fixture_and_not_on_the_other() {
    let rule_files = ["offsets", "evidence", "statuses"]
        .map(|folder| fs::read_dir(fixture_path("../src/rules").join(folder)).unwrap());
    let sources = rule_files.into_iter().flatten().filter_map(|entry| {
        entry
            .map(|entry| entry.path())
            .and_then(|path| fs::read_to_string(if path.is_dir() { path.join("mod.rs") } else { path }))
            .ok()
    });
    let codes: Vec<String> = sources
        .filter_map(|source| Some(source.split_once("\npub const RULE:")?.1.split('"').nth(1)?.to_owned()))
        .collect();
    assert_eq!(codes.len(), fs::read_dir(fixture_path("rules")).unwrap().count());
    let is_whole = |code: &&String| {
        let has_pages = [Lang::En, Lang::Zh].into_iter().all(|lang| explain(Some(code), Format::Text, lang).is_ok());
        has_pages && fires(code, "fires.txt") && !fires(code, "quiet.txt")
    };
    assert_eq!(codes.iter().filter(|code| !is_whole(code)).collect::<Vec<_>>(), [""; 0]);
}
