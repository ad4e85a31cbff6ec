//! What several snapshots show about one group.

mod types;

pub use types::*;
