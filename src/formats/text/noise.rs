//! Lines that are known to say nothing: stack traces, code fences and the chatter of kubectl and spreadsheets.

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::words::first_word;
use crate::ingest::RawLine;

pub const STARTS: [&str; 8] = [
    "Caused by: ",
    "SLF4J",
    "If you don't see a command prompt",
    "Defaulted container ",
    "Picked up JAVA_",
    "OpenJDK 64-Bit Server VM warning",
    "sep=",
    "</br>",
];

pub fn read<'a>(_: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let line = line.trim();
    let (word, rest) = first_word(line);
    let names_language =
        rest.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()) && raw.text.contains("```");
    Ok(is_of_stack_trace(line) || names_language || STARTS.iter().any(|start| line.starts_with(start)))
}

pub fn is_of_stack_trace(line: &str) -> bool {
    match first_word(line) {
        ("at", rest) => rest.contains('(') && rest.contains('.'),
        ("...", rest) => rest.ends_with(" more"),
        (word, _) => word.trim_end_matches(':').ends_with("Exception") && word.contains('.'),
    }
}
