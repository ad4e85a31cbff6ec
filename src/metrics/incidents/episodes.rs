//! Cuts the frames in which offsets were late into backlogs: those that a standstill began, and the rest.

use super::{Attribution, scope};
use crate::metrics::thresholds::*;
use crate::metrics::trend::History;
use crate::sorting::Sorting;

/// A backlog, before it is known to be more than an ordinary swing.
pub struct Episode {
    /// Sorted.
    pub rows: Vec<usize>,
    pub start: usize,
    /// The first frame at which all its rows were clear.
    pub end: Option<usize>,
    /// Its last frame of its own: a standstill that strikes during it is another episode.
    pub last: usize,
    pub causes: Vec<Attribution>,
}

impl Episode {
    pub fn shares_rows(&self, rows: &[usize]) -> bool {
        rows.iter().any(|row| self.rows.binary_search(row).is_ok())
    }

    pub fn add_rows(&mut self, rows: &[usize]) {
        self.rows.extend(rows);
        self.rows.order();
        self.rows.dedup();
    }

    fn extend_to(&mut self, end: Option<usize>, last: usize) {
        (self.end, self.last) = (self.end.zip(end).map(|(a, b)| a.max(b)), self.last.max(last));
    }
}

pub fn cut(history: &History, halts: Vec<Attribution>) -> Vec<Episode> {
    let mut episodes = after_halts(history, halts);
    let others = without_halts(history, &episodes);
    episodes.extend(others);
    episodes
}

/// One outage is one episode, with its recovery and any relapse before that is over.
fn after_halts(history: &History, mut halts: Vec<Attribution>) -> Vec<Episode> {
    let last = history.grid.last();
    halts.order_by_key(|halt| halt.from);
    let mut episodes: Vec<Episode> = Vec::new();
    for halt in halts {
        let rows = scope::rows_of(history, &halt);
        let clears = |row: &usize| (halt.until? + 1..=last).find(|frame| !history.is_late(*row, *frame));
        let end = rows.iter().map(clears).try_fold(0, |end, own| Some(own?.max(end)));
        // A partition that has long been stuck does not make a later outage of its group the same incident.
        let is_relapse = |earlier: &&mut Episode| {
            let has_ended = earlier.causes.iter().all(|cause| cause.until.is_some_and(|until| until <= halt.from + 1));
            earlier.end.is_none_or(|end| end > halt.from) && has_ended && earlier.shares_rows(&rows)
        };
        match episodes.iter_mut().rev().take(WINDOWS_BACK).find(is_relapse) {
            Some(earlier) => {
                earlier.add_rows(&rows);
                earlier.extend_to(end, end.unwrap_or(last));
                earlier.causes.push(halt);
            }
            None => {
                episodes.push(Episode { rows, start: halt.from, end, last: end.unwrap_or(last), causes: vec![halt] })
            }
        }
    }
    episodes
}

fn without_halts(history: &History, halted: &[Episode]) -> Vec<Episode> {
    let grid = &history.grid;
    // A loop holds up every partition in turn, so what is late during one is its doing.
    let is_loop = |episode: &Episode| episode.causes.iter().any(|halt| halt.cause.is_loop());
    let mut spells: Vec<Episode> = Vec::new();
    for row in 0..grid.rows.len() {
        let own: Vec<&Episode> = halted.iter().filter(|halt| is_loop(halt) || halt.shares_rows(&[row])).collect();
        let mut passed = 0;
        for spell in history.spells(row) {
            passed += own[passed..].iter().take_while(|halt| halt.last < spell.start).count();
            let end = (spell.end <= grid.last()).then_some(spell.end);
            let struck =
                own[passed..].iter().take_while(|halt| halt.start < spell.end).find(|halt| halt.last >= spell.start);
            let last = struck.map_or(spell.end - 1, |halt| halt.start);
            if struck.is_none() || last > spell.start {
                spells.push(Episode { rows: vec![row], start: spell.start, end, last, causes: Vec::new() });
            }
        }
    }
    spells.order_by_key(|spell| spell.start);
    let (mut episodes, mut open): (Vec<Episode>, Vec<Episode>) = (Vec::new(), Vec::new());
    for spell in spells {
        episodes.extend(open.extract_if(.., |episode| episode.last + 1 < spell.start));
        let length = (spell.last + 1 - spell.start) as f64;
        let is_nested = |long: &Episode| {
            (spell.start - long.start) as f64 > length
                && (long.last - long.start) as f64 > NESTED * length
                && spell.end.is_some()
        };
        match open.iter_mut().rev().find(|episode| !is_nested(episode)) {
            Some(episode) => {
                episode.rows.extend(&spell.rows);
                episode.extend_to(spell.end, spell.last);
            }
            None => open.push(spell),
        }
    }
    episodes.extend(open);
    for episode in &mut episodes {
        episode.rows.order();
        episode.rows.dedup();
        episode.start = history.onset(&episode.rows, episode.start);
    }
    episodes
}
