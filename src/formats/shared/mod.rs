//! Reading code that several formats use, so that no format imports another.

pub mod access;
pub mod clock;
pub mod commit_log;
pub mod csv_line;
pub mod group_state;
pub mod header;
pub mod ledger;
pub mod log_state;
pub mod number;
pub mod reader;
pub mod reading;
pub mod search;
pub mod stamp;
pub mod system;
pub mod table_state;
pub mod words;
