//! Series from monitoring systems. Each reader names its series; `gauges` collects them and hands them over.

mod bounded;
pub mod cloudwatch;
pub mod datadog;
pub mod exposition;
mod families;
mod gauges;
pub mod grafana;
mod grafana_header;
mod hand_over;
mod instants;
mod legend;
mod metric;
mod points;
pub mod prometheus_api;
mod query;
mod selector;
mod tags;

pub use gauges::Gauges;
pub use query::Query;
