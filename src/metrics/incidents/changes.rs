//! What changed for the whole group when its lag began to grow: its traffic, its speed or its members.

use super::workers::{State, Workforce};
use super::{Cause, Present};
use crate::metrics::fit;
use crate::metrics::thresholds::*;
use crate::metrics::trend::History;
use crate::sorting::Sorting;

/// Production rose on these rows.
pub struct Surge {
    pub cause: Cause,
    pub from: usize,
    pub rows: Vec<usize>,
}

/// The members could once do `factor` times as much.
#[derive(Clone, Copy)]
pub struct LostSpeed {
    pub cause: Cause,
    pub from: usize,
    pub factor: f64,
}

/// The frames that show the rates before a change at `onset`.
#[derive(Clone, Copy)]
pub struct Baseline {
    pub onset: usize,
    from: usize,
    to: usize,
}

impl Baseline {
    /// Before most of the growing workers fell behind; for a backlog older than the capture, before their present rates.
    pub fn find(history: &History, crew: &Workforce) -> Option<Baseline> {
        let grid = &history.grid;
        let middle = |pick: fn(&super::workers::Worker) -> usize| {
            let mut frames: Vec<usize> = crew.with(State::Grows).map(pick).collect();
            frames.order();
            frames.get(frames.len() / 2).copied()
        };
        let before = |onset: usize| {
            let reach = BASELINE.max(2.0 * grid.seconds(onset, crew.to));
            let broken = history.breaks.iter().rev().map(|found| found.frame).find(|frame| *frame <= onset);
            let from = grid
                .frame_at(grid.times[onset] - reach)
                .min(onset.saturating_sub(STEADY_FRAMES))
                .max(broken.unwrap_or(0));
            // The change fell between two frames, perhaps just before this one.
            let to = onset - usize::from(onset - from >= ENOUGH_FRAMES);
            (to + 1 - from >= STEADY_FRAMES && grid.is_timed).then_some(Baseline { onset, from, to })
        };
        before(middle(|worker| worker.onset)?).or_else(|| before(middle(|worker| worker.steady_since)?))
    }

    /// `hot` rows are left out, since they have a cause of their own.
    pub fn surge(&self, history: &History, present: &Present, crew: &Workforce, hot: &[usize]) -> Option<Surge> {
        let (grid, traffic) = (&history.grid, present.traffic);
        let is_over_cycles = crew.is_present && present.is_over_cycles;
        // Swings that were there before the backlog are no surge, though it began on a crest.
        if is_over_cycles && traffic.rise.is_none() && traffic.from < self.from.midpoint(self.to).max(1) {
            return None;
        }
        if traffic.has_days() && !is_over_cycles && self.is_daily_peak(history, crew.to) {
            return None;
        }
        let before = |rows: &[usize]| match traffic.rise.filter(|_| is_over_cycles) {
            Some(rise) => crew.traffic_on(rows) / rise.factor,
            None => grid.written(rows, self.from, self.to),
        };
        let rows: Vec<usize> = (0..grid.rows.len()).filter(|row| hot.binary_search(row).is_err()).collect();
        let topics = rows.chunk_by(|a, b| grid.rows[*a].topic == grid.rows[*b].topic);
        let has_risen = |rows: &&[usize]| {
            traffic.rise.is_some() && is_over_cycles || crew.traffic_on(rows) >= CHANGED * before(rows)
        };
        let rows: Vec<usize> = topics.filter(has_risen).flatten().copied().collect();
        let (was, is) = (before(&rows), crew.traffic_on(&rows));
        let growth: f64 = crew.with(State::Grows).map(|worker| worker.growth).sum();
        let pace: f64 = crew.workers.iter().map(|worker| worker.pace).sum();
        let all: Vec<usize> = (0..grid.rows.len()).collect();
        let cause = Cause::Surge {
            before: grid.rates(was, grid.committed(&all, self.from, self.to)),
            during: grid.rates(is, pace),
        };
        let risen = traffic.rise.filter(|_| is_over_cycles);
        let from = risen.map_or(self.onset, |rise| grid.frame_at(grid.times[crew.to] - rise.seconds).min(self.onset));
        (is - was > MINOR_CAUSE * growth).then_some(Surge { cause, from, rows })
    }

