//! The columns of the tables of groups and partitions, each defined once with its heading, cell and sort key.
//! A report lays out the columns that it picks for its top rows; the page sorts, filters and pages every row.

mod column;
pub mod groups;
mod order;
pub mod partitions;

pub use column::{CellValue, ColumnKind, TableColumn, Tone};
pub use order::SortKey;

use super::document::{ColumnHead, Table};
use crate::locale::Locale;

/// A report's table of `rows`, in the order given.
pub fn lay_out(locale: Locale, title: String, columns: &[TableColumn], rows: &[u32]) -> Table {
    let head = |column: &TableColumn| ColumnHead {
        heading: column.title.clone(),
        is_numeric: matches!(column.kind, ColumnKind::Ordinal | ColumnKind::Amount),
    };
    let cells = |row: &u32| columns.iter().map(|column| (column.cell)(*row).into_text(locale)).collect();
    Table::new(title, columns.iter().map(head).collect(), rows.iter().map(cells).collect())
}
