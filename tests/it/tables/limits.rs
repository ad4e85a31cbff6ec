//! Input past a limit is refused by name, and extreme input within the limits is read.

use std::io::{Cursor, Write};
use std::path::Path;
use std::process::Command;

use laglens::{Case, ErrorKind, Lang, Settings};
use serde_json::json;

use super::bundles::{attachment, gzip, table, tar, with_parts, zip};
use super::{codes, list, snapshots, try_dump};
use crate::support::{case, dump};

const MEGABYTE: usize = 1 << 20;

fn refusal(bytes: Vec<u8>) -> String {
    let error = Case::new(Settings::default()).add("input", bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    error.to_string()
}

#[test]
fn a_gzip_bomb_is_refused() {
    assert!(refusal(gzip(&vec![b' '; MEGABYTE]).repeat(600)).contains("512 MB"));
}

#[test]
fn an_entry_that_claims_too_much_is_refused_unread() {
    let mut header = tar::Header::new_ustar();
    header.set_path("big.txt").unwrap();
    header.set_size(600 * MEGABYTE as u64);
    header.set_cksum();
    assert!(refusal(header.as_bytes().to_vec()).contains("512 MB"));

    let mut archive = zip(&[("big.txt", b"x")]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    archive[directory + 24..directory + 28].copy_from_slice(&(600 * MEGABYTE as u32).to_le_bytes());
    assert!(refusal(archive).contains("512 MB"));
}

#[test]
fn archives_may_be_two_deep_and_no_more() {
    let two_deep = zip(&[("inner.tar.gz", &gzip(&tar(&[("lag.txt", table(100).as_bytes())])))]);
    assert_eq!(snapshots(&dump(two_deep.clone(), &[]))[0][0][3], 100);
    let error = case(zip(&[("outer.zip", &two_deep)]), &[]).analyze().err().unwrap();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("two deep"), "{error}");

    let buried = |name: &str| {
        let inner = zip(&[("inner.zip", &zip(&[("file", &attachment(name))]))]);
        try_dump(&case(inner, &[]))
    };
    for name in ["solid.7z", "lag.txt.xz", "lag.tar.bz2", "two-frames.zst", "gbk.eml"] {
        assert!(buried(&format!("same/{name}")).unwrap_err().contains("two deep"), "{name}");
    }
    for name in ["lag.xls", "lag.ods", "pastes-in-cells.docx"] {
        assert_eq!(list(&buried(&format!("same/{name}")).unwrap(), "snapshots").len(), 2, "{name}");
    }
}

#[test]
fn too_many_entries_are_refused() {
    let names: Vec<String> = (0..=10_000).map(|number| number.to_string()).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    assert!(refusal(tar(&files)).contains("10,000 archive entries"));
    assert!(Case::new(Settings::default()).add("input", tar(&files[1..])).is_ok());
}

fn said_in_little_memory(name: &str, bytes: &[u8]) -> String {
    run_in_little_memory("parse", name, bytes)
}

/// What the command says of `bytes`. On Linux it has less than half of the memory that the limit would fill.
fn run_in_little_memory(action: &str, name: &str, bytes: &[u8]) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("limit-{name}"));
    std::fs::write(&path, bytes).unwrap();
    let program = env!("CARGO_BIN_EXE_laglens");
    let mut command = Command::new(if cfg!(target_os = "linux") { "sh" } else { program });
    if cfg!(target_os = "linux") {
        command.args(["-c", "ulimit -v 200000 && exec \"$@\"", "sh", program]);
    }
    let output = command.arg(action).arg(&path).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn open_sheet(rows: &str) -> Vec<u8> {
    with_parts(
        "same/lag.ods",
        &[("content.xml", format!("<spreadsheet><table>{rows}</table></spreadsheet>").as_bytes())],
    )
}

