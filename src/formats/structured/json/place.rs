//! Gives each row of a walked document the group, topic, time and meaning of the objects and keys around it.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::dialects::Shape;
use super::keys::{Heading, KeyId};
use super::object::Field;
use super::rows::Walk;
use crate::formats::shared::clock::cell_time;
use crate::formats::shared::reader::{Asked, Reader};
use crate::formats::structured::open_block_in;
use crate::model::{Line, Moment, Name, Offset, Offsets, OwnerId, Position, Records, Seen, Side};
use crate::notice::Issue;

/// A bare map is taken for offsets only if its keys look like partitions, and not like HTTP statuses or years.
const HIGHEST_FIRST_PARTITION: u32 = 99;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Row,
    /// A lag without a partition.
    Sum,
    /// A start or an end, and no commit.
    Log,
    /// KafkaJS's `fetchTopicOffsets`, whose `offset` repeats the end.
    RepeatedEnd,
    /// Only an `offset`. kcat repeats the partition and the topic inside their own keys.
    Offset { is_echoed: bool },
    /// A number under a partition's key.
    Bare,
}

/// An object that is a row or holds some.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scope {
    pub parent: u32,
    pub key: Option<KeyId>,
    pub is_element: bool,
    /// Its key is a partition.
    pub is_keyed: bool,
    pub kind: Kind,
    pub cluster: Name,
    pub group: Name,
    pub topic: Name,
    pub name: Name,
    pub owner: OwnerId,
    pub time: Option<Moment>,
}

impl Scope {
    pub const NONE: u32 = u32::MAX;
}

/// Evidence whose subject is that of its scope.
pub struct Fact {
    pub scope: u32,
    pub seen: Seen,
    pub partition: Option<u32>,
    pub line: Line,
}

/// All that a scope and those above it say.
#[derive(Clone, Copy, Default)]
pub struct Place {
    cluster: Name,
    group: Name,
    topic: Name,
    owner: OwnerId,
    time: Option<Moment>,
    /// The two nearest keys that may be names, innermost first.
    keys: [Name; 2],
    /// The same, counting keys such as `backlog` that may also say what the numbers are.
    keys_with_sides: [Name; 2],
    /// The key just above, if it was passed over as an envelope. Right above partitions, it is a topic after all.
    envelope: Name,
    side: Option<Field>,
    lists: Option<Field>,
}

impl Place {
    fn push_key(&mut self, name: Name, is_side: bool) {
        if self.topic.is_none() {
            self.keys_with_sides = [name, self.keys_with_sides[0]];
            self.keys = if is_side { self.keys } else { [name, self.keys[0]] };
        }
    }

    fn name_as(&mut self, field: Field, name: Name) {
        match field {
            _ if name.is_none() => {}
            Field::Group => {
                (self.group, self.keys, self.keys_with_sides) = (name, Default::default(), Default::default())
            }
            _ => self.topic = name,
        }
    }

    /// The group and the topic, from the row itself, from fields above it, or else from keys.
    fn subject(&self, row: (Name, Name), kind: Kind, shape: Shape) -> (Name, Name) {
        let (group, topic) = (row.0.or(self.group), row.1.or(self.topic));
        let keys = if kind == Kind::Row && topic.is_none() { self.keys_with_sides } else { self.keys };
        let (outer, topic) = match topic {
            _ if kind == Kind::Sum && topic.is_none() && keys[1].is_none() && group.is_none() => (keys[0], topic),
            Name::NONE => (keys[1], keys[0]),
            _ => (if keys[0] == topic { keys[1] } else { keys[0] }, topic),
        };
        (if matches!(shape, Shape::Script | Shape::Typed(_)) { group.or(outer) } else { group }, topic)
    }
}

