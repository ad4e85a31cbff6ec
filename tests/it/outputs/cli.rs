//! The real binary: arguments, files, streams and exit codes.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::table;
use crate::support::fixture;

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// An empty folder for one test.
fn scratch(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_laglens"));
    command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, stdin: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments exits without reading.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let done = child.wait_with_output().unwrap();
    let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: done.status.code().unwrap(), out, err }
}

fn run(arguments: &str, stdin: &str) -> Run {
    finish(&mut command(arguments), stdin)
}

#[test]
fn a_finding_fails_the_run_only_when_asked() {
    let (stuck, suspected) = (fixture("examples/stuck-partition.txt"), fixture("examples/one-snapshot.txt"));
    assert_eq!(run("analyze", &stuck).code, 0);
    assert_eq!(run("analyze - --fail-on critical", &stuck).code, 1);
    assert_eq!(run("analyze --fail-on critical", &suspected).code, 0);
    let failed = run("analyze --fail-on warning", &suspected);
    assert!(failed.code == 1 && failed.out.contains("1,943,100") && !failed.out.contains('\u{1b}'));
}

#[test]
fn a_refusal_exits_with_two_and_names_its_cause() {
    let input = table("g t 0 1 5 4 m /h c");
    for (arguments, stdin, cause) in [
        ("analyze", "", "empty"),
        ("parse --lang zh", "hello", "没有找到"),
        ("analyze no-such-file", "", "Cannot read no-such-file"),
        ("analyze --format pdf", &input, "--format"),
        ("analyze --sla soon", &input, "sla"),
        ("analyze --expect-members -1", &input, "expect-members"),
        ("reply --group other", &input, "It has: g"),
        ("analyze --mapping names.csv", &input, "--anonymize"),
        ("analyze --output no-such-folder/report.html", &input, "Cannot write"),
        ("explain nothing", "", "no page"),
    ] {
        let run = run(arguments, stdin);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = scratch("limit");
    fs::File::create(folder.join("huge.txt")).unwrap().set_len(100 << 30).unwrap();
    let run = finish(command("analyze huge.txt").current_dir(&folder), "");
    fs::remove_dir_all(folder).unwrap();
    assert!(run.code == 2 && run.err.contains("512 MB"), "{}", run.err);
}

#[test]
fn a_folder_is_read_and_the_report_and_mapping_are_saved() {
    let folder = scratch("folder");
    fs::create_dir_all(folder.join("bundle/inner")).unwrap();
    fs::write(folder.join("bundle/a.txt"), table("billing t 0 1 5 4 m /h c")).unwrap();
    fs::write(folder.join("bundle/inner/b.txt"), table("audit t 0 1 5 4 m /h c")).unwrap();
    let run = finish(
        command("analyze bundle --anonymize --mapping names.csv --no-data -o out.html").current_dir(&folder),
        "",
    );
    assert!(run.code == 0 && run.out.is_empty(), "{}", run.err);
    let [html, names] = ["out.html", "names.csv"].map(|name| fs::read_to_string(folder.join(name)).unwrap());
    assert!(html.starts_with("<!DOCTYPE") && html.contains("groupB") && !html.contains("<template"));
    assert!(names.contains("group,groupB,audit"), "{names}");
}

#[test]
fn notices_are_brief_and_carry_no_escape_code() {
    let rows: String = (0..300).map(|at| format!("g t {at} 1 5 4 m /h c\ng t {} 1x 5y 4 m /h c\n", at + 300)).collect();
    let noisy = run("analyze --format json", &table(&rows));
    assert!(noisy.code == 0 && noisy.err.lines().count() == 1 && noisy.err.contains("stdin:3"), "{}", noisy.err);
    let refused =
        run("analyze --group other", r#"[{"group":"a\u001b[2J","topic":"t","partition":0,"committed":1,"end":5}]"#);
    assert!(refused.err.contains("[2J") && !refused.err.contains('\u{1b}'), "{}", refused.err);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let input = table(&(0..5000).map(|partition| format!("g t {partition} 1 5 4 m /h c\n")).collect::<String>());
    for arguments in ["analyze --format csv", "analyze --format json", "parse", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(command(arguments).stdout(writer), &input);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{arguments}");
    }
}

#[test]
fn help_runbook_and_completions_are_printed() {
    for (arguments, expected) in [
        ("--help", "Examples:"),
        ("analyze --help", "--commit-interval"),
        ("explain", "stuck-partition"),
        ("--lang zh explain stuck-partition", "分区消费卡住"),
        ("completions zsh", "--expect-members"),
    ] {
        let run = run(arguments, "");
        assert!(run.code == 0 && run.out.contains(expected), "{arguments}");
    }
}
