//! JSON documents and metric series.

use super::shared::reader::Format;

pub const FORMATS: &[Format] = &[];
