//! The integration tests, in one binary so that they link once.

mod actions;
mod diagnosis;
mod outputs;
mod structured;
mod support;
mod tables;
