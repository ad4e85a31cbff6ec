//! LagLens reads Kafka offset dumps and diagnoses consumer lag, offline.

mod actions;
mod case;
mod error;
mod formats;
mod ingest;
mod locale;
mod metrics;
mod model;
mod notice;
mod report;
mod rules;
mod settings;
mod timeline;

pub use case::{Analysis, Case, Format};
pub use error::{Error, ErrorKind};
pub use locale::Lang;
pub use settings::Settings;
