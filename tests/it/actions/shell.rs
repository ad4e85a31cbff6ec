//! Generated commands in a real sh, and in PowerShell where it is installed. Stand-ins for Kafka's tools record their
//! arguments.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Output};

use laglens::Lang;
use serde_json::json;

use super::{AWKWARD, AWKWARD_NAMES, act, capture_without_input, file, named, owned};
use crate::support::{case, dump};

/// Records a call, and answers as Kafka 3.9 would: with no newline after a table.
const TOOL: &str = r#"printf '%s\0' "${0##*/}" "$@" '<end>' >> calls
case "${0##*/} $*" in
  *--to-current*) cat export ;;
  *--export*) cat plan ;;
  *--state* | *--members* | *--reset-offsets*) ;;
  kafka-consumer-groups*) cat table ;;
  kafka-get-offsets*) printf 'orders:0:100\n' ;;
  kafka-configs*) printf 'All configs for topic orders are:\n  preallocate=false sensitive=false synonyms={}\n  retention.ms=9000000 sensitive=false synonyms={}\n' ;;
esac"#;
const KUBECTL: &str = r#"printf '%s\0' kubectl "$@" '<end>' >> calls
while [ "$1" != -- ]; do shift; done; shift; exec "$@""#;

struct Machine(PathBuf);

impl Machine {
    fn new(test: &str, extension: &str) -> Machine {
        let machine = Machine(PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test));
        _ = fs::remove_dir_all(&machine.0);
        fs::create_dir_all(machine.0.join("bin")).unwrap();
        for tool in ["consumer-groups", "topics", "configs", "get-offsets"] {
            machine.install(&format!("kafka-{tool}{extension}"), TOOL);
        }
        machine.install("kubectl", KUBECTL);
        machine.install("sleep", "echo $1 >> pauses");
        let row = |topic| format!("\n{AWKWARD} {topic} 0 120 150 30 - - -");
        let header = "\nGROUP     TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID";
        machine.write("table", &format!("{header}{}{}", row("orders"), row("7")));
        machine.write("export", "orders,0,125\n\n");
        machine.write("plan", "orders,0,150\n\n");
        machine
    }

    fn install(&self, name: &str, body: &str) {
        let name = format!("bin/{name}");
        self.write(&name, &format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.0.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap_or_default()
    }

    fn run(&self, script: &str) -> Output {
        self.start(Command::new("sh").args(["-c", script]))
    }

    fn start(&self, command: &mut Command) -> Output {
        self.write("calls", "");
        let path = format!("{}:{}", self.0.join("bin").display(), std::env::var("PATH").unwrap());
        command.env("PATH", path).current_dir(&self.0).output().unwrap()
    }

    fn calls(&self, tool: &str) -> Vec<Vec<String>> {
        let calls = self.read("calls");
        let calls = calls.split_terminator("\0<end>\0").filter(|call| call.starts_with(tool));
        calls.map(|call| call.split('\0').map(str::to_owned).collect()).collect()
    }

    fn assert_asked_about(&self, group: &str) {
        let calls = self.calls("kafka-consumer-groups");
        assert!(!calls.is_empty() && !self.0.join("hacked").exists(), "{group:?}");
        calls.iter().for_each(|call| assert_eq!(after(call, "--group"), group));
    }
}

fn has_powershell() -> bool {
    let is_found = Command::new("pwsh").arg("-Version").output().is_ok();
    assert!(is_found || std::env::var_os("CI").is_none(), "CI must run the PowerShell tests, and pwsh is not on PATH");
    is_found
}

fn after<'a>(call: &'a [String], flag: &str) -> &'a str {
    &call[call.iter().position(|word| word == flag).unwrap_or_else(|| panic!("{flag} in {call:?}")) + 1]
}

/// The code blocks of a fragment of HTML.
fn blocks(html: &str) -> Vec<String> {
    let block = |rest: &str| {
        let code = rest.split_once("</code>").unwrap().0.rsplit_once('>').unwrap().1;
        code.replace("&quot;", "\"").replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    };
    html.split("<pre").skip(1).map(block).collect()
}

