//! Decides what each closed object is: a row, a sum, part of its parent, or the surroundings of other rows.
//!
//! Keys come in any order, so a row's group may follow it. Until `settle` has settled the document, a row's
//! `block` holds the index of its scope.

use std::collections::{HashMap, HashSet};

use foldhash::fast::RandomState;

use super::dialects::Treatment;
use super::field::{Field, KeyRole};
use super::figures;
use super::keys::{KeyHint, KeyId, Keys};
use super::object::{Object, Recent, TimeValue};
use super::scope::{Enclosure, PendingEvidence, RowKind};
use super::typed_parts::HeldPartition;
use crate::formats::structured::document::Document;
use crate::model::{Line, Moment, Name, Offset, Offsets, Owner, OwnerId, Position, Seen, WHOLE_TOPIC};
use crate::notice::Issue;
use crate::settings::Limit;

const OFFSETS: [Field; 4] = [Field::Offset, Field::Committed, Field::End, Field::Start];

/// Why a walk ended before the document did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Syntax,
    TooDeep,
    Past(Limit),
    /// A key showed that another dialect applies.
    Dialect(usize),
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The nearest key above it.
    pub key: Option<KeyId>,
    pub role: KeyRole,
    /// Its index, if it is in an array.
    pub index: Option<u32>,
    pub scope: u32,
    pub depth: usize,
}

impl Slot {
    pub const TOP: Slot = Slot { key: None, role: KeyRole::Walk, index: None, scope: Enclosure::NONE, depth: 0 };
}

/// What is kept from one document to the next, to save work.
#[derive(Default)]
pub struct Memory {
    pub keys: Keys,
    pub recent: Recent,
    pub scopes: Vec<Enclosure>,
    pub facts: Vec<PendingEvidence>,
    time: Option<(TimeValue, Option<Moment>)>,
    owner: Option<(Owner, OwnerId)>,
}

#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub rows: usize,
    pub scopes: usize,
    facts: usize,
}

pub struct Walk<'w, 'd, 'a> {
    pub document: &'w mut Document<'d, 'a>,
    pub memory: &'w mut Memory,
    pub treatment: Treatment,
    pub stop: Option<Stop>,
    pub holdings: Option<Vec<HeldPartition>>,
    pub is_unrelated: bool,
    /// Some value had a key that means nothing to us.
    pub has_other_values: bool,
}

