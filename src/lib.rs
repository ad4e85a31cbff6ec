//! LagLens reads Kafka offset dumps and diagnoses consumer lag, offline.
//!
//! Put the sources in a [`Case`], analyse it, and render the [`Analysis`] in any [`Format`] and [`Lang`].
//! The library touches no file, clock or network, so it gives the same bytes natively and in WebAssembly.

mod actions;
mod case;
mod chart;
mod error;
mod formats;
mod ingest;
mod locale;
mod metrics;
mod model;
mod notice;
mod render;
mod report;
mod rules;
mod settings;
mod timeline;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use case::{Action, ActionFile, Analysis, Case, Format, Section, explain};
pub use error::{Error, ErrorKind};
pub use locale::Lang;
pub use report::View;
pub use rules::Severity;
pub use settings::Settings;
