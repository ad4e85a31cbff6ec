//! 7z archives, whose files are packed together in blocks.

use std::io::Cursor;

use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::seven_zip_size::list_size;
use super::{Files, Unpacker, in_name_order, unread};
use crate::ingest::budget::too_many_entries;
use crate::notice::Issue;

/// Holds the list of as many files as are allowed, with paths of nearly 200 characters.
const LIST_KB: usize = 4 << 10;
/// Holds the dictionary that tools pack the list with.
const LIST_DECODER_KB: usize = 17 << 10;
/// Holds the dictionary of 7-Zip's highest level, which is filled only as far as the files go.
const DECODER_KB: usize = 257 << 10;

impl Unpacker {
    pub(super) fn seven_zip(&mut self, name: &str, packed: &[u8], depth: usize) -> Files {
        let (mut source, password) = (Cursor::new(packed), Password::empty());
        // The library has one limit for the list and its dictionary, so only a measured list gets the larger.
        let limit_kb = match list_size(packed) {
            Some(size) if size > (LIST_KB << 10) as u64 => return Err(too_many_entries(name)),
            Some(_) => LIST_DECODER_KB,
            None => LIST_KB,
        };
        let archive = match Archive::read_with_memory_limit(&mut source, &password, limit_kb) {
            Ok(archive) => archive,
            Err(error) => return unread(name, issue(&error)),
        };
        self.budget.count_entries(name, archive.files.len())?;
        self.budget.check(name, archive.files.iter().map(|file| u128::from(file.size)).sum::<u128>())?;
        let mut entries = Vec::new();
        for block in 0..archive.blocks.len() {
            let decoder = BlockDecoder::new_with_memory_limit(1, DECODER_KB, block, &archive, &password, &mut source);
            let files = decoder.entries().iter().filter(|file| file.has_stream);
            let mut paths = files.map(|file| format!("{name}/{}", file.name)).collect::<Vec<_>>().into_iter();
            let mut refusal = None;
            let outcome = decoder.for_each_entries(&mut |file, stream| {
                let Some(path) = file.has_stream.then(|| paths.next()).flatten() else { return Ok(true) };
                match self.entry(&path, stream, file.size, depth) {
                    Ok(opened) => entries.push((path, opened)),
                    Err(error) => refusal = Some(error),
                }
                Ok(refusal.is_none())
            });
            refusal.map_or(Ok(()), Err)?;
            if let Err(error) = outcome {
                let mut lost: Vec<String> = paths.collect();
                if lost.is_empty() {
                    lost.push(name.to_owned());
                }
                for path in lost {
                    entries.push((path.clone(), unread(&path, issue(&error))?));
                }
            }
        }
        Ok(in_name_order(entries))
    }
}

fn issue(error: &Error) -> Issue {
    match error {
        Error::PasswordRequired => Issue::Encrypted,
        // The cipher is not compiled in, so it is met as an unknown method.
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => Issue::Encrypted,
        Error::UnsupportedCompressionMethod(_) | Error::MaxMemLimited { .. } => Issue::UnknownPacking,
        _ => Issue::BrokenArchive,
    }
}
