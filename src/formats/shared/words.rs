//! Cuts a line into words and cells without copying it.

use nom::bytes::complete::{tag, take_until};
use nom::sequence::terminated;
use nom::{Offset, Parser};

pub const UUID_LENGTH: usize = 36;

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

/// The first word, and what follows its spaces.
pub fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_start();
    let (word, rest) = text.split_at(memchr::memchr2(b' ', b'\t', text.as_bytes()).unwrap_or(text.len()));
    (word, rest.trim_ascii_start())
}

/// The last word, and what comes before its spaces.
pub fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_ascii_end();
    text.rsplit_once(is_blank).map_or((text, ""), |(rest, word)| (word, rest.trim_ascii_end()))
}

/// The text up to the first tab or double space, and what follows that gap.
pub fn first_cell(text: &str) -> (&str, &str) {
    let (text, bytes) = (text.trim_ascii_start(), text.trim_ascii_start().as_bytes());
    let mut blanks = memchr::memchr2_iter(b' ', b'\t', bytes);
    let gap = blanks.find(|at| bytes[*at] == b'\t' || matches!(bytes.get(at + 1), Some(b' ' | b'\t') | None));
    let (cell, rest) = text.split_at(gap.unwrap_or(text.len()));
    (cell, rest.trim_ascii_start())
}

/// The cells between tabs or double spaces.
pub fn gapped_cells(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let cell;
        (cell, text) = first_cell(text);
        (!cell.is_empty()).then_some(cell)
    })
}

/// What comes before `part`, which is a slice of `text`.
pub fn before<'t>(text: &'t str, part: &str) -> &'t str {
    text[..text.offset(part)].trim_ascii()
}

/// `text` from its slice `part` on.
pub fn from<'t>(text: &'t str, part: &str) -> &'t str {
    &text[text.offset(part)..]
}

/// What comes after `part`, which is a slice of `text`.
pub fn after<'t>(text: &'t str, part: &str) -> &'t str {
    text[text.offset(part) + part.len()..].trim_ascii_start()
}

/// At most the first `bytes` of `text`, which bounds the work on a long line.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// A parser that gives the text before `end`, and takes `end` too.
pub fn until<'t>(end: &'static str) -> impl Parser<&'t str, Output = &'t str, Error = ()> {
    terminated(take_until(end), tag(end))
}

pub fn ends_in_uuid(text: &str) -> bool {
    let Some(uuid) = text.as_bytes().last_chunk::<UUID_LENGTH>() else { return false };
    [8, 13, 18, 23].iter().all(|at| uuid[*at] == b'-')
        && uuid.iter().fold(true, |is_id, byte| is_id & (byte.is_ascii_alphanumeric() | (*byte == b'-')))
}

/// The client id or instance id from which a member id was made.
pub fn id_prefix(member: &str) -> Option<&str> {
    member.get(..member.len().saturating_sub(UUID_LENGTH + 1)).filter(|_| ends_in_uuid(member))
}

/// `strip_prefix` for the fast paths. It compares eight bytes at a time in place, where WebAssembly's `memcmp` takes one.
#[inline(always)]
pub fn past<'t>(prefix: &[u8], text: &'t [u8]) -> Option<&'t [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    let (Some(ours), Some(theirs)) = (start.last_chunk(), prefix.last_chunk()) else {
        return (start == prefix).then_some(rest);
    };
    let mut difference = word(ours) ^ word(theirs);
    for (ours, theirs) in start.as_chunks().0.iter().zip(prefix.as_chunks().0) {
        difference |= word(ours) ^ word(theirs);
    }
    (difference == 0).then_some(rest)
}
