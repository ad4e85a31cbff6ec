//! JSON as it arrives in tickets: decorated, loose, wrapped, shortened or cut.

use super::{assert_rows, parse};
use crate::support;

const BOTH: &str = "billing orders 0 120 150 30, billing orders 1 80 90 10";
const PRETTY: &str = r#"{
  "group": "billing",
  "rows": [
    {
      "topic": "orders",
      "partition": 0,
      "committed": 120,
      "end": 150
    },
    {
      "topic": "orders",
      "partition": 1,
      "committed": 80,
      "end": 90
    }
  ]
}"#;

fn compact() -> String {
    PRETTY.split_whitespace().collect()
}

fn prefixed(prefix: &str) -> String {
    PRETTY.lines().map(|line| format!("{prefix}{line}\n")).collect()
}

#[test]
fn decoration_and_loose_syntax_change_nothing() {
    let inputs = [
        format!("Hi,\n\nhere it is:\n```json\n{PRETTY}\n```\nThanks: Sam"),
        format!("The answer was {} and nothing else.", compact()),
        format!("$ curl -s host/lag\n{}[ops@web ~]$ ", compact()),
        format!("`{}`", compact()),
        prefixed("> "),
        prefixed("> > "),
        prefixed("# "),
        prefixed("2026-03-02T09:15:00Z "),
        prefixed("[pod/app-0] "),
        prefixed("app-1  | "),
        PRETTY.replace('\n', "\r\n"),
        PRETTY.replace('\n', "\n\n"),
        PRETTY.replace(' ', "\u{a0}"),
        PRETTY.replace('{', "\u{1b}[1;39m{\u{1b}[0m"),
        PRETTY.replace('"', "'"),
        PRETTY.replace(',', ""),
        PRETTY.replace("150", "150,").replace("    }\n", "    },\n"),
        PRETTY.replace("120,", "120, // stuck here").replace("  \"rows", "  # all of them\n  \"rows"),
        PRETTY.replace("\"billing\"", "“billing”"),
        PRETTY.replace("\":", ":").replace("  \"", "  "),
        "{ group: 'billing', rows: [\n  { topic: 'orders', partition: 0, committed: 120n, end: 150n, note: undefined },\n  { topic: 'orders', partition: 1, committed: 80n, end: 90n }\n] }".to_owned(),
        "{'billing': {'orders': {0: {'committed': 120, 'end': 150, 'ok': True}, 1: {'committed': 80, 'end': 90, 'member': None}}}}".to_owned(),
        compact().replace('"', "\\\""),
        PRETTY.lines().skip(1).collect::<Vec<_>>().join("\n"),
    ];
    assert_rows(&inputs.iter().map(|input| (input.as_str(), BOTH)).collect::<Vec<_>>());
    assert!(parse(&PRETTY.replace(',', "")).has_notice("json-repaired"));
}

#[test]
fn a_line_wrapped_at_any_width_is_joined() {
    let inputs: Vec<String> = (20..100)
        .map(|width| compact().as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n"))
        .collect();
    assert_rows(&inputs.iter().map(|input| (input.as_str(), BOTH)).collect::<Vec<_>>());
}

#[test]
fn a_document_cut_anywhere_gives_only_true_rows_and_a_notice() {
    for whole in [PRETTY.to_owned(), compact()] {
        for length in 0..whole.len() {
            if support::case(&whole[..length], &[]).analyze().is_ok() {
                let read = parse(&whole[..length]);
                assert!(BOTH.starts_with(&read.rows()) && read.rows().ends_with('0'), "{length}: {}", read.rows());
                assert!(read.has_notice("json-broken"), "{length}");
            }
        }
    }
}

#[test]
fn left_out_rows_are_stated() {
    for mark in ["...", "…", "// ... 40 more", "... 98 more items", "{...},"] {
        let read = parse(&PRETTY.replace("    },\n", &format!("    }},\n    {mark}\n")));
        assert_eq!(read.rows(), BOTH, "{mark}");
        assert!(read.notices().contains(&"rows-elided 10".to_owned()), "{mark}: {:?}", read.notices());
    }
}

#[test]
fn one_broken_line_costs_only_its_own_row() {
    let row = |partition: u32| format!(r#"{{"topic":"t","partition":{partition},"committed":100,"end":300}}"#);
    for length in 3..row(1).len() {
        let read = parse(&format!("{}\n{}\n{}\n", row(0), &row(1)[..length], row(2)));
        assert_eq!(read.rows(), "- t 0 100 300 200, - t 2 100 300 200", "{length}");
        assert!(read.has_notice("json-broken"), "{length}");
    }
}

#[test]
fn a_table_after_cut_json_is_still_read() {
    let table = "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\naudit orders 0 5 150 145\n";
    let read = parse(&format!("{}\n{table}", &PRETTY[..PRETTY.find("\"partition\": 1").unwrap()]));
    assert_eq!(read.rows(), "audit orders 0 5 150 145, billing orders 0 120 150 30");
}

#[test]
fn no_cut_or_garbled_capture_panics() {
    let mut random = fastrand::Rng::with_seed(5);
    let folders = [
        "kafka-connect",
        "kafkajs",
        "kcat",
        "librdkafka",
        "prometheus",
        "kafka-topics",
        "kafka-configs",
        "java-consumer",
    ];
    let marks = [
        "{",
        "}",
        "[",
        "]",
        "\"",
        ",",
        ":",
        "\n",
        "...",
        "订",
        "\\",
        "-1",
        "99999999999999999999",
        "'",
        "=",
        "null",
        " ",
    ];
    for folder in folders {
        let mut analysed = 0;
        let mut paths: Vec<_> = std::fs::read_dir(support::fixture_path(&format!("formats/{folder}")))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        for whole in paths.iter().map(|path| std::fs::read_to_string(path).unwrap()) {
            for _ in 0..40 {
                let mut text = whole[..whole.floor_char_boundary(random.usize(..whole.len() * 2))].to_owned();
                for _ in 0..random.usize(..6) {
                    let start = text.floor_char_boundary(random.usize(..=text.len()));
                    let end = text.floor_char_boundary(start + random.usize(..8));
                    text.replace_range(start..end, marks[random.usize(..marks.len())]);
                }
                if let Ok(analysis) = support::case(text, &[]).analyze() {
                    assert!(analysis.dump(laglens::Lang::En).starts_with('{'));
                    analysed += 1;
                }
            }
        }
        assert!(analysed >= 10, "{analysed} analysed in {folder}");
    }
}

#[test]
fn documents_that_share_a_line_are_all_read() {
    let row = |lag: u32| format!(r#"{{"topic":"t","partition":0,"lag":{lag}}}"#);
    assert_eq!(parse(&format!("first {} and then {}, which is worse", row(5), row(9))).columns(&["lag"]), "5 | 9");
}
