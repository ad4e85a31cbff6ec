//! The actions as commands: what goes to standard output, to a folder and to the exit code.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use super::{act, even, snapshots};

/// The exit code, standard output and standard error.
fn run(words: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_laglens"));
    let mut child =
        command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn input() -> String {
    snapshots(&even(4, 2, 50_000, 100, 90), 11)
}

#[test]
fn standard_output_is_the_result_and_nothing_else() {
    let input = input();
    assert_eq!(
        run(&["capture", "--shell", "powershell"], &input).1,
        act(&input, "capture", &[("shell", "powershell")]).text
    );
    assert_eq!(run(&["alerts", "--sla", "10m"], &input).1, act(&input, "alerts", &[("sla", "10m")]).text);
    let json = |words| serde_json::from_str::<Value>(&run(words, &input).1).unwrap();
    assert_eq!(json(&["alerts", "--dashboard"])["title"], "Kafka lag: billing");
    assert_eq!(json(&["plan", "--traffic", "-50%", "--format", "json"])["traffic"], 0.5);
}

#[test]
fn capture_needs_input_or_a_group() {
    let (code, script, _) = run(&["capture", "--group", "billing", "--topic", "orders"], "");
    assert!(code == 0 && script.contains("\nG=billing\n") && script.contains("\nTOPICS='orders'\nPATTERN"), "{script}");
    assert_eq!(
        run(&["capture"], ""),
        (2, String::new(), "laglens: Without input, name one group with --group.\n".into())
    );
    assert_eq!(run(&["capture", "--group", "billing", "--topic", "a; b"], "").0, 2);
}

#[test]
fn an_impossible_request_exits_with_two_and_prints_nothing() {
    let requests: [(&[&str], &str); 3] = [
        (&["plan", "--members", "0"], "above zero"),
        (&["alerts", "--group", "nobody"], "nobody"),
        (&["reset-plan", "--to", "2020-01-01", "--lang", "zh"], "不在数据范围内"),
    ];
    for (words, cause) in requests {
        let (code, printed, message) = run(words, &input());
        assert!(code == 2 && printed.is_empty() && message.contains(cause), "{words:?}: {message}");
    }
}

#[test]
fn a_folder_gets_every_file() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("reset-files");
    _ = std::fs::remove_dir_all(&folder);
    assert_eq!(run(&["reset-plan", "--to", "latest", "--out-dir", folder.to_str().unwrap()], &input()).0, 0);
    let files = act(&input(), "reset-plan", &[("to", "latest")]).files;
    assert_eq!(
        files.iter().map(|file| &file.name).collect::<Vec<_>>(),
        ["reset-plan.txt", "reset-plan.html", "changes.csv", "backup.csv"]
    );
    for file in files {
        assert_eq!(std::fs::read_to_string(folder.join(&file.name)).unwrap(), file.content);
    }
}

#[test]
fn pseudonyms_come_with_a_warning() {
    let (_, script, _) = run(&["capture", "--group", "billing", "--anonymize"], &input());
    assert!(script.contains("# The names are pseudonyms") && !script.contains("billing"), "{script}");
}
