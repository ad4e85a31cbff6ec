//! From files to numbered lines: unpack, decode, repair. Knows nothing of Kafka's formats.

mod budget;
mod documents;
mod file;
mod lines;
mod mail;
mod repair;
pub mod saved_report;
mod unpack;

pub use budget::{Budget, too_large};
pub use file::{Bytes, File, name_order};
pub use lines::{Lines, RawLine};
pub use mail::set_aside_repeats;
pub use repair::{
    Unmarked, clean, is_clean, is_untouched, leading_time, may_be_marked, starts_with_tag, strip_log_prefix, unmark,
};
pub use unpack::unpack;

use std::borrow::Cow;

use encoding_rs::Encoding;

/// The text, and whether some bytes were not valid. A byte-order mark overrides `encoding`.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    let (text, _, had_errors) = encoding.decode(bytes);
    (text, had_errors)
}

/// Text has no zero bytes, unless it is UTF-16. A few are allowed for logs that were cut by a crash.
pub fn is_binary(bytes: &[u8], encoding: &'static Encoding) -> bool {
    let encoding = Encoding::for_bom(bytes).map_or(encoding, |(encoding, _)| encoding);
    let head = &bytes[..bytes.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25)).count();
    encoding.is_ascii_compatible() && controls * 50 > head.len() && controls > 1
}
