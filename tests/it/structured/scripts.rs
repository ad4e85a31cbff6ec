//! The JSON that people's own scripts write.

use super::{assert_rows, parse, refusal};

const BOTH: &str = "billing orders 0 120 150 30, billing orders 1 80 90 10";

#[test]
fn every_usual_shape_gives_the_same_rows() {
    let shapes = [
        r#"[{"group":"billing","topic":"orders","partition":0,"committed":120,"end":150},{"group":"billing","topic":"orders","partition":1,"committed":80,"end":90}]"#,
        "{\"groupId\":\"billing\",\"topicName\":\"orders\",\"partitionId\":0,\"currentOffset\":120,\"logEndOffset\":150}\n\n{\"groupId\":\"billing\",\"topicName\":\"orders\",\"partitionId\":1,\"currentOffset\":80,\"logEndOffset\":90}",
        r#"[{"GROUP":"billing","TOPIC":"orders","PARTITION":"0","CURRENT-OFFSET":"120","LOG-END-OFFSET":"150","LAG":"30"},{"GROUP":"billing","TOPIC":"orders","PARTITION":"1","CURRENT-OFFSET":"80","LOG-END-OFFSET":"90","LAG":"10"}]"#,
        r#"[{"消费组":"billing","主题":"orders","分区":0,"消费位点":120.0,"最大位点":150},{"消费组":"billing","主题":"orders","分区":1,"消费位点":80,"最大位点":90}]"#,
        r#"{"billing":{"orders":{"0":{"committed":120,"end":150},"1":{"committed":80,"end":90}}}}"#,
        r#"{"billing":{"orders":{"0":{"offset":120,"high_watermark":150,"lag":30},"1":{"offset":80,"high_watermark":90,"lag":10}}}}"#,
        r#"{"billing":{"orders-0":{"committed":120,"end":150},"orders-1":{"committed":80,"end":90}}}"#,
        r#"{"billing":{"orders":[{"partition":0,"committed":120,"end":150},{"partition":1,"committed":80,"end":90}]}}"#,
        r#"{"billing":[{"topic":"orders","partition":0,"committed":120,"end":150},{"topic":"orders","partition":1,"committed":80,"end":90}]}"#,
        r#"{"data":{"groups":{"billing":{"total_lag":40,"topics":{"orders":{"lag":40,"partitions":{"0":{"committed":120,"end":150},"1":{"committed":80,"end":90}}}}}}}}"#,
        r#"{"groups":[{"topics":[{"partitions":[{"id":0,"committed":120,"end":150},{"id":1,"committed":80,"end":90}],"name":"orders"}],"name":"billing"}]}"#,
        r#"{"details":[{"committed":120,"end":150,"partition":0},{"committed":80,"end":90,"partition":1}],"topic":"orders","consumer_group":"billing","summary":{"lag":40}}"#,
        r#"{"group":"billing","committed":{"orders":{"0":120,"1":80}},"end_offsets":{"orders":{"1":90,"0":150}}}"#,
        r#"{"billing":{"orders":{"committed":{"0":120,"1":80},"end":{"0":150,"1":90}}}}"#,
        r#"{"group":"billing","offsets":[{"topic":"orders","partition":0,"offset":120},{"topic":"orders","partition":1,"offset":80}],"endOffsets":[{"topic":"orders","partition":0,"offset":150},{"topic":"orders","partition":1,"offset":90}]}"#,
        r#"{"group":"billing","rows":[{"tp":"orders-0","committed":{"offset":120,"metadata":""},"end":150},{"topicPartition":{"topic":"orders","partition":1},"committed":{"offset":80},"end":90}]}"#,
        r#"{"schema":1,"snapshots":[{"rows":[{"Group":"billing","Topic":"orders","Partition":0,"Offset":120,"LogEndOffset":150},{"Group":"billing","Topic":"orders","Partition":1,"Offset":80,"LogEndOffset":90}]}]}"#,
        r#"{"schema":{"fields":[{"name":"lag"}]},"data":[{"group":"billing","topic":"orders","partition":0,"committed":120,"end":150},{"group":"billing","topic":"orders","partition":1,"committed":80,"end":90}]}"#,
        r#"{"level":"info","message":"{\"billing\":{\"orders\":{\"0\":{\"committed\":120,\"end\":150},\"1\":{\"committed\":80,\"end\":90}}}}"}"#,
    ];
    assert_rows(&shapes.map(|input| (input, BOTH)));
}