#[test]
fn every_name_reaches_the_tools_as_it_is() {
    let machine = Machine::new("names", ".sh");
    for (group, shell) in AWKWARD_NAMES.iter().flat_map(|group| [(group, "sh"), (group, "kubectl")]) {
        let options = [("shell", shell), ("command-config", AWKWARD), ("namespace", AWKWARD)];
        machine.run(&act(&named(group), "capture", &[&options[..], &[("samples", "1")]].concat()).text);
        machine.assert_asked_about(group);
        machine.calls("kafka-").iter().for_each(|call| assert_eq!(after(call, "--command-config"), AWKWARD));
        assert_eq!(
            machine.calls("kubectl").iter().any(|call| after(call, "--namespace") == AWKWARD),
            shell == "kubectl"
        );

        let reset = act(&named(group), "reset-plan", &[&options[..], &[("to", "latest")]].concat());
        machine.run(&blocks(&reset.html)[..6].join("\n"));
        machine.assert_asked_about(group);
    }
}

#[test]
fn a_capture_finds_the_topics_only_reads_and_is_read_back() {
    let machine = Machine::new("capture", "");
    let output = machine.run(&capture_without_input(AWKWARD, &[], Lang::Zh));
    let capture = machine.read("lag-capture.txt");
    assert_eq!((output.stdout, output.stderr), (capture.clone().into_bytes(), Vec::new()));
    assert_eq!(after(&machine.calls("kafka-get-offsets")[0], "--topic"), "7|orders");
    let reads = |call: &Vec<String>| call[0] == "kafka-get-offsets" || call.contains(&"--describe".to_owned());
    assert!(machine.calls("kafka-").iter().all(reads));
    assert!(capture.contains("topic orders are:\n  retention.ms") && !capture.contains("preallocate"));
    assert_eq!(capture.lines().filter(|line| line.starts_with("### ") && line.ends_with("Z end")).count(), 20);

    let mut pauses: Vec<u32> = machine.read("pauses").lines().map(|pause| pause.parse().unwrap()).collect();
    assert!(pauses.len() == 19 && pauses.iter().all(|pause| (20..=40).contains(pause)), "{pauses:?}");
    pauses.dedup();
    assert!(pauses.len() > 15, "{pauses:?}");

    let read = dump(capture, &[]);
    let notices = read["notices"].as_array().unwrap();
    // The stand-ins answer at once, so snapshots of the same second repeat one another.
    assert!(notices.iter().all(|notice| notice["code"] == "row-repeated"), "{notices:?}");
    let rows = read["snapshots"].as_array().unwrap().last().unwrap()["rows"].as_array().unwrap();
    let orders = rows.iter().find(|row| row["topic"] == "orders").unwrap();
    assert_eq!((&orders["group"], &orders["lag"], &orders["start"]), (&AWKWARD.into(), &30.into(), &100.into()));
}

#[test]
fn a_history_lets_a_reset_go_back_to_any_of_its_times() {
    let machine = Machine::new("history", ".sh");
    machine.run(&capture_without_input(AWKWARD, &[("history", "24h"), ("samples", "1")], Lang::En));
    let calls = machine.calls("kafka-get-offsets");
    let times: Vec<i64> =
        calls.iter().map(|call| after(call, "--time").parse().unwrap()).filter(|at| *at > 0).collect();
    assert!(times.len() == 24 && times.windows(2).all(|pair| pair[1] - pair[0] >= 3_600_000), "{times:?}");
    let time = jiff::Timestamp::from_millisecond(times[3]).unwrap().to_string();
    assert!(
        act(&machine.read("lag-capture.txt"), "reset-plan", &[("to", &time)]).text.contains("Offsets replayed: 20.")
    );
}

