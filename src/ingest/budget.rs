//! The limits on unpacked size and entries, and the buffer that keeps to them.

use std::io::{self, Write};

use super::File;
use crate::error::Error;
use crate::locale::say;
use crate::notice::Issue;
use crate::settings::{MAX_ARCHIVE_ENTRIES, MAX_INPUT_BYTES};

/// Output past this size is measured before it is kept, so that a bomb costs no memory.
const KEPT_UNMEASURED: usize = 16 << 20;

/// What is left of the limits.
#[derive(Debug)]
pub struct Budget {
    pub(super) bytes: usize,
    entries: usize,
}

/// Why a file could not be read to its end. Any library's error means damage, unless it is told apart.
pub struct Fault(pub Issue);

impl<E: std::error::Error> From<E> for Fault {
    fn from(_: E) -> Fault {
        Fault(Issue::BrokenArchive)
    }
}

impl Budget {
    pub fn after<'a>(files: impl Iterator<Item = &'a File>) -> Budget {
        let held: usize = files.map(|file| file.bytes.len()).sum();
        Budget { bytes: MAX_INPUT_BYTES.saturating_sub(held), entries: MAX_ARCHIVE_ENTRIES }
    }

    /// What would be left after `bytes`.
    pub(super) fn check(&self, name: &str, bytes: impl TryInto<usize>) -> Result<usize, Error> {
        bytes.try_into().ok().and_then(|bytes| self.bytes.checked_sub(bytes)).ok_or_else(|| too_large(name))
    }

    pub(super) fn count_entries(&mut self, name: &str, entries: usize) -> Result<(), Error> {
        self.entries = self.check_entries(name, entries)?;
        Ok(())
    }

    pub(super) fn check_entries(&self, name: &str, entries: usize) -> Result<usize, Error> {
        self.entries.checked_sub(entries).ok_or_else(|| too_many_entries(name))
    }

    /// What `write` gives, up to any fault. It is called again if that is much, since stated sizes can lie.
    pub(super) fn collect(
        &self,
        name: &str,
        mut write: impl FnMut(&mut Sink) -> Result<(), Fault>,
    ) -> Result<(Vec<u8>, Option<Issue>), Error> {
        let mut sink = Sink { kept: Vec::new(), size: 0, keeps: KEPT_UNMEASURED, allows: self.bytes };
        let fault = write(&mut sink).err();
        self.check(name, sink.size)?;
        if sink.size > sink.keeps {
            sink = Sink { kept: Vec::with_capacity(sink.size), size: 0, keeps: sink.size, ..sink };
            // It ends as it did the first time.
            let _ = write(&mut sink);
        }
        Ok((sink.kept, fault.map(|fault| fault.0)))
    }

    /// How much `write` gives, up to any fault.
    pub(super) fn measure(&self, name: &str, write: impl FnOnce(&mut Sink)) -> Result<usize, Error> {
        let mut sink = Sink { kept: Vec::new(), size: 0, keeps: 0, allows: self.bytes };
        write(&mut sink);
        self.check(name, sink.size).map(|_| sink.size)
    }
}

pub fn too_many_entries(name: &str) -> Error {
    Error::limit(say!(
        "{name} is past the limit of {limit} archive entries. Unpack it and give only the files about lag.",
        "{name}超出了压缩包最多{limit}个条目的限制。请解压后只提供与积压有关的文件。",
        name = name,
        limit = MAX_ARCHIVE_ENTRIES
    ))
}

pub fn too_large(name: &str) -> Error {
    Error::limit(say!(
        "{name} is past the limit of 512 MB of input after unpacking. Give fewer groups or a shorter period.",
        "{name}超出了解压后最多 512 MB 的输入限制。请减少消费组数量或缩短时间范围。",
        name = name
    ))
}

/// Takes unpacked bytes, and fails past the limit.
pub struct Sink {
    kept: Vec<u8>,
    size: usize,
    keeps: usize,
    allows: usize,
}

impl Sink {
    pub fn size(&self) -> usize {
        self.size
    }

    /// Fails if `bytes` more would not fit, and the whole file is then refused.
    pub fn expect(&mut self, bytes: usize) -> io::Result<()> {
        if self.size.saturating_add(bytes) > self.allows {
            self.size = usize::MAX;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        Ok(())
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.expect(bytes.len())?;
        self.size += bytes.len();
        if self.size <= self.keeps {
            self.kept.extend_from_slice(bytes);
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
