//! Opens whatever holds other files, in memory and within the limits. What cannot be opened gets a notice.

mod archives;
mod kind;
mod office;
mod seven_zip;
mod seven_zip_size;
mod stream;

use super::budget::Budget;
use super::mail::Mail;
use super::{Bytes, File, name_order, saved_report};
use crate::error::Error;
use crate::notice::Issue;
use crate::settings::MAX_ARCHIVE_DEPTH;
use kind::{FileKind, is_tar, kind};
use stream::Codec;

/// Fails only past the limit on size or on entries.
type Files = Result<Vec<File>, Error>;

/// The files in `bytes`: the input itself, or what it holds.
pub fn unpack(name: &str, bytes: Bytes, budget: Budget) -> Files {
    Unpacker { budget }.open(name, bytes, 0)
}

struct Unpacker {
    budget: Budget,
}

impl Unpacker {
    /// `depth` counts the containers around the file. A sheet or a document holds no files, so it is not one.
    fn open(&mut self, name: &str, bytes: Bytes, depth: usize) -> Files {
        match kind(&bytes) {
            FileKind::Text => self.text(name, bytes),
            FileKind::Unreadable(issue) => unread(name, issue),
            FileKind::Compound => self.compound(name, &bytes),
            FileKind::Zip => self.zip(name, &bytes, depth + 1),
            _ if depth >= MAX_ARCHIVE_DEPTH => unread(name, Issue::TooDeep),
            FileKind::Stream(codec) => self.stream(name, codec, &bytes, depth + 1),
            FileKind::Tar => self.tar(name, &bytes, depth + 1),
            FileKind::SevenZip => self.seven_zip(name, &bytes, depth + 1),
            FileKind::Mail => self.mail(name, &bytes, depth + 1),
        }
    }

    /// Unpacked bytes count against the limit even when they turn out not to be text.
    fn open_unpacked(&mut self, name: &str, (bytes, fault): (Vec<u8>, Option<Issue>), depth: usize) -> Files {
        let left = self.budget.check(name, bytes.len())?;
        let mut files = Vec::from_iter(fault.map(|issue| File::unread(name, issue)));
        if fault.is_none() || !bytes.is_empty() {
            files.extend(self.open(name, Bytes::new(bytes), depth)?);
        }
        self.budget.bytes = self.budget.bytes.min(left);
        Ok(files)
    }

    fn text(&mut self, name: &str, bytes: Bytes) -> Files {
        match saved_report::embedded_case(&bytes) {
            Some(Ok(packed)) => self.stream(name, Codec::Gzip, &packed, MAX_ARCHIVE_DEPTH),
            Some(Err(issue)) => unread(name, issue),
            None => self.keep(vec![File::new(name, bytes)]),
        }
    }

    fn keep(&mut self, files: Vec<File>) -> Files {
        for file in &files {
            self.budget.bytes = self.budget.check(&file.name, file.bytes.len())?;
        }
        Ok(files)
    }

    fn stream(&mut self, name: &str, codec: Codec, packed: &[u8], depth: usize) -> Files {
        let (bytes, fault) = self.budget.collect(name, |sink| codec.unpack(packed, sink))?;
        // A tar.gz is one archive, not two.
        let depth = if is_tar(&bytes) { depth - 1 } else { depth };
        self.open_unpacked(name, (bytes, fault), depth)
    }

    fn mail(&mut self, name: &str, bytes: &[u8], depth: usize) -> Files {
        let Mail { letters, attachments } = Mail::read(name, bytes, &mut self.budget)?;
        let mut files = self.keep(letters)?;
        let mut entries = Vec::new();
        for (path, unpacked) in attachments {
            let opened = self.open_unpacked(&path, unpacked, depth)?;
            entries.push((path, opened));
        }
        files.extend(in_name_order(entries));
        Ok(files)
    }
}

fn unread(name: &str, issue: Issue) -> Files {
    Ok(vec![File::unread(name, issue)])
}

/// Snapshots without times are taken in the order given, and an archive's own order is the disk's.
fn in_name_order(mut entries: Vec<(String, Vec<File>)>) -> Vec<File> {
    entries.sort_by(|(a, _), (b, _)| name_order(a, b));
    entries.into_iter().flat_map(|(_, files)| files).collect()
}
