//! Tells what a file is by its first bytes, never by its name.

use super::stream::Codec;
use crate::ingest::mail::is_mail;
use crate::notice::Issue;

pub enum FileKind {
    Text,
    Stream(Codec),
    /// An archive, or an Office or OpenDocument file.
    Zip,
    Tar,
    SevenZip,
    Mail,
    /// The container of Office before 2007, which later versions use for encrypted files.
    Compound,
    Unreadable(Issue),
}

pub fn kind(bytes: &[u8]) -> FileKind {
    match bytes {
        [0x1f, 0x8b, ..] => FileKind::Stream(Codec::Gzip),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => FileKind::Stream(Codec::Xz),
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31, 0x41, 0x59, 0x26, ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', 0x17, 0x72, 0x45, 0x38, ..] => FileKind::Stream(Codec::Bzip2),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => FileKind::Stream(Codec::Zstd),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => FileKind::Zip,
        [b'7', b'z', 0xbc, 0xaf, 0x27, 0x1c, ..] => FileKind::SevenZip,
        [0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1, ..] => FileKind::Compound,
        [b'R', b'a', b'r', b'!', 0x1a, 7, ..] | [4, 0x22, 0x4d, 0x18, ..] => {
            FileKind::Unreadable(Issue::UnknownPacking)
        }
        _ if is_tar(bytes) => FileKind::Tar,
        _ if is_picture(bytes) => FileKind::Unreadable(Issue::Image),
        _ if bytes.starts_with(b"%PDF-") => FileKind::Unreadable(Issue::Pdf),
        _ if bytes.starts_with(b"{\\rtf1") => FileKind::Unreadable(Issue::UnknownDocument),
        _ if is_mail(bytes) => FileKind::Mail,
        _ => FileKind::Text,
    }
}

pub fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar") && bytes[..257].contains(&0)
}

fn is_picture(bytes: &[u8]) -> bool {
    #[rustfmt::skip]
    let marks: [(usize, &[u8]); 10] = [
        (0, b"\x89PNG"), (0, b"\xff\xd8\xff"), (0, b"GIF87a"), (0, b"GIF89a"), (0, b"II*\0"), (0, b"MM\0*"),
        (8, b"WEBPVP8"), (4, b"ftyphei"), (4, b"ftypmif1"), (4, b"ftypavif"),
    ];
    let has = |(at, mark): (usize, &[u8])| bytes.get(at..at + mark.len()) == Some(mark);
    marks.into_iter().any(has) || (has((0, b"BM")) && has((6, &[0; 4])))
}
