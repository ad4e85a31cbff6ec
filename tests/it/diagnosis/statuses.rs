//! Statuses, thread dumps, and settings that show which client they are for.

use laglens::{Format, Lang};
use serde_json::Value;

use super::table::HEADER;
use super::{findings, text};
use crate::support::{case, dump, fixture, report};

fn codes(input: &str) -> Vec<String> {
    let word = |value: &Value| value.as_str().unwrap().to_owned();
    findings(&report(input, &[])).iter().map(|it| word(&it["code"]) + " " + &word(&it["severity"])).collect()
}

/// Twelve minutes in which ten records arrive each second, and `pace` are read each minute.
fn capture(group: &str, pace: i64) -> String {
    let snapshot = |minute: i64| {
        let (committed, end) = (1000 + pace * minute, 20_000 + 600 * minute);
        let row = format!("{group} orders 0 {committed} {end} {} c-0-aa /10.0.0.1 c-0", end - committed);
        format!("2026-03-02T09:{minute:02}:00Z\n{HEADER}{row}\n\n")
    };
    (0..12).map(snapshot).collect()
}

fn status(connector: &str, tasks: &[&str]) -> String {
    let tasks: Vec<String> = tasks.iter().zip(0..).map(|(it, id)| format!(r#"{{"id":{id},"state":"{it}"}}"#)).collect();
    format!(r#"{{"name":"out","connector":{{"state":"{connector}"}},"tasks":[{}],"type":"sink"}}"#, tasks.join(","))
}

#[test]
fn a_stopped_connector_replaces_the_standstill_that_it_explains() {
    let (stalled, paused) = (capture("connect-out", 0), status("PAUSED", &["PAUSED"]));
    let expanded = format!(r#"{{"out":{{"status":{paused}}}}}"#);
    let pretty = format!("{:#}", serde_json::from_str::<Value>(&expanded).unwrap());
    for answer in [&paused, &expanded, &pretty] {
        let found = codes(&format!("{stalled}{answer}"));
        assert!(found.len() == 1 && found[0].starts_with("connector-stopped"), "{found:?}");
    }
    let failed = fixture("rules/connector-stopped/fires.txt");
    assert_eq!(codes(&failed), ["connector-stopped critical"]);
    assert!(!dump(&*failed, &[]).to_string().contains("Tolerance"));
}

#[test]
fn a_connector_explains_nothing_while_a_task_runs_or_once_it_has_resumed() {
    let table = fixture("rules/connector-stopped/fires.txt").split_once('\n').unwrap().1.replace("search-index", "out");
    let found = codes(&(status("RUNNING", &["FAILED", "RUNNING"]) + "\n" + &table));
    assert!(found.len() > 1 && found.contains(&"connector-stopped warning".to_owned()), "{found:?}");
    assert_eq!(codes(&(status("PAUSED", &["PAUSED"]) + "\n" + &status("RUNNING", &["RUNNING"]))), [""; 0]);
    assert!(text(&(status("PAUSED", &["PAUSED"]) + "\n" + &capture("connect-out", 600))).contains("out of date"));
}

#[test]
fn a_source_connector_is_no_group() {
    let report = report(status("RUNNING", &["FAILED"]).replace("sink", "source"), &[]);
    assert_eq!((&report["findings"][0]["code"], &report["groups"][0]), (&"connector-stopped".into(), &Value::Null));
}

#[test]
fn only_burrows_last_answer_counts() {
    let [stop, ok] = ["fires", "quiet"].map(|name| fixture(&format!("rules/reported-status/{name}.txt")));
    assert!(text(&stop).contains("commits have stopped (STOP) on orders [0]"));
    assert!(!codes(&(stop + &ok)).iter().any(|code| code.starts_with("reported-status")));
}

fn thread(name: &str, state: &str, frames: &str) -> String {
    let frames: String = frames.split(' ').map(|frame| format!("\tat {frame}(Unknown Source)\n")).collect();
    format!("\"{name}\" #9 prio=5 tid=0x01 nid=0x2 runnable [0x03]\n   java.lang.Thread.State: {state}\n{frames}\n")
}

#[test]
fn a_thread_is_told_by_what_it_waits_on() {
    const POLL: &str = "org.apache.kafka.clients.consumer.KafkaConsumer.poll";
    let cases = [
        ("RUNNABLE", format!("sun.nio.ch.EPoll.wait {POLL}"), "info", "inside poll()"),
        ("BLOCKED", format!("a.Cache.onPartitionsRevoked {POLL}"), "warning", "for a lock"),
        ("RUNNABLE", "sun.nio.ch.Net.poll org.postgresql.core.PGStream.receive".into(), "warning", "a database"),
        ("RUNNABLE", "java.net.SocketInputStream.socketRead0".into(), "warning", "on a socket"),
        ("TIMED_WAITING", "java.lang.Thread.sleep".into(), "warning", "sleeping"),
        ("WAITING", "java.util.concurrent.CompletableFuture.get".into(), "warning", "thread's result"),
        ("RUNNABLE", "java.util.HashMap.get".into(), "info", "running the application's code"),
        ("RUNNABLE", POLL.replace("poll", "commitSync"), "info", "in the Kafka client"),
    ];
    for (state, frames, severity, words) in cases {
        let input = thread("in-0-C-1", state, &format!("{frames} a.Worker.run"));
        assert_eq!(codes(&input), [format!("blocked-thread {severity}")], "{frames}");
        assert!(text(&input).contains(words), "{frames}");
    }
    assert!(text(&thread("http-1", "BLOCKED", "a.Page.serve")).contains("No consumer thread was recognised"));
}

#[test]
fn several_dumps_show_whether_a_thread_moved() {
    let first = fixture("rules/blocked-thread/fires.txt");
    let later = first.replace("elapsed=905", "elapsed=925");
    assert!(text(&first.repeat(2)).contains("One dump is one moment"));
    assert!(text(&(first.clone() + &later)).contains("did not move"));
    assert!(text(&(first.clone() + &later.replace("cpu=8120", "cpu=8990"))).contains("most of its time there"));
    assert!(text(&(first + &later.replace("InvoiceStore.save", "InvoiceStore.load"))).contains("it moved"));
}

#[test]
fn a_dump_raises_no_doubt_and_is_not_asked_for_again() {
    let (stalled, threads) = (capture("billing", 0), fixture("rules/blocked-thread/fires.txt"));
    assert!(text(&stalled).contains("take thread dumps"));
    for input in [format!("{stalled}{threads}"), format!("{threads}{stalled}")] {
        assert_eq!(codes(&input), ["stalled-group critical", "blocked-thread warning"]);
        assert_eq!(report(&*input, &[])["notices"], Value::Array(Vec::new()));
        assert!(!text(&input).contains("thread dumps"));
        assert!(!dump(input, &[]).to_string().contains("invoices-"));
    }
}

#[test]
fn a_dump_is_read_from_a_containers_log() {
    for prefix in ["app-1  | ", "2026-03-02T09:15:00.123456789Z "] {
        let lines = fixture("rules/blocked-thread/fires.txt");
        let input: String = lines.lines().skip(1).map(|line| format!("{prefix}{line}\n")).collect();
        assert_eq!(codes(&input), ["blocked-thread warning"]);
        assert_eq!(report(input, &[])["notices"], Value::Array(Vec::new()));
    }
}

/// The sample is frozen. Never regenerate it.
#[test]
fn the_second_schema_opens_and_hides_the_applications_names() {
    let saved = fixture("saved/dump-v2.json");
    assert_eq!(dump(&*saved, &[])["evidence"].as_array().unwrap().len(), 10);
    for code in ["connector-stopped", "reported-status", "blocked-thread"] {
        assert!(codes(&saved).iter().any(|found| found.starts_with(code)), "{code}");
    }
    let analysis = case(saved, &[("anonymize", "true")]).analyze().unwrap();
    let shown = analysis.dump(Lang::En) + &analysis.render(Format::Text, Lang::En) + &analysis.reply(Lang::En);
    assert!(["acme", "Invoice", "search-index"].iter().all(|name| !shown.contains(name)), "{shown}");
    assert!(shown.contains("java.sql.SQLException") && shown.contains("HikariDataSource.getConnection"));
    assert!(analysis.mapping().contains("com.acme.ledger.InvoiceStore.save"));
}

#[test]
fn a_setting_is_held_to_its_own_client() {
    let warns = |input: String| codes(&input).contains(&"risky-setting warning".to_owned());
    let new_protocol = "group.id=billing\ngroup.protocol=consumer\nsession.timeout.ms=45000\n";
    assert!(warns(new_protocol.into()));
    assert!(!warns(format!("ConsumerConfig values:\n{}", new_protocol.replace('=', " = "))));

    let spring = capture("billing", 0) + "spring.kafka.consumer.enable-auto-commit=false\n";
    assert!(!warns(spring.clone()));
    assert!(warns(spring + "spring.kafka.listener.ack-mode=manual_immediate\n"));

    let slow = capture("billing", 120) + "max.poll.interval.ms=300000\n";
    assert!(warns(slow.clone()));
    assert!(!warns(slow + "queued.min.messages=1000\n"));

    assert_eq!(dump("auto.offset.reset=by_duration:P2DT3H", &[])["evidence"][0]["value"], "by_duration:P2DT3H");
}

#[test]
fn kedas_log_gives_a_snapshot_for_each_poll() {
    let line = |(seconds, partition, lag): (i64, u32, i64)| {
        let message = format!("Group billing has a lag of {lag} for topic orders and partition {partition}");
        format!("{{\"level\":\"debug\",\"ts\":{}.{partition}5,\"msg\":\"{message}\\n\"}}\n", 1_772_442_000 + seconds)
    };
    let report = report([(0, 0, 10), (0, 1, 20), (30, 0, 40), (30, 1, 50)].map(line).concat(), &[]);
    assert_eq!([&report["snapshots"], &report["groups"][0]["total_lag"]], [2, 90]);
    assert_eq!(report["notices"], Value::Array(Vec::new()));
}
