//! Turns the rows of a walked document into positions and evidence, once all their surroundings are known.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::field::Field;
use super::place::Surroundings;
use super::rows::Walk;
use super::scope::{PendingEvidence, RowKind};
use crate::formats::shared::reader::{Asked, Reader};
use crate::formats::structured::block::open_block_in;
use crate::model::{Line, Moment, Name, Offset, Offsets, OwnerId, Position, Records, Seen, Side};
use crate::notice::Issue;

/// A bare map is taken for offsets only if its keys look like partitions, and not like HTTP statuses or years.
const HIGHEST_FIRST_PARTITION: u32 = 99;
/// How many rows back a topic is looked for.
const RECENT_ROWS: usize = 1024;

/// Opens a block whenever a row's kind, time or cluster differs from the last one's.
#[derive(Default)]
pub struct Blocks {
    last: Option<(&'static str, Option<Moment>, Name, u32)>,
    places: Vec<Surroundings>,
}

impl Blocks {
    fn of(&mut self, reader: &mut Reader, kind: &'static str, place: &Surroundings, line: Line) -> u32 {
        match self.last {
            Some((last, time, cluster, block)) if (time, cluster, last) == (place.time, place.cluster, kind) => block,
            _ => {
                let index = open_block_in(reader, place.cluster, kind, line, place.time);
                self.last.insert((kind, place.time, place.cluster, index)).3
            }
        }
    }
}

type SidedRows = IndexMap<(Name, Name, Name, u32, Option<Moment>), (Position, bool), RandomState>;

impl Walk<'_, '_, '_> {
    /// Completes the rows from `first_row` on, and says whether the document held anything.
    pub fn settle(&mut self, first_row: usize, time: Option<Moment>, blocks: &mut Blocks) -> bool {
        let mut places = std::mem::take(&mut blocks.places);
        places.clear();
        for index in 0..self.memory.scopes.len() {
            let scope = self.memory.scopes[index];
            let above = places.get(scope.parent as usize).copied().unwrap_or(Surroundings::outermost(time));
            places.push(self.place(&scope, above));
        }
        let (first_fact, next_block) = (self.records().evidence.len(), self.records().blocks.len());
        self.drop_doubtful_rows(first_row, &places);
        self.settle_rows(first_row, &places, blocks);
        let has_rows = self.records().positions.len() > first_row;
        self.settle_facts(&places, has_rows, next_block as u32);
        blocks.places = places;
        has_rows || self.records().evidence.len() > first_fact
    }

    fn records(&mut self) -> &mut Records {
        &mut self.document.reader.out.records
    }

    /// Sums repeat the rows beside them, and a bare map among other data is rarely one of offsets.
    fn drop_doubtful_rows(&mut self, first_row: usize, places: &[Surroundings]) {
        let (scopes, rows) = (&self.memory.scopes, &mut self.document.reader.out.records.positions);
        if !scopes.iter().any(|scope| matches!(scope.kind, RowKind::Sum | RowKind::Bare)) {
            return;
        }
        let kind = |row: &Position| scopes[row.block as usize].kind;
        let is_guess = |row: &Position| kind(row) == RowKind::Bare && places[row.block as usize].side.is_none();
        let mut own = rows.split_off(first_row);
        let is_map = !self.has_other_values
            && own.iter().all(is_guess)
            && own.iter().any(|row| row.partition <= HIGHEST_FIRST_PARTITION);
        let has_keyed_rows = scopes.iter().any(|scope| scope.is_keyed && scope.kind == RowKind::Row);
        own.retain(|row| is_map || !is_guess(row) || (has_keyed_rows && !row.offsets.printed_lag.is_known()));
        let has_partitions = own.iter().any(|row| kind(row) != RowKind::Sum);
        own.retain(|row| kind(row) != RowKind::Sum || !has_partitions);
        rows.append(&mut own);
    }

