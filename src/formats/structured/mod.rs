//! JSON documents, metric series and thread dumps.

mod account;
mod arrays;
mod document;
mod dump;
mod json;
mod keda;
mod series;
mod statuses;
mod threads;

use super::shared::reader::{Format, Reader};
use crate::model::{Line, Moment, Name};

/// A series line holds braces too, so it is offered to the metrics reader before the JSON reader.
pub const FORMATS: &[Format] =
    &[threads::read, keda::read, series::exposition::read, json::read, series::grafana::read];

/// Starts a block of rows that may carry their own cluster label.
fn open_block_in(reader: &mut Reader, cluster: Name, kind: &'static str, line: Line, time: Option<Moment>) -> u32 {
    let index = reader.open_block(kind, line, time);
    let block = &mut reader.out.records.blocks[index as usize];
    block.cluster = cluster.or(block.cluster);
    index
}
