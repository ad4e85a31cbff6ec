//! Attributes the growth of members that go on working, each member's once and in shares.
//!
//! What a member gains in lag is capacity that it lacks beside its peers or its own past, and traffic beyond that.

use super::changes::{self, Baseline, LostSpeed};
use super::workers::{State, Worker, Workforce};
use super::{Attribution, Cause, Present, scope};
use crate::metrics::Rates;
use crate::metrics::thresholds::*;
use crate::metrics::trend::{History, gained_nothing};
use crate::sorting::Sorting;

/// One cause's part in one worker's growth.
#[derive(Clone)]
struct Contribution {
    cause: Cause,
    rows: Vec<usize>,
    from: usize,
    growth: f64,
    is_tentative: bool,
}

pub fn attribute(history: &History, present: &Present, crew: &Workforce) -> Vec<Attribution> {
    let part = |worker: &Worker, cause: Cause| Contribution {
        cause,
        rows: worker.behind.clone(),
        from: worker.onset,
        growth: worker.growth,
        is_tentative: worker.is_tentative,
    };
    let growing = || {
        crew.workers.iter().enumerate().filter(|(_, worker)| matches!(worker.state, State::Grows | State::GrowsInPart))
    };
    if history.is_lag_only() || growing().next().is_none() {
        return gather(history, present, crew, growing().map(|(_, worker)| part(worker, Cause::Unclear)).collect());
    }
    if crew.is_present && gained_nothing(history, present.units) {
        return gather(
            history,
            present,
            crew,
            growing().map(|(_, worker)| part(worker, Cause::SharedBottleneck)).collect(),
        );
    }
    let has_peers = crew.with(State::Copes).next().is_some();
    let hot = crew.hot_rows(history, HOT);
    // Where all members fall behind, a partition is to blame only if it would overrun a member by itself.
    let hot_part = |worker: &Worker| {
        hot_partition(crew, &hot, worker, part(worker, Cause::Unclear))
            .filter(|hot| has_peers || crew.traffic_on(&hot.rows) >= worker.pace)
    };
    let slow = slow_workers(history, crew, crew.with(State::Grows).any(|worker| hot_part(worker).is_some()), &hot);
    let ordinary = || {
        growing()
            .filter(|(index, worker)| slow[*index].is_none() && worker.state == State::Grows)
            .map(|(_, worker)| worker)
    };

    let baseline = Baseline::find(history, crew);
    let hot_rows: Vec<usize> = hot.iter().map(|(row, _)| *row).collect();
    let surge = baseline.and_then(|baseline| baseline.surge(history, present, crew, &hot_rows));
    let onset = ordinary().map(|worker| worker.onset).min();
    let loss = onset.and_then(|onset| changes::members_left(history, crew, onset)).or_else(|| {
        let rows: Vec<usize> = ordinary().flat_map(|worker| worker.rows.iter().copied()).collect();
        baseline?.slowdown(history, crew, &rows, ordinary().map(|worker| worker.pace).sum())
    });

    let (mut parts, mut unexplained) = (Vec::new(), Vec::new());
    for (index, worker) in growing() {
        let is_short = worker.state == State::Grows;
        let lack = match (slow[index], loss.filter(|_| is_short)) {
            (Some(peers), _) => Some((slowness(history, crew, worker, peers, part(worker, Cause::Unclear)), peers)),
            (None, Some(LostSpeed { cause, from, factor })) => {
                Some((Contribution { from, ..part(worker, cause) }, worker.pace * factor))
            }
            (None, None) => None,
        };
        let excess = hot_part(worker).or_else(|| {
            let surge = surge.as_ref().filter(|_| is_short)?;
            let rows: Vec<usize> =
                worker.rows.iter().copied().filter(|row| surge.rows.binary_search(row).is_ok()).collect();
            (!rows.is_empty()).then(|| Contribution { rows, from: surge.from, ..part(worker, surge.cause) })
        });
        match (lack, excess) {
            (Some((lack, expected)), Some(excess)) => {
                let lacking = ((expected - worker.pace) / worker.growth).clamp(0.0, 1.0);
                let lacking = if lacking.min(1.0 - lacking) < MINOR_CAUSE { lacking.round() } else { lacking };
                let shares = [(lack, lacking), (excess, 1.0 - lacking)].into_iter().filter(|(_, share)| *share > 0.0);
                parts.extend(shares.map(|(part, share)| Contribution { growth: share * worker.growth, ..part }));
            }
            (Some((part, _)), None) | (None, Some(part)) => parts.push(part),
            (None, None) if is_short => unexplained.push(worker),
            (None, None) => parts.push(part(worker, Cause::Unclear)),
        }
    }
    // Without owners, a hot partition also drags down the siblings that share its member.
    let hot_count: usize = parts.iter().filter(|part| matches!(part.cause, Cause::HotPartition { .. })).count();
    let siblings = hot_count * crew.rows_a_member(history).map_or(1, |held| held - 1);
    if unexplained.len() <= siblings && unexplained.iter().all(|worker| !worker.owner.is_member()) {
        unexplained.clear();
    }
    let warm = if has_peers { crew.hot_rows(history, CHANGED) } else { Vec::new() };
    let cause = shortage(history, crew, &unexplained);
    let is_uneven = matches!(cause, Cause::UnevenAssignment { .. });
    let warm_parts = unexplained.iter().map(|worker| hot_partition(crew, &warm, worker, part(worker, cause)));
    match warm_parts.collect::<Option<Vec<Contribution>>>().filter(|_| !is_uneven) {
        Some(warm) => parts.extend(warm),
        None => parts.extend(unexplained.iter().map(|worker| part(worker, cause))),
    }
    gather(history, present, crew, parts)
}

