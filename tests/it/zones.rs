//! Zones by name, and years as they are stated.

use serde_json::Value;

use crate::support::{dump, report};

fn runs(times: &[&str]) -> String {
    let run = |(time, at): (&&str, i64)| {
        format!("{time}\nGROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nbilling orders 0 {at} {} 5\n", at + 5)
    };
    times.iter().zip(0..).map(run).collect()
}

fn times(dump: &Value) -> Vec<&str> {
    dump["snapshots"].as_array().unwrap().iter().map(|snapshot| snapshot["time"].as_str().unwrap_or("-")).collect()
}

#[test]
fn a_named_zone_follows_daylight_saving() {
    let input = runs(&["2026-03-29 01:50:00", "2026-03-29 03:00:00"]);
    assert_eq!(
        times(&dump(input.as_str(), &[("zone", "europe/berlin")])),
        ["2026-03-29T00:50:00Z", "2026-03-29T01:00:00Z"]
    );
    let report = report(input, &[("zone", "Asia/Shanghai")]);
    assert_eq!(report["zone"], "Asia/Shanghai");
    assert!(laglens::Settings::default().set("zone", "Asia/Nowhere").is_err());
}

#[test]
fn the_hour_that_repeats_is_taken_in_order() {
    let input = runs(&["2026-10-25 02:20:00", "2026-10-25 02:50:00", "2026-10-25 02:20:00", "2026-10-25 02:50:00"]);
    let dump = dump(input, &[("zone", "Europe/Berlin")]);
    assert_eq!(times(&dump), ["00:20", "00:50", "01:20", "01:50"].map(|clock| format!("2026-10-25T{clock}:00Z")));
    assert_eq!(dump["notices"][0]["code"], "hour-repeats");
}

#[test]
fn a_stated_year_is_never_replaced() {
    for old in
        ["### 1970-01-01T00:00:00Z", "Thu Jan  1 00:00:00 UTC 1970", "01/01/1999 00:00:00", "0001-01-01 00:00:00"]
    {
        let dump = dump(runs(&[old, "2026-03-02T09:02:00Z"]), &[]);
        assert_eq!(times(&dump), ["-", "2026-03-02T09:02:00Z"], "{old}");
        assert!(dump["notices"].to_string().contains("year-implausible"), "{old}");
    }
}
