//! JSON, in one line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::is_unprintable;

pub fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, TerminalSafe))?;
    out.write_all(b"\n")
}

/// JSON must escape only ASCII controls, but a terminal obeys the 8-bit ones too.
struct TerminalSafe;

impl Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut fragment: &str) -> io::Result<()> {
        if fragment.bytes().any(|byte| byte >= 0x7f) {
            while let Some((at, c)) = fragment.char_indices().find(|(_, c)| is_unprintable(*c)) {
                write!(out, "{}\\u{:04x}", &fragment[..at], c as u32)?;
                fragment = &fragment[at + c.len_utf8()..];
            }
        }
        out.write_all(fragment.as_bytes())
    }
}
