//! No line is lost in silence: each is data, recognised noise or a notice.

use serde_json::{Value, json};

use super::{answer, inputs, list, options, snapshots, try_dump};
use crate::support::{case, dump};

const HEADER: &str = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\n";

fn notices(dump: &Value) -> Value {
    list(dump, "notices").iter().map(|notice| json!([notice["code"], notice["line"]])).collect()
}

/// Puts `stray` between any two lines of each text fixture, and expects to hear of it.
fn assert_always_noticed(stray: &str) {
    for path in [inputs("damaged"), inputs("layouts")].concat() {
        let mut noticed = 0;
        let (text, options) = (std::fs::read_to_string(&path).unwrap(), options(&answer(&path)));
        let options: Vec<_> = options.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let (lines, plain) = (text.lines().collect::<Vec<_>>(), dump(text.as_str(), &options));
        for place in 0..=lines.len() {
            let spoilt = [&lines[..place], &[stray], &lines[place..]].concat().join("\n");
            // A line in the middle of a file's only row leaves nothing to analyse, and the refusal says so.
            let Ok(dump) = try_dump(&case(spoilt.as_str(), &options)) else { continue };
            noticed += 1;
            let messages =
                |dump: &Value| list(dump, "notices").iter().map(|notice| notice["message"].clone()).collect::<Vec<_>>();
            assert_ne!(messages(&dump), messages(&plain), "line {} of {}", place + 1, path.display());
        }
        assert!(noticed >= 2 && noticed * 2 > lines.len(), "{noticed} places were checked in {}", path.display());
    }
}

#[test]
fn a_sentence_anywhere_is_noticed() {
    assert_always_noticed("Sorry, I could not copy the rest of it.");
}

#[test]
fn a_broken_row_anywhere_is_noticed() {
    assert_always_noticed("billing orders 9 12x 150 30 41 7");
}

#[test]
fn each_unread_row_is_reported_with_its_line() {
    let rows = [
        "g t 0 1 2 1",
        "g t 1 1.5 2 1",
        "g t 2 1 2 1",
        "g t 3 99999999999999999999 2 1",
        "g t 4 1 2 1",
        "g t -5 1 2 1",
        "g t 6 1 2 1",
        "g t 7 1.2K 2K 1",
    ];
    let dump = dump(format!("{HEADER}{}", rows.join("\n")), &[]);
    assert_eq!(list(&dump["snapshots"][0], "rows").len(), 4);
    assert_eq!(
        notices(&dump),
        json!([["line-skipped", 3], ["line-skipped", 5], ["line-skipped", 7], ["offset-rounded", 9]])
    );
}

#[test]
fn many_bad_lines_make_few_notices_that_count_them_all() {
    let lines: String =
        (0..3000).map(|partition| format!("g t {partition} 1 2 1\ng t x 1 2 1\nIs this one fine?\n")).collect();
    let dump = dump(format!("{HEADER}{lines}"), &[]);
    assert_eq!(snapshots(&dump)[0].as_array().unwrap().len(), 3000);
    let messages = |code: &str| -> Vec<&str> {
        list(&dump, "notices")
            .iter()
            .filter(|notice| notice["code"] == code)
            .filter_map(|notice| notice["message"].as_str())
            .collect()
    };
    assert!(matches!(messages("text-ignored")[..], [only] if only.ends_with("(3,000 lines)")));
    let skipped = messages("line-skipped");
    assert!(skipped.len() == 50 && skipped[49].ends_with("(2,951 lines)"), "{skipped:?}");
}
