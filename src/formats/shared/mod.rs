//! Reading code that several formats use, so that no format imports another.

pub mod access;
pub mod clock;
pub mod commit_log;
pub mod csv_line;
pub mod ledger;
pub mod log_state;
pub mod number;
pub mod reader;
pub mod system;
pub mod words;