#[test]
fn a_group_without_topics_does_not_list_the_cluster() {
    let machine = Machine::new("no-topics", ".sh");
    machine.write("table", "\nError: Consumer group 'gone' does not exist.\n");
    machine.run(&capture_without_input("gone", &[("samples", "2")], Lang::En));
    assert_eq!(machine.calls("kafka-").len(), machine.calls("kafka-consumer-groups").len());
    assert!(machine.read("lag-capture.txt").contains("does not exist"));
}

#[test]
fn missing_tools_stop_the_capture_at_once() {
    let machine = Machine::new("no-tools", ".sh");
    let output = machine.run(&act(&named("billing"), "capture", &[("kafka-bin", "nowhere")]).text);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("Kafka's tools were not found."));
}

#[test]
fn the_command_of_a_reply_runs_and_its_output_reads_back() {
    let machine = Machine::new("reply", ".sh");
    for group in AWKWARD_NAMES {
        let reply = case(named(group), &[]).analyze().unwrap().reply(Lang::En);
        machine.run(&reply[reply.find("for i in").unwrap()..]);
        machine.assert_asked_about(group);
        assert_eq!(machine.read("lag.txt").matches("CURRENT-OFFSET").count(), 12);
    }
    let read = dump(machine.read("lag.txt"), &[]);
    assert!(read["snapshots"][0]["time"].is_string(), "{read}");
}

#[test]
fn commands_call_the_tools_as_the_paste_did_even_after_saving() {
    let machine = Machine::new("as-pasted", "");
    machine.install("kafka-consumer-groups", &format!("echo \"[$JMX_PORT]\" $KAFKA_OPTS > seen\n{TOOL}"));
    let call = "bin/kafka-consumer-groups --bootstrap-server $KAFKA --command-config 'my file' --describe";
    let broker = "KAFKA='k:1 ;x'; export JMX_PORT=1 KAFKA_OPTS='-javaagent:a.jar=1 -Djaas=b'";
    for start in ["[kafka@prod-0 kafka]$", "$ kubectl -n prod exec -it prod-0 --"] {
        let saved = dump(format!("{start} {call}\n{LONG_TOPIC}"), &[]).to_string();
        machine.write("lag-capture.sh", &act(&saved, "capture", &[("samples", "1")]).text);
        let reply = case(saved.clone(), &[]).analyze().unwrap().reply(Lang::En);
        for line in [reply.lines().last().unwrap(), "KAFKA=\"$KAFKA\" sh lag-capture.sh"] {
            machine.run(&format!("{broker}; {line}"));
            let call = machine.calls("kafka-consumer-groups").pop().expect(line);
            assert_eq!([after(&call, "--bootstrap-server"), after(&call, "--command-config")], ["k:1 ;x", "my file"]);
            assert_eq!(machine.read("seen"), "[] -Djaas=b\n");
            assert_eq!(machine.calls("kubectl").is_empty(), !start.contains("kubectl"));
        }
        let hidden = case(saved, &[("anonymize", "true")]).analyze().unwrap();
        let text =
            hidden.dump(Lang::En) + &hidden.reply(Lang::En) + &hidden.act("capture", &[], Lang::En).unwrap().text;
        assert!(!["prod-0", "my file", "$KAFKA\""].iter().any(|name| text.contains(name)), "{text}");
    }
}

#[test]
fn a_paste_from_windows_gets_a_line_for_powershell() {
    let machine = Machine::new("windows", ".bat");
    let input = format!("C:\\kafka>bin\\kafka-consumer-groups.bat --bootstrap-server %KAFKA% --describe\n{LONG_TOPIC}");
    assert!(act(&input, "capture", &[]).text.contains("powershell -ExecutionPolicy Bypass -File lag-capture.ps1"));
    let reply = case(input, &[]).analyze().unwrap().reply(Lang::En);
    if has_powershell() {
        let line = format!("function Start-Sleep {{}}; {}", reply.lines().last().unwrap());
        machine.start(Command::new("pwsh").args(["-NoProfile", "-Command", &line]).env("KAFKA", "a:1,b:2"));
        machine.assert_asked_about("billing");
        assert_eq!(after(&machine.calls("kafka-")[11], "--bootstrap-server"), "a:1,b:2");
        assert!(dump(machine.read("lag.txt"), &[])["snapshots"][0]["time"].is_string());
    }
}

