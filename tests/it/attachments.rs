//! What a ticket holds is read as it arrives. Every file in `fixtures/attachments/same/` holds the rows of `lag.txt`.

use laglens::{Case, Lang};
use serde_json::{Value, json};

use crate::support::{case, dump, fixture_path, report};
use crate::tables::bundles::{attachment, gzip, table, with_parts, zip};

/// Each snapshot's time, and its rows as `[group, partition, committed, end]`.
fn content(dump: &Value) -> Vec<Value> {
    let row = |row: &Value| json!([row["group"], row["partition"], row["committed"], row["end"]]);
    let rows = |snapshot: &Value| snapshot["rows"].as_array().unwrap().iter().map(row).collect::<Value>();
    dump["snapshots"].as_array().unwrap().iter().map(|snapshot| json!([snapshot["time"], rows(snapshot)])).collect()
}

fn two_snapshots([first, second]: [Option<&str>; 2]) -> [Value; 2] {
    [
        json!([first, [["订单", 0, 123456789000_u64, 123456790000_u64], ["订单", 1, 500, 700]]]),
        json!([second, [["订单", 0, 123456789600_u64, 123456790900_u64], ["订单", 1, 500, 800]]]),
    ]
}

fn codes(dump: &Value) -> Vec<&str> {
    dump["notices"].as_array().into_iter().flatten().map(|notice| notice["code"].as_str().unwrap()).collect()
}

fn dump_of(case: &Case) -> Value {
    serde_json::from_str(&case.analyze().unwrap().dump(Lang::En)).unwrap()
}

fn every_kind() -> Vec<(String, Vec<u8>)> {
    let names = fixture_path("attachments/same").read_dir().unwrap();
    let mut names: Vec<_> = names.map(|entry| format!("same/{}", entry.unwrap().file_name().display())).collect();
    names.sort();
    assert!(names.len() > 20);
    names.into_iter().map(|name| (name.clone(), attachment(&name))).collect()
}

#[test]
fn every_kind_gives_the_same_rows_and_times() {
    let expected = two_snapshots([Some("2026-03-02T09:15:00Z"), Some("2026-03-02T09:16:10Z")]);
    for (name, bytes) in every_kind() {
        let dump = dump(bytes, &[]);
        assert_eq!(content(&dump), expected, "{name}");
        let is_harmless = |code: &&str| ["zone-assumed", "text-ignored", "file-skipped"].contains(code);
        assert!(codes(&dump).iter().all(is_harmless), "{name}: {:?}", codes(&dump));
    }
}

#[test]
fn the_encoding_option_leaves_decoded_text_alone() {
    for name in ["same/lag.xls", "same/pastes-in-cells.docx", "same/html.eml"] {
        assert_eq!(content(&dump(attachment(name), &[("encoding", "gbk")]))[0][1][0][0], "订单", "{name}");
    }
}

