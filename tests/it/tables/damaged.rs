//! Each kind of damage, and each layout known only from its source, against the answer written beside it.

use serde_json::json;

use super::{DOUBTS, answer, codes, fields, inputs, list, options, snapshots, times, try_dump};
use crate::support::{case, dump};

fn check_folder(folder: &str) {
    let paths = inputs(folder);
    assert!(paths.len() >= 10, "{folder} has lost its fixtures");
    for path in paths {
        let name = path.display();
        let (answer, options) = (answer(&path), options(&answer(&path)));
        let options: Vec<_> = options.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        assert!(answer["snapshots"].is_array() || answer["times"].is_array(), "{name} expects nothing");
        let dump =
            try_dump(&case(std::fs::read(&path).unwrap(), &options)).unwrap_or_else(|error| panic!("{name}: {error}"));
        let read = json!({
            "snapshots": snapshots(&dump),
            "times": times(&dump),
            "owners": fields(&list(&dump, "snapshots")[0], &["member", "host", "client"]),
            "notices": codes(&dump),
        });
        for (key, expected) in answer.as_object().unwrap().iter().filter(|(key, _)| *key != "options") {
            assert_eq!(&read[key], expected, "{key} of {name}");
        }
    }
}

#[test]
fn damaged_pastes_give_the_right_rows_and_notices() {
    check_folder("damaged");
}

#[test]
fn layouts_known_from_source_give_the_right_rows() {
    check_folder("layouts");
}

#[test]
fn unknown_headings_are_refused_with_the_option_that_maps_them() {
    for table in ["grp,queue,shard,done,head\nbilling,orders,0,120,150\n", "name  shard  behind\norders  0  30\n"] {
        let refusal = try_dump(&case(table, &[])).unwrap_err();
        assert!(refusal.contains("--columns"), "{refusal}");
    }
}

#[test]
fn a_mapping_reads_rows_without_a_header() {
    for rows in ["0 orders x 150 120\n1 orders x 90 90\n", "0;orders;x;150;120;more\n1;orders;x;90;90;more\n"] {
        let dump = try_dump(&case(rows, &[("columns", "partition,topic,-,end,committed")])).unwrap();
        assert_eq!(snapshots(&dump), json!([[[null, "orders", 0, 120, 150], [null, "orders", 1, 90, 90]]]));
    }
}

#[test]
fn a_totals_row_under_a_blank_heading_is_no_topic() {
    let tables = [
        ",TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET,LAG\n,t,1,5,8,3\nTotal,,1,5,8,3\n",
        ",TIME,GROUP,TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET,LAG\n,2026-03-02 09:15:00,g,t,1,5,8,3\nTotal,,,,1,5,8,3\nThanks\n",
    ];
    for table in tables {
        let [commas, tabs] = [",", "\t"].map(|delimiter| dump(table.replace(',', delimiter), &[]));
        assert_eq!(fields(&tabs["snapshots"][0], &["topic", "partition", "lag"]), json!([["t", 1, 3]]));
        assert_eq!((snapshots(&tabs), codes(&tabs)), (snapshots(&commas), codes(&commas)));
    }
}

#[test]
fn an_export_saved_by_a_sheet_reads_as_the_clean_one() {
    let titles = [
        "",
        "Lag export\n",
        "Export of the night\n",
        "Lag export,,,\n,,,\n",
        "Sent by,Ann,,\n",
        "Consumer group offsets\n",
    ];
    for clean in ["billing,orders,0,120\nbilling,orders,1,90\n", "orders,0,120\norders,1,90\n"] {
        let expected = snapshots(&dump(clean, &[]));
        assert_eq!(expected[0][1][3], 90);
        for (title, end) in titles.into_iter().flat_map(|title| [(title, "\n"), (title, ",\n"), (title, ",,\n")]) {
            for delimiter in [",", ";", "\t"] {
                let text = [title, &clean.replace('\n', end)].concat().replace(',', delimiter);
                let read = try_dump(&case(text.as_str(), &[])).unwrap_or_else(|error| panic!("{text}{error}"));
                assert_eq!(snapshots(&read), expected, "{text}");
                assert!(codes(&read).iter().all(|code| !DOUBTS.contains(code)), "{text}");
            }
        }
    }
}

#[test]
fn kaf_tells_members_with_one_client_id_apart() {
    let dump = try_dump(&case(crate::support::fixture("layouts/kaf.txt"), &[])).unwrap();
    let members = super::captures::evidence(&dump, "member", &["member", "partitions"]);
    let expected = json!([["sarama_/10.0.0.8", 1], ["sarama_/10.0.0.8#2", 0], ["worker-1_/10.0.0.7", 2]]);
    assert_eq!(members, super::sorted(&expected));
}

#[test]
fn a_row_that_is_wrapped_before_its_missing_commit_is_joined() {
    let header = "TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID";
    for prefix in ["", "09:15:00.120 INFO [main] "] {
        let text = format!("{prefix}{header}\n{prefix}orders 0 2 5 3 - - -\n{prefix}orders 7\n- 8 - - - -\n");
        let expected = json!([[[null, "orders", 0, 2, 5], [null, "orders", 7, null, 8]]]);
        assert_eq!(snapshots(&dump(text.as_str(), &[])), expected, "{text}");
    }
}

#[test]
fn the_rest_of_a_row_without_a_commit_is_doubted_far_below_its_table() {
    let header = "TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID";
    let text = format!("{header}\norders 0 2 5 3 - - -\n{}- 8 - - - -\n", "ok\n".repeat(5));
    let read = dump(text.as_str(), &[]);
    assert_eq!(snapshots(&read), json!([[[null, "orders", 0, 2, 5]]]));
    assert!(codes(&read).contains("line-skipped"), "{read}");
}