/// Kafka quotes a name of more than 24 characters.
const LONG_TOPIC: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID
billing orders 0 100 5000 4900 c-1-aa /10.0.0.1 c-1
billing prod.payments.transactions.v1 0 200 90000 89800 c-1-aa /10.0.0.1 c-1
";
const REFUSAL: &str = "\nError: Assignments can only be reset if the group 'billing' is inactive\n";

/// A customer who follows a plan to reset to the log end.
struct Customer {
    machine: Machine,
    shell: &'static str,
    steps: Vec<String>,
}

impl Customer {
    fn in_each_shell(test: &str, input: &str, lang: Lang) -> Vec<Customer> {
        let customer = |shell| {
            let options = owned(&[("to", "latest"), ("shell", shell)]);
            let plan = case(input, &[]).analyze().unwrap().act("reset-plan", &options, lang).unwrap();
            Customer { machine: Machine::new(&format!("{test}-{shell}"), ".sh"), shell, steps: blocks(&plan.html) }
        };
        ["sh", "kubectl"].into_iter().chain(has_powershell().then_some("powershell")).map(customer).collect()
    }

    /// Sets up, follows the numbered steps, and gives what the shell said. The shell must live on.
    fn follow(&self, numbers: &[usize]) -> String {
        let steps = [1].iter().chain(numbers).map(|number| self.steps[number - 1].as_str());
        let script = steps.chain(["echo alive"]).collect::<Vec<_>>().join("\n");
        let output = if self.shell == "powershell" {
            self.machine.write("steps.ps1", &script);
            let words = ["-NoProfile", "-File", "steps.ps1"];
            self.machine.start(Command::new("pwsh").args(words).env("POWERSHELL_TELEMETRY_OPTOUT", "1"))
        } else {
            self.machine.run(&script)
        };
        let said = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert!(said.ends_with("alive\n"), "{}: {said}", self.shell);
        said
    }

    fn assert_resets(&self, numbers: &[usize]) {
        let said = self.follow(numbers);
        assert!(self.machine.read("calls").contains("--execute"), "{}: {said}", self.shell);
    }

    fn assert_refuses(&self, numbers: &[usize], reason: &str) {
        let said = self.follow(numbers);
        // PowerShell colours a warning.
        let gives_reason = said.split(['\n', '\u{1b}']).any(|line| line.ends_with(reason));
        assert!(gives_reason && !self.machine.read("calls").contains("--execute"), "{}: {said}", self.shell);
    }
}

#[test]
fn a_reset_needs_a_backup_and_never_overwrites_one() {
    for customer in Customer::in_each_shell("reset", &named("billing"), Lang::En) {
        customer.assert_refuses(&[5], "lacks these partitions: orders,0");
        customer.machine.write("export", REFUSAL);
        customer.assert_refuses(&[3, 5], "lacks these partitions: orders,0");

        for export in ["orders,0,125\n\n", "orders,0,150\n\n"] {
            customer.machine.write("export", export);
            customer.assert_resets(&[2, 3, 4, 5]);
            assert_eq!(customer.machine.read("backup-live.csv"), "orders,0,125\n");
        }

        customer.machine.write("plan", REFUSAL);
        customer.assert_refuses(&[5], "Step 4 shows why.");
    }
}

