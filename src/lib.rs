//! LagLens reads Kafka offset dumps and diagnoses consumer lag, offline.
//!
//! Put the sources in a [`Case`], analyse it, and render the [`Analysis`] in any [`Format`] and [`Lang`],
//! or read its typed [`results`]. The [`workbench`] has what an interactive page needs besides.
//! The library touches no file, clock or network, so it gives the same bytes natively and in WebAssembly.

mod actions;
mod case;
mod chart;
mod error;
mod formats;
mod ingest;
mod kinds;
mod locale;
mod metrics;
mod model;
mod notice;
mod render;
mod report;
mod rules;
mod secrets;
mod settings;
mod sorting;
mod timeline;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use case::{Action, ActionFile, Analysis, Case, Format, Section, explain, workbench};
pub use error::{Error, ErrorKind};
pub use locale::Lang;
pub use report::View;
pub use rules::Severity;
pub use settings::Settings;

/// What [`Analysis::groups`], [`Analysis::findings`] and [`Analysis::incidents`] give. The JSON report is written
/// from the same types.
///
/// An unknown figure is `None`, never zero. Lag is in offsets, and rates are in offsets per second.
pub mod results {
    pub use crate::metrics::{ChangeKind, Effect, Verdict};
    pub use crate::report::Standing;
    pub use crate::report::json::{
        AgeFigures, CauseReport, ChangeReport, ChangeSide, Coverage, DrainFigures, DrainOutcome, EventCount,
        FindingReport, ForecastBasis, GroupReport, GroupTopic, HostReport, IncidentReport, MemberReport, Number, Reach,
        ScopeKind, SkewFigures, SourceLine, TopicPartitions,
    };
    pub use crate::report::json::{CapacityFigures, HeadroomFigures, PartitionFigures};
    pub use crate::rules::Confidence;
}
