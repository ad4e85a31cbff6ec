//! What it means that a group has no members at its last snapshot.

use super::history::History;
use super::{Absence, StallGrade, Track, Unit};
use crate::metrics::Verdict;
use crate::metrics::thresholds::*;

pub fn explain(history: &History, units: &[Unit], tracks: &[Track]) -> Absence {
    let (grid, noise, last) = (&history.grid, &history.noise, history.grid.last());
    let patience = LONGEST_USUAL_INTERVAL.max(OUT_OF_RHYTHM * noise.commit_interval);
    let last_member = (0..=last).rev().find(|frame| history.members(*frame).is_some_and(|count| count > 0));
    let waiting = || tracks.iter().filter(|track| track.lag > RESIDUAL_LAG as f64).map(|track| track.stall);
    let has_stopped = match history.is_lag_only() {
        true => units.iter().any(|unit| unit.verdict == Verdict::Growing && !unit.is_tentative),
        false => {
            waiting().all(|stall| stall.is_some())
                && waiting().flatten().any(|stall| stall.seconds >= patience || stall.grade == StallGrade::Firm)
        }
    };
    let churn = history.membership.churns(grid, noise.gap).next_back().unwrap_or_default();
    let is_churning = matches!(churn, [.., _, _, latest] if grid.seconds(*latest, last) < 2.0 * patience);
    // A member's last commit comes as it leaves, so only a later one counts.
    let commits_alone = (last_member.map_or(1, |frame| frame + 2)..=last).any(|frame| history.total.moved(frame));
    match history.schedule {
        Some(_) if !has_stopped => Absence::BetweenRuns,
        None if is_churning && last_member.is_some() => Absence::BetweenMembers,
        _ if has_stopped => Absence::Stopped,
        _ if commits_alone => Absence::SelfAssigned,
        _ if last_member.is_some() => Absence::JustLeft,
        _ => Absence::Unexplained,
    }
}
