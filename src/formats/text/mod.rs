//! Tables and lines that command-line tools print.

use super::shared::reader::Format;

pub const FORMATS: &[Format] = &[];
