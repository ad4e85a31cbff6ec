//! Turns the series of one export into positions and evidence, with one block for each instant.

use foldhash::fast::RandomState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexMap;

use super::instants::{self, GaugeSeries, JoinedGauges, LogHistory};
use super::metric::{Gauge, SeriesSubject};
use super::points::UNTIMED;
use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::formats::structured::open_block_in;
use crate::model::{
    Line, Moment, Name, Offset, Origin, PackedEnds, PackedPositions, Position, Records, Seen, Side, WHOLE_TOPIC,
};
use crate::settings::Limit;
use crate::sorting::Sorting;

/// A shorter series takes less memory as rows.
const FEWEST_PACKED: usize = 8;
/// An export with more log ends than this, and no commits for them, has them packed instead of listed as evidence.
const MOST_LISTED_ENDS: usize = 100_000;

/// In `of_groups` and `of_logs`, the series of one subject stand together.
#[derive(Default)]
pub struct SeriesLists {
    pub of_groups: Vec<GaugeSeries>,
    pub of_logs: Vec<GaugeSeries>,
    pub members: Vec<GaugeSeries>,
}

/// Stops at a limit, which the records then show as passed.
pub fn add_to_records(mut lists: SeriesLists, reader: &mut Reader) -> Result<(), Error> {
    add_origins(&lists.of_groups, reader);
    let blocks = InstantBlocks::open(&lists.of_groups, reader)?;
    let mut instants = Vec::new();
    let (logs, mut unread_logs) = pack_logs(&mut lists, &mut instants);
    let records = &mut reader.out.records;
    let mut rows = Vec::new();
    for series in lists.of_groups.chunk_by_mut(same_subject) {
        let subject = series[0].id.subject;
        instants::join(series, &mut instants);
        if let Some(log) = logs.get(&subject.log()) {
            log.lend(&mut instants);
        }
        rows.clear();
        let mut place = 0;
        rows.extend(
            instants.iter().map(|at| position(subject, at, blocks.block(at.time, subject.cluster, &mut place))),
        );
        if rows.len() < FEWEST_PACKED || instants[0].time == UNTIMED {
            claim_rows(records, rows.len())?;
            records.positions.extend_from_slice(&rows);
        } else {
            records.packed.push(PackedPositions::pack(&rows, records.positions.len()));
        }
    }
    pack_ends(&mut unread_logs, records);
    add_evidence(unread_logs, &lists.members, &blocks, reader)
}

pub fn same_subject(a: &GaugeSeries, b: &GaugeSeries) -> bool {
    a.id.subject == b.id.subject
}

/// Fails if `count` more rows would pass the limit.
#[inline]
pub fn claim_rows(records: &mut Records, count: usize) -> Result<(), Error> {
    records.exported.rows = records.exported.rows.max(records.positions.len() + records.evidence.len() + count);
    Limit::check_records(records)
}

fn add_origins(of_groups: &[GaugeSeries], reader: &mut Reader) {
    let group = |series: &GaugeSeries| (series.id.subject.cluster, series.id.subject.group);
    let mut seen = HashSet::default();
    for first in of_groups.chunk_by(|a, b| group(a) == group(b)).map(|run| &run[0]) {
        if seen.insert(group(first)) {
            let evidence = reader.evidence(Seen::Origin { origin: Origin::Monitor }, first.line);
            (evidence.cluster, evidence.group) = (first.id.subject.cluster.or(evidence.cluster), group(first).1);
        }
    }
}

/// The logs that a group of this export reads, and the series of the others.
fn pack_logs(
    lists: &mut SeriesLists,
    instants: &mut Vec<JoinedGauges>,
) -> (HashMap<SeriesSubject, LogHistory>, Vec<GaugeSeries>) {
    let (mut logs, mut of_logs) = (HashMap::default(), std::mem::take(&mut lists.of_logs));
    if !of_logs.is_empty() {
        let read: HashSet<SeriesSubject> = lists.of_groups.iter().map(|series| series.id.subject.log()).collect();
        for series in of_logs.chunk_by_mut(same_subject).filter(|series| read.contains(&series[0].id.subject)) {
            instants::join(series, instants);
            logs.insert(series[0].id.subject, LogHistory::pack(instants));
        }
        of_logs.retain(|series| !read.contains(&series.id.subject));
    }
    (logs, of_logs)
}

#[inline]
fn position(subject: SeriesSubject, at: &JoinedGauges, block: u32) -> Position {
    let (SeriesSubject { group, topic, partition, .. }, mut offsets) = (subject, at.offsets);
    // kafka_exporter writes -1 for "no commit". Only beside a real commit is it a lag.
    if !offsets.committed.is_known() && (at.has_commit_gauge || offsets.printed_lag.get() == Some(-1)) {
        offsets.printed_lag = Offset::UNKNOWN;
    }
    Position { group, topic, partition, owner: at.owner, line: at.line, block, offsets }
}

