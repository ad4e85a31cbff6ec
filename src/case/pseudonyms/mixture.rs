//! Warns when an anonymized report is read with other data, which knows the same groups by other names.

use super::maker::is_pseudonym;
use crate::model::Records;
use crate::notice::{Issue, Notice};

/// `reports` is how many of the sources say that they hold pseudonyms.
pub fn warn_of_mixture(records: &Records, reports: usize, notices: &mut Vec<Notice>) {
    if reports == 0 || notices.iter().any(|notice| notice.issue == Issue::PseudonymsMixed) {
        return;
    }
    let rows = records.all_positions().map(|row| (row.line, [row.group, row.topic]));
    let mut named = rows.chain(records.evidence.iter().map(|item| (item.line, [item.group, item.topic])));
    let is_real = |name| records.names.given(name).is_some_and(|name| !is_pseudonym(name));
    let real = named.find(|(_, names)| names.iter().copied().any(is_real));
    // Each report counts its pseudonyms from A, so those of two need not agree either.
    let second = records.sources.names.last().filter(|_| reports > 1).map(String::as_str);
    let source = real.map(|(line, _)| records.sources.locate(line).0).or(second);
    notices.extend(source.map(|source| Notice::about_file(source, Issue::PseudonymsMixed)));
}