    /// Traffic rose gradually, and no higher than it does at that time on other days.
    fn is_daily_peak(&self, history: &History, to: usize) -> bool {
        let (times, ends) = (&history.grid.times, &history.total.ends);
        let (from, until, end) = (times[self.onset], times[to], times[times.len() - 1]);
        let rate = |shift: f64| {
            (fit::interpolate(times, ends, until + shift) - fit::interpolate(times, ends, from + shift))
                / (until - from)
        };
        let days = (-((from / DAY) as i32)..=((end - until) / DAY) as i32).filter(|days| *days != 0);
        let usual = fit::quantile(&mut days.map(|days| rate(f64::from(days) * DAY)).collect::<Vec<f64>>(), SPIKE_RANK);
        let just_before = fit::chord(times, ends, self.to - 1, self.to);
        usual.is_some_and(|usual| rate(0.0) < CHANGED * usual) && rate(0.0) < BURST * just_before
    }

    /// `rows` now get through `pace`, and were seen to do clearly more with no more members.
    pub fn slowdown(&self, history: &History, crew: &Workforce, rows: &[usize], pace: f64) -> Option<LostSpeed> {
        let (grid, noise) = (&history.grid, &history.noise);
        let span = grid.seconds(self.from, self.to);
        // Fewer members do less without being slower.
        let kept = history
            .members(crew.to)
            .zip(history.members(self.to))
            .map_or(1.0, |(now, then)| (f64::from(now) / f64::from(then)).min(1.0));
        let before = kept * grid.committed(rows, self.from, self.to);
        let length = (INTERVALS_PER_RATE * noise.longest_interval()).max(grid.seconds(self.onset, crew.to) / 2.0);
        let earlier = |to: &usize| {
            Some(grid.frame_at(grid.times[*to] - length).min(to.checked_sub(2)?)).filter(|_| grid.times[*to] >= length)
        };
        let bounds: Vec<usize> = std::iter::successors(Some(self.to), earlier).take(WINDOWS_BACK).collect();
        let is_comparable = |[to, from]: &&[usize; 2]| {
            !history.is_broken(*from, *to) && history.members(*from) <= history.members(crew.to)
        };
        let proven = bounds
            .array_windows()
            .filter(is_comparable)
            .map(|[to, from]| grid.committed(rows, *from, *to))
            .fold(before, f64::max);
        let cause = Cause::Slowdown {
            before: grid
                .rates(grid.written(rows, self.from, self.to), if before >= CHANGED * pace { before } else { proven }),
            during: grid.rates(crew.traffic_on(rows), pace),
            shared: None,
        };
        let is_slower = span >= OUT_OF_RHYTHM * noise.commit_interval && proven >= CHANGED * pace && pace > 0.0;
        is_slower.then(|| LostSpeed { cause, from: self.onset, factor: proven / pace })
    }
}

/// Members that held partitions for a while left, and the lag grew from then on or later.
pub fn members_left(history: &History, crew: &Workforce, onset: usize) -> Option<LostSpeed> {
    let grid = &history.grid;
    let working = |frame: usize| history.members(frame).map(|count| count.min(grid.rows.len() as u32));
    let is_total = grid.rows.iter().any(|row| row.is_total);
    let count = |frame: usize| if is_total { history.members(frame) } else { working(frame) };
    let after = count(crew.to).filter(|count| *count > 0)?;
    let earliest = grid.frame_at(grid.times[onset] - DAY);
    let stayed =
        |frame: usize| (frame.saturating_sub(STEADY_FRAMES - 1)..=frame).all(|frame| count(frame) > Some(after));
    let last_full = (earliest..crew.to).rev().find(|frame| stayed(*frame))?;
    let usual = (last_full.saturating_sub(FRAMES_FOR_SPREAD)..=last_full).filter_map(count).max()?;
    let cause = Cause::MembersLeft { before: usual, after, at: last_full + 1 };
    let grew_before = grid.seconds(onset, last_full) > history.noise.blur();
    (!grew_before).then_some(LostSpeed {
        cause,
        from: onset.max(last_full),
        factor: f64::from(usual) / f64::from(after),
    })
}
