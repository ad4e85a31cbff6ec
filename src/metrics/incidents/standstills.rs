//! Attributes the backlogs that commits standing still have caused, by how far each standstill reaches.

use super::{Attribution, Cause, Present, Standstill, scope};
use crate::metrics::thresholds::*;
use crate::metrics::trend::{History, Stalls, member_ids};
use crate::metrics::{Absence, Stall, StallGrade};
use crate::model::OwnerId;
use crate::sorting::Sorting;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Group,
    Member,
    /// Its owner keeps being replaced.
    Replaced,
    Partition,
}

struct Frozen {
    row: usize,
    stall: Stall,
    reach: Extent,
    /// Its last frame.
    last: usize,
}

pub fn attribute(history: &History, stalls: &Stalls, present: &Present) -> Vec<Attribution> {
    let last = history.grid.last();
    // Beside a real stall, a partition that may only be between commits is not worth a word.
    let least = match present.absence {
        Some(Absence::Stopped) => StallGrade::Possible,
        Some(_) => StallGrade::Likely,
        None => present.tracks.iter().filter_map(|track| Some(track.stall?.grade)).max().unwrap_or(StallGrade::Likely),
    };
    let mut frozen: Vec<Frozen> = Vec::new();
    let mut reaches = Reaches { history, stalls, known: Default::default() };
    for (row, own) in stalls.by_row.iter().enumerate() {
        for stall in own.iter().copied().filter(|stall| stall.grade >= least.min(StallGrade::Likely)) {
            let end = stall.until.map_or(last, |until| until - 1);
            let until = stall.until.or(present.has_lapsed.then_some(last));
            frozen.push(Frozen {
                row,
                stall: Stall { until, ..stall },
                reach: reaches.of(row, &stall, end),
                last: end,
            });
        }
    }
    frozen.order_by_key(|one| (one.stall.until.is_none(), one.reach, one.stall.since));
    let mut events: Vec<Vec<Frozen>> = Vec::new();
    let mut reached = 0;
    for one in frozen {
        let is_same = |event: &&mut Vec<Frozen>| {
            let first = &event[0];
            let began_together = history.grid.seconds(first.stall.since, one.stall.since) <= history.noise.blur();
            (first.reach, first.stall.until.is_none()) == (one.reach, one.stall.until.is_none())
                && (one.stall.until.is_none()
                    || (one.stall.since < reached && (one.reach == Extent::Group || began_together)))
        };
        match events.last_mut().filter(is_same) {
            Some(event) => (reached, _) = (reached.max(one.last), event.push(one)),
            None => (reached, _) = (one.last, events.push(vec![one])),
        }
    }
    events.iter().map(|event| describe(history, present, event)).collect()
}

/// Remembers, for the frames asked about, which members stood still as a whole.
struct Reaches<'a> {
    history: &'a History<'a>,
    stalls: &'a Stalls,
    /// Whether the whole group did, and else which members.
    known: std::collections::BTreeMap<usize, (bool, Vec<OwnerId>)>,
}

impl Reaches<'_> {
    fn of(&mut self, row: usize, stall: &Stall, end: usize) -> Extent {
        let (history, stalls, grid) = (self.history, self.stalls, &self.history.grid);
        // Partitions stop and resume a little apart, so a standstill that ended is judged at its middle.
        let frame = if stall.until.is_some() { (stall.since + 1).midpoint(end) } else { end };
        let (is_group, members) = self.known.entry(frame).or_insert_with(|| {
            let stands = |row: usize| stalls.at(row, frame).is_some();
            let from = stall.since.min(frame - 1);
            let is_idle = |row: usize| grid.commits(row)[frame] == grid.commits(row)[from];
            let all_stand = |rows: &[usize]| {
                rows.iter().all(|row| stands(*row) || is_idle(*row))
                    && rows.iter().filter(|row| stands(**row)).count() >= 2
            };
            let all: Vec<usize> = (0..grid.rows.len()).collect();
            let units = history.membership.units(grid, frame).into_iter().filter(|rows| all_stand(rows));
            let members = units.map(|rows| grid.owners(rows[0])[frame]).filter(|owner| owner.is_member());
            let is_deserted = history.members(frame) == Some(0) && all.iter().all(|row| stands(*row) || is_idle(*row));
            (all.len() == 1 || is_deserted || all_stand(&all), members.collect())
        });
        let is_replaced = replacements(history, row, stall.since, end) >= CRASH_LOOP_REPLACEMENTS;
        match () {
            _ if is_replaced && (!*is_group || (grid.rows.len() == 1 && !grid.rows[0].is_total)) => Extent::Replaced,
            _ if *is_group || grid.rows[row].is_total => Extent::Group,
            _ if members.contains(&grid.owners(row)[frame]) => Extent::Member,
            _ => Extent::Partition,
        }
    }
}

/// How often a new member id took over a row; where owners are not named, how often the count recovered.
fn replacements(history: &History, row: usize, from: usize, to: usize) -> usize {
    if history.grid.owners(row)[to] != OwnerId::UNKNOWN {
        return member_ids(&history.grid, [row].into_iter(), from..to + 1).saturating_sub(1);
    }
    let changes = history.membership.changes_in(from + 1..to + 1).iter();
    changes.filter(|frame| history.members(**frame) > history.members(**frame - 1)).count()
}

fn describe(history: &History, present: &Present, event: &[Frozen]) -> Attribution {
    let (grid, first) = (&history.grid, &event[0]);
    let mut rows: Vec<usize> = event.iter().map(|one| one.row).collect();
    rows.order();
    rows.dedup();
    let last = event.iter().map(|one| one.last).max().unwrap_or(first.last);
    let until = first.stall.until.map(|_| last);
    // A group or a member stands still from its last commit on, though one of its partitions may have stopped earlier.
    let is_whole = first.reach <= Extent::Member;
    let before_resumed = event.iter().map(|one| one.last).min().unwrap_or(last);
    let last_commit =
        (first.stall.since + 1..before_resumed).rev().find(|frame| rows.iter().any(|row| grid.moved(*row, *frame)));
    let since = last_commit.filter(|_| is_whole).unwrap_or(first.stall.since);
    let from = since - usize::from(since > 0 && !rows.iter().any(|row| grid.moved(*row, since)));

    let standstill = Standstill {
        grade: event.iter().map(|one| one.stall.grade).max().unwrap_or(StallGrade::Possible),
        has_traffic: event.iter().any(|one| one.stall.has_traffic),
    };
    let empty = (from + 1..=last).filter(|frame| history.members(*frame) == Some(0)).count();
    let is_deserted = match until {
        None => present.absence == Some(Absence::Stopped),
        Some(_) => {
            is_whole && 2 * empty > last - from && (0..=grid.last()).any(|frame| history.members(frame) > Some(0))
        }
    };
    let cause = match first.reach {
        _ if is_deserted => Cause::NoMembers(standstill),
        Extent::Group => Cause::StalledGroup(standstill),
        Extent::Member => Cause::StalledMember(standstill),
        Extent::Replaced => Cause::CrashLoop { standstill, replacements: replacements(history, first.row, from, last) },
        Extent::Partition => Cause::StuckPartition(standstill),
    };
    let attribution = scope::attribution(history, cause, &rows, from, until);
    // A total that stands still among others is its topic's standstill, not the group's.
    let is_part = grid.rows[first.row].is_total && !is_deserted;
    Attribution { scope: if is_part { scope::of(history, &rows, last) } else { attribution.scope }, ..attribution }
}
