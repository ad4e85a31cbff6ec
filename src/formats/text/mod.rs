//! Tables and lines that command-line tools print.

mod command;
mod group_list;
mod kaf_members;
mod log_offsets;
mod mark;
mod message;
mod noise;
mod offsets_topic;
mod summary;
mod system_output;
mod time_line;

use super::shared::reader::LineFormat;
use super::table;
pub use time_line::{is_label as is_time_label, is_time_line, may_hold_time, note_mention};

/// Marks, which end any table, and the rows of the table that is open.
pub const ROWS: &[LineFormat] = &[mark::read, table::row, table::logged_piece];

/// What is known by its own shape.
pub const FORMATS: &[LineFormat] = &[
    offsets_topic::read,
    log_offsets::read,
    kaf_members::read,
    summary::read,
    table::vertical_header,
    table::header,
    message::read,
    command::read,
];

/// What is known only because nothing else took it.
pub const GUESSES: &[LineFormat] = &[
    table::text_before_header,
    table::labelled_row,
    table::headerless,
    time_line::read,
    system_output::read,
    noise::read,
    table::noise,
    group_list::read,
    table::unread_row,
];

/// A line that holds one of these may be a command, a tool's message or its chatter.
pub fn phrases() -> impl Iterator<Item = String> {
    command::phrases().chain(message::phrases()).chain(noise::STARTS.map(str::to_owned))
}

/// The keys of a summary, beside those that name a group or a topic.
pub fn keys() -> impl Iterator<Item = &'static str> {
    summary::OTHER_KEYS.into_iter().chain(["state", "状态", "成员"])
}

pub fn is_from_console(line: &str) -> bool {
    command::after_prompt(line).is_some() || noise::is_of_stack_trace(line)
}
