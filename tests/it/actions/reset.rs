//! The counts, files and commands of a reset plan.

use super::{AWKWARD, act, even, file, named, prose, refusal, snapshots};

const TABLE: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID
billing orders 0 120 150 30 app-1 /10.0.0.7 app
billing orders 1 - 90 - app-1 /10.0.0.7 app
billing orders 2 77 40 -37 app-1 /10.0.0.7 app
billing refunds 0 5 1005 1000 app-1 /10.0.0.7 app
billing retired 0 1 9001 9000 - - -
";

fn changes(input: &str, options: &[(&str, &str)]) -> Vec<String> {
    file(&act(input, "reset-plan", options), "changes.csv").lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn to_latest_counts_what_is_known_and_names_the_rest() {
    let reset = act(TABLE, "reset-plan", &[("to", "latest")]);
    let text = prose(&reset);
    assert!(text.starts_with("Reset plan for billing A reset is never the first remedy."), "{text}");
    assert!(text.contains("Offsets discarded: 1,030. Offsets replayed: 0."));
    assert!(text.contains("The totals leave out orders:1,") && text.contains("orders:2 lies outside the log"));
    assert_eq!(file(&reset, "backup.csv"), "orders,0,120\norders,2,77\nrefunds,0,5\n");
    let order = ["--export", "--to-latest --dry-run", "--to-latest --execute", "--from-file"];
    assert!(order.map(|command| text.find(command).unwrap()).is_sorted());
    assert!(text.contains("orders:0,1,2") && !text.contains("retired"));
}

#[test]
fn the_plan_says_what_its_own_backup_cannot_restore() {
    let text = |input: &str| prose(&act(input, "reset-plan", &[("to", "latest")]));
    assert!(text(TABLE).contains("and so cannot restore orders:1."));
    assert!(text(&named("billing")).contains("backup.csv holds the commits as the input showed them."));
}

#[test]
fn a_time_is_bounded_by_the_samples_around_it() {
    let mut partitions = even(2, 2, 6000, 100, 100);
    partitions[1].consume = 10;
    let input = snapshots(&partitions, 11);
    // The nearest samples are no bounds, since either may have been read on the other side of the time.
    let expected = [
        "billing,orders,0,1060000,1033000,1024000,1042000,0,27000",
        "billing,orders,1,1006000,1033000,1024000,1042000,27000,0",
    ];
    for time in ["2026-03-02T09:04:30Z", "2026-03-02 17:04:30 +08:00", "09:04:30"] {
        assert_eq!(changes(&input, &[("to", time)]), expected, "{time}");
        let text = prose(&act(&input, "reset-plan", &[("to", time)]));
        assert!(text.contains("--to-datetime 2026-03-02T09:04:30.000Z --dry-run"), "{text}");
        assert!(text.contains("Offsets replayed: about 27,000 (18,000 to 36,000)."));
    }
    assert_eq!(changes(&input, &[("to", "09:04:00")])[0], "billing,orders,0,1060000,1030000,1024000,1036000,0,30000");
}

#[test]
fn offsets_that_kafka_looked_up_reach_before_the_capture() {
    let input = snapshots(&even(1, 1, 6000, 100, 100), 2);
    assert!(refusal(&input, "reset-plan", &[("to", "2026-03-02T08:00:00Z")]).contains("outside the data"));
    let input = format!("### 2026-03-02T08:59:50Z offsets-at 1772438400000\norders:0:640000\n{input}");
    assert_eq!(
        changes(&input, &[("to", "2026-03-02T08:00:00Z")]),
        ["billing,orders,0,1006000,640000,640000,640000,0,366000"]
    );
}

#[test]
fn a_time_in_an_assumed_zone_comes_with_a_warning() {
    let input = snapshots(&even(1, 1, 6000, 100, 100), 3);
    let warns = |input: &str| prose(&act(input, "reset-plan", &[("to", "09:01:30")])).contains("set --zone first");
    assert!(!warns(&input) && warns(&input.replace(":00Z", ":00")));
}

#[test]
fn words_after_a_time_are_refused_and_not_ignored() {
    let input = snapshots(&even(1, 1, 6000, 100, 100), 3);
    for time in ["09:01 yesterday", "2026-03-02 09:01:30 Asia/Shanghai"] {
        assert!(refusal(&input, "reset-plan", &[("to", time)]).contains("latest, or a time such as"), "{time}");
    }
}

#[test]
fn a_time_needs_dated_snapshots() {
    assert!(refusal(TABLE, "reset-plan", &[("to", "2026-03-02T09:00:00Z")]).contains("needs log ends with dates"));
}

#[test]
fn a_skip_moves_one_partition_just_past_the_stuck_offset() {
    assert_eq!(changes(TABLE, &[("skip", "orders:0")]), ["billing,orders,0,120,121,121,121,1,0"]);
    assert_eq!(changes(TABLE, &[("skip", "orders:0:129")]), ["billing,orders,0,120,130,130,130,10,0"]);
    assert!(
        act(TABLE, "reset-plan", &[("skip", "orders:0")]).text.contains("--topic orders:0 --to-offset 121 --execute")
    );
    assert!(refusal(TABLE, "reset-plan", &[("skip", "orders:1")]).contains("no commit on orders:1"));
    assert!(refusal(TABLE, "reset-plan", &[("skip", "orders:2")]).contains("not waiting"));
    assert!(refusal(TABLE, "reset-plan", &[("skip", "orders:0"), ("to", "latest")]).contains("one of"));
}

#[test]
fn the_name_is_one_cell_of_text_in_csv() {
    for (group, cell) in [(AWKWARD, AWKWARD), ("=1+1,\"x\"", "'=1+1,\"x\"")] {
        let reset = act(&named(group), "reset-plan", &[("to", "latest")]);
        let row =
            csv::Reader::from_reader(file(&reset, "changes.csv").as_bytes()).into_records().next().unwrap().unwrap();
        assert_eq!((&row[0], &row[1]), (cell, "orders"));
    }
}
