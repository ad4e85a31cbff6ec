//! From files to numbered lines: unpack, decode, clean. Knows nothing of Kafka's formats.

mod clean;
mod lines;
pub mod saved_report;
mod unpack;

pub use clean::{clean, strip_log_prefix};
pub use lines::{Lines, RawLine};
pub use unpack::{Budget, File, too_large, unpack};

use std::borrow::Cow;

use encoding_rs::Encoding;

/// The text, and whether some bytes were not valid. A byte-order mark overrides `encoding`.
pub fn decode<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> (Cow<'a, str>, bool) {
    let (text, _, had_errors) = encoding.decode(bytes);
    (text, had_errors)
}
