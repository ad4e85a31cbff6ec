//! Opens gz, zip and tar bundles in memory, within the limits. Content decides, never the name.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::saved_report;
use crate::error::Error;
use crate::locale::say;
use crate::notice::Issue;
use crate::settings::{MAX_ARCHIVE_DEPTH, MAX_ARCHIVE_ENTRIES, MAX_INPUT_BYTES};

/// Bytes in any owner, such as a vector or a mapped file.
pub struct Bytes(Box<dyn AsRef<[u8]> + Send + Sync>);

impl Bytes {
    pub fn new(owner: impl AsRef<[u8]> + Send + Sync + 'static) -> Bytes {
        Bytes(Box::new(owner))
    }
}

impl std::ops::Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

pub struct File {
    pub name: String,
    pub bytes: Bytes,
    /// Why it cannot be read as text, or not wholly.
    pub issue: Option<Issue>,
}

/// What is left of the limits.
#[derive(Debug)]
pub struct Budget {
    bytes: usize,
    entries: usize,
}

impl Budget {
    pub fn after<'a>(files: impl Iterator<Item = &'a File>) -> Budget {
        files.fold(Budget { bytes: MAX_INPUT_BYTES, entries: MAX_ARCHIVE_ENTRIES }, |left, file| Budget {
            bytes: left.bytes.saturating_sub(file.bytes.len()),
            ..left
        })
    }

    fn spend(&mut self, name: &str, bytes: u64) -> Result<(), Error> {
        let left = usize::try_from(bytes).ok().and_then(|bytes| self.bytes.checked_sub(bytes));
        self.bytes = left.ok_or_else(|| too_large(name))?;
        Ok(())
    }

    fn count_entries(&mut self, name: &str, entries: usize) -> Result<(), Error> {
        self.entries = self.entries.checked_sub(entries).ok_or_else(|| {
            Error::limit(say!(
                "{name} is past the limit of {limit} archive entries. Unpack it and give only the files about lag.",
                "{name}超出了压缩包最多{limit}个条目的限制。请解压后只提供与积压有关的文件。",
                name = name,
                limit = MAX_ARCHIVE_ENTRIES
            ))
        })?;
        Ok(())
    }
}

pub fn too_large(name: &str) -> Error {
    Error::limit(say!(
        "{name} is past the limit of 512 MB of input after unpacking. Give fewer groups or a shorter period.",
        "{name}超出了解压后最多 512 MB 的输入限制。请减少消费组数量或缩短时间范围。",
        name = name
    ))
}

/// The files in `bytes`: the input itself, or the entries of an archive.
pub fn unpack(name: &str, bytes: Bytes, budget: Budget) -> Result<Vec<File>, Error> {
    let mut unpacker = Unpacker { budget, files: Vec::new() };
    unpacker.open(name, bytes, 0)?;
    Ok(unpacker.files)
}

struct Unpacker {
    budget: Budget,
    files: Vec<File>,
}

impl Unpacker {
    fn open(&mut self, name: &str, bytes: Bytes, depth: usize) -> Result<(), Error> {
        let open = match &*bytes {
            [0x1f, 0x8b, ..] => Self::gzip,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::zip,
            bytes if is_tar(bytes) => Self::tar,
            _ => return self.plain(name, bytes),
        };
        if depth == MAX_ARCHIVE_DEPTH {
            return Err(Error::limit(say!(
                "{name} is past the limit of archives nested two deep. Unpack it first.",
                "{name}超出了压缩包最多嵌套两层的限制。请先解压。",
                name = name
            )));
        }
        open(self, name, &bytes, depth + 1)
    }

    fn plain(&mut self, name: &str, bytes: Bytes) -> Result<(), Error> {
        if let Some(embedded) = saved_report::embedded_case(&bytes) {
            return match embedded {
                Ok(packed) => self.gzip(name, &packed, MAX_ARCHIVE_DEPTH),
                Err(issue) => self.keep(name, Bytes::new([]), Some(issue)),
            };
        }
        match unreadable(&bytes) {
            Some(issue) => self.keep(name, Bytes::new([]), Some(issue)),
            None => self.keep(name, bytes, None),
        }
    }