fn excel_sheet(rows: &str, strings: &str) -> Vec<u8> {
    let sheet = format!("<worksheet><dimension ref=\"A1:XFD1048576\"/><sheetData>{rows}</sheetData></worksheet>");
    let strings = format!("<sst><si><t>{strings}</t></si></sst>");
    let parts = [("xl/worksheets/sheet1.xml", sheet.as_bytes()), ("xl/sharedStrings.xml", strings.as_bytes())];
    with_parts("same/time-column.xlsx", &parts)
}

/// One long shared string, named by 80,000 cells.
fn xls_of_one_string() -> Vec<u8> {
    let record = |kind: u16, data: &[u8]| [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), data].concat();
    let string = [&[0; 8][..], &8000_u16.to_le_bytes(), &[0], &[b'x'; 8000]].concat();
    let start = record(0x809, &[0, 6, 5, 0]);
    let book = |at: u32| {
        let sheet = record(0x85, &[&at.to_le_bytes()[..], &[0, 0, 1, 0, b'a']].concat());
        [&start[..], &sheet, &record(0xfc, &string), &record(0xa, &[])].concat()
    };
    let records = [book(book(0).len() as u32), start.clone(), record(0xfd, &[0; 10]).repeat(80_000)].concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(&records).unwrap();
    file.into_inner().into_inner()
}

fn mail(kind: &str, body: &str) -> Vec<u8> {
    format!("From: a@example.com\nContent-Type: {kind}\n\n{body}").into()
}