#[test]
fn names_that_look_like_keys_stay_names() {
    let names = [
        ("group", "topic"),
        ("0", "1"),
        ("billing", "data"),
        ("billing", "backlog"),
        ("consumer-1", "events-2"),
        ("same", "same"),
        ("billing", "offset"),
        ("lag", "time"),
        ("price-list", "user-info"),
        ("billing", "metadata"),
    ];
    for (group, topic) in names {
        let input = format!(r#"{{"{group}":{{"{topic}":{{"0":{{"committed":1,"end":3}}}}}}}}"#);
        assert_eq!(parse(&input).rows(), format!("{group} {topic} 0 1 3 2"));
    }
}

#[test]
fn unknown_stays_unknown_and_large_offsets_stay_exact() {
    assert_rows(&[
        (r#"{"topic":"t","partition":0,"committed":-1,"end":150,"lag":151}"#, "- t 0 - 150 -"),
        (r#"{"topic":"t","partition":0,"committed":null,"end":150,"lag":0}"#, "- t 0 - 150 -"),
        (r#"{"topic":"t","partition":0,"committed":"-","end":"150","lag":"-"}"#, "- t 0 - 150 -"),
        (r#"{"topic":"t","partition":0,"committed":5,"end":-1,"lag":0}"#, "- t 0 5 - -"),
        (r#"{"topic":"t","partition":0,"committed":160,"end":150,"lag":0}"#, "- t 0 160 150 -10"),
        (r#"{"topic":"t","partition":0,"committed":120,"position":140,"end":150}"#, "- t 0 120 150 30"),
        (r#"{"topic":"t","partition":0,"position":140,"committed":null,"end":150}"#, "- t 0 - 150 -"),
        (r#"{"t":{"0":{"committed":1,"end":5},"1":null}}"#, "- t 0 1 5 4, - t 1 - - -"),
        (r#"{"topic":"t","partition":0,"offset":150,"low":0,"high":150}"#, "- t 0 150 150 0"),
        (
            r#"{"topic":"t","partition":0,"committed":9223372036854775805,"end":"9223372036854775807"}"#,
            "- t 0 9223372036854775805 9223372036854775807 2",
        ),
    ]);
}

#[test]
fn a_bad_row_is_reported_with_its_line() {
    let read = parse(
        r#"[
{"topic":"t","partition":0,"committed":1,"end":3},
{"topic":"t","partition":1,"committed":"many","end":3},
{"topic":"t","partition":2,"committed":1,"end":3,"lag":7},
{"topic":"t","committed":1,"end":3},
{"topic":"t","partition":4,"committed":1,"end":"1.2E+11"},
{"topic":"t","partition":5,"committed":1,"end":18446744073709551615}
]"#,
    );
    assert_eq!(read.rows(), "- t 0 1 3 2, - t 2 1 3 2");
    assert_eq!(
        read.notices(),
        ["line-skipped 3", "lag-mismatch 4", "line-skipped 5", "offset-rounded 6", "line-skipped 7"]
    );
}

#[test]
fn a_row_without_any_offset_is_reported() {
    let read = parse("[{\"topic\":\"t\",\"partition\":0,\"lag\":1},\n{\"topic\":\"t\",\"partition\":1}]");
    assert_eq!(read.notices(), ["line-skipped 2"]);
}

#[test]
fn times_come_from_rows_envelopes_keys_or_the_text_around() {
    let row = |offset: u32| format!(r#""topic":"t","partition":0,"committed":{offset},"end":9"#);
    let (one, two) = (row(1), row(2));
    let inputs = [
        format!("{{\"ts\":1772442900,{one}}}\n{{\"ts\":1772442960000,{two}}}"),
        format!(
            r#"[{{"rows":[{{{two}}}],"captured_at":"2026-03-02T17:16:00+08:00"}},{{"rows":[{{{one}}}],"captured_at":"2026-03-02T09:15:00Z"}}]"#
        ),
        format!(r#"{{"2026-03-02T09:15:00Z":[{{{one}}}],"2026-03-02T09:16:00Z":[{{{two}}}]}}"#),
        format!(
            "{{\"date\":\"2026-03-02\",\"time\":\"09:15:00\",{one}}}\n{{\"date\":\"2026-03-02\",\"time\":\"09:16:00\",{two}}}"
        ),
        format!(
            "2026-03-02 09:15:00 INFO [main] lag report: {{{one}}}\n2026-03-02 09:16:00 INFO [main] lag report: {{{two}}}"
        ),
        format!("Mon Mar  2 09:15:00 UTC 2026\n{{{one}}}Mon Mar  2 09:16:00 UTC 2026\n{{{two}}}"),
    ];
    for input in inputs {
        let read = parse(&input);
        assert_eq!(read.rows(), "- t 0 1 9 8 | - t 0 2 9 7", "{input}");
        assert_eq!(read.times(), ["2026-03-02T09:15:00Z", "2026-03-02T09:16:00Z"], "{input}");
    }
}

#[test]
fn rows_stamped_one_by_one_form_passes() {
    let row = |time: f64, partition: u32| {
        format!("{{\"time\":{time},\"topic\":\"t\",\"partition\":{partition},\"lag\":5}}\n")
    };
    let first = row(1772442900.1, 0) + &row(1772442900.4, 1);
    assert_eq!(parse(&first).columns(&["partition"]), "0, 1");
    assert_eq!(parse(&(first + &row(1772442960.1, 0) + &row(1772442960.5, 1))).columns(&["partition"]), "0, 1 | 0, 1");
}

#[test]
fn members_and_clusters_come_from_the_objects_around_a_row() {
    let read = parse(
        r#"{"cluster":"eu","group":"g","host":"collector","members":[
             {"partitions":[{"topic":"t","partition":0,"lag":5}],"member_id":"m-1","host":"/10.0.0.5"}]}"#,
    );
    assert_eq!(read.columns(&["cluster", "group", "member", "host"]), "eu g m-1 10.0.0.5");
}

#[test]
fn a_bare_map_is_read_as_commits_and_says_so() {
    let read = parse(r#"{"billing":{"orders":{"0":120,"1":80}}}"#);
    assert_eq!(read.rows(), "billing orders 0 120 - -, billing orders 1 80 - -");
    assert_eq!(read.notices(), ["commits-assumed 1"]);
}

#[test]
fn lags_without_partitions_are_totals() {
    assert_rows(&[
        (r#"[{"group":"a","topic":"t","lag":5},{"group":"b","total_lag":7}]"#, "a t - - - 5, b - - - - 7"),
        (r#"{"a":{"t":{"lag":5}}}"#, "a t - - - 5"),
    ]);
}

#[test]
fn other_json_is_not_taken_for_offsets() {
    let others = [
        r#"{"name":"app","version":"1.0.0","dependencies":{"kafkajs":"2"}}"#,
        r#"{"status":{"200":15,"404":3}}"#,
        r#"{"histogram":{"0":15,"1":3},"unit":"ms"}"#,
        r#"{"topic":"t","partition":0,"offset":7,"tstype":"create","ts":1772442900000,"key":null,"payload":"x"}"#,
        r#"{"topic":"t","key":"k","value":"v","timestamp":1772442900000,"partition":0,"offset":7}"#,
        r#"{"level":"info","msg":"handled","topic":"t","partition":0,"offset":7}"#,
        r#"{"version":1,"partitions":[{"topic":"t","partition":0,"replicas":[1,2]}]}"#,
    ];
    for input in others {
        refusal(input);
    }
}

#[test]
fn nesting_is_limited_to_128_levels() {
    let nested = |depth: usize| {
        format!(r#"{}{{"topic":"t","partition":0,"lag":1}}{}"#, "[".repeat(depth - 1), "]".repeat(depth - 1))
    };
    assert_eq!(parse(&nested(128)).rows(), "- t 0 - - 1");
    for input in [
        nested(129),
        "[".repeat(100_000),
        "{\"a\":".repeat(100_000),
        "{a:\n".repeat(1000),
        format!("{{\"schema\":1,\"snapshots\":{}", "[".repeat(1000)),
    ] {
        assert!(refusal(&input).contains("128"));
    }
}

#[test]
fn json_lines_read_the_same_as_an_array_of_their_rows() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut pick = |usual: &str, odd: &[&str]| {
        if random.usize(..30) == 0 { odd[random.usize(..odd.len())] } else { usual }.to_owned()
    };
    let row = |partition: u32| {
        format!(
            r#"{{"group":{},"topic":{},"partition":{partition},"committed":{},"end":{},"lag":{},"member":{},"host":{},"note":{}}}"#,
            pick("\"g\"", &["\"h\"", "\"a\\\"b\"", "\"\\u8ba2\"", "\"订单\"", "null", "\"\""]),
            pick("\"t\"", &["\"u\"", "null"]),
            pick("120", &["-1", "null", "120.0", "\"120\"", "1.5", "119"]),
            pick("150", &["-1", "9223372036854775807", "99999999999999999999"]),
            pick("30", &["31", "null"]),
            pick("\"m\"", &["null", "\"-\"", "\"n\""]),
            pick("\"/a\"", &["null", "\"b\""]),
            pick("1", &["2", "{}"]),
        )
    };
    let rows: Vec<String> = (0..2000).map(row).collect();
    let (lines, array) = (parse(&rows.join("\n")), parse(&format!("[{}]", rows.join(",\n"))));
    assert!(lines.rows().matches(',').count() > 1900);
    assert_eq!(lines.0["snapshots"], array.0["snapshots"]);
    assert_eq!(lines.notices(), array.notices());
}