#[test]
fn tickets_are_analysed_whole() {
    for (name, snapshots) in [("lag.xlsx", 1), ("logs.7z", 6), ("mail-qp.eml", 6)] {
        let content = content(&dump(attachment(name), &[]));
        let rows = content[content.len() - 1][1].as_array().unwrap();
        let lag: u64 = rows.iter().map(|row| row[3].as_u64().unwrap() - row[2].as_u64().unwrap()).sum();
        assert_eq!((content.len(), rows.len(), lag), (snapshots, 12, 907_442), "{name}");
    }
    let drained = report(attachment("real.zip"), &[("interval", "60s")]);
    assert!(drained["groups"][0]["verdict"] == "draining" && !drained.to_string().contains("offset-rewind"));
    let deep = dump(attachment("ticket.zip"), &[]);
    assert!(!content(&deep).is_empty() && codes(&deep).contains(&"archive-too-deep"));
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_analysed() {
    let unread = |name: &str| attachment(&format!("unread/{name}"));
    let cut = |name: &str| attachment(name)[..100].to_vec();
    let encrypted = ["encrypted.7z", "encrypted-names.7z", "encrypted.zip", "encrypted-aes.zip", "encrypted.xlsx"];
    let broken = ["same/solid.7z", "same/lag.txt.bz2", "same/lag.tar.zst", "same/lag.xls", "same/lag.ods"];
    let others = [
        (unread("screenshot.bmp"), "file-image"),
        (unread("screenshot.docx"), "file-image"),
        (unread("report.pdf"), "file-pdf"),
        (unread("huge-window.zst"), "archive-unsupported"),
        (b"Rar!\x1a\x07\x01\0".to_vec(), "archive-unsupported"),
        (zip(&[("[Content_Types].xml", b""), ("ppt/presentation.xml", b"")]), "document-unsupported"),
        (with_parts("same/pastes-in-cells.docx", &[("word/document.xml", b"<w:p><w:t>Hi")]), "archive-broken"),
    ];
    let encrypted = encrypted.map(|name| (unread(name), "file-encrypted"));
    let broken = broken.map(|name| (cut(name), "archive-broken"));
    for (bytes, code) in encrypted.into_iter().chain(broken).chain(others) {
        let dump = dump(zip(&[("a", &bytes), ("b", table(100).as_bytes())]), &[]);
        assert_eq!(content(&dump), [json!([null, [["订单", 0, 100, 130]]])]);
        assert!(codes(&dump).contains(&code), "{code}: {:?}", codes(&dump));
    }
}

#[test]
fn a_screenshot_or_a_pdf_comes_with_a_sentence_to_send() {
    for (name, en, zh) in [("screenshot.bmp", "screenshot", "截图"), ("report.pdf", "This is a PDF", "这是 PDF")] {
        let error = case(attachment(&format!("unread/{name}")), &[]).analyze().err().unwrap();
        let [english, chinese] = [Lang::En, Lang::Zh].map(|lang| error.message(lang));
        assert!(english.contains(en) && english.contains("“Could you send the output as text"), "{english}");
        assert!(chinese.contains(zh) && chinese.contains("“能否以文本形式发送"), "{chinese}");
    }
}

#[test]
fn a_quoted_paste_counts_once_and_comes_first() {
    let (first, expected) = (attachment("mail/first.eml"), two_snapshots([None; 2]));
    for name in ["reply.eml", "reply-html.eml", "reply-outlook.eml", "reply-flowed.eml"] {
        let reply = attachment(&format!("mail/{name}"));
        let alone = dump(reply.clone(), &[]);
        assert_eq!(content(&alone), expected, "{name}");
        assert!(!codes(&alone).contains(&"snapshots-reordered"), "{name}");
        let mut thread = case(reply, &[]);
        thread.add("first.eml", first.clone()).unwrap();
        assert_eq!(content(&dump_of(&thread)), expected, "{name}");
        assert!(codes(&dump_of(&thread)).contains(&"quote-repeated"), "{name}");
        thread.remove("first.eml");
        assert_eq!(content(&dump_of(&thread)), expected, "{name}");
    }
}

fn mail(kind: &str, body: &str) -> String {
    format!("From: a@example.com\r\nMIME-Version: 1.0\r\nContent-Type: {kind}; charset=utf-8\r\n\r\n{body}")
}

#[test]
fn a_time_above_a_quote_stays_with_its_table() {
    let quoted: String = table(100).lines().map(|line| format!("> {line}\n")).collect();
    let dump = dump(mail("text/plain", &format!("2026-03-02 09:15:00\n{quoted}")), &[]);
    assert_eq!(content(&dump), [json!(["2026-03-02T09:15:00Z", [["订单", 0, 100, 130]]])]);
}

#[test]
fn a_merged_cell_does_not_shift_the_others() {
    let html = "<table><tr><th>GROUP<th>TOPIC<th>PARTITION<th>CURRENT-OFFSET<th>LOG-END-OFFSET\
        <tr><td rowspan=2>a&amp;b<td>orders<td>0<td>1<td>2<tr><td>orders<td>1<td>3<td>4</table>";
    assert_eq!(content(&dump(mail("text/html", html), &[]))[0][1], json!([["a&b", 0, 1, 2], ["a&b", 1, 3, 4]]));
}

#[test]
fn a_sheets_notice_names_its_row_and_a_rounded_number_is_no_offset() {
    let text = |text| format!("<c t=\"inlineStr\"><is><t>{text}</t></is></c>");
    let header = ["GROUP", "TOPIC", "PARTITION", "CURRENT-OFFSET", "LOG-END-OFFSET"].map(text).concat();
    let row = |number, end| {
        let names = text("g") + &text("t");
        format!("<row r=\"{number}\">{names}<c><v>{number}</v></c><c><v>1</v></c><c><v>{end}</v></c></row>")
    };
    let rows = format!("<row r=\"3\">{header}</row>{}{}", row(4, "2"), row(5, "1.23456789012345E+17"));
    let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
    let dump = dump(with_parts("same/time-column.xlsx", &[("xl/worksheets/sheet1.xml", sheet.as_bytes())]), &[]);
    assert_eq!(content(&dump)[0][1], json!([["g", 4, 1, 2]]));
    let notice = &dump["notices"][0];
    assert_eq!(json!([notice["code"], notice["source"], notice["line"]]), json!(["offset-rounded", "input/Lag", 5]));
}

#[test]
fn a_sheet_gives_what_its_csv_gives_wherever_its_table_starts() {
    let series = "Time,billing,shipper\n2026-03-02 09:00:00,1,2\n2026-03-02 09:01:00,,\n2026-03-02 09:02:00,5,\n\
        2026-03-02 09:03:00,7,8";
    let header = "GROUP,TOPIC,PARTITION,CURRENT-OFFSET,LOG-END-OFFSET";
    let runs = format!("2026-03-02 09:00:00\n{header}\ng,t,0,1,5\n2026-03-02 09:01:00\n{header}\ng,t,0,2,9");
    let indexed = format!(",{header}\n0,g,t,7,1,5\n1,g,t,8,2,9");
    for (csv, margin) in [series, &runs, &indexed].into_iter().flat_map(|csv| [(csv, ""), (csv, "<table-cell/>")]) {
        let cells = |line: &str| line.replace(',', "</p></table-cell><table-cell><p>");
        let row = |line| format!("<table-row>{margin}<table-cell><p>{}</p></table-cell></table-row>", cells(line));
        let xml = format!("<spreadsheet><table>{}</table></spreadsheet>", csv.lines().map(row).collect::<String>());
        let (sheet, text) = (dump(with_parts("same/lag.ods", &[("content.xml", xml.as_bytes())]), &[]), dump(csv, &[]));
        assert_eq!((content(&sheet), codes(&sheet)), (content(&text), codes(&text)), "{margin}{csv}");
    }
}

#[test]
fn damage_to_any_kind_never_panics() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let effort: usize = std::env::var("LAGLENS_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for (name, bytes) in every_kind() {
        for trial in 0..40 * effort {
            let mut damaged = bytes.clone();
            (0..rng.u8(1..5)).for_each(|_| damaged[rng.usize(..bytes.len())] = rng.u8(..));
            damaged.truncate(if trial % 4 == 0 { rng.usize(..bytes.len()) } else { bytes.len() });
            let read = std::panic::catch_unwind(|| Case::default().add("input", damaged).is_ok());
            assert!(read.is_ok(), "{name}, trial {trial}");
        }
    }
}

