//! Reading code that several formats use, so that no format imports another.

pub mod ledger;
pub mod reader;