    fn keep(&mut self, name: &str, bytes: Bytes, issue: Option<Issue>) -> Result<(), Error> {
        self.budget.spend(name, bytes.len() as u64)?;
        self.files.push(File { name: name.to_owned(), bytes, issue });
        Ok(())
    }

    /// Reads one packed stream. What was read before any damage is kept.
    fn inflate(&mut self, name: &str, stream: impl Read, expected: u64) -> Result<Bytes, Error> {
        let allowed = self.budget.bytes as u64;
        if expected > allowed {
            return Err(too_large(name));
        }
        let mut bytes = Vec::with_capacity(expected as usize);
        if stream.take(allowed + 1).read_to_end(&mut bytes).is_err() {
            self.keep(name, Bytes::new([]), Some(Issue::BrokenArchive))?;
        }
        Ok(Bytes::new(bytes))
    }

    /// Unpacked bytes count against the limit even when they turn out not to be text.
    fn open_entry(&mut self, name: &str, bytes: Bytes, depth: usize) -> Result<(), Error> {
        let (size, before) = (bytes.len(), self.budget.bytes);
        if size > before {
            return Err(too_large(name));
        }
        self.open(name, bytes, depth)?;
        self.budget.bytes = self.budget.bytes.min(before - size);
        Ok(())
    }

    fn gzip(&mut self, name: &str, packed: &[u8], depth: usize) -> Result<(), Error> {
        // The trailer's size can lie, so a first pass measures without keeping anything: a bomb costs no memory.
        let mut size = 0;
        let (mut stream, mut buffer) = (MultiGzDecoder::new(packed), vec![0; 1 << 18]);
        while let (Ok(read @ 1..), true) = (stream.read(&mut buffer), size <= self.budget.bytes as u64) {
            size += read as u64;
        }
        let bytes = self.inflate(name, MultiGzDecoder::new(packed), size)?;
        // A tar.gz is one archive, not two.
        if is_tar(&bytes) { self.tar(name, &bytes, depth) } else { self.open_entry(name, bytes, depth) }
    }

    fn zip(&mut self, name: &str, packed: &[u8], depth: usize) -> Result<(), Error> {
        let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(packed)) else {
            return self.keep(name, Bytes::new([]), Some(Issue::BrokenArchive));
        };
        if archive.index_for_name("[Content_Types].xml").is_some() {
            return self.keep(name, Bytes::new([]), Some(Issue::Binary));
        }
        self.budget.count_entries(name, archive.len())?;
        if archive.decompressed_size().is_some_and(|size| size > self.budget.bytes as u128) {
            return Err(too_large(name));
        }
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            match archive.by_index(index) {
                Ok(entry) if entry.is_dir() => {}
                Ok(entry) => entries.push((format!("{name}/{}", String::from_utf8_lossy(entry.name_raw())), index)),
                Err(_) => self.keep(name, Bytes::new([]), Some(Issue::BrokenArchive))?,
            }
        }
        for (path, index) in entries {
            if let Ok(entry) = archive.by_index(index) {
                let size = entry.size();
                let bytes = self.inflate(&path, entry, size)?;
                self.open_entry(&path, bytes, depth)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, name: &str, packed: &[u8], depth: usize) -> Result<(), Error> {
        let mut archive = tar::Archive::new(packed);
        for entry in archive.entries().into_iter().flatten() {
            let Ok(entry) = entry else { return self.keep(name, Bytes::new([]), Some(Issue::BrokenArchive)) };
            self.budget.count_entries(name, 1)?;
            if entry.header().entry_type().is_file() {
                let path = format!("{name}/{}", String::from_utf8_lossy(&entry.path_bytes()));
                let size = entry.size();
                let bytes = self.inflate(&path, entry, size)?;
                self.open_entry(&path, bytes, depth)?;
            }
        }
        Ok(())
    }
}

fn is_tar(bytes: &[u8]) -> bool {
    bytes.get(257..262) == Some(b"ustar") && bytes[..257].contains(&0)
}

fn unreadable(bytes: &[u8]) -> Option<Issue> {
    let pictures: [&[u8]; 6] = [b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"];
    if pictures.iter().any(|magic| bytes.starts_with(magic)) || bytes.get(8..12) == Some(b"WEBP") {
        return Some(Issue::Image);
    }
    bytes.starts_with(b"%PDF-").then_some(Issue::Binary)
}
