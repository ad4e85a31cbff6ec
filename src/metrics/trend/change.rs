//! The latest change of members, owners or speed, with the group's figures on each side of it.

use super::history::History;
use super::{BreakKind, Change, ChangeKind, Effect, Side, Unit};
use crate::metrics::thresholds::*;
use crate::metrics::{Cause, Incident, Rates, Verdict, fit};

/// The last frame before a change, and the first after it.
#[derive(Clone, Copy)]
struct Step {
    before: usize,
    after: usize,
}

/// `rates` are the group's present ones.
pub fn find(history: &History, units: &[Unit], rates: Rates, incidents: &[Incident]) -> Option<Change> {
    let (grid, last) = (&history.grid, history.grid.last());
    let verdict = units.iter().map(|unit| unit.verdict).max()?;
    let latest = incidents.iter().max_by_key(|incident| incident.end.unwrap_or(usize::MAX));
    let is_looping = latest.is_some_and(|it| it.causes.iter().any(|part| part.cause.is_loop() && part.until.is_none()));
    if !grid.is_timed
        || history.is_lag_only()
        || history.schedule.is_some()
        || is_looping
        || history.members(last) == Some(0)
    {
        return None;
    }
    let (handover, speed) = (handover(history), change_of_speed(history, units, latest));
    let is_apart =
        |speed: &Step| handover.is_none_or(|step| grid.seconds(step.after, speed.before) > history.noise.blur());
    let (step, kind) = match (speed.filter(is_apart), handover) {
        (Some(step), _) => (step, ChangeKind::Speed),
        (None, Some(step)) if history.members(step.before) != history.members(last) => (step, ChangeKind::Members),
        (None, step) => (step?, ChangeKind::Owners),
    };
    // An old change matters only while the backlog that it met is still there.
    let is_current = latest.is_some_and(|incident| incident.end.is_none() && incident.start <= step.after);
    if grid.seconds(step.after, last) > DAY && !is_current {
        return None;
    }
    // What a skip or a new log did to the lag, or a later incident does, is not the change's doing.
    let has_leapt =
        history.breaks.iter().any(|it| it.frame > step.before && it.is_sure && it.kind != BreakKind::Rewind);
    let has_cleared = incidents.iter().any(|it| it.start <= step.before && it.end.is_some_and(|end| end >= step.after));
    if has_leapt || (has_cleared && !is_current && verdict > Verdict::KeepingUp) {
        return None;
    }
    let before = side_before(history, step);
    let rates = if step.after < last { rates } else { Rates::default() };
    let after =
        Side { from: step.after, to: last, members: history.members(last), rates, lag: history.total.lag(last) };
    let was_behind = (0..grid.rows.len()).any(|row| history.is_late(row, step.before));
    let effect = effect(&before, &after, was_behind, verdict);
    let members_add_nothing = effect != Effect::TooEarly && gained_nothing(history, units);
    Some(Change { kind, before, after, effect, members_add_nothing })
}

/// Members were added to a group that worked flat out, and it gets through no more than before.
pub fn gained_nothing(history: &History, units: &[Unit]) -> bool {
    scaling_gain(history, units).is_some_and(|gain| gain < SCALING_GAIN)
}

/// The share of the throughput promised by the last added members that they delivered, where that can be measured.
fn scaling_gain(history: &History, units: &[Unit]) -> Option<f64> {
    let (grid, noise, last) = (&history.grid, &history.noise, history.grid.last());
    let step = handover(history).filter(|_| grid.is_timed)?;
    let before = side_before(history, step);
    let useful = |members: Option<u32>| {
        members
            .filter(|count| *count > 0)
            .map(|count| f64::from(count).min(if grid.rows[0].is_total { f64::MAX } else { grid.rows.len() as f64 }))
    };
    let promised = useful(history.members(last))? / useful(before.members)? - 1.0;
    let pace: f64 = units.iter().map(|unit| unit.rates.consume).sum::<Option<f64>>()?;
    let gained = pace / before.rates.consume.filter(|rate| *rate > 0.0)? - 1.0;
    let is_flat_out = |frame: usize| {
        4 * (0..grid.rows.len()).filter(|row| history.is_late(*row, frame)).count() >= 3 * grid.rows.len()
    };
    let shortest = grid.seconds(before.from, before.to).min(grid.seconds(step.after, last));
    let is_measurable = (noise.staleness() + noise.clock_error) / shortest < SCALING_GAIN * promised;
    let is_working = units.iter().all(|unit| unit.verdict != Verdict::Stalled);
    (is_measurable && is_working && is_flat_out(before.to) && is_flat_out(last)).then(|| gained / promised)
}

