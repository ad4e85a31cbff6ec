//! What to do next about one group: a capture script, a scaling plan, a reset plan and alert rules. Runs nothing.

pub mod alerts;
pub mod capture;
mod options;
pub mod plan;
mod quote;
mod request;
pub mod reset;
mod target;
mod tools;

pub use options::Options;
pub use request::{Diagnosis, Question, Request};
pub use target::Target;
pub use tools::{Shell, Tools};
