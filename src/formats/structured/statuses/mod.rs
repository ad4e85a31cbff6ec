//! Documents in which a service gives its own verdict.

pub mod burrow;
pub mod connect;
