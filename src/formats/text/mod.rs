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

use super::shared::reader::Format;
use super::table;

/// Marks, which end any table, and the rows of the table that is open.
pub const ROWS: &[Format] = &[mark::read, table::row, table::coloured_row, table::logged_piece];

/// What is known by its own shape.
pub const FORMATS: &[Format] = &[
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
pub const GUESSES: &[Format] = &[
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
