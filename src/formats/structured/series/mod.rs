//! Series from monitoring systems. Each reader names its series; `gauges` joins them into rows.

pub mod cloudwatch;
pub mod datadog;
pub mod exposition;
mod gauges;
pub mod grafana;
mod legend;
mod metric;
pub mod prometheus_api;
mod query;
mod selector;

pub use gauges::Gauges;
pub use query::Query;