    fn settle_rows(&mut self, first_row: usize, places: &[Surroundings], blocks: &mut Blocks) {
        let (mut kept, mut sided) = (first_row, SidedRows::default());
        let context = self.document.reader.context;
        for index in first_row..self.records().positions.len() {
            let mut row = self.records().positions[index];
            let (kind, place) = (self.memory.scopes[row.block as usize].kind, &places[row.block as usize]);
            let (group, topic) = place.subject((row.group, row.topic), kind, self.treatment);
            (row.group, row.topic) = (group.or(context.group), topic.or(context.topic));
            row.owner = if row.owner == OwnerId::UNKNOWN { place.owner } else { row.owner };
            match (kind, place.side) {
                (RowKind::Sum, _) if row.group.is_none() && topic.is_none() => continue,
                (RowKind::Log | RowKind::RepeatedEnd, _) if group.is_none() => {
                    self.log_offsets(&row, place, [(Side::End, row.offsets.end), (Side::Start, row.offsets.start)]);
                    continue;
                }
                (RowKind::Offset { is_echoed: true }, None) if group.is_none() && place.keys[0] == topic => {
                    self.answer(&row, place);
                    continue;
                }
                (RowKind::Offset { .. } | RowKind::Bare, Some(side)) => {
                    join_side(&mut sided, row, place, side);
                    continue;
                }
                (RowKind::Bare, None) if row.offsets.printed_lag.is_known() => {
                    self.document.flag(Issue::CommitsAssumed);
                    row.offsets.printed_lag = Offset::UNKNOWN;
                }
                _ => {}
            }
            row.block = blocks.of(
                self.document.reader,
                if kind == RowKind::Sum { "json-sums" } else { "json" },
                place,
                row.line,
            );
            self.records().positions[kept] = row;
            kept += 1;
        }
        self.records().positions.truncate(kept);
        for (row, is_position) in sided.into_values() {
            let place = &places[row.block as usize];
            if is_position {
                let block = blocks.of(self.document.reader, "json", place, row.line);
                self.records().positions.push(Position { block, ..row });
            } else {
                self.log_offsets(&row, place, [(Side::End, row.offsets.end), (Side::Start, row.offsets.start)]);
            }
        }
    }

    /// kcat does not repeat the question, so only its command line says what an offset is.
    fn answer(&mut self, row: &Position, place: &Surroundings) {
        match (self.document.reader.context.asked, row.offsets.committed.get()) {
            (Asked::OffsetsAt(epoch_ms), Some(offset)) => {
                let seen = Seen::OffsetAtTime { offset, epoch_ms };
                self.document.reader.partition_evidence(seen, row.line, row.topic, row.partition);
            }
            (Asked::OtherOffsets, _) => {}
            (Asked::LogOffsets(side), _) => self.log_offsets(row, place, [(side, row.offsets.committed)]),
            _ => self.log_offsets(row, place, [(Side::Unstated, row.offsets.committed)]),
        }
    }

    fn log_offsets<const N: usize>(&mut self, row: &Position, place: &Surroundings, sides: [(Side, Offset); N]) {
        let topic = if row.topic.is_none() { self.assume_topic() } else { row.topic };
        for (side, offset) in sides.into_iter().filter_map(|(side, offset)| Some((side, offset.get()?))) {
            let evidence = self.document.reader.evidence(Seen::LogOffset { side, offset }, row.line);
            (evidence.topic, evidence.partition, evidence.time) = (topic, Some(row.partition), place.time);
            evidence.cluster = place.cluster.or(evidence.cluster);
        }
    }

    /// KafkaJS does not repeat the topic that it was asked about.
    fn assume_topic(&mut self) -> Name {
        let mut topics = self
            .records()
            .positions
            .iter()
            .rev()
            .take(RECENT_ROWS)
            .map(|row| row.topic)
            .filter(|topic| !topic.is_none());
        let only = topics.next().filter(|last| topics.all(|topic| topic == *last));
        self.document.flag(if only.is_some() { Issue::TopicAssumed } else { Issue::OffsetsWithoutTopic });
        only.unwrap_or_default()
    }

    fn settle_facts(&mut self, places: &[Surroundings], has_rows: bool, next_block: u32) {
        let mut last = None;
        for PendingEvidence { scope, seen, partition, line } in self.memory.facts.drain(..) {
            let place = &places[scope as usize];
            let (group, topic) = place.subject(
                Default::default(),
                if partition.is_some() { RowKind::Row } else { RowKind::Sum },
                self.treatment,
            );
            let is_about_a_group = has_rows || !place.group.is_none();
            let this = Some((seen.clone(), group, place.time));
            if partition.is_none() && (!is_about_a_group || this == last) {
                continue;
            }
            last = this;
            let reader = &mut *self.document.reader;
            let group = if matches!(seen, Seen::Replicas { .. }) { Name::NONE } else { group.or(reader.context.group) };
            let evidence = reader.evidence(seen, line);
            (evidence.group, evidence.partition, evidence.time, evidence.next_block) =
                (group, partition, place.time, next_block);
            evidence.topic = if partition.is_some() { topic } else { Name::NONE };
            evidence.cluster = place.cluster.or(evidence.cluster);
        }
    }
}

/// Adds one number of a document that lists commits and ends apart, and notes whether it has a group's position.
fn join_side(sided: &mut SidedRows, row: Position, place: &Surroundings, side: Field) {
    let key = (place.cluster, row.group, row.topic, row.partition, place.time);
    let (joined, is_position) = sided.entry(key).or_insert((Position { offsets: Offsets::default(), ..row }, false));
    *is_position |= matches!(side, Field::Committed | Field::Lag);
    match side {
        Field::End => joined.offsets.end = row.offsets.committed,
        Field::Start => joined.offsets.start = row.offsets.committed,
        Field::Lag => joined.offsets.printed_lag = row.offsets.committed.or(row.offsets.printed_lag),
        _ => joined.offsets.committed = row.offsets.committed,
    }
}
