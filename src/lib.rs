//! LagLens reads Kafka offset dumps and diagnoses consumer lag, offline.

mod error;
mod formats;
mod ingest;
mod locale;
mod model;
mod notice;
mod settings;

pub use error::{Error, ErrorKind};
pub use locale::Lang;
pub use settings::Settings;
