//! Interned names and members, so that a row holds no string of its own.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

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

#[derive(Debug)]
pub struct Names(IndexSet<Box<str>, RandomState>);

impl Default for Names {
    fn default() -> Self {
        Names(IndexSet::from_iter(["".into()]))
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| Name(self.0.insert_full(text.into()).0 as u32))
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.0.get_index_of(text).map(|index| Name(index as u32))
    }

    pub fn text(&self, name: Name) -> &str {
        &self.0[name.index()]
    }

    pub fn given(&self, name: Name) -> Option<&str> {
        (!name.is_none()).then(|| self.text(name))
    }

    /// In the order of [`Name::index`].
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|text| &**text)
    }

    pub fn count(&self) -> usize {
        self.0.len()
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
pub struct Owners(IndexSet<Owner, RandomState>);

impl Owners {
    pub fn intern(&mut self, owner: Owner) -> OwnerId {
        if owner == Owner::default() {
            return OwnerId::BLANK;
        }
        OwnerId(self.0.insert_full(owner).0 as u32 + OwnerId::FIRST_MEMBER)
    }

    /// The member's names; all are empty when `id` is not a member.
    pub fn get(&self, id: OwnerId) -> Owner {
        id.0.checked_sub(OwnerId::FIRST_MEMBER).map(|index| self.0[index as usize]).unwrap_or_default()
    }
}