/// A 7z archive of nothing but a packed list of `size` bytes, which claims nearly as many files.
fn seven_zip_list(size: u64) -> Vec<u8> {
    let number = |value: u64| [&[0xff][..], &value.to_le_bytes()].concat();
    let checksum = |bytes: &[u8]| {
        let mut sum = flate2::Crc::new();
        sum.update(bytes);
        sum.sum().to_le_bytes()
    };
    let mut list = [&[0x01, 0x05][..], &number(size - 100)].concat();
    list.resize(size as usize, 0);
    let packed = gzip(&list);
    let packed = &packed[10..packed.len() - 8];
    let stream = [&[0x17, 0x06, 0, 1, 0x09][..], &number(packed.len() as u64), &[0]].concat();
    let header = [&stream[..], &[0x07, 0x0b, 1, 0, 1, 3, 4, 1, 8, 0x0c], &number(size), &[0, 0]].concat();
    let sizes = [packed.len(), header.len()].map(|size| (size as u64).to_le_bytes());
    let start = [&sizes.concat()[..], &checksum(&header)].concat();
    [&b"7z\xbc\xaf\x27\x1c\0\x04"[..], &checksum(&start), &start, packed, &header].concat()
}

#[test]
fn a_7z_list_that_is_too_long_is_refused_before_it_is_unpacked() {
    let add = |bytes: Vec<u8>| Case::new(Default::default()).add("input", bytes).map_err(|error| error.to_string());
    assert!(add(seven_zip_list(16 << 20)).unwrap_err().contains("10,000 archive entries"));
    assert_eq!(add(seven_zip_list(2000)), Ok(()));
}
