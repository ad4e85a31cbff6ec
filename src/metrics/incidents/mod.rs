//! A group's history as a list of incidents, and the causes of the growth that goes on now.

mod changes;
mod episodes;
mod growth;
mod loops;
mod recurrence;
mod scope;
mod standstills;
mod types;
mod workers;

pub use recurrence::recurrence;
pub use types::*;

use super::thresholds::*;
use super::trend::{History, Stalls};
use super::{Absence, BreakKind, StallGrade, Track, Traffic, Unit, Verdict};
use crate::sorting::Sorting;
use episodes::Episode;
use workers::Workforce;

/// The group at its last frame.
pub struct Present<'a> {
    pub units: &'a [Unit],
    /// One for each row.
    pub tracks: &'a [Track],
    pub absence: Option<Absence>,
    pub traffic: &'a Traffic,
    pub is_over_cycles: bool,
    /// The last frame no longer shows the present, so nothing is known to go on.
    pub has_lapsed: bool,
}

/// The causes that go on, and the incidents.
pub fn find(history: &History, stalls: &Stalls, present: &Present) -> (Vec<Attribution>, Vec<Incident>) {
    if present.units.is_empty() {
        return (Vec::new(), Vec::new());
    }
    let halts = loops::attribute(history, standstills::attribute(history, stalls, present), present.has_lapsed);
    let mut causes: Vec<Attribution> = halts.iter().filter(|halt| halt.until.is_none()).cloned().collect();
    let is_proven = |halt: &Attribution| {
        halt.cause.is_loop()
            || halt.cause.standstill().is_none_or(|it| it.grade > StallGrade::Possible)
            || present.absence == Some(Absence::Stopped)
    };
    let mut episodes = episodes::cut(history, halts.into_iter().filter(is_proven).collect());

    // A loop or a desertion leaves no rate that says what members can do.
    if !causes.iter().any(|halt| halt.cause.is_loop() || matches!(halt.cause, Cause::NoMembers(_))) {
        let growing = growth::attribute(history, present, &Workforce::now(history, present));
        for cause in growing.into_iter().map(|cause| deserted(history, cause)) {
            causes.push(cause.clone());
            join_open(history, &mut episodes, cause);
        }
    }
    share_out(&mut causes, |cause| cause.growth);

    let peaks: Vec<Peak> = episodes.iter().map(|episode| Peak::of(history, episode)).collect();
    let notable: Vec<bool> = episodes
        .iter()
        .zip(&peaks)
        .map(|(episode, peak)| is_notable(history, present, episode, peak, &peaks))
        .collect();
    let listed = episodes.into_iter().zip(peaks).zip(notable).filter(|(_, is_notable)| *is_notable);
    let mut incidents: Vec<Incident> =
        listed.map(|((episode, peak), _)| incident(history, present, episode, peak)).collect();
    incidents.order_by_key(|incident| incident.start);
    (causes, incidents)
}

/// Lag alone cannot show that commits stand still, but a count of members can show that nobody was there.
fn deserted(history: &History, growth: Attribution) -> Attribution {
    let (last, to) = (history.grid.last(), growth.until.unwrap_or(history.grid.last()));
    let is_empty = |frame: &usize| history.members(*frame) == Some(0);
    let had_members = (0..=last).any(|frame| history.members(frame) > Some(0));
    let is_deserted = match growth.until {
        None => is_empty(&last) && !growth.is_tentative,
        Some(_) => had_members && 2 * (growth.from..=to).filter(is_empty).count() > to - growth.from,
    };
    match history.is_lag_only() && is_deserted {
        true => Attribution {
            cause: Cause::NoMembers(Standstill { grade: StallGrade::Likely, has_traffic: true }),
            scope: Scope::Group,
            ..growth
        },
        false => growth,
    }
}

/// Adds a cause to the open episode that holds its rows. A slight backlog has none yet.
fn join_open(history: &History, episodes: &mut Vec<Episode>, cause: Attribution) {
    let (rows, last) = (scope::rows_of(history, &cause), history.grid.last());
    let is_open = |episode: &&mut Episode| {
        episode.end.is_none()
            && episode.last == last
            && episode.shares_rows(&rows)
            && episode.causes.iter().all(|other| other.until.is_some() || other.cause.standstill().is_none())
    };
    match episodes.iter_mut().filter(is_open).max_by_key(|episode| episode.start) {
        Some(episode) => {
            episode.add_rows(&rows);
            episode.causes.push(cause);
        }
        None => episodes.push(Episode { rows, start: cause.from, end: None, last, causes: vec![cause] }),
    }
}

struct Peak {
    frame: usize,
    lag: f64,
    wait: f64,
}

impl Peak {
    fn of(history: &History, episode: &Episode) -> Peak {
        let (grid, frames) = (&history.grid, episode.start..=episode.last);
        let lags = frames.clone().map(|frame| (frame, grid.lag_on(&episode.rows, frame)));
        let (frame, lag) = lags.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((episode.start, 0.0));
        // What was written before the capture has waited for as long as the capture shows, at least.
        let wait = frames
            .map(|frame| history.waits.oldest(grid, &episode.rows, frame).min(grid.seconds(0, frame)))
            .fold(0.0, f64::max);
        Peak { frame, lag, wait }
    }
}

