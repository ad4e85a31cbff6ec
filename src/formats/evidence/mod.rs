//! Topic descriptions and settings.

mod known_settings;
mod setting_block;
mod setting_line;
mod setting_source;
mod settings;
mod topics;

use super::shared::reader::LineFormat;

pub const FORMATS: &[LineFormat] = &[topics::read, topics::read_kcat, settings::read];

/// Settings that are not written `key=value` or `key: value` hold one of these.
pub fn phrases() -> impl Iterator<Item = &'static str> {
    setting_line::CALLS.into_iter().chain([
        "open files",
        "KAFKA_HEAP_OPTS",
        "onfig values:",
        "onfigs for ",
        "onfig for ",
    ])
}

/// Each key of a setting holds one of these.
pub fn keys() -> impl Iterator<Item = &'static str> {
    known_settings::telling_words()
}
