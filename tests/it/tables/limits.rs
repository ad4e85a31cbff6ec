//! Input past a limit is refused by name, and extreme input within the limits is read.

use laglens::{Case, ErrorKind, Settings};
use serde_json::json;

use super::bundles::{gzip, table, tar, zip};
use super::{codes, list, snapshots};
use crate::support::dump;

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
    assert!(refusal(zip(&[("outer.zip", &two_deep)])).contains("two deep"));
}

#[test]
fn too_many_entries_are_refused() {
    let names: Vec<String> = (0..=10_000).map(|number| number.to_string()).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &[][..])).collect();
    assert!(refusal(tar(&files)).contains("10,000 archive entries"));
    assert!(Case::new(Settings::default()).add("input", tar(&files[1..])).is_ok());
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
