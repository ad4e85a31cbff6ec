//! Topic descriptions and settings.

mod known_settings;
mod setting_block;
mod setting_line;
mod setting_source;
mod settings;
mod topics;

use super::shared::reader::Format;

pub const FORMATS: &[Format] = &[topics::read, topics::read_kcat, settings::read];
