//! JSON documents, metric series and thread dumps.

mod account;
mod arrays;
mod block;
mod document;
mod dump;
mod json;
mod keda;
mod series;
mod statuses;
mod threads;

use super::shared::reader::LineFormat;
use block::open_block_in;

/// A series line holds braces too, so it is offered to the metrics reader before the JSON reader.
pub const FORMATS: &[LineFormat] =
    &[threads::read, keda::read, series::exposition::read, json::read, series::grafana::read];