/// Opens a block whenever a row's kind, time or cluster differs from the last one's.
#[derive(Default)]
pub struct Blocks {
    last: Option<(&'static str, Option<Moment>, Name, u32)>,
    pub places: Vec<Place>,
}

impl Blocks {
    fn of(&mut self, reader: &mut Reader, kind: &'static str, place: &Place, line: Line) -> u32 {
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
            let above = places.get(scope.parent as usize).copied().unwrap_or(Place { time, ..Place::default() });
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

    fn place(&mut self, scope: &Scope, above: Place) -> Place {
        let mut place = Place { lists: None, envelope: Name::NONE, ..above };
        if scope.is_keyed && !above.envelope.is_none() {
            place.push_key(above.envelope, false);
        }
        let mut list_of_this = None;
        if let Some(id) = scope.key {
            let (reader, text) = (&mut *self.document.reader, self.memory.keys.text(id));
            match (above.lists, self.memory.keys.get(id).heading) {
                (Some(field), heading) if heading != Heading::ListOf(field) => place.name_as(field, reader.name(text)),
                (_, Heading::ListOf(field)) if scope.is_element => list_of_this = Some(field),
                (_, Heading::ListOf(field)) => place.lists = Some(field),
                (_, Heading::Structure) => {}
                (_, Heading::Envelope) if above.keys[0].is_none() && above.side.is_none() => {
                    place.envelope = reader.name(text)
                }
                (_, Heading::Side(side)) if above.side.is_none() => {
                    place.side = Some(side);
                    place.push_key(reader.name(text), true);
                }
                _ => match time_in_key(text, reader, self.document.start.last_number()) {
                    Some(time) => place.time = Some(time),
                    None => place.push_key(reader.name(text), false),
                },
            }
        }
        match list_of_this {
            Some(field) => place.name_as(field, scope.name),
            None if !scope.name.is_none() && scope.name != place.keys[0] => place.push_key(scope.name, false),
            None => {}
        }
        place.name_as(Field::Group, scope.group);
        place.name_as(Field::Topic, scope.topic);
        let owner = if scope.owner.is_member() { scope.owner } else { above.owner };
        Place { cluster: scope.cluster.or(above.cluster), time: scope.time.or(place.time), owner, ..place }
    }

    /// Sums repeat the rows beside them, and a bare map among other data is rarely one of offsets.
    fn drop_doubtful_rows(&mut self, first_row: usize, places: &[Place]) {
        let (scopes, rows) = (&self.memory.scopes, &mut self.document.reader.out.records.positions);
        if !scopes.iter().any(|scope| matches!(scope.kind, Kind::Sum | Kind::Bare)) {
            return;
        }
        let kind = |row: &Position| scopes[row.block as usize].kind;
        let is_guess = |row: &Position| kind(row) == Kind::Bare && places[row.block as usize].side.is_none();
        let mut own = rows.split_off(first_row);
        let is_map = !self.has_other_values
            && own.iter().all(is_guess)
            && own.iter().any(|row| row.partition <= HIGHEST_FIRST_PARTITION);
        own.retain(|row| is_map || !is_guess(row));
        let has_partitions = own.iter().any(|row| kind(row) != Kind::Sum);
        own.retain(|row| kind(row) != Kind::Sum || !has_partitions);
        rows.append(&mut own);
    }

    fn settle_rows(&mut self, first_row: usize, places: &[Place], blocks: &mut Blocks) {
        let (mut kept, mut sided) = (first_row, SidedRows::default());
        let context = self.document.reader.context;
        for index in first_row..self.records().positions.len() {
            let mut row = self.records().positions[index];
            let (kind, place) = (self.memory.scopes[row.block as usize].kind, &places[row.block as usize]);
            let (group, topic) = place.subject((row.group, row.topic), kind, self.shape);
            (row.group, row.topic) = (group.or(context.group), topic.or(context.topic));
            row.owner = if row.owner == OwnerId::UNKNOWN { place.owner } else { row.owner };
            match (kind, place.side) {
                (Kind::Sum, _) if row.group.is_none() && topic.is_none() => continue,
                (Kind::Log | Kind::RepeatedEnd, _) if group.is_none() => {
                    self.log_offsets(&row, place, [(Side::End, row.offsets.end), (Side::Start, row.offsets.start)]);
                    continue;
                }
                (Kind::Offset { is_echoed: true }, None) if group.is_none() && place.keys[0] == topic => {
                    self.answer(&row, place);
                    continue;
                }
                (Kind::Offset { .. } | Kind::Bare, Some(side)) => {
                    join_side(&mut sided, row, place, side);
                    continue;
                }
                (Kind::Bare, None) => {
                    self.document.flag(Issue::CommitsAssumed);
                    row.offsets.printed_lag = Offset::UNKNOWN;
                }
                _ => {}
            }
            row.block =
                blocks.of(self.document.reader, if kind == Kind::Sum { "json-sums" } else { "json" }, place, row.line);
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
    fn answer(&mut self, row: &Position, place: &Place) {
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

    fn log_offsets<const N: usize>(&mut self, row: &Position, place: &Place, sides: [(Side, Offset); N]) {
        for (side, offset) in sides.into_iter().filter_map(|(side, offset)| Some((side, offset.get()?))) {
            let evidence = self.document.reader.evidence(Seen::LogOffset { side, offset }, row.line);
            (evidence.topic, evidence.partition, evidence.time) = (row.topic, Some(row.partition), place.time);
            evidence.cluster = place.cluster.or(evidence.cluster);
        }
    }

    fn settle_facts(&mut self, places: &[Place], has_rows: bool, next_block: u32) {
        let mut last = None;
        for Fact { scope, seen, partition, line } in self.memory.facts.drain(..) {
            let place = &places[scope as usize];
            let (group, topic) =
                place.subject(Default::default(), if partition.is_some() { Kind::Row } else { Kind::Sum }, self.shape);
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
fn join_side(sided: &mut SidedRows, row: Position, place: &Place, side: Field) {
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

fn time_in_key(key: &str, reader: &mut Reader, line: Line) -> Option<Moment> {
    if !key.starts_with(|c: char| c.is_ascii_digit()) || !key.ends_with(|c: char| c.is_ascii_digit() || c == 'Z') {
        return None;
    }
    reader.moment(&cell_time(key)?, line)
}
