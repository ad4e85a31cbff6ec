//! Datadog, OpenTelemetry and Klag, and rows as plain arrays.

use super::{assert_rows, parse, refusal};

const ROW: &str = "billing orders 0 120 150 30";

#[test]
fn opentelemetry_and_klag_are_read() {
    let series = |group: &str, names: [&str; 4]| {
        let of = format!("{{{group}=\"billing\",topic=\"orders\",partition=\"0\"}}");
        let [lag, sum, committed, end] = names;
        format!("{lag}{of} 30\n{sum}{{{group}=\"billing\"}} 30\n{committed}{of} 120.0\n{end}{of} 150\n")
    };
    let otel = ["consumer_group_lag", "consumer_group_lag_sum", "consumer_group_offset", "partition_current_offset"];
    let otel = otel.map(|name| format!("kafka_{name}_ratio"));
    let klag = ["consumer_lag", "consumer_lag_sum", "consumer_committed_offset", "partition_log_end_offset"];
    let klag = klag.map(|name| format!("klag_{name}"));
    let velocity = "klag_consumer_lag_velocity{consumer_group=\"billing\",topic=\"orders\"} 900\n";
    assert_rows(&[
        (&series("group", otel.each_ref().map(String::as_str)), ROW),
        (&(series("consumer_group", klag.each_ref().map(String::as_str)) + velocity), ROW),
    ]);
}

#[test]
fn datadog_is_read_from_both_apis_and_from_csv() {
    let tags = "consumer_group:billing,partition:0,topic:orders";
    let series = |metric: &str, scope: &str, value: i64| {
        format!(
            r#"{{"metric":"kafka.{metric}","scope":"{scope}","expression":"avg:kafka.{metric}{{{scope}}}",
            "pointlist":[[1772442900000.0,{value}.0],[1772442960000.0,null]]}}"#
        )
    };
    let all = [series("consumer_offset", tags, 120), series("broker_offset", "partition:0,topic:orders", 150)];
    let first = format!(r#"{{"status":"ok","res_type":"time_series","series":[{}]}}"#, all.join(","));
    let second = r#"{"data":{"type":"timeseries_response","attributes":{"series":[{"group_tags":["consumer_group:billing"],
        "query_index":0}],"times":[1772442900000,1772442960000],"values":[[30,45]]}}}"#;
    let csv = |query: &str, group: &str| {
        format!("query,group,time,value\n\"{query}\",\"{group}\",2026-03-02T09:15:00.000Z,30\n")
    };
    assert_rows(&[
        (&first, ROW),
        (second, "billing - - - - 30 | billing - - - - 45"),
        (&csv("avg:kafka.consumer_lag{*} by {consumer_group,partition,topic}", tags), "billing orders 0 - - 30"),
        (&csv("sum:kafka.consumer_lag{consumer_group:billing} by {topic}", "topic:orders"), "billing orders - - - 30"),
        ("time,sum:kafka.consumer_lag{consumer_group:billing}\n2026-03-02 09:15:00,30", "billing - - - - 30"),
    ]);
    assert_eq!(parse(&first).times(), ["2026-03-02T09:15:00Z"]);
    for query in ["avg:kafka.consumer_lag{*}", "diff(sum:kafka.consumer_lag{*})", "sum:kafka.estimated_consumer_lag{*}"]
    {
        assert!(refusal(&csv(query, "consumer_group:billing")).contains("give no total"), "{query}");
    }
}

#[test]
fn rows_may_be_plain_arrays() {
    let headed = r#"["partition","lag","topic","group","committed","end"]"#;
    let row = r#"[0,30,"orders","billing",120.0,"150"]"#;
    assert_rows(&[
        (r#"[["billing","orders",0,120,150]]"#, ROW),
        ("[\n  [\n    \"billing\", \"orders\", 0, 120, 150, 30\n  ]\n]", ROW),
        (
            "[\"billing\",\"orders\",0,120,150,30]\n[\"billing\",\"orders\",1,null,9,null]",
            &format!("{ROW}, billing orders 1 - 9 -"),
        ),
        (&format!("[{headed},\n{row}]"), ROW),
        (&format!(r#"{{"columns":{headed},"index":[0],"data":[{row}]}}"#), ROW),
    ]);
    assert_eq!(
        parse("[[\"billing\",\"orders\",0,120,150],\n[\"billing\",\"orders\"]]").notices(),
        ["header-assumed 1", "line-skipped 2"]
    );
    refusal(r#"[["billing","orders",0,120,30]]"#);
    refusal(r#"["billing","orders"]"#);
}

#[test]
fn a_members_id_is_not_its_group() {
    let akhq = r#"{"id":"billing","simpleConsumerGroup":false,"offsets":[{"topic":"orders","partition":0,"offset":120,
        "member":{"id":"app-1-9f","clientId":"app-1","host":"/10.0.0.5"},"lastOffset":150,"offsetLag":30}]}"#;
    assert_eq!(parse(akhq).columns(&["group", "member", "client"]), "billing app-1-9f app-1");
}

#[test]
fn an_export_whose_dates_a_spreadsheet_turned_into_numbers_is_read() {
    let parsed = parse("Time,billing\n46083.375,30\n46083.5,45\n");
    assert_eq!(parsed.times(), ["2026-03-02T09:00:00Z", "2026-03-02T12:00:00Z"]);
}
