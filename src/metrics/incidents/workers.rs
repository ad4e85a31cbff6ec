//! The units as they worked over one period, now or in the past, and which of them stand out.

use super::Present;
use crate::metrics::thresholds::*;
use crate::metrics::trend::History;
use crate::metrics::{Drain, Verdict, fit};
use crate::model::OwnerId;

pub struct Workforce {
    pub workers: Vec<Worker>,
    /// Each row's produce rate.
    pub traffic: Vec<f64>,
    /// The period's last frame.
    pub to: usize,
    pub is_present: bool,
}

pub struct Worker {
    pub owner: OwnerId,
    pub rows: Vec<usize>,
    /// Those that have a backlog.
    pub behind: Vec<usize>,
    pub pace: f64,
    /// The lag that it gains per second.
    pub growth: f64,
    pub state: State,
    /// Where its backlog began, and where its present rates did.
    pub onset: usize,
    pub steady_since: usize,
    pub is_tentative: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Copes,
    Grows,
    /// It gains overall, while one of its partitions loses.
    GrowsInPart,
    Other,
}

impl Workforce {
    pub fn now(history: &History, present: &Present) -> Workforce {
        let (grid, last) = (&history.grid, history.grid.last());
        let worker = |(unit, holding): (&crate::metrics::Unit, &crate::metrics::trend::Holding)| {
            let is_losing = |row: &usize| {
                let track = &present.tracks[*row];
                track.is_behind && (!unit.needs_handover || track.drain == Drain::Never)
            };
            let behind: Vec<usize> = unit.tracks.iter().copied().filter(is_losing).collect();
            let state = match unit.verdict {
                Verdict::Growing if behind.is_empty() => State::Other,
                Verdict::Growing if unit.needs_handover => State::GrowsInPart,
                Verdict::Growing => State::Grows,
                Verdict::KeepingUp | Verdict::Draining if unit.pace > 0.0 => State::Copes,
                _ => State::Other,
            };
            let late_since =
                (0..=last).rev().take_while(|frame| behind.iter().any(|row| history.is_late(*row, *frame))).last();
            let from = unit.steady_since.min(last - 1);
            let seen = (grid.lag_on(&behind, last) - grid.lag_on(&behind, from)) / grid.seconds(from, last);
            let projected = unit.load.filter(|_| state == State::Grows).map(|load| load.produce - load.capacity);
            Worker {
                owner: unit.owner,
                rows: unit.tracks.clone(),
                pace: unit.pace,
                growth: projected.unwrap_or(seen).max(f64::MIN_POSITIVE),
                state,
                onset: late_since.or(holding.backlog.since).map_or(0, |frame| history.onset(&behind, frame)),
                steady_since: unit.steady_since,
                is_tentative: unit.is_tentative,
                behind,
            }
        };
        let workers = present.units.iter().zip(&history.crew).map(worker).collect();
        Workforce {
            workers,
            traffic: present.tracks.iter().map(|track| track.traffic).collect(),
            to: last,
            is_present: true,
        }
    }

    /// Over a period in which the lag on `rows`, which are sorted, rose.
    pub fn between(history: &History, rows: &[usize], from: usize, to: usize) -> Workforce {
        let grid = &history.grid;
        // Members that came or went meanwhile hold other partitions now.
        let changed = history.membership.changes_in(from + 1..to).last().copied().unwrap_or(from);
        let worker = |held: Vec<usize>| {
            let is_late = |row: &usize| history.is_late(*row, to);
            let behind: Vec<usize> =
                held.iter().copied().filter(|row| is_late(row) && rows.binary_search(row).is_ok()).collect();
            let (pace, rise) =
                (grid.committed(&held, changed, to), grid.lag_on(&behind, to) - grid.lag_on(&behind, from));
            let state = match held.iter().any(is_late) {
                true if rise > 0.0 => State::Grows,
                false if pace > 0.0 => State::Copes,
                _ => State::Other,
            };
            let (owner, growth) = (grid.owners(held[0])[to], rise / grid.seconds(from, to));
            Worker {
                owner,
                rows: held,
                behind,
                pace,
                growth,
                state,
                onset: from,
                steady_since: from,
                is_tentative: false,
            }
        };
        let workers = history.membership.units(grid, to).into_iter().map(worker).collect();
        let traffic = (0..grid.rows.len()).map(|row| grid.written(&[row], changed, to)).collect();
        Workforce { workers, traffic, to, is_present: false }
    }

    pub fn with(&self, state: State) -> impl Iterator<Item = &Worker> + Clone {
        self.workers.iter().filter(move |worker| worker.state == state)
    }

    pub fn traffic_on(&self, rows: &[usize]) -> f64 {
        rows.iter().map(|row| self.traffic[*row]).sum()
    }

    /// The rows with `ratio` times the traffic of their topic's others, each with that usual traffic. Sorted.
    pub fn hot_rows(&self, history: &History, ratio: f64) -> Vec<(usize, f64)> {
        let grid = &history.grid;
        let rows: Vec<(usize, f64)> = self.traffic.iter().copied().enumerate().collect();
        let topics = rows.chunk_by(|a, b| grid.rows[a.0].topic == grid.rows[b.0].topic);
        let least = 1.0 / grid.seconds(0, grid.last());
        let hot = topics.filter_map(|rows| fit::outliers(rows.to_vec(), ratio, least));
        hot.flat_map(|(rows, usual)| rows.into_iter().map(move |row| (row, usual))).collect()
    }

    /// For each worker: what its peers get through, if it is slow beside them.
    pub fn slow(&self, history: &History) -> Vec<Option<f64>> {
        let median_pace = |state| fit::median(&mut self.with(state).map(|peer| peer.pace).collect::<Vec<f64>>());
        let most_held = self.with(State::Copes).map(|peer| peer.rows.len()).max().unwrap_or(0);
        // The upper of two middles, since one of two members that work flat out may be the slow one.
        let flat_out = fit::quantile(&mut self.with(State::Grows).map(|peer| peer.pace).collect::<Vec<f64>>(), 0.5);
        let coping = median_pace(State::Copes);
        let peers = |worker: &Worker| {
            let margin = if worker.rows.len() > most_held { MUCH_SLOWER } else { SLOW };
            let faster = [
                coping.filter(|pace| worker.pace < margin * pace),
                flat_out.filter(|pace| worker.pace < MUCH_SLOWER * pace),
            ];
            let is_comparable = worker.state == State::Grows && !history.grid.rows[worker.rows[0]].is_total;
            faster.into_iter().flatten().reduce(f64::max).filter(|_| is_comparable)
        };
        let slow: Vec<Option<f64>> = self.workers.iter().map(peers).collect();
        // Without owners a worker is one partition, and only as many as one member holds can be that member.
        let is_one_members = self.rows_a_member(history).is_some_and(|held| slow.iter().flatten().count() <= held);
        let is_known = |worker: &Worker| worker.owner.is_member() || is_one_members;
        slow.into_iter().zip(&self.workers).map(|(pace, worker)| pace.filter(|_| is_known(worker))).collect()
    }

    pub fn rows_a_member(&self, history: &History) -> Option<usize> {
        history.members(self.to).map(|members| self.traffic.len().div_ceil(members.max(1) as usize))
    }
}
