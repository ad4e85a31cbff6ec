//! Outputs against reviewed copies, so that any change of wording or verdict shows in a diff. See docs/tests.md.

use std::fmt::Write;
use std::fs;

use laglens::{Analysis, Case, Format, Lang, Settings};
use serde_json::Value;

use crate::support::fixture_path;

const LANGUAGES: [(Lang, &str); 2] = [(Lang::En, "en"), (Lang::Zh, "zh")];

fn names_in(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(fixture_path(folder)).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert!(!names.is_empty(), "{folder} has lost its fixtures");
    names
}

/// With the options of a `settings.txt` beside the file.
fn analyze(folder: &str, name: &str) -> Analysis {
    let (folder, mut settings) = (fixture_path(folder), Settings::default());
    let options = fs::read_to_string(folder.join("settings.txt")).unwrap_or_default();
    for (option, value) in options.lines().filter_map(|line| line.split_once('=')) {
        settings.set(option, value).unwrap();
    }
    let mut case = Case::new(settings);
    case.add(name, fs::read(folder.join(name)).unwrap()).unwrap();
    case.analyze().unwrap()
}

fn hold(folder: &str, name: &str, output: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(format!("reviewed/{folder}"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, output));
}

/// The text report down to its first underlined heading: the verdict and its figures.
fn opening(text: &str) -> String {
    let lines: Vec<&str> = text.lines().collect();
    let is_underline = |line: &&str| !line.is_empty() && line.bytes().all(|byte| byte == b'-');
    lines[1..lines.iter().position(is_underline).map_or(lines.len(), |underline| underline - 1)].join("\n")
}

/// Leaves out the tables and the runbook's advice, which the whole reports hold.
fn digest(analysis: &Analysis) -> String {
    let mut digest = String::new();
    for (lang, tag) in LANGUAGES {
        writeln!(digest, "==== report, {tag}\n{}", opening(&analysis.render(Format::Text, lang))).unwrap();
        let report: Value = serde_json::from_str(&analysis.render(Format::Json, lang)).unwrap();
        let items = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let word = |value: &Value| value.as_str().unwrap_or("-").to_owned();
        if lang == Lang::En {
            for group in items(&report["groups"]) {
                let [name, verdict, drain] = [&group["name"], &group["verdict"], &group["drain"]["outcome"]].map(word);
                writeln!(digest, "group {name}: {verdict}, drain {drain}").unwrap();
            }
            for incident in items(&report["incidents"]) {
                let [group, code, start, end] = ["group", "code", "start", "end"].map(|key| word(&incident[key]));
                writeln!(digest, "incident of {group}: {code}, {start} to {end}").unwrap();
            }
        }
        for finding in items(&report["findings"]) {
            let [code, severity, confidence, title] =
                ["code", "severity", "confidence", "title"].map(|key| word(&finding[key]));
            writeln!(digest, "{code} ({severity}, {confidence}): {title}").unwrap();
            items(&finding["evidence"]).iter().for_each(|sentence| writeln!(digest, "  {}", word(sentence)).unwrap());
        }
        let reply = analysis.reply(lang);
        writeln!(digest, "\n==== reply, {tag}\n{}\n", reply.trim_end()).unwrap();
    }
    digest
}

fn hold_digests(folder: &str, names: impl IntoIterator<Item = String>) {
    for name in names {
        hold(folder, name.split('.').next().unwrap(), &digest(&analyze(folder, &name)));
    }
}

#[test]
fn each_rule_reads_as_reviewed() {
    for code in names_in("rules") {
        hold("rules", &code, &digest(&analyze(&format!("rules/{code}"), "fires.txt")));
    }
}

#[test]
fn the_examples_read_as_reviewed() {
    hold_digests("examples", names_in("examples"));
}

#[test]
fn the_recordings_read_as_reviewed() {
    // The JSON files say what happened after a recording, and are no input.
    hold_digests("recordings", names_in("recordings").into_iter().filter(|name| name.ends_with(".txt")));
}

#[test]
fn histories_read_as_reviewed() {
    hold_digests("history", names_in("history"));
}

#[test]
fn whole_reports_read_as_reviewed() {
    let inputs = [
        ("one-snapshot", analyze("examples", "one-snapshot.txt")),
        ("drain-after-surge", analyze("examples", "drain-after-surge.txt")),
        ("two-groups", analyze("rules/shared-stall", "fires.txt")),
        ("totals", analyze("history", "grafana-outage-nothing-found.csv")),
    ];
    for (name, analysis) in &inputs {
        for (lang, tag) in LANGUAGES {
            hold("whole", &format!("{name}-text-{tag}"), &analysis.render(Format::Text, lang));
            hold("whole", &format!("{name}-reply-{tag}"), &analysis.reply(lang));
        }
    }
    for (name, analysis) in &inputs[1..3] {
        hold("whole", &format!("{name}-markdown"), &analysis.render(Format::Markdown, Lang::En));
        let report: Value = serde_json::from_str(&analysis.render(Format::Json, Lang::En)).unwrap();
        hold("whole", &format!("{name}-json"), &format!("{report:#}"));
    }
}