/// Ordinary swings are no incidents.
fn is_notable(history: &History, present: &Present, episode: &Episode, peak: &Peak, all: &[Peak]) -> bool {
    let (grid, noise) = (&history.grid, &history.noise);
    let is_behind = |row: &usize| {
        let verdict = present.units[present.tracks[*row].unit].verdict;
        present.tracks[*row].is_behind && !matches!(verdict, Verdict::KeepingUp | Verdict::Unknown)
    };
    let is_current = episode.end.is_none() && episode.last == grid.last() && episode.rows.iter().any(is_behind);
    let is_real = peak.lag >= SMALLEST_BACKLOG
        || episode.causes.iter().any(|halt| halt.cause.standstill().is_some_and(|it| it.has_traffic));
    // Within one gap a wait is only interpolated, so a single late sample proves none.
    let is_long =
        history.is_lag_only() || (peak.wait > noise.tolerated_wait() && peak.wait > grid.gap(peak.frame) + SLACK);
    let fills_capture = grid.seconds(episode.start, episode.last) >= NOTABLE_SPAN * grid.seconds(0, grid.last());
    let is_one_off = || all.iter().filter(|other| other.lag >= LIKE_PEAK * peak.lag).nth(1).is_none();
    let has_cleared = episode.end.is_some() && episode.last - episode.start >= STEADY_FRAMES;
    is_current
        || episode.causes.iter().any(|cause| cause.until.is_none())
        || (grid.is_timed && is_real && (is_long || (has_cleared && fills_capture && is_one_off())))
}

fn incident(history: &History, present: &Present, mut episode: Episode, peak: Peak) -> Incident {
    let (grid, last) = (&history.grid, history.grid.last());
    if episode.causes.is_empty() {
        episode.causes = past_causes(history, present, &episode, &peak);
    }
    let Episode { rows, start, end, causes, .. } = episode;
    let mut causes = join_alike(causes);
    let is_draining = |row: &usize| present.units[present.tracks[*row].unit].verdict <= Verdict::Draining;
    let is_recovering = end.is_some() || rows.iter().all(is_draining);
    share_out(&mut causes, |cause| cause.growth * grid.seconds(cause.from, cause.until.unwrap_or(last)));
    let start = causes.iter().map(|cause| cause.from).fold(start, usize::min);
    Incident {
        scope: if let [only] = &causes[..] { only.scope } else { scope::of(history, &rows, peak.frame) },
        series: match &causes[..] {
            [only] if only.scope == Scope::Partitions => only.series.clone(),
            _ => rows.iter().map(|row| grid.rows[*row].series).collect(),
        },
        start,
        began_earlier: start == 0,
        relieved: causes
            .iter()
            .try_fold(start, |latest, cause| Some(cause.until?.max(latest)))
            .filter(|_| is_recovering)
            // A cause from before the capture was still at work for as long as the backlog grew.
            .map(|relieved| if relieved == 0 { peak.frame } else { relieved }),
        end,
        peak: peak.frame,
        peak_lag: peak.lag,
        longest_wait: (grid.is_timed && !history.is_lag_only()).then_some(peak.wait),
        members_before: history.members(start.saturating_sub(1)),
        members_after: history.members(end.unwrap_or(last)),
        causes,
    }
}

/// Why an episode grew, when that is over or is only the rise of a cycle.
fn past_causes(history: &History, present: &Present, episode: &Episode, peak: &Peak) -> Vec<Attribution> {
    let (grid, Episode { rows, start, .. }) = (&history.grid, episode);
    let plain = |cause: Cause, until| vec![scope::attribution(history, cause, rows, *start, until)];
    let is_holding = |row: &usize| present.units[present.tracks[*row].unit].verdict == Verdict::Holding;
    let has_grown = peak.frame > *start && peak.lag > HABIT_MARGIN * grid.lag_on(rows, *start);
    let rewind = history
        .breaks
        .iter()
        .find(|found| found.kind == BreakKind::Rewind && (*start..=start + 1).contains(&found.frame));
    match rewind.filter(|found| grid.lag_on(rows, found.frame) >= LIKE_PEAK * peak.lag) {
        Some(found) => plain(Cause::Rewind, Some(found.frame)),
        None if !has_grown && episode.end.is_none() && rows.iter().any(is_holding) => plain(Cause::Standing, None),
        None if !has_grown => plain(Cause::Unseen, Some(*start)),
        None => {
            // Members that came to the rescue are seen at the peak, and had no part in the rise.
            let is_settled = |frame: &usize| history.membership.changes_in(*frame..frame + 1).is_empty();
            let to = (start + 1..=peak.frame).rev().take(STEADY_FRAMES).find(is_settled).unwrap_or(peak.frame);
            let causes = growth::attribute(history, present, &Workforce::between(history, rows, *start, to));
            let is_rising = peak.frame == grid.last() && !present.has_lapsed;
            let causes = causes.into_iter().map(|cause| deserted(history, cause));
            let causes: Vec<_> =
                causes.map(|cause| Attribution { until: (!is_rising).then_some(peak.frame), ..cause }).collect();
            if causes.is_empty() { plain(Cause::Unclear, Some(peak.frame)) } else { causes }
        }
    }
}

/// A relapse with the same cause prolongs that cause.
fn join_alike(mut causes: Vec<Attribution>) -> Vec<Attribution> {
    causes.order_by_key(|cause| (cause.cause.code(), std::cmp::Reverse(cause.until.unwrap_or(usize::MAX))));
    causes.dedup_by(|earlier, latest| {
        let is_alike = earlier.cause.code() == latest.cause.code();
        if is_alike {
            latest.from = latest.from.min(earlier.from);
        }
        is_alike
    });
    causes
}

/// Gives each cause its share, and puts the largest first.
fn share_out(causes: &mut [Attribution], amount: impl Fn(&Attribution) -> f64) {
    let (total, count): (f64, _) = (causes.iter().map(&amount).sum(), causes.len() as f64);
    for cause in causes.iter_mut() {
        cause.share = if total > 0.0 { amount(cause) / total } else { 1.0 / count };
    }
    causes.order_by(|a, b| b.share.total_cmp(&a.share));
}
