//! One file for each output. Nothing here calculates, and the user's text stays text in all of them.

pub mod csv;
mod figure;
pub mod html;
pub mod json;
pub mod markdown;
pub mod reply;
pub mod text;

pub use crate::report::printable;
use crate::report::{is_unprintable, printable_lines};
