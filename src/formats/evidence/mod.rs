//! Topic descriptions and settings.

mod known_settings;
mod secrets;
mod setting_block;
mod setting_line;
mod setting_source;
mod settings;
mod topics;

pub use secrets::mask_secrets;

use super::shared::reader::Format;

pub const FORMATS: &[Format] = &[topics::read, topics::read_kcat, settings::read];
