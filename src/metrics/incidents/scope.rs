//! Describes a set of rows: its reach, its owners, and its rates over a period.

use super::{Attribution, Cause, Scope};
use crate::metrics::trend::History;
use crate::model::OwnerId;
use crate::sorting::Sorting;

/// An attribution to `rows` over a period, with the rates and the growth seen there. Its share is settled later.
pub fn attribution(history: &History, cause: Cause, rows: &[usize], from: usize, until: Option<usize>) -> Attribution {
    let grid = &history.grid;
    let to = until.unwrap_or(grid.last()).max(1);
    let start = from.min(to - 1);
    let (produce, consume) = (grid.written(rows, start, to), grid.committed(rows, start, to));
    let frame = if until.is_some() { start.midpoint(to) } else { to };
    let owners = owners(history, rows, frame);
    let scope = match cause {
        Cause::NoMembers(_) | Cause::StalledGroup(_) | Cause::MembersLeft { .. } => Scope::Group,
        Cause::StuckPartition(_)
        | Cause::CrashLoop { .. }
        | Cause::HotPartition { .. }
        | Cause::SlowPartition { .. } => Scope::Partitions,
        _ => of(history, rows, frame),
    };
    Attribution {
        cause,
        scope,
        series: rows.iter().map(|row| grid.rows[*row].series).collect(),
        owners,
        from,
        until,
        growth: (produce - consume).max(0.0),
        share: 0.0,
        rates: grid.rates(produce, consume),
        is_tentative: !grid.is_timed,
    }
}

/// The widest scope that `rows`, which are sorted, fill. Partitions that nobody writes to do not count.
pub fn of(history: &History, rows: &[usize], frame: usize) -> Scope {
    let grid = &history.grid;
    let is_used = |row: &usize| grid.ends(*row)[grid.last()] != grid.ends(*row)[0] || grid.is_waiting(*row, frame);
    let others = || (0..grid.rows.len()).filter(|row| rows.binary_search(row).is_err()).filter(is_used);
    let (topic, owner) = (grid.rows[rows[0]].topic, grid.owners(rows[0])[frame]);
    let fills = |belongs: &dyn Fn(usize) -> bool| rows.iter().all(|row| belongs(*row)) && !others().any(belongs);
    if others().next().is_none() {
        Scope::Group
    } else if fills(&|row| grid.rows[row].topic == topic) {
        Scope::Topic(topic)
    } else if owner.is_member() && fills(&|row| grid.owners(row)[frame] == owner) {
        Scope::Member(owner)
    } else {
        Scope::Partitions
    }
}

fn owners(history: &History, rows: &[usize], frame: usize) -> Vec<OwnerId> {
    let mut owners: Vec<OwnerId> =
        rows.iter().map(|row| history.grid.owners(*row)[frame]).filter(|owner| owner.is_member()).collect();
    owners.order();
    owners.dedup();
    owners
}

pub fn rows_of(history: &History, attribution: &Attribution) -> Vec<usize> {
    attribution.series.iter().map(|series| history.grid.row_of(*series)).collect()
}
