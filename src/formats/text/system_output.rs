//! Sets the output of `ps` and its like aside, before its numbers can pass for a damaged row.

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::system;
use crate::ingest::RawLine;
use crate::notice::Issue;

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    // An open table shows that Kafka's output has begun, so only a row of `ps` is foreign then.
    if reader.table.is_some() {
        reader.context.system_line = None;
    }
    let is_output = system::is_output(reader, raw.number, line);
    if is_output {
        reader.context.system_line = reader.context.system_line.map(|_| raw.number);
        reader.notice(raw.number, Issue::OtherText);
    }
    Ok(is_output)
}
