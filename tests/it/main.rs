//! The integration tests, in one binary so that they link once.

mod actions;
mod attachments;
mod design;
mod diagnosis;
mod front_ends;
mod logs;
mod outputs;
mod real_logs;
mod runbook;
mod sources;
mod structured;
mod support;
mod tables;
mod zones;