/// Without owners, the siblings of a hot partition only look slow.
fn slow_workers(history: &History, crew: &Workforce, has_hot: bool, hot: &[(usize, f64)]) -> Vec<Option<f64>> {
    let is_told_apart = |worker: &Worker| worker.owner.is_member() || !has_hot || hot.is_empty();
    crew.slow(history)
        .into_iter()
        .zip(&crew.workers)
        .map(|(peers, worker)| peers.filter(|_| is_told_apart(worker)))
        .collect()
}

fn hot_partition(crew: &Workforce, hot: &[(usize, f64)], worker: &Worker, whole: Contribution) -> Option<Contribution> {
    let place = |row: &usize| hot.binary_search_by_key(row, |(row, _)| *row).ok();
    let own: Vec<(usize, f64)> = worker.behind.iter().filter_map(place).map(|place| hot[place]).collect();
    let (row, usual) = *own.iter().max_by(|a, b| crew.traffic[a.0].total_cmp(&crew.traffic[b.0]))?;
    let ratio = Some(crew.traffic[row] / usual).filter(|ratio| *ratio < ALL_TRAFFIC);
    Some(Contribution {
        cause: Cause::HotPartition { ratio },
        rows: own.iter().map(|(row, _)| *row).collect(),
        ..whole
    })
}

/// A slow member, unless its partitions were as slow under another owner.
fn slowness(history: &History, crew: &Workforce, worker: &Worker, peers: f64, whole: Contribution) -> Contribution {
    let (grid, pace, now) = (&history.grid, worker.pace / peers, history.timeline.owners.get(worker.owner));
    // A restart keeps the host and the settings. It clears them only if others do well there and one partition lags.
    let is_host_cleared = worker.behind.len() == 1
        && crew.with(State::Copes).any(|peer| history.timeline.owners.get(peer.owner).host == now.host);
    let is_other = |row: usize, frame: usize| {
        let (id, then) = (grid.owners(row)[frame], history.timeline.owners.get(grid.owners(row)[frame]));
        let is_restart = (then.client.or(then.member), then.host) == (now.client.or(now.member), now.host);
        id.is_member() && id != worker.owner && (is_host_cleared || !is_restart)
    };
    let handed_over =
        |row: &usize| (worker.onset + STEADY_FRAMES - 1..crew.to).rev().find(|frame| is_other(*row, *frame));
    let stayed = worker.behind.iter().filter_map(handed_over).max().and_then(|before| {
        let then = Workforce::between(history, &worker.behind, worker.onset, before);
        let slow_then = then.workers.iter().zip(then.slow(history)).filter(|(_, peers)| peers.is_some());
        let rows = slow_then.flat_map(|(other, _)| other.behind.iter().copied());
        let rows: Vec<usize> = rows.filter(|row| is_other(*row, before)).collect();
        (!rows.is_empty()).then_some((rows, before + 1))
    });
    match stayed {
        Some((rows, moved)) => Contribution { cause: Cause::SlowPartition { pace, moved }, rows, ..whole },
        None => Contribution { cause: Cause::SlowMember { pace }, rows: worker.rows.clone(), ..whole },
    }
}

/// Why members that work as they always did, and as their peers do, fall behind.
fn shortage(history: &History, crew: &Workforce, workers: &[&Worker]) -> Cause {
    let grid = &history.grid;
    let held = || workers.iter().map(|worker| worker.rows.len());
    let peers = || crew.with(State::Copes).map(|peer| peer.rows.len());
    // The default assignor works topic by topic.
    let useful = grid.rows.chunk_by(|a, b| a.topic == b.topic).map(<[_]>::len).max().unwrap_or(0);
    match (held().min().zip(peers().max()), history.members(crew.to).unwrap_or(0) as usize) {
        _ if grid.rows.iter().any(|row| row.is_total) => Cause::Unclear,
        (Some((fewest, others_hold)), _) if fewest > others_hold => {
            Cause::UnevenAssignment { held: held().max().unwrap_or(fewest), others_hold }
        }
        (_, members) if members == 0 || workers.len() <= peers().count() => Cause::Unclear,
        (_, members) if members < useful => Cause::TooFewMembers,
        _ => Cause::PartitionLimit,
    }
}

/// Joins the parts that have one kind of cause. The largest gives its figures.
fn gather(history: &History, present: &Present, crew: &Workforce, mut parts: Vec<Contribution>) -> Vec<Attribution> {
    parts.order_by(|a, b| a.cause.code().cmp(b.cause.code()).then(b.growth.total_cmp(&a.growth)));
    let join = |parts: &[Contribution]| {
        let mut rows: Vec<usize> = parts.iter().flat_map(|part| part.rows.iter().copied()).collect();
        rows.order();
        let from = parts.iter().map(|part| part.from).min().unwrap_or(0);
        let until = (!crew.is_present).then_some(crew.to);
        let seen = scope::attribution(history, parts[0].cause, &rows, from, until);
        let rates: Rates =
            if crew.is_present { rows.iter().map(|row| present.tracks[*row].rates).sum() } else { seen.rates };
        let is_tentative = parts.iter().all(|part| part.is_tentative);
        Attribution { growth: parts.iter().map(|part| part.growth).sum(), rates, is_tentative, ..seen }
    };
    parts.chunk_by(|a, b| a.cause.code() == b.cause.code()).map(join).collect()
}