/// The last change of owners, with the steps that led up to it: a rolling restart, or members added one by one.
fn handover(history: &History) -> Option<Step> {
    let churn = history.membership.churns(&history.grid, history.noise.gap).next_back()?;
    let after = *churn.last()?;
    let leads_up = |[from, to]: &&[usize; 2]| {
        *from > 0
            && (to - from < STEADY_FRAMES || (Some(1)..history.members(*from)).contains(&history.members(from - 1)))
    };
    let first = churn.array_windows().rev().take_while(leads_up).last().map_or(after, |[from, _]| *from);
    Some(Step { before: first.checked_sub(1)?, after })
}

/// A change of pace under a backlog, which shows capacity. With none, pace only follows traffic.
fn change_of_speed(history: &History, units: &[Unit], incident: Option<&Incident>) -> Option<Step> {
    let (grid, last, incident) = (&history.grid, history.grid.last(), incident?);
    let slowed =
        incident.causes.iter().find(|part| part.until.is_none() && matches!(part.cause, Cause::Slowdown { .. }));
    let rows: Vec<usize> = incident.series.iter().map(|series| grid.row_of(*series)).collect();
    let steady = units.iter().filter(|unit| unit.is_behind).map(|unit| unit.steady_since).min();
    let sped_up = |step: &Step| {
        let (from, end) = (side_before(history, *step).from, incident.end.unwrap_or(last));
        let late = |frame: usize| rows.iter().filter(|row| history.is_late(**row, frame)).count();
        let to = end.min(step.after + FRAMES_FOR_SPREAD);
        let was_flat_out = from < step.before && late(from + 1) >= late(step.before).max(1);
        was_flat_out
            && step.after < to
            && grid.committed(&rows, step.after, to) > CHANGED * grid.committed(&rows, from, step.before)
    };
    let relieved = incident.relieved.map(|frame| Step { before: frame, after: frame + 1 });
    let steady = steady
        .filter(|frame| *frame >= 2)
        .map(|frame| Step { before: frame - if is_gap(history, frame) { 1 } else { 2 }, after: frame });
    let faster = [steady, relieved].into_iter().flatten().find(sped_up);
    slowed.filter(|part| part.from > 0).map(|part| Step { before: part.from, after: part.from + 1 }).or(faster)
}

fn is_gap(history: &History, frame: usize) -> bool {
    history.noise.is_gap(history.grid.gap(frame))
}

/// The latest steady stretch of commits before a change.
fn side_before(history: &History, step: Step) -> Side {
    let (grid, to) = (&history.grid, step.before);
    let reach = grid.frame_at(grid.times[to] - BASELINE).min(to.saturating_sub(STEADY_FRAMES));
    let is_cut = |frame: &usize| {
        is_gap(history, *frame)
            || history.is_broken(frame - 1, *frame)
            || !history.membership.changes_in(*frame..frame + 1).is_empty()
    };
    let earliest = (reach + 1..=to).rev().find(is_cut).unwrap_or(reach);
    let frames: Vec<usize> = (earliest..=to).collect();
    let from = if earliest < to { earliest + super::window::steady_pace(history, &history.total, &frames) } else { to };
    let rate = |values: &[f64]| fit::chord(&grid.times, values, from, to);
    let rates = grid.rates(rate(&history.total.ends), rate(&history.total.commits));
    Side { from, to, members: history.members(to), rates, lag: history.total.lag(to) }
}

fn effect(before: &Side, after: &Side, was_behind: bool, verdict: Verdict) -> Effect {
    let was_draining =
        before.net_rate().zip(before.rates.produce).is_some_and(|(net, produce)| net < -HOLDING * produce);
    let paces = before.rates.consume.zip(after.rates.consume);
    let is_faster = paces.map(|(before, after)| after > (1.0 + SAME_TRAFFIC) * before);
    let is_slower = paces.is_some_and(|(before, after)| after < (1.0 - SAME_TRAFFIC) * before);
    match verdict {
        _ if after.rates.consume.is_none() || verdict == Verdict::Unknown => Effect::TooEarly,
        Verdict::KeepingUp if !was_behind => Effect::Harmless,
        _ if !was_behind || (is_slower && verdict > Verdict::Draining) => Effect::Worse,
        Verdict::KeepingUp => Effect::Worked,
        // A backlog that drains because traffic fell, or that drained as fast before, owes nothing to the change.
        Verdict::Draining
            if is_faster == Some(false) && (was_draining || before.rates.consume > after.rates.produce) =>
        {
            Effect::Nothing
        }
        Verdict::Draining => Effect::Worked,
        _ if is_faster == Some(false) => Effect::Nothing,
        _ => Effect::TooLittle,
    }
}
