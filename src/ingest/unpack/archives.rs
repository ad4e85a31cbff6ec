//! Zip and tar archives.

use std::io::{Cursor, Read, copy};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Files, Unpacker, in_name_order, unread};
use crate::ingest::budget::Fault;
use crate::ingest::documents::Package;
use crate::notice::Issue;
use crate::settings::MAX_ARCHIVE_DEPTH;

impl Unpacker {
    pub(super) fn zip(&mut self, name: &str, packed: &[u8], depth: usize) -> Files {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(packed)) else { return unread(name, Issue::BrokenArchive) };
        let package = Package::of(&archive);
        if package.is_none() && depth > MAX_ARCHIVE_DEPTH {
            return unread(name, Issue::TooDeep);
        }
        self.budget.count_entries(name, archive.len())?;
        self.budget.check(name, archive.decompressed_size().unwrap_or(0))?;
        if let Some(package) = package {
            return self.package(name, package, archive);
        }
        let paths = archive.file_names_raw().map(|path| format!("{name}/{}", String::from_utf8_lossy(path)));
        let paths: Vec<_> = paths.enumerate().filter(|(_, path)| !path.ends_with(['/', '\\'])).collect();
        let mut entries = Vec::new();
        for (index, path) in paths {
            let unpacked = self.budget.collect(&path, |sink| {
                if archive.by_index_raw(index)?.encrypted() {
                    return Err(Fault(Issue::Encrypted));
                }
                copy(&mut archive.by_index(index).map_err(zip_fault)?, sink)?;
                Ok(())
            })?;
            let opened = self.open_unpacked(&path, unpacked, depth)?;
            entries.push((path, opened));
        }
        Ok(in_name_order(entries))
    }

    pub(super) fn tar(&mut self, name: &str, packed: &[u8], depth: usize) -> Files {
        let (mut archive, mut entries) = (tar::Archive::new(packed), Vec::new());
        for entry in archive.entries().into_iter().flatten() {
            let Ok(entry) = entry else {
                entries.push((name.to_owned(), unread(name, Issue::BrokenArchive)?));
                break;
            };
            self.budget.count_entries(name, 1)?;
            if entry.header().entry_type().is_file() {
                let path = format!("{name}/{}", String::from_utf8_lossy(&entry.path_bytes()));
                let size = entry.size();
                let opened = self.entry(&path, entry, size, depth)?;
                entries.push((path, opened));
            }
        }
        Ok(in_name_order(entries))
    }

    /// Opens an entry that can be read only once, and is no longer than it says.
    pub(super) fn entry(&mut self, path: &str, stream: impl Read, size: u64, depth: usize) -> Files {
        self.budget.check(path, size)?;
        let mut bytes = Vec::with_capacity(size as usize);
        let is_whole = { stream }.read_to_end(&mut bytes).is_ok() && bytes.len() as u64 == size;
        bytes.shrink_to_fit();
        self.open_unpacked(path, (bytes, (!is_whole).then_some(Issue::BrokenArchive)), depth)
    }
}

fn zip_fault(error: ZipError) -> Fault {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Fault(Issue::UnknownPacking),
        other => other.into(),
    }
}
