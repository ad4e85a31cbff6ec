//! Gives the tables of one source the times that stand around them. A time is never made up.

use foldhash::{HashMap, HashSet};

use super::reader::Reader;
pub use super::stamp::Role;
use super::stamp::Stamp;
use crate::locale::{DateOrder, SpelledDate, SpelledTime, TimeZone, Zone, parse_time, rfc3339};
use crate::model::{Line, Moment, Position, Records};
use crate::notice::Issue;

const DAY_MS: i64 = 86_400_000;
/// A time in a sentence or a log line counts only when a table starts within this many lines.
pub const REACH_OF_A_MENTION: u32 = 8;

/// A time or an epoch count that fills a cell.
pub fn cell_time(cell: &str) -> Option<SpelledTime> {
    parse_time(cell).or_else(|| {
        let moment = Moment::from_epoch(cell.parse().ok()?)?;
        parse_time(&rfc3339(moment)?)
    })
}

/// A spreadsheet's count of days since 1900, which shows when a cell loses its date format. It has no zone.
pub fn serial_time(cell: &str) -> Option<SpelledTime> {
    const DAYS_TO_1970: f64 = 25_569.0;
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (40_000.0..80_000.0).contains(days))?;
    let time = cell_time(&((days - DAYS_TO_1970) * 86_400.0).round().to_string())?;
    Some(SpelledTime { zone: Zone::Unstated, ..time })
}

/// Sets the times of this source's blocks and evidence from its stamps.
pub fn settle(reader: &mut Reader<'_>) {
    let mut stamps = std::mem::take(&mut reader.stamps);
    if stamps.is_empty() {
        return;
    }
    let subjects = subjects(reader);
    drop_idle_mentions(&mut stamps, &subjects);
    let (order, is_order_sure) = date_order(reader, &stamps);
    complete(&mut stamps);
    let moments = moments(&stamps, reader.settings.zone, order);
    let mut around = Vec::new();
    for (stamp, moment) in stamps.iter().zip(moments) {
        match stamp.role {
            Role::Cell(block) => reader.out.records.blocks[block as usize].time = moment,
            _ => around.push((*stamp, moment)),
        }
        if moment.is_none() {
            reader.notice(
                stamp.line,
                if stamp.time.has_implausible_year() { Issue::ImplausibleYear } else { Issue::UnreadableTime },
            );
        }
    }
    let used = share_out(reader, &around, &subjects);
    let cells = stamps.iter().filter(|stamp| matches!(stamp.role, Role::Cell(_)));
    let used: Vec<&Stamp> = cells.chain(used.into_iter().map(|index| &around[index].0)).collect();
    state_assumptions(reader, &used, is_order_sure);
}

/// The lines that want a time: those of the tables or, without any, those of the evidence.
fn subjects(reader: &Reader<'_>) -> Vec<Line> {
    let records = &reader.out.records;
    let blocks = records.blocks[reader.first.block..].iter().filter(|block| block.time.is_none());
    let mut lines: Vec<Line> = blocks.map(|block| block.line).collect();
    if lines.is_empty() {
        let evidence = records.evidence[reader.first.evidence..].iter().filter(|evidence| evidence.time.is_none());
        lines.extend(evidence.map(|evidence| evidence.line));
    }
    lines.sort_unstable();
    lines
}

/// Keeps a mention only if it is the last time before a table, and the source has no firmer times.
fn drop_idle_mentions(stamps: &mut Vec<Stamp>, subjects: &[Line]) {
    let has_firm = stamps.iter().any(|stamp| stamp.role != Role::Mentioned);
    let mut claimed = None;
    stamps.reverse();
    stamps.retain(|stamp| {
        let next = subjects.get(subjects.partition_point(|line| *line < stamp.line));
        let is_near = next.is_some_and(|line| line.0 - stamp.line.0 <= REACH_OF_A_MENTION);
        stamp.role != Role::Mentioned || (!has_firm && is_near && std::mem::replace(&mut claimed, next) != next)
    });
    stamps.reverse();
}

/// A capture is short, so the order that puts its dates closest together is right. Also says if the dates told.
fn date_order(reader: &Reader<'_>, stamps: &[Stamp]) -> (DateOrder, bool) {
    let span = |order| {
        let dated = stamps.iter().filter(|stamp| stamp.time.date.is_some_and(|date| date.year.is_some()));
        let moments = dated.filter_map(|stamp| stamp.time.moment(None, order));
        Some(moments.clone().max()?.0 - moments.min()?.0)
    };
    let has_doubt = stamps.iter().any(|stamp| stamp.time.date.is_some_and(|date| date.is_ambiguous));
    match reader.settings.date_order {
        Some(order) => (order, true),
        None if !has_doubt => (DateOrder::MonthFirst, true),
        None => {
            let (day_first, month_first) = (span(DateOrder::DayFirst), span(DateOrder::MonthFirst));
            (
                if day_first < month_first { DateOrder::DayFirst } else { DateOrder::MonthFirst },
                day_first != month_first,
            )
        }
    }
}

