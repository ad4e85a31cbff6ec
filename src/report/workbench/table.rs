//! A table that is filtered, sorted and paged here, so that the page holds one screen of a million rows.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Cell;
use crate::locale::{Locale, grouped, say};
use crate::report::tables::{ColumnKind, SortKey, TableColumn};

const MOST_ROWS_A_PAGE: u32 = 500;
/// So few rows need no search box.
const FEW_ROWS: usize = 12;

/// The live tables. `view` is the path of a view, and `before` and `after` count snapshots from 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum TableKind {
    Groups,
    Partitions { view: String },
    Comparison { view: String, before: u32, after: u32 },
    Snapshots,
    Sources,
}

/// Which page of which table to give. Pages count from 0, and one past the end is the last.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableQuery {
    pub table: TableKind,
    pub search: String,
    /// The table's own choice when absent, as is `sort`.
    pub filter: Option<String>,
    pub sort: Option<Sort>,
    pub page: u32,
    pub page_size: u32,
}

/// An order of rows, by the id of a column. Unknown values come last either way.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Sort {
    pub column: String,
    pub is_descending: bool,
}

/// One page of a table, with the filter and the order that it was given.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TablePage {
    pub summary: String,
    pub is_searchable: bool,
    pub filters: Vec<Filter>,
    pub filter: &'static str,
    pub sort: Sort,
    pub columns: Vec<Heading>,
    pub rows: Vec<Vec<Cell>>,
    /// Which rows of how many these are.
    pub extent: String,
    pub page: u32,
    pub pages: u32,
}

/// The head of a column.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Heading {
    pub id: &'static str,
    pub title: String,
    pub kind: ColumnKind,
}

/// A subset of rows or lines that can be asked for by its id.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Filter {
    pub id: &'static str,
    pub label: String,
    pub count: String,
}

pub struct LiveTable<'a> {
    pub summary: String,
    pub is_searchable: bool,
    pub rows: Vec<u32>,
    /// A column in which no row has a key is left out.
    pub columns: Vec<TableColumn<'a>>,
    /// The id of the column that orders the rows at first.
    pub order: &'static str,
    /// The id of the facet that is shown at first.
    pub opens_with: &'static str,
    /// Subsets to choose from, by id and label.
    pub facets: Vec<(&'static str, String)>,
    /// A bit for each facet that a row belongs to. A row that the search rules out has none.
    pub facets_of: Box<dyn Fn(u32) -> u8 + 'a>,
}

