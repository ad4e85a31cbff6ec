//! Topic descriptions, settings and client logs.

use super::shared::reader::Format;

pub const FORMATS: &[Format] = &[];
