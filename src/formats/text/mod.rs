//! Tables and lines that command-line tools print.

mod command;
mod log_offsets;
mod mark;
mod message;
mod time_line;

use super::shared::reader::Format;
use super::shared::table;

/// What continues something already open.
pub const ROWS: &[Format] = &[table::row];

/// What is known by its own shape.
pub const FORMATS: &[Format] = &[table::header, log_offsets::read, message::read, mark::read, command::read];

/// What is known only because nothing else took it.
pub const GUESSES: &[Format] = &[time_line::read];
