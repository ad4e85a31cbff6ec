//! Checks an xlsb workbook's records beforehand, because calamine makes room for whatever length one states.

use std::io::{BufReader, Read, copy, sink};

use super::Parts;
use crate::ingest::budget::Fault;
use crate::notice::Issue;

const OF_RECORDS: [&str; 4] = ["xl/workbook", "xl/styles", "xl/sharedStrings", "xl/worksheets/sheet"];

pub fn check(parts: &mut Parts<'_>) -> Result<(), Fault> {
    for index in 0..parts.len() {
        let part = parts.by_index(index)?;
        if OF_RECORDS.iter().any(|start| part.name_raw().starts_with(start.as_bytes())) {
            let mut part = BufReader::new(part);
            // Each record is its type, its length and its data.
            while let Some((_, length)) = number(&mut part, 2).zip(number(&mut part, 4)) {
                if copy(&mut part.by_ref().take(length), &mut sink())? < length {
                    return Err(Fault(Issue::BrokenArchive));
                }
            }
        }
    }
    Ok(())
}

/// Seven bits to a byte, the eighth saying that more follow.
fn number(part: &mut impl Read, most_bytes: u32) -> Option<u64> {
    let (mut number, mut byte) = (0, [0]);
    for place in 0..most_bytes {
        part.read_exact(&mut byte).ok()?;
        number |= u64::from(byte[0] & 0x7f) << (7 * place);
        if byte[0] < 0x80 {
            break;
        }
    }
    Some(number)
}
