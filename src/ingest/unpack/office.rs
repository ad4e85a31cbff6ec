//! Opens a workbook or a document within the limits, and gives each sheet as a file.

use std::io::copy;

use super::{Files, Unpacker};
use crate::ingest::budget::Fault;
use crate::ingest::documents::{LineWriter, Package, Parts, pictures, read_compound, without_margin};
use crate::ingest::{Bytes, File};
use crate::notice::Issue;

impl Unpacker {
    pub(super) fn package(&mut self, name: &str, package: Package, mut parts: Parts<'_>) -> Files {
        // The libraries unpack what they need unchecked, so every part is measured first.
        let size = self.budget.measure(name, |sink| {
            for index in 0..parts.len() {
                // Damage is told when the part is read.
                let _ = parts.by_index(index).map(|mut part| copy(&mut part, sink));
            }
        })?;
        let left = self.budget.check(name, size)?;
        let mut files = self.document(name, |layout| package.read(&mut parts, layout))?;
        self.budget.bytes = self.budget.bytes.min(left);
        files.extend(pictures(&parts).map(|path| File::unread(&format!("{name}/{path}"), Issue::Image)));
        Ok(files)
    }

    pub(super) fn compound(&mut self, name: &str, bytes: &[u8]) -> Files {
        self.document(name, |layout| read_compound(bytes, layout))
    }

    fn document(&mut self, name: &str, mut read: impl FnMut(&mut LineWriter<'_>) -> Result<(), Fault>) -> Files {
        let mut sheets = Vec::new();
        let (mut text, fault) = self.budget.collect(name, |sink| {
            let mut layout = LineWriter::new(sink);
            let outcome = read(&mut layout);
            sheets = layout.finish()?;
            outcome
        })?;
        self.budget.count_entries(name, sheets.len())?;
        let named = sheets.into_iter().map(|(sheet, start)| (format!("{name}/{sheet}"), start));
        let mut files = Vec::new();
        for (path, start) in [(name.to_owned(), 0)].into_iter().chain(named).rev() {
            let sheet = without_margin(&text[start..]);
            text.truncate(start);
            text.shrink_to_fit();
            if !sheet.trim_ascii().is_empty() {
                files.push(File::new(&path, Bytes::of_text(&sheet)));
            }
        }
        files.extend(fault.map(|issue| File::unread(name, issue)));
        files.reverse();
        if files.is_empty() {
            files.push(File::new(name, Bytes::new([])));
        }
        self.keep(files)
    }
}
