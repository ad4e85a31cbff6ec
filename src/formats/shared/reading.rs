//! All that the input gave.

use super::ledger::Ledger;
use crate::model::Records;
use crate::notice::Notice;

#[derive(Debug, Default)]
pub struct Reading {
    pub records: Records,
    pub notices: Vec<Notice>,
    pub ledger: Ledger,
    /// Settings found in a saved case, as names and values.
    pub saved_settings: Vec<(String, String)>,
}
