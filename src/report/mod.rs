//! Ranked and worded views of an analysis, and the versioned JSON types. Knows nothing of markup.
//!
//! Each job is a module of plain functions of the [`ReportContext`]. No module imports one of a later row.
//!
//! | Modules | Job |
//! |---|---|
//! | `view`, `printable`, `document` | What a report is about, and the model that it is rendered from |
//! | `context`, `names`, `runbook` | The diagnosed case, what its things are called, and the runbook's pages |
//! | `labels`, `cells`, `triage`, `loads`, `incidents`, `events` | Short labels, and what to tell first |
//! | `wording` | The sentences and figures that several outputs share |
//! | `tables`, `charts`, `dump`, `json` | Columns, charts and data |
//! | `sections`, `reply`, `workbench`, `action_views` | The report, the reply, the page's live views and the actions |

pub mod action_views;
mod cells;
mod charts;
mod context;
pub mod document;
pub mod dump;
mod events;
mod incidents;
pub mod json;
pub mod labels;
mod loads;
mod names;
mod printable;
pub mod reply;
pub mod runbook;
#[cfg(test)]
mod schemas;
pub mod sections;
mod tables;
mod triage;
mod view;
mod wording;
pub mod workbench;

pub use crate::ingest::saved_report;
pub use crate::rules::Severity;
pub use context::ReportContext;
pub use printable::{is_unprintable, printable, printable_lines};
pub use triage::Standing;
pub use view::{Focus, View, Zoom};
pub use wording::{notice_items, notice_kinds};