/// In a large export, leaves of each long series of log ends only the first and the last.
fn pack_ends(unread_logs: &mut [GaugeSeries], records: &mut Records) {
    let is_long = |series: &GaugeSeries| series.id.gauge == Gauge::End && series.points.count() >= FEWEST_PACKED;
    if unread_logs.iter().filter(|it| is_long(it)).map(|it| it.points.count()).sum::<usize>() <= MOST_LISTED_ENDS {
        return;
    }
    let mut instants = Vec::new();
    for log in unread_logs.chunk_by_mut(same_subject) {
        log.order_by_key(|series| !is_long(series));
        let long = log.partition_point(is_long);
        instants::join(&mut log[..long], &mut instants);
        let ends: Vec<(Moment, i64)> =
            instants.iter().filter_map(|at| Some((at.time, at.offsets.end.get()?))).collect();
        if let Some((first, last)) = ends.first().zip(ends.last()) {
            let SeriesSubject { topic, partition, .. } = log[0].id.subject;
            records.packed_ends.push(PackedEnds::pack(topic, partition, log[0].line, &ends));
            log[0].points = [first, last].into_iter().map(|(time, end)| (*time, *end as f64)).collect();
        }
    }
}

/// The commits for `unread_logs` may be in another document.
fn add_evidence(
    mut unread_logs: Vec<GaugeSeries>,
    members: &[GaugeSeries],
    blocks: &InstantBlocks,
    reader: &mut Reader,
) -> Result<(), Error> {
    let count = unread_logs.iter().chain(members).map(|series| series.points.count()).sum();
    claim_rows(&mut reader.out.records, count)?;
    reader.out.records.evidence.reserve(count);
    let (mut place, mut instants) = (0, Vec::new());
    let mut note = |seen, subject: SeriesSubject, time: Moment, line| {
        let evidence = reader.evidence(seen, line);
        evidence.next_block = blocks.find(time, subject.cluster, &mut place).unwrap_or(blocks.first);
        (evidence.group, evidence.topic) = (subject.group, subject.topic);
        evidence.cluster = subject.cluster.or(evidence.cluster);
        evidence.partition = (subject.partition != WHOLE_TOPIC).then_some(subject.partition);
        evidence.time = (time != UNTIMED).then_some(time);
    };
    for log in unread_logs.chunk_by_mut(same_subject) {
        instants::join(log, &mut instants);
        for at in &instants {
            let sides = [(Side::End, at.offsets.end), (Side::Start, at.offsets.start)];
            for (side, offset) in sides.into_iter().filter_map(|(side, offset)| Some((side, offset.get()?))) {
                note(Seen::LogOffset { side, offset }, log[0].id.subject, at.time, at.line);
            }
        }
    }
    for series in members {
        for (time, members) in series.points.iter().filter(|(_, members)| *members >= 0.0) {
            note(Seen::MemberCount { members: members as u32 }, series.id.subject, time, series.line);
        }
    }
    Ok(())
}

/// The blocks of one export.
struct InstantBlocks {
    first: u32,
    /// Each time and cluster, with the first line that has it.
    lines: IndexMap<(Moment, Name), Line, RandomState>,
}

impl InstantBlocks {
    fn open(of_groups: &[GaugeSeries], reader: &mut Reader) -> Result<InstantBlocks, Error> {
        let mut blocks = InstantBlocks { first: reader.out.records.blocks.len() as u32, lines: IndexMap::default() };
        for series in of_groups {
            let (cluster, mut place) = (series.id.subject.cluster, 0);
            series.points.iter().for_each(|(time, _)| {
                if blocks.find(time, cluster, &mut place).is_none() {
                    blocks.lines.insert((time, cluster), series.line);
                }
            });
            let exported = &mut reader.out.records.exported;
            exported.instants = exported.instants.max(blocks.lines.len());
            Limit::Snapshots.check(exported.instants)?;
        }
        let has = |gauge| of_groups.iter().any(|series| series.id.gauge == gauge);
        // Answers to different queries complete each other, which the timeline does for blocks of different kinds.
        let kind = match (has(Gauge::Committed), has(Gauge::Lag)) {
            (true, true) => "metrics",
            (true, false) => "metrics-commits",
            (false, true) => "metrics-lags",
            (false, false) => "metrics-sums",
        };
        blocks.lines.sort_keys();
        for ((time, cluster), line) in &blocks.lines {
            open_block_in(reader, *cluster, kind, *line, (*time != UNTIMED).then_some(*time));
        }
        Ok(blocks)
    }

    /// `place` is where to look first. Series mostly share their times, so it spares the hashing.
    #[inline]
    fn find(&self, time: Moment, cluster: Name, place: &mut usize) -> Option<u32> {
        let is_there = self.lines.get_index(*place).is_some_and(|(key, _)| *key == (time, cluster));
        let index = if is_there { *place } else { self.lines.get_index_of(&(time, cluster))? };
        *place = index + 1;
        Some(self.first + index as u32)
    }

    #[inline]
    fn block(&self, time: Moment, cluster: Name, place: &mut usize) -> u32 {
        self.find(time, cluster, place).expect("every instant of a group has a block")
    }
}