/// A clock reading beside full dates takes the nearest one's year and zone; `moments` supplies the day.
fn complete(stamps: &mut [Stamp]) {
    let is_full =
        |time: &SpelledTime| time.date.is_some_and(|date| date.year.is_some()) && !time.has_implausible_year();
    let Some(mut full) = stamps.iter().map(|stamp| stamp.time).find(is_full) else { return };
    for Stamp { time, .. } in stamps {
        if is_full(time) {
            full = *time;
            continue;
        }
        time.date =
            time.date.map(|date| SpelledDate { year: date.year.or(full.date.and_then(|date| date.year)), ..date });
        if time.zone == Zone::Unstated {
            time.zone = full.zone;
        }
    }
}

/// A reading without a date falls on the day that puts it nearest to the one before, which carries it over midnight.
fn moments(stamps: &[Stamp], zone: Option<TimeZone>, order: DateOrder) -> Vec<Option<Moment>> {
    let dated = stamps.iter().find(|stamp| stamp.time.date.is_some() && !stamp.time.has_implausible_year());
    let mut previous = dated.and_then(|stamp| stamp.time.moment(zone, order));
    let moment = |stamp: &Stamp| {
        let [first, last] = stamp.time.moments(zone, order)?;
        let Moment(plain) = if previous.is_some_and(|previous| first < previous) { last } else { first };
        let period = match stamp.time.date {
            None => Some(DAY_MS),
            Some(date) => date.year.is_none().then_some(366 * DAY_MS),
        };
        let turns =
            |(period, Moment(previous)): (i64, Moment)| (previous - plain + period / 2).div_euclid(period) * period;
        previous = Some(Moment(plain + period.zip(previous).map_or(0, turns)));
        previous
    };
    stamps.iter().map(moment).collect()
}

/// Times every untimed block and piece of evidence, and returns the indexes of the stamps that blocks took.
fn share_out(reader: &mut Reader<'_>, stamps: &[(Stamp, Option<Moment>)], subjects: &[Line]) -> Vec<usize> {
    let (Some((first, _)), Some((last, _))) = (stamps.first(), stamps.last()) else { return Vec::new() };
    let times_follow = stamps.iter().all(|(stamp, _)| stamp.role == Role::Bare)
        && subjects.first().is_some_and(|line| *line < first.line)
        && subjects.last().is_some_and(|line| *line <= last.line);
    let stamp_of = |line: Line| {
        let index = match times_follow {
            true => stamps.partition_point(|(stamp, _)| stamp.line < line),
            false => stamps.partition_point(|(stamp, _)| stamp.line <= line).checked_sub(1)?,
        };
        stamps.get(index).filter(|(stamp, _)| stamp.role != Role::Closes).map(|_| index)
    };
    let (first, records) = (reader.first, &mut reader.out.records);
    let untimed =
        records.blocks[first.block..].iter().map(|block| stamp_of(block.line).filter(|_| block.time.is_none()));
    let mut taken: Vec<Option<usize>> = untimed.collect();
    keep_one_pass(records, first.position, first.block, &mut taken, times_follow);
    for (block, stamp) in records.blocks[first.block..].iter_mut().zip(&taken) {
        block.time = block.time.or(stamp.and_then(|index| stamps[index].1));
    }
    for evidence in &mut records.evidence[first.evidence..] {
        evidence.time = evidence.time.or_else(|| stamps[stamp_of(evidence.line)?].1);
    }
    taken.dedup();
    taken.into_iter().flatten().collect()
}

/// One stamp times one pass. Once a partition comes round again, the blocks further from the stamp lose it.
fn keep_one_pass(
    records: &Records,
    first_row: usize,
    first_block: usize,
    taken: &mut [Option<usize>],
    backwards: bool,
) {
    if !taken.windows(2).any(|pair| pair[0].is_some() && pair[0] == pair[1]) {
        return;
    }
    let mut runs: Vec<_> = records.positions[first_row..].chunk_by(|a, b| a.block == b.block).collect();
    if backwards {
        runs.reverse();
    }
    let place = |block: u32| block as usize - first_block;
    let stamps = taken.to_vec();
    for shared in runs.chunk_by(|a, b| stamps[place(a[0].block)] == stamps[place(b[0].block)]) {
        let mut groups = HashSet::default();
        // The tables of `--all-groups` differ in their first cell, which spares a look at every row.
        if stamps[place(shared[0][0].block)].is_none() || shared.iter().all(|run| groups.insert(run[0].group)) {
            continue;
        }
        let mut seen = HashMap::default();
        let repeats = shared.iter().position(|run| {
            let block = &records.blocks[run[0].block as usize];
            let key = |row: &Position| (block.kind, block.cluster, row.group, row.topic, row.partition);
            run.iter().any(|row| *seen.entry(key(row)).or_insert(row.block) != row.block)
        });
        shared[repeats.unwrap_or(shared.len())..].iter().for_each(|run| taken[place(run[0].block)] = None);
    }
}

fn state_assumptions(reader: &mut Reader<'_>, used: &[&Stamp], is_order_sure: bool) {
    for stamp in used {
        if stamp.role == Role::Mentioned {
            reader.notice(stamp.line, Issue::TimeFromText);
        }
        reader.state_time_doubts(&stamp.time, stamp.line, is_order_sure);
    }
}