#[test]
fn both_backups_keep_a_topic_that_kafka_quotes() {
    let expected = "orders,0,100\nprod.payments.transactions.v1,0,200\n";
    assert_eq!(file(&act(LONG_TOPIC, "reset-plan", &[("to", "latest")]), "backup.csv"), expected);
    for customer in Customer::in_each_shell("long-topic", LONG_TOPIC, Lang::En) {
        let warning = "[2026-03-02 09:00:00,732] WARN New offset (100) is lower than earliest offset\r\n";
        let export = format!("{warning}orders,0,100\r\n\"prod.payments.transactions.v1\",0,200\r\n\r\n");
        customer.machine.write("export", &export);
        customer.machine.write("plan", &export);
        customer.assert_resets(&[3, 5]);
        assert_eq!(customer.machine.read("backup-live.csv"), expected);

        // One that was saved by other means.
        customer.machine.write("backup-live.csv", export.strip_prefix(warning).unwrap());
        customer.assert_resets(&[5]);
    }
}

#[test]
fn a_partial_backup_is_kept_and_stops_the_reset() {
    for customer in Customer::in_each_shell("partial", LONG_TOPIC, Lang::Zh) {
        customer.machine.write("plan", "orders,0,5000\n\"prod.payments.transactions.v1\",0,90000\n");
        customer.machine.write("backup-live.csv", "orders,0,100\n");
        customer.assert_refuses(&[3, 5], "缺少以下分区： prod.payments.transactions.v1,0");
        assert_eq!(customer.machine.read("backup-live.csv"), "orders,0,100\n");
    }
}

#[test]
fn a_similar_line_does_not_stand_for_a_partition() {
    for customer in Customer::in_each_shell("similar", &named("billing"), Lang::En) {
        customer.machine.write("plan", "a.b,1,9\na.b,2,9\na-c,20,9\n");
        let similar = ["a-b,1,5", "a.b.c,1,5", "xa.b,1,5", ".b,1,5", "A.B,1,5", "a.b,10,5", "a.b,1,", "a.c,20,5"];
        customer.machine.write("backup-live.csv", &format!("{}\na-c,2,5\na.b,2,5\n", similar.join("\n")));
        customer.assert_refuses(&[5], "partitions: a.b,1 a-c,20");
    }
}

#[test]
fn a_backup_too_large_for_one_argument_is_still_checked() {
    let others: String = (0..10_000).map(|partition| format!("another.topic,{partition},5\n")).collect();
    for customer in Customer::in_each_shell("large", &named("billing"), Lang::En) {
        customer.machine.write("backup-live.csv", &others);
        customer.assert_refuses(&[5], "partitions: orders,0");
        customer.machine.write("backup-live.csv", &format!("orders,0,5\n{others}"));
        customer.assert_resets(&[5]);
    }
}

#[test]
fn a_topic_known_only_as_a_sum_needs_each_of_its_partitions() {
    for customer in Customer::in_each_shell("whole-topic", "GROUP TOPIC LAG\nbilling orders 30\n", Lang::En) {
        customer.machine.write("plan", "orders,0,150\norders,1,150\n");
        customer.assert_refuses(&[3, 5], "partitions: orders,1");
        assert_eq!(after(&customer.machine.calls("kafka-")[1], "--topic"), "orders");
        customer.machine.write("backup-live.csv", "orders,1,5\norders,0,5\n");
        customer.assert_resets(&[5]);
    }
}

#[test]
fn only_a_partition_without_a_commit_is_excused() {
    let input = |figures: &[&str]| {
        let row = |(figure, at): (&&str, u32)| json!({"group": "g", "topic": "orders", "partition": at, *figure: 9});
        let rows: Vec<_> = figures.iter().zip(0..).map(row).collect();
        json!({"schema": 1, "snapshots": [{"rows": rows}]}).to_string()
    };
    for customer in Customer::in_each_shell("no-commit", &input(&["committed", "end", "lag"]), Lang::En) {
        customer.machine.write("plan", "orders,0,9\norders,1,9\norders,2,9\n");
        customer.assert_refuses(&[3, 5], "partitions: orders,2");
        customer.machine.write("backup-live.csv", "orders,0,5\norders,2,5\n");
        customer.assert_resets(&[5]);
    }
    for customer in Customer::in_each_shell("no-commits", &input(&["end"]), Lang::En) {
        customer.assert_refuses(&[5], "partitions: orders,0");
    }
}
