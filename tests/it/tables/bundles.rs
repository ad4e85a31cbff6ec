//! Files rather than pastes: names, encodings, archives and the files in them that are not about lag.

use std::io::{Cursor, Write};

use laglens::{Case, Settings};
use serde_json::{Value, json};

use super::{codes, fields, inputs, list, snapshots, times, try_dump};
use crate::support::{case, dump, fixture_path};

pub fn table(committed: u32) -> String {
    format!(
        "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG\n订单 orders 0 {committed} {} 30\n",
        committed + 30
    )
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_ustar();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap()
}

pub fn attachment(name: &str) -> Vec<u8> {
    std::fs::read(fixture_path("attachments").join(name)).unwrap()
}

/// A workbook or a document, with some of its parts replaced.
pub fn with_parts(name: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut original = zip::ZipArchive::new(Cursor::new(attachment(name))).unwrap();
    let mut changed = zip::ZipWriter::new_append(Cursor::new(zip(parts))).unwrap();
    for index in 0..original.len() {
        let part = original.by_index_raw(index).unwrap();
        if parts.iter().all(|(name, _)| name.as_bytes() != part.name_raw()) {
            changed.raw_copy_file(part).unwrap();
        }
    }
    changed.finish().unwrap().into_inner()
}

fn read(files: &[(&str, &[u8])], options: &[(&str, &str)]) -> Result<Value, String> {
    let mut settings = Settings::default();
    options.iter().for_each(|(name, value)| _ = settings.set(name, value).unwrap());
    let mut case = Case::new(settings);
    files.iter().for_each(|(name, bytes)| case.add(name, *bytes).unwrap());
    try_dump(&case)
}

#[test]
fn a_files_name_changes_nothing() {
    for path in [inputs("layouts"), inputs("formats")].concat() {
        let bytes = std::fs::read(&path).unwrap();
        let content = |name: &str| {
            let dump = read(&[(name, &bytes)], &[]).ok()?;
            Some(dump.to_string().replace(name, ""))
        };
        let plain = content("no-ending");
        assert!(["log-start.json", "bundle.tar.gz"].iter().all(|name| content(name) == plain), "{}", path.display());
    }
}

#[test]
fn a_time_in_a_name_is_offered_and_used_only_on_request() {
    let (late, early) = (table(160), table(100));
    let files = [("runs/lag-20260302-091600.txt", late.as_bytes()), ("runs/lag-20260302-091500.txt", early.as_bytes())];
    let offered = read(&files, &[]).unwrap();
    assert_eq!(times(&offered), json!([null, null]));
    assert!(codes(&offered).contains("time-in-name"));
    let used = read(&files, &[("file-times", "true")]).unwrap();
    assert_eq!(times(&used), json!(["2026-03-02T09:15:00Z", "2026-03-02T09:16:00Z"]));
    assert_eq!(snapshots(&used)[0][0][3], 100);
}

#[test]
fn labelled_clusters_stay_apart() {
    let (main, mirror) = (table(9000), table(100));
    let files = [("main/lag.txt", main.as_bytes()), ("dr/lag.txt", mirror.as_bytes())];
    let dump = read(&files, &[("cluster", "main/lag.txt=main"), ("cluster", "dr=standby")]).unwrap();
    assert_eq!(list(&dump, "snapshots").len(), 1);
    assert_eq!(fields(&dump["snapshots"][0], &["cluster", "committed"]), json!([["main", 9000], ["standby", 100]]));
}

#[test]
fn a_bundle_is_read_and_its_other_files_are_listed_as_skipped() {
    let (first, second) = (table(100), gzip(table(160).as_bytes()));
    let files: [(&str, &[u8]); 7] = [
        ("1.txt", first.as_bytes()),
        ("2.txt.gz", &second),
        ("df.txt", b"Filesystem 1K-blocks Used Available\n/dev/sda1 1000 400 600\n"),
        ("vmstat.txt", b"r b swpd free\n1 0 0 8123\n"),
        ("screen.png", b"\x89PNG\r\n\x1a\n"),
        ("heap.bin", &[0, 1, 2, 3, 0, 0, 200, 9]),
        ("odd.csv", b"topic,shard,behind\norders,0,30\n"),
    ];
    for bundle in [zip(&files), gzip(&tar(&files))] {
        let dump = read(&[("b", &bundle)], &[]).unwrap();
        assert_eq!(snapshots(&dump), json!([[["订单", "orders", 0, 100, 130]], [["订单", "orders", 0, 160, 190]]]));
        let notices: Value =
            list(&dump, "notices").iter().map(|notice| json!([notice["source"], notice["code"]])).collect();
        let skipped = [
            ["b/df.txt", "file-skipped"],
            ["b/vmstat.txt", "file-skipped"],
            ["b/screen.png", "file-image"],
            ["b/heap.bin", "file-binary"],
            ["b/odd.csv", "unknown-columns"],
        ];
        assert_eq!(super::sorted(&notices), super::sorted(&json!(skipped)));
    }
}

#[test]
fn untimed_files_are_taken_in_natural_order_from_archives_and_folders() {
    // The log end stands still, so only the names can tell the order.
    let table = |committed| format!("GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET\ng t 0 {committed} 900\n");
    let texts = [("lag10.txt", table(300)), ("lag1.txt", table(100)), ("Lag2.txt", table(200))];
    let files = texts.each_ref().map(|(name, text)| (*name, text.as_bytes()));
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("natural-order");
    std::fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink("nowhere", folder.join("gone.txt"));
    let run = std::process::Command::new(env!("CARGO_BIN_EXE_laglens")).arg("parse").arg(&folder).output().unwrap();
    let from_folder: Value = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!(codes(&from_folder).contains("file-unreadable"), cfg!(unix));
    for dump in [dump(zip(&files), &[]), dump(tar(&files), &[]), from_folder] {
        assert_eq!(snapshots(&dump), json!([100, 200, 300].map(|committed| json!([["g", "t", 0, committed, 900]]))));
    }
}

#[test]
fn a_cut_archive_gives_what_it_holds_and_a_notice() {
    let rows: String = (1..5000).map(|partition| format!("g orders {partition} 1 2 1\n")).collect();
    let packed = gzip(format!("{}{rows}", table(100)).as_bytes());
    let dump = dump(&packed[..packed.len() / 2], &[]);
    assert!(codes(&dump).contains("archive-broken") && list(&dump["snapshots"][0], "rows").len() > 100);
}

#[test]
fn other_encodings_are_read_by_their_mark_or_by_the_option() {
    let (text, expected) = (table(100), json!([[["订单", "orders", 0, 100, 130]]]));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(snapshots(&dump([&[0xff, 0xfe], &utf16[..]].concat(), &[])), expected);
    assert_eq!(snapshots(&dump(utf16.clone(), &[("encoding", "utf-16le")])), expected);
    assert!(try_dump(&case(utf16, &[])).unwrap_err().contains("--encoding"));
    let gbk = encoding_rs::GBK.encode(&text).0.into_owned();
    assert_eq!(snapshots(&dump(gbk.clone(), &[("encoding", "gbk")])), expected);
    let notice = &dump(gbk, &[])["notices"][0];
    assert_eq!((&notice["code"], &notice["line"]), (&json!("undecodable"), &json!(2)));
}
