//! The data inside a static report: a dump, gzipped and base64-encoded in an inert element.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use memchr::memmem;

use crate::notice::Issue;

pub const GENERATOR: &str = "LagLens";
pub const ELEMENT_ID: &str = "laglens-case";

pub fn pack(dump: &[u8]) -> String {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    // Writing to memory cannot fail.
    let packed = packer.write_all(dump).and_then(|()| packer.finish()).unwrap_or_default();
    STANDARD.encode(packed)
}

/// The gzipped dump, if `bytes` are one of our reports.
pub fn embedded_case(bytes: &[u8]) -> Option<Result<Vec<u8>, Issue>> {
    let head = &bytes[..bytes.len().min(1024)];
    memmem::find(head, format!("name=\"generator\" content=\"{GENERATOR}").as_bytes())?;
    let opening = format!("<template id=\"{ELEMENT_ID}\">");
    let Some(start) = memmem::find(bytes, opening.as_bytes()) else { return Some(Err(Issue::ReportWithoutData)) };
    let encoded = bytes[start + opening.len()..].iter().take_while(|byte| **byte != b'<');
    let encoded: Vec<u8> = encoded.filter(|byte| !byte.is_ascii_whitespace()).copied().collect();
    Some(STANDARD.decode(encoded).map_err(|_| Issue::BrokenArchive))
}
