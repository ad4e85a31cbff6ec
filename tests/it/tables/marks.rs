//! People mark the row that worries them. What only looks like a mark stays.

use serde_json::{Value, json};

use super::{codes, fields, snapshots};
use crate::support::dump;

const HEADER: &str = "GROUP  TOPIC  PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG\n";

fn names(input: String) -> Value {
    fields(&dump(input, &[])["snapshots"][0], &["group", "topic"])
}

#[test]
fn a_name_that_the_tool_repeats_keeps_its_marks() {
    for group in ["_tmp_", "*prod*", "+1", "-x", "🚀launch", "<b>x</b>"] {
        let input = format!("Consumer group '{group}' has no active members.\n{HEADER}{group}  orders  0  1  3  2\n");
        assert_eq!(names(input), json!([[group, "orders"]]));
    }
}

#[test]
fn underscores_of_internal_topics_are_no_emphasis() {
    let rows = "_confluent-ksql-default_query_1  __consumer_offsets  0  1  3  2\n> _confluent-ksql-default_query_1  _schemas  0  1  3  2";
    let group = "_confluent-ksql-default_query_1";
    assert_eq!(
        super::sorted(&names(format!("{HEADER}{rows}"))),
        super::sorted(&json!([[group, "__consumer_offsets"], [group, "_schemas"]]))
    );
}

#[test]
fn a_diff_gives_its_new_rows() {
    let dump = dump(
        format!(
            " {HEADER}-g  t  0  1  3  2\n-g  t  1  1  4  3\n+g  t  0  2  5  3\n+g  t  1  3  4  1\n g  t  2  7  7  0"
        ),
        &[],
    );
    assert_eq!(snapshots(&dump), json!([[["g", "t", 0, 2, 5], ["g", "t", 1, 3, 4], ["g", "t", 2, 7, 7]]]));
    assert!(codes(&dump).contains("diff-row-replaced"));
}

#[test]
fn a_bare_word_before_a_group_is_doubted() {
    for rows in
        ["look billing  t  0  1  3  2\nbilling  t  1  1  3  2", "billing  t  0  1  3  2\nlook billing  t  1  1  3  2"]
    {
        assert!(codes(&dump(format!("{HEADER}{rows}"), &[])).contains("name-doubtful"), "{rows}");
    }
}

#[test]
fn only_an_untimed_table_that_repeats_whole_is_pointed_out() {
    let table = |end: u32| format!("{HEADER}g  t  0  1  1  0\ng  t  1  1  {end}  {}\n", end - 1);
    let is_noticed = |parts: &[String]| codes(&dump(parts.concat(), &[])).contains("snapshot-repeated");
    assert!(is_noticed(&[table(3), table(3)]));
    assert!(is_noticed(&[table(3), table(4), table(3)]));
    assert!(!is_noticed(&[table(3), table(4)]));
    assert!(!is_noticed(&["2026-03-02T09:15:00Z\n".into(), table(3), "2026-03-02T09:16:00Z\n".into(), table(3)]));
}

#[test]
fn a_tag_that_opens_inside_a_name_and_never_closes_is_part_of_it() {
    let table = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\nmy<b>app orders 0 120 150 30\n";
    assert_eq!(crate::support::dump(table, &[])["snapshots"][0]["rows"][0]["group"], "my<b>app");
}

#[test]
fn a_row_in_jiras_colours_is_no_json() {
    let rows = "billing orders 0 120 150 30\n{color:red}billing orders 1 5 9 4{color}\n";
    let cut = dump(format!("{HEADER}{rows}{{color:red}}billing orders 2 5{{color}}\n"), &[]);
    assert_eq!(snapshots(&cut)[0].as_array().unwrap().len(), 2);
    assert!(codes(&cut).contains("line-skipped"), "{cut}");
    let remark = dump(format!("{{color:red}}Please look at this{{color}}\n{HEADER}{rows}"), &[]);
    assert_eq!(codes(&remark), ["decoration-removed", "text-ignored"].into());
}