impl Walk<'_, '_, '_> {
    fn rows(&mut self) -> &mut Vec<Position> {
        &mut self.document.reader.out.records.positions
    }

    pub fn mark(&mut self) -> Checkpoint {
        Checkpoint { rows: self.rows().len(), scopes: self.memory.scopes.len(), facts: self.memory.facts.len() }
    }

    /// One document may be the whole input, so the limits cannot wait for its end.
    #[inline]
    pub fn passed_limit(&mut self) -> Option<Limit> {
        let Checkpoint { rows, scopes, facts } = self.mark();
        if self.memory.keys.count() > Limit::JsonKeys.most() {
            return Some(Limit::JsonKeys);
        }
        // A row may have a scope of its own, inside that of its topic.
        (rows.max(facts).max(scopes / 2) > Limit::Rows.most()).then_some(Limit::Rows)
    }

    pub fn roll_back(&mut self, mark: Checkpoint) {
        self.rows().truncate(mark.rows);
        self.memory.scopes.truncate(mark.scopes);
        self.memory.facts.truncate(mark.facts);
    }

    pub fn open(&mut self, slot: Slot) -> Checkpoint {
        let mark = self.mark();
        self.memory.scopes.push(Enclosure {
            parent: slot.scope,
            key: slot.key,
            is_element: slot.index.is_some(),
            ..Enclosure::default()
        });
        mark
    }

    /// A value under an unknown key. Under a partition's number it is an offset, as in `{"orders": {"0": 120}}`.
    pub fn plain_value(&mut self, slot: Slot, value: Result<Option<i64>, Issue>) {
        let (Some((topic, partition)), Ok(value)) = (self.partition_key(slot), value) else {
            self.has_other_values = true;
            return;
        };
        let scope = self.open(Slot { key: None, ..slot }).scopes;
        (self.memory.scopes[scope].kind, self.memory.scopes[scope].is_keyed) = (RowKind::Bare, true);
        let offsets =
            Offsets { printed_lag: Offset::signed(value), committed: Offset::at(value), ..Offsets::default() };
        let line = self.document.cursor.last_number();
        self.push(Position { topic, partition, line, offsets, ..Position::default() }, true);
    }

    pub fn close(&mut self, object: &mut Object, parent: &mut Object, slot: Slot, mark: Checkpoint) {
        let has_rows = self.rows().len() > mark.rows;
        let holder = if let KeyRole::Value(field) = slot.role { Some(field) } else { None };
        let is_named_part =
            holder.is_some() || slot.key.is_some_and(|key| self.memory.keys.get(key).heading == KeyHint::Structure);
        let has_numbers = object.has_any(&OFFSETS) || object.has(Field::Lag);
        let is_whole_row = has_numbers && object.has(Field::Partition);
        if !has_rows && is_named_part && slot.index.is_none() && !is_whole_row && self.memory.facts.len() == mark.facts
        {
            self.roll_back(mark);
            return parent.adopt(object, holder);
        }
        self.describe(object, mark);
        let is_leaf = self.memory.scopes.len() == mark.scopes + 1;
        if has_rows {
            self.check_counts(object, mark);
        } else if let Some(row) = self.row(object, slot, mark) {
            self.memory.scopes.push(self.memory.scopes[mark.scopes]);
            let is_alone = is_leaf && self.memory.facts.len() == mark.facts;
            if is_alone {
                self.memory.scopes.pop();
            }
            self.push(row, is_alone);
        } else if self.memory.facts.len() == mark.facts {
            self.memory.scopes.truncate(mark.scopes);
        }
        if slot.scope == Enclosure::NONE && object.has(Field::Message) {
            parent.note(Field::Message);
        }
    }

    /// Adds a row of the last scope. Rows in like scopes share one, unless a fact refers to it.
    fn push(&mut self, row: Position, may_share: bool) {
        let scopes = &mut self.memory.scopes;
        let Some(last) = scopes.last_mut() else { return };
        let (group, topic) = (last.group.or(row.group), last.topic.or(row.topic));
        (last.group, last.topic, last.owner) = (Name::NONE, Name::NONE, OwnerId::UNKNOWN);
        if may_share && matches!(&scopes[..], [.., before, last] if before == last) {
            scopes.pop();
        }
        let block = scopes.len() as u32 - 1;
        self.rows().push(Position { group, topic, block, ..row });
    }

    /// Records what the object says about the rows in it and about its group.
    fn describe(&mut self, object: &mut Object, mark: Checkpoint) {
        let time = object.stamp.and_then(|stamp| self.moment(stamp, object.line));
        let owner = if object.name(Field::Member).is_none() { OwnerId::UNKNOWN } else { self.owner(object) };
        let scope = &mut self.memory.scopes[mark.scopes];
        [scope.cluster, scope.group, scope.topic, scope.name] =
            [Field::Cluster, Field::Group, Field::Topic, Field::Name].map(|field| object.name(field));
        (scope.time, scope.owner) = (time, owner);

        let partition = object.count(Field::Partition);
        let mut note = |seen, partition| {
            self.memory.facts.push(PendingEvidence { scope: mark.scopes as u32, seen, partition, line: object.line })
        };
        if let Some(state) = object.state.take() {
            note(*state, None);
        }
        if let Some(members) = object.count(Field::MemberCount) {
            note(Seen::MemberCount { members }, None);
        }
        if let (Some(replicas), Some(in_sync)) = (object.count(Field::Replicas), object.count(Field::InSync)) {
            note(Seen::Replicas { leader: object.count(Field::Leader), replicas, in_sync }, partition);
        }
        if object.count(Field::RowCount).is_some() && self.document.reader.out.records.positions.len() == mark.rows {
            note(Seen::Listed, None);
            self.check_counts(object, mark);
        }
    }

    fn check_counts(&mut self, object: &Object, mark: Checkpoint) {
        let rows = &mut self.document.reader.out.records.positions[mark.rows..];
        let topics =
            || self.memory.scopes[mark.scopes..].iter().map(|scope| scope.topic).filter(|topic| !topic.is_none());
        let lacks_rows = object.count(Field::RowCount).is_some_and(|count| count as usize > rows.len());
        let lacks_topics = object
            .count(Field::TopicCount)
            .map(|count| count as usize)
            .is_some_and(|count| count != rows.len() && count > topics().collect::<HashSet<Name, RandomState>>().len());
        if let Some(holdings) = self.holdings.take_if(|_| object.has(Field::MemberCount)) {
            let owners: HashMap<(Name, u32), OwnerId, RandomState> = holdings.into_iter().collect();
            for row in rows {
                let above = &self.memory.scopes[self.memory.scopes[row.block as usize].parent as usize];
                let topic = row.topic.or(above.topic).or(above.name);
                row.owner = owners.get(&(topic, row.partition)).copied().unwrap_or(OwnerId::NOBODY);
            }
        }
        if lacks_rows || lacks_topics {
            self.document.problems.add(object.line, Issue::PartialExport);
        }
    }

    fn row(&mut self, object: &Object, slot: Slot, mark: Checkpoint) -> Option<Position> {
        let has_offsets =
            object.has_any(&OFFSETS) || matches!(self.treatment, Treatment::CommitLog) && object.has(Field::Partition);
        if !has_offsets && !object.has_any(&[Field::Lag, Field::TotalLag]) {
            if object.has(Field::Partition) && self.follows_a_row(mark) {
                self.document.problems.add(object.line, Issue::LineSkipped);
            }
            return None;
        }
        let keyed = self.partition_key(slot);
        let is_listed = slot.key.is_some_and(|key| self.memory.keys.get(key).heading == KeyHint::Structure);
        let partition = match (object.has(Field::Partition), keyed, self.treatment) {
            (true, ..) if object.number(Field::Partition) == Some(-1) && slot.index.is_none() && slot.key.is_some() => {
                return None;
            }
            (true, ..) => object.count(Field::Partition).filter(|number| *number <= i32::MAX as u32),
            (_, Some((_, partition)), _) => Some(partition),
            (.., Treatment::Indexed) => slot.index,
            _ if is_listed && object.has(Field::Id) => object.count(Field::Id),
            _ if !has_offsets => Some(WHOLE_TOPIC),
            _ if slot.index.is_none() => return None,
            _ => None,
        };
        let (Some(partition), None) = (partition, object.fault) else {
            self.document.problems.add(object.line, object.fault.unwrap_or(Issue::LineSkipped));
            return None;
        };
        let kind = figures::kind(object, partition, keyed.is_some());
        if matches!(kind, RowKind::Offset { .. }) && object.has(Field::Message) {
            return None;
        }
        let scope = &mut self.memory.scopes[mark.scopes];
        scope.key = scope.key.filter(|_| keyed.is_none());
        (scope.kind, scope.is_keyed) = (kind, keyed.is_some());
        let earlier = object
            .commits
            .iter()
            .rev()
            .skip(1)
            .rev()
            .map(|(time, offset, _)| Seen::EarlierCommit { offset: *offset, epoch_ms: *time });
        let facts = earlier.map(|seen| PendingEvidence {
            scope: mark.scopes as u32,
            seen,
            partition: Some(partition),
            line: object.line,
        });
        self.memory.facts.extend(facts);
        let topic = keyed.map_or(Name::NONE, |(topic, _)| topic);
        let (owner, offsets) =
            (self.owner(object), figures::offsets(object, partition, self.treatment, &mut self.document.problems));
        Some(Position { topic, partition, owner, line: object.line, offsets, ..Position::default() })
    }

    /// Whether the last row stands in the same container as the object that opened at `mark`.
    fn follows_a_row(&mut self, mark: Checkpoint) -> bool {
        let last = self.rows().last().map(|row| row.block as usize).filter(|scope| scope + 1 == mark.scopes);
        let place = |scope: usize| (self.memory.scopes[scope].parent, self.memory.scopes[scope].key);
        last.is_some_and(|last| place(last) == place(mark.scopes))
    }

    fn partition_key(&mut self, slot: Slot) -> Option<(Name, u32)> {
        let key = slot.key.filter(|_| slot.index.is_none())?;
        let (topic, partition) = self.memory.keys.get(key).partition?;
        Some((self.document.reader.name(&self.memory.keys.text(key)[..topic]), partition))
    }

    fn owner(&mut self, object: &Object) -> OwnerId {
        if !object.has_any(&[Field::Member, Field::Host, Field::Client]) {
            return OwnerId::UNKNOWN;
        }
        let owner = Owner {
            member: object.name(Field::Member),
            host: object.name(Field::Host),
            client: object.name(Field::Client),
        };
        match self.memory.owner {
            Some((last, id)) if last == owner => id,
            _ => self.memory.owner.insert((owner, self.document.reader.out.records.owners.intern(owner))).1,
        }
    }

    fn moment(&mut self, stamp: TimeValue, line: Line) -> Option<Moment> {
        let moment = match (stamp, self.memory.time) {
            (_, Some((last, moment))) if last == stamp => moment,
            (TimeValue::Epoch(moment), _) => Some(moment),
            (TimeValue::Spelled(time), _) => self.document.reader.moment(&time, line),
            (TimeValue::Unreadable, _) => None,
        };
        self.memory.time = Some((stamp, moment));
        if moment.is_none() {
            self.document.problems.add(line, Issue::UnreadableTime);
        }
        moment
    }
}
