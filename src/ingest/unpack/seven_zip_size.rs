//! Measures a 7z archive's list of files beforehand, because the library makes room for an entry for each byte of it.

use nom::bytes::complete::{tag, take};
use nom::combinator::{cond, opt, verify};
use nom::multi::{count, length_count, length_data};
use nom::number::complete::{le_u64, u8 as byte};
use nom::sequence::preceded;
use nom::{IResult, Parser};

type Parsed<'b, T> = IResult<&'b [u8], T, ()>;

const START_HEADER: usize = 32;
const MOST_CODERS: u64 = 4;

/// The list's size after unpacking, if it is laid out as tools write it.
pub fn list_size(archive: &[u8]) -> Option<u64> {
    let (_, (offset, size)) = preceded(take::<_, _, ()>(12_usize), (le_u64, le_u64)).parse(archive).ok()?;
    let header = archive.get(START_HEADER..)?.get(usize::try_from(offset).ok()?..)?;
    match header {
        [0x01, ..] => Some(size),
        _ => unpacked_sizes(header).ok()?.1.into_iter().chain([size]).max(),
    }
}

/// A packed header has one stream and one block, and states what each of the block's coders gives.
fn unpacked_sizes(header: &[u8]) -> Parsed<'_, Vec<u64>> {
    let ids = |ids: &'static [u8]| tag(ids);
    let checksum = opt((ids(&[0x0a, 1]), take(4_usize)));
    let stream = (ids(&[0x17, 0x06]), number, ids(&[1, 0x09]), number, checksum, ids(&[0]));
    let coders = length_count(verify(number, |coders| (1..=MOST_CODERS).contains(coders)).map(|n| n as u8), coder);
    let (rest, coders) = preceded((stream, ids(&[0x07, 0x0b, 1, 0])), coders).parse(header)?;
    let bindings = count((number, number), coders.len() - 1);
    preceded((bindings, ids(&[0x0c])), count(number, coders.len())).parse(rest)
}

/// One with a single input, and perhaps properties.
fn coder(bytes: &[u8]) -> Parsed<'_, ()> {
    let (rest, flags) = verify(byte, |flags| flags & 0x10 == 0).parse(bytes)?;
    (take(flags & 0x0f), cond(flags & 0x20 != 0, length_data(verify(byte, |length| *length < 0x80))))
        .map(drop)
        .parse(rest)
}

/// The first byte's leading ones count the bytes that follow, and its other bits are the number's highest.
fn number(bytes: &[u8]) -> Parsed<'_, u64> {
    let (rest, first) = byte(bytes)?;
    let more = first.leading_ones();
    let value =
        |low: &[u8]| low.iter().rfold(u64::from(first) & (0x7f >> more), |value, byte| value << 8 | u64::from(*byte));
    take(more).map(value).parse(rest)
}
