//! Verdicts, findings and forecasts.

pub mod simulator;