impl<'a> LiveTable<'a> {
    /// A table with neither search nor filters, ordered by its first column.
    pub fn plain(rows: usize, columns: Vec<TableColumn<'a>>) -> LiveTable<'a> {
        LiveTable {
            summary: String::new(),
            is_searchable: false,
            rows: (0..rows as u32).collect(),
            columns,
            order: "",
            opens_with: "all",
            facets: vec![("all", String::new())],
            facets_of: Box::new(|_| 1),
        }
    }

    pub fn page(mut self, query: &TableQuery, locale: Locale) -> TablePage {
        let bits: Vec<u8> = self.rows.iter().map(|row| (self.facets_of)(*row)).collect();
        let mut rows_with = [0; 256];
        bits.iter().for_each(|bits| rows_with[usize::from(*bits)] += 1);
        let count = |facet: usize| (0..256).filter(|bits| bits >> facet & 1 == 1).map(|bits| rows_with[bits]).sum();
        let counts: Vec<usize> = (0..self.facets.len()).map(count).collect();
        let wanted = query.filter.as_deref().unwrap_or(self.opens_with);
        let facet = self.facets.iter().position(|(id, _)| *id == wanted);
        let facet = facet.filter(|facet| counts[*facet] < counts[0]).unwrap_or(0);

        let size = query.page_size.clamp(1, MOST_ROWS_A_PAGE) as usize;
        let pages = counts[facet].div_ceil(size).max(1);
        let page = (query.page as usize).min(pages - 1);
        let (start, end) = (page * size, counts[facet].min((page + 1) * size));

        let (column, is_descending) = self.ordering(query.sort.as_ref());
        let rows = self.rows.iter().zip(&bits).filter(|(_, bits)| *bits >> facet & 1 == 1);
        let shown = ranked(rows.map(|(row, _)| ((column.key)(*row), *row)), start, end, is_descending);
        let sort = Sort { column: column.id.to_owned(), is_descending };
        self.columns.retain(|column| self.rows.iter().any(|row| (column.key)(*row).is_some()));
        TablePage {
            filter: self.facets[facet].0,
            filters: offered(self.facets, &counts, facet),
            rows: shown
                .iter()
                .map(|row| self.columns.iter().map(|column| Cell::new((column.cell)(*row), locale.lang)).collect())
                .collect(),
            columns: self
                .columns
                .into_iter()
                .map(|TableColumn { id, title, kind, .. }| Heading { id, title, kind })
                .collect(),
            extent: extent(locale, start, end, counts[facet]),
            summary: self.summary,
            is_searchable: self.is_searchable && (self.rows.len() > size.min(FEW_ROWS) || !query.search.is_empty()),
            sort,
            page: page as u32,
            pages: pages as u32,
        }
    }

    fn ordering(&self, sort: Option<&Sort>) -> (&TableColumn<'a>, bool) {
        let find = |id: &str| self.columns.iter().find(|column| column.id == id);
        sort.and_then(|sort| Some((find(&sort.column)?, sort.is_descending))).unwrap_or_else(|| {
            let column = find(self.order).unwrap_or(&self.columns[0]);
            (column, column.kind == ColumnKind::Amount)
        })
    }
}

/// The first facet is everything. Another is offered when it narrows that, but not to nothing unless it is in use.
pub fn offered(facets: Vec<(&'static str, String)>, counts: &[usize], chosen: usize) -> Vec<Filter> {
    let narrows = |facet: usize| counts[facet] < counts[0] && (counts[facet] > 0 || facet == chosen);
    let has_choice = (0..counts.len()).any(narrows);
    let facets = facets.into_iter().enumerate().filter(|(facet, _)| has_choice && (*facet == 0 || narrows(*facet)));
    facets.map(|(facet, (id, label))| Filter { id, label, count: grouped(counts[facet] as i128) }).collect()
}

fn extent(locale: Locale, start: usize, end: usize, total: usize) -> String {
    match total {
        0 => locale.word("Nothing matches.", "没有匹配的结果。"),
        _ if end - start == total => String::new(),
        _ => locale.say(&say!("{a}–{b} of {total}", "第{a}–{b}行，共{total}行", a = start + 1, b = end, total = total)),
    }
}

type Keyed<'a> = (Option<SortKey<'a>>, u32);

/// The rows from place `start` to `end`, in linear time: nothing else is sorted. Unknown is last either way.
fn ranked<'a>(rows: impl Iterator<Item = Keyed<'a>>, start: usize, end: usize, is_descending: bool) -> Vec<u32> {
    let order = |a: &Keyed, b: &Keyed| {
        let by_key = if is_descending || a.0.is_none() || b.0.is_none() { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) };
        by_key.then(a.1.cmp(&b.1))
    };
    let split =
        |kept: &mut Vec<Keyed<'a>>, at: usize| (at < kept.len()).then(|| *kept.select_nth_unstable_by(at, order).1);
    let (mut kept, mut bound) = (Vec::new(), None);
    for row in rows {
        if bound.is_none_or(|bound| order(&row, &bound) == Ordering::Less) {
            kept.push(row);
        }
        if kept.len() > 4 * end {
            bound = split(&mut kept, end);
            kept.truncate(end);
        }
    }
    split(&mut kept, end);
    kept.truncate(end);
    split(&mut kept, start);
    kept[start..].sort_unstable_by(order);
    kept[start..].iter().map(|(_, row)| *row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_is_a_slice_of_the_whole_order_with_unknown_last() {
        let mut random = fastrand::Rng::with_seed(7);
        let values: Vec<Option<i64>> = (0..500).map(|_| random.bool().then(|| random.i64(-20..20))).collect();
        for is_descending in [false, true] {
            let mut whole: Vec<u32> = (0..500).collect();
            let sign = if is_descending { -1 } else { 1 };
            whole.sort_by_key(|row| values[*row as usize].map_or(i64::MAX, |value| value * sign));
            for (start, end) in [(0, 0), (0, 10), (30, 40), (240, 270), (490, 500)] {
                let rows = values.iter().map(|value| value.map(SortKey::Number)).zip(0..);
                assert_eq!(ranked(rows, start, end, is_descending), whole[start..end]);
            }
        }
    }
}