#[test]
fn a_bomb_of_any_kind_is_refused_in_little_memory() {
    let cells = r#"<table-cell number-columns-repeated="16384" value-type="float" value="1"/>"#;
    let wide = r#"<w:tbl><w:tr><w:gridBefore w:val="4000000000"/><w:tc><w:t>1</w:t></w:tc></w:tr></w:tbl>"#;
    let bombs = [
        ("xz", attachment("huge/4-mb.xz").repeat(130)),
        ("bz2", attachment("huge/4-mb.bz2").repeat(130)),
        ("zst", attachment("huge/4-mb.zst").repeat(130)),
        ("7z", attachment("huge/520-mb.7z")),
        ("grid.xls", attachment("huge/grid.xls")),
        ("string.xls", xls_of_one_string()),
        ("ods", open_sheet(&format!(r#"<table-row number-rows-repeated="1048576">{cells}</table-row>"#))),
        ("xlsx", excel_sheet(&r#"<row><c t="s"><v>0</v></c></row>"#.repeat(600), &"x".repeat(MEGABYTE))),
        ("docx", with_parts("same/pastes-in-cells.docx", &[("word/document.xml", wide.as_bytes())])),
        ("eml", mail("text/html", &("<blockquote>".repeat(20_000) + &"x<br>".repeat(20_000)))),
    ];
    for (name, bytes) in bombs {
        let said = said_in_little_memory(name, &bytes);
        assert!(said.contains("512 MB"), "{name}: {said}");
    }
}

#[test]
fn a_huge_claim_costs_no_memory() {
    let corners = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let record = [("xl/sharedStrings.bin", &[0x9f, 1, 0xff, 0xff, 0xff, 0x7f][..])];
    let claims = [
        ("dictionary.xz", attachment("unread/huge-dictionary.xz"), "very large dictionary"),
        ("window.zst", attachment("unread/huge-window.zst"), "very large dictionary"),
        ("corners.xlsx", excel_sheet(corners, ""), "No Kafka offsets"),
        ("record.xlsb", with_parts("same/lag.xlsb", &record), "damaged"),
        ("empty-grid.ods", attachment("same/lag.ods"), "123456790900"),
        ("forwards.eml", mail("message/rfc822", &"From: a\nContent-Type: message/rfc822\n\n".repeat(9000)), "two deep"),
    ];
    for (name, bytes, expected) in claims {
        let said = said_in_little_memory(name, &bytes);
        assert!(said.contains(expected), "{name}: {said}");
    }
}

#[test]
fn entries_are_counted_in_every_container() {
    let crowds = [
        ("entries.7z", attachment("huge/10001-entries.7z")),
        ("sheets.ods", open_sheet(&"</table><table>".repeat(10_001))),
        ("parts.eml", mail("multipart/mixed; boundary=b", &"--b\n\n\n".repeat(2_000_000))),
    ];
    for (name, bytes) in crowds {
        let said = said_in_little_memory(name, &bytes);
        assert!(said.contains("10,000 archive entries"), "{name}: {said}");
    }
}

fn wide_export(columns: usize, instants: usize) -> String {
    let (legends, cells): (String, _) =
        ((0..columns).map(|column| format!(",g{column}")).collect(), ",1".repeat(columns));
    let rows = (0..instants).map(|minute| format!("{}{cells}\n", 1_772_359_200 + minute * 60));
    [format!("Time{legends}\n")].into_iter().chain(rows).collect()
}

#[test]
fn an_export_past_a_limit_is_refused_with_what_to_export_instead() {
    let points: Vec<String> = (0..=1_000_000).map(|second| format!("[{},1]", 1_772_359_200 + second)).collect();
    let points = points.join(",");
    let exports = [
        (wide_export(10_001, 10_000), "100,000,000 samples", "按消费组汇总"),
        (wide_export(2_000_001, 1), "2,000,000 series", "减少消费组"),
        (wide_export(100_001, 2), "history of more than 100,000 groups", "减少消费组"),
        (wide_export(1, 1_000_001), "1,000,000 snapshots", "加大步长"),
        (format!(r#"{{"metric":{{"consumergroup":"g"}},"values":[{points}]}}"#), "1,000,000 snapshots", "加大步长"),
        (
            format!(r#"{{"res_type":"time_series","series":[{{"pointlist":[{points}]}}]}}"#),
            "1,000,000 snapshots",
            "快照",
        ),
    ];
    for (export, limit, advice) in exports {
        let error = case(export, &[]).analyze().err().unwrap();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
        assert!(error.message(Lang::Zh).contains(advice), "{error}");
    }
}

#[test]
fn too_many_rows_are_refused() {
    let rows: String = (0..1000).map(|partition| format!("g t {partition} 1 2 1\n")).collect();
    let error = case(table(100) + &rows.repeat(8001), &[]).analyze().err().unwrap();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("8,000,000 rows"), "{error}");
}

#[test]
fn one_json_document_is_refused_before_its_end() {
    let keys: String = (0..=2_000_000).map(|key| format!(r#""{key}k":1,"#)).collect();
    for (entries, limit) in [(keys, "2,000,000 different keys"), (r#""0":1,"#.repeat(8_000_002), "8,000,000 rows")] {
        // Reading on to the end would meet another limit.
        let json = format!(r#"{{"orders":{{{entries}"deep":{}"#, "[".repeat(200));
        let error = case(json, &[]).analyze().err().unwrap();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().contains(limit), "{error}");
    }
}

#[test]
fn two_million_samples_are_analysed_in_little_memory() {
    let said = run_in_little_memory("analyze", "wide.csv", wide_export(1000, 2000).as_bytes());
    assert!(said.contains("2,000,000 rows"), "{said}");
}

#[test]
fn a_100_mb_line_is_skipped_and_the_rest_is_read() {
    let dump = dump(format!("{}{}\ng orders 1 5 6 1\n", table(100), "g orders 7 ".repeat(100 * MEGABYTE / 11)), &[]);
    assert_eq!(list(&dump["snapshots"][0], "rows").len(), 2);
    assert_eq!(codes(&dump), ["line-too-long"].into());
}

#[test]
fn the_largest_partition_and_offsets_are_exact() {
    let dump = dump(
        format!("{}g t 2000000000 1 {max} {}\ng t 2147483648 1 2 1\n", table(100), i64::MAX - 1, max = i64::MAX),
        &[],
    );
    assert!(snapshots(&dump)[0].as_array().unwrap().contains(&json!(["g", "t", 2_000_000_000, 1, i64::MAX])));
    assert_eq!(codes(&dump), ["line-skipped"].into());
}
