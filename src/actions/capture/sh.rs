//! The capture in POSIX sh.

use super::{Capture, HISTORY_STEPS, OUTPUT_FILE, SETTINGS_KEPT};
use crate::locale::Locale;

/// Kafka 3.8 and 3.9 end a table without a newline, so each mark starts with one.
const MARK: &str = r#"mark() { printf '\n### %s %s\n' "$(date -u +%Y-%m-%dT%H:%M:%SZ)" "$*"; }"#;

/// Prints the word before the first run of a partition and three offsets. The group's name is cut off first,
/// because it may hold such a run itself.
const TOPICS_OF_TABLE: &str = r#"G=$G awk 'index($0, ENVIRON["G"] " ") == 1 { $0 = substr($0, length(ENVIRON["G"]) + 1) }
  match(" " $0 " ", / [A-Za-z0-9._-]+ +[0-9]+ +[-0-9]+ +[-0-9]+ +[-0-9]+ /) { $0 = substr($0, RSTART); print $1 }'"#;

/// `kafka-get-offsets.sh` came with Kafka 3.0, and takes a pattern. The class before it takes one topic.
const OFFSETS_AT: &str = r#"offsets() {
  if has get-offsets; then kafka get-offsets --topic "$PATTERN" --time "$1"; return; fi
  for t in $TOPICS; do run "${BIN}kafka-run-class$EXT" kafka.tools.GetOffsetShell --broker-list "$B" --topic "$t" --time "$1"; done
}"#;

pub fn script(capture: &Capture, about: &[String], locale: Locale) -> String {
    let mut lines = vec!["#!/bin/sh".to_owned()];
    lines.extend(about.iter().map(|sentence| format!("# {sentence}")));
    lines.push(capture.tools.set_up(locale) + "has consumer-groups || exit 1");
    lines.push(MARK.to_owned());
    if capture.needs_topics() {
        lines.push(format!("TOPICS='{}'", capture.topics.join(" ")));
        if capture.finds_topics {
            lines.push(format!("FOUND=$(group --describe </dev/null 2>/dev/null | {TOPICS_OF_TABLE})"));
            lines.push(r#"TOPICS=$(printf '%s\n' $TOPICS $FOUND | sort -u)"#.to_owned());
        }
        lines.push(r#"PATTERN=$(printf '%s|' $TOPICS | sed 's/[.]/[.]/g; s/|$//')"#.to_owned());
        lines.push(OFFSETS_AT.to_owned());
    }
    // Without a topic the tools would list every topic of the cluster.
    let of_topics = |step: &str| format!(r#"[ -z "$TOPICS" ] || {{ {step}; }}"#);
    let starts = capture.gaps.log_starts.then(|| of_topics("mark log-start; offsets -2"));
    let history = capture.history_step.map(|step| {
        let time = format!("at=$(($(date +%s) - i * {step}))000");
        of_topics(&format!(
            r#"i={HISTORY_STEPS}; while [ $i -gt 0 ]; do {time}; mark offsets-at $at; offsets $at; i=$((i - 1)); done"#
        ))
    });
    let steps = [
        members(capture),
        capture.gaps.topics.then(|| of_topics(r#"mark topic; kafka topics --describe --topic "$PATTERN""#)),
        capture.gaps.settings.then(|| format!("for t in $TOPICS; do {}; done", settings())),
        history,
        producers(capture),
        starts.clone(),
        Some(samples(capture)),
        starts.filter(|_| capture.samples > 1),
    ];
    lines.push("{".to_owned());
    lines.extend(steps.into_iter().flatten().map(|step| format!("  {step}")));
    lines.push(format!("  echo\n}} </dev/null 2>&1 | tee {OUTPUT_FILE}\n"));
    lines.join("\n")
}

fn members(capture: &Capture) -> Option<String> {
    let step = "mark state; group --describe --state; mark members; group --describe --members --verbose";
    capture.gaps.members.then(|| step.to_owned())
}

/// Only settings are filtered, so the line that names the topic stays, and so does an error.
fn settings() -> String {
    let describe = "kafka configs --describe --all --entity-type topics --entity-name $t";
    format!("mark config; {describe} | awk '!/^  / || /{SETTINGS_KEPT}/'")
}

fn producers(capture: &Capture) -> Option<String> {
    let step = |(topic, partition): &(&str, u32)| {
        let describe = format!("kafka transactions describe-producers --topic={topic} --partition {partition}");
        format!("mark describe-producers {topic} {partition}; {describe}")
    };
    let steps: Vec<String> = capture.gaps.producers.iter().map(step).collect();
    (!steps.is_empty()).then(|| steps.join("\n  "))
}

/// The pauses wander between two and four thirds of the gap, so that they cannot keep step with the commits.
fn samples(capture: &Capture) -> String {
    let (sample, count, every) = ("mark begin; group --describe; mark end", capture.samples, capture.every_seconds);
    match count {
        1 => sample.to_owned(),
        _ => format!(
            "i=1; while {sample}; [ $i -lt {count} ]; do sleep $(((i * i * 37 % 67 + 67) * {every} / 100)); i=$((i + 1)); done"
        ),
    }
}
