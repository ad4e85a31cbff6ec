//! What nearly every rule needs.

pub(crate) use super::runbook::page;
pub use super::shared::cause::OngoingCause;
pub use super::shared::wording;
pub use super::{Check, Confidence, Finding, MeasuredCase, Need, Rule, Severity, Subject};
pub use crate::locale::Fact;
pub(crate) use crate::locale::say;
