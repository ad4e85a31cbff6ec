//! Attributes the backlogs that members joining and leaving without end have caused.

use super::{Attribution, Cause, scope};
use crate::metrics::thresholds::*;
use crate::metrics::trend::{History, member_ids};

/// `standstills`, with those that lie in a loop replaced by the loop. A crash loop explains its own changes.
pub fn attribute(history: &History, mut standstills: Vec<Attribution>, has_lapsed: bool) -> Vec<Attribution> {
    let (grid, last) = (&history.grid, history.grid.last());
    for churn in history.membership.churns(grid, history.noise.gap).filter(|_| history.schedule.is_none()) {
        let [first, .., latest] = *churn else { continue };
        let usual_gap = grid.seconds(first, latest) / (churn.len() - 1) as f64;
        let goes_on = !has_lapsed && grid.seconds(latest, last) <= LIKELY_STALL.max(OUT_OF_RHYTHM * usual_gap);
        let end = if goes_on { last } else { latest };
        let overlaps = |other: &Attribution| other.from < end && other.until.is_none_or(|until| until > first);
        let has = |is: fn(&Cause) -> bool| standstills.iter().find(|other| overlaps(other) && is(&other.cause));
        if let Some(cause) = has(|cause| matches!(cause, Cause::CrashLoop { .. })).map(|crash| crash.cause) {
            let is_part =
                |other: &&mut Attribution| overlaps(other) && other.until.is_some() && other.from + 2 >= first;
            standstills.iter_mut().filter(is_part).for_each(|other| other.cause = cause);
            continue;
        }
        let frozen =
            has(|cause| matches!(cause, Cause::StalledGroup(_))).filter(|frozen| frozen.until.is_none() == goes_on);
        let changes = churn.iter().filter(|frame| frozen.is_none_or(|frozen| **frame >= frozen.from)).count();
        // A few snapshots cannot hold as many changes, so there one fewer is enough.
        let enough =
            |frozen: &Attribution| FROZEN_LOOP_CHANGES - usize::from(end - frozen.from < FRAMES_FOR_SPREAD - 2);
        let is_frozen_loop = frozen.is_some_and(|frozen| changes >= enough(frozen));

        let is_late = |row: &usize| (first..=end).any(|frame| history.is_late(*row, frame));
        let rows: Vec<usize> = match frozen {
            Some(frozen) => scope::rows_of(history, frozen),
            None if churn.len() >= LOOP_CHANGES => (0..grid.rows.len()).filter(is_late).collect(),
            None => continue,
        };
        let late = (first..=end).filter(|frame| rows.iter().any(|row| history.is_late(*row, *frame))).count();
        // A rolling restart replaces each member once, in two steps.
        let members = (first.max(1) - 1..=end).filter_map(|frame| history.members(frame)).max().unwrap_or(0) as usize;
        let ids = member_ids(grid, 0..grid.rows.len(), first.max(1) - 1..end + 1);
        let outlasts_a_restart = churn.len() >= LOOP_CHANGES && churn.len().max(ids) > 2 * members + 1;
        let does_harm =
            late as f64 >= LOOP_HARM * (end + 1 - first) as f64 && !is_catching_up(history, &rows, first, end);
        if !(is_frozen_loop || (outlasts_a_restart && does_harm)) {
            continue;
        }
        let from = frozen.map_or(first.max(1) - 1, |frozen| frozen.from);
        let cause = Cause::RebalanceLoop { standstill: frozen.and_then(|frozen| frozen.cause.standstill()), changes };
        let found = scope::attribution(history, cause, &rows, from, (!goes_on).then_some(end));
        let is_tentative = found.is_tentative || changes < LOOP_CHANGES;
        // A standstill that outlasts the changes, or began well before them, has a cause of its own.
        standstills.retain(|other| {
            let began_before = grid.seconds(other.from, from) > history.noise.blur() + LOOP_PAUSE;
            !overlaps(other) || began_before || (other.until.is_none() && !goes_on)
        });
        standstills.push(Attribution { is_tentative, ..found });
    }
    standstills
}

/// An autoscaler adds and removes members while a backlog drains, and does no harm by it.
fn is_catching_up(history: &History, rows: &[usize], from: usize, to: usize) -> bool {
    let was_late = rows.iter().any(|row| history.is_late(*row, from.max(1) - 1));
    was_late && history.grid.lag_on(rows, to) < history.grid.lag_on(rows, from) / HABIT_MARGIN
}
