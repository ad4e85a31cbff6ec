//! Interned names and members, so that a row holds no string of its own.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// A group, topic, host or other name. The default is the empty name, which stands for "not given".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

impl Name {
    pub const NONE: Name = Name(0);

    pub fn is_none(self) -> bool {
        self == Name::NONE
    }

    /// This name, or `fallback` when it is not given.
    pub fn or(self, fallback: Name) -> Name {
        if self.is_none() { fallback } else { self }
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Whether Kafka would accept it as the name of a topic.
pub fn is_topic_name(text: &str) -> bool {
    (1..=255).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
}

/// All texts lie in one buffer: a cluster's dump has a million member ids, and a box for each is slow to make and find.
#[derive(Debug)]
pub struct Names {
    buffer: String,
    /// Where each name starts, and where the last one ends.
    bounds: Vec<u32>,
    /// Each name with its hash, so that growing reads no text.
    table: HashTable<(Name, u32)>,
    hasher: RandomState,
}

impl Default for Names {
    fn default() -> Self {
        Names { buffer: String::new(), bounds: vec![0, 0], table: HashTable::new(), hasher: RandomState::default() }
    }
}

/// The table wants its bits at both ends.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        let hash = self.hasher.hash_one(text) as u32;
        self.find_hashed(text, hash).unwrap_or_else(|| {
            let name = Name(self.count() as u32);
            self.buffer.push_str(text);
            self.bounds.push(self.buffer.len() as u32);
            self.table.insert_unique(spread(hash), (name, hash), |(_, hash)| spread(*hash));
            name
        })
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.find_hashed(text, self.hasher.hash_one(text) as u32)
    }

    fn find_hashed(&self, text: &str, hash: u32) -> Option<Name> {
        let found = || self.table.find(spread(hash), |(name, other)| *other == hash && self.text(*name) == text);
        if text.is_empty() { Some(Name::NONE) } else { found().map(|(name, _)| *name) }
    }

    #[inline(always)]
    pub fn text(&self, name: Name) -> &str {
        &self.buffer[self.bounds[name.index()] as usize..self.bounds[name.index() + 1] as usize]
    }

    pub fn given(&self, name: Name) -> Option<&str> {
        (!name.is_none()).then(|| self.text(name))
    }

    /// In the order of [`Name::index`].
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.count() as u32).map(|index| self.text(Name(index)))
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }
}

/// Who holds a partition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OwnerId(u32);

impl OwnerId {
    /// The input has no owner columns, or they were cut off.
    pub const UNKNOWN: OwnerId = OwnerId(0);
    /// The input says that no member holds the partition.
    pub const NOBODY: OwnerId = OwnerId(1);
    /// An empty cell. The timeline reads it as nobody beside rows that have owners, and as unknown otherwise.
    pub const BLANK: OwnerId = OwnerId(2);
    const FIRST_MEMBER: u32 = 3;

    pub fn is_member(self) -> bool {
        self.0 >= Self::FIRST_MEMBER
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owner {
    pub member: Name,
    pub host: Name,
    pub client: Name,
}

#[derive(Debug, Default)]
pub struct Owners {
    list: Vec<Owner>,
    /// By the index of a member id, the first owner that has it. Nearly always that is the only one.
    first_with_member: Vec<OwnerId>,
    others: HashMap<Owner, OwnerId>,
}

impl Owners {
    pub fn intern(&mut self, owner: Owner) -> OwnerId {
        if owner == Owner::default() {
            return OwnerId::BLANK;
        }
        let (place, next) = (owner.member.index(), OwnerId(self.list.len() as u32 + OwnerId::FIRST_MEMBER));
        self.first_with_member.resize(self.first_with_member.len().max(place + 1), OwnerId::UNKNOWN);
        let id = match self.first_with_member[place] {
            OwnerId::UNKNOWN => {
                self.first_with_member[place] = next;
                next
            }
            first if self.get(first) == owner => first,
            _ => *self.others.entry(owner).or_insert(next),
        };
        if id == next {
            self.list.push(owner);
        }
        id
    }

    /// The member's names; all are empty when `id` is not a member.
    pub fn get(&self, id: OwnerId) -> Owner {
        id.0.checked_sub(OwnerId::FIRST_MEMBER).map(|index| self.list[index as usize]).unwrap_or_default()
    }
}
