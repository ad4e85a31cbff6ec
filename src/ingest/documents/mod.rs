//! Turns workbooks, documents and HTML into lines of text, which the formats read like any paste.

mod excel;
pub mod html;
mod layout;
mod open_document;
mod word;
mod xls_size;
mod xlsb_size;
mod xml;

pub use layout::{LineWriter, without_margin};

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::budget::Fault;
use crate::notice::Issue;

pub type Parts<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A zip file that is one document.
#[derive(Clone, Copy)]
pub enum Package {
    Xlsx,
    Xlsb,
    /// With the index of its text.
    Word(usize),
    OpenDocument,
    Other,
}

impl Package {
    pub fn of(parts: &Parts<'_>) -> Option<Package> {
        let has = |name| parts.index_for_name(name).is_some();
        if has("content.xml") && has("META-INF/manifest.xml") {
            return Some(Package::OpenDocument);
        }
        let text = || parts.file_names_raw().position(|name| name.starts_with(b"word/document"));
        has("[Content_Types].xml").then(|| match (has("xl/workbook.xml"), has("xl/workbook.bin")) {
            (true, _) => Package::Xlsx,
            (_, true) => Package::Xlsb,
            _ => text().map_or(Package::Other, Package::Word),
        })
    }

    pub fn read(self, parts: &mut Parts<'_>, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
        match self {
            Package::Xlsx => excel::read_xlsx(parts.clone().into_inner(), layout),
            Package::Xlsb => {
                xlsb_size::check(parts)?;
                excel::read_xlsb(parts.clone().into_inner(), layout)
            }
            Package::Word(index) => word::read(&mut parts.by_index(index)?, layout),
            Package::OpenDocument => open_document::read(parts, layout),
            Package::Other => Err(Fault(Issue::UnknownDocument)),
        }
    }
}

/// The screenshots that were pasted into a document.
pub fn pictures<'a>(parts: &'a Parts<'_>) -> impl Iterator<Item = &'a str> {
    let names = parts.file_names_raw().filter_map(|name| str::from_utf8(name).ok());
    names
        .filter_map(|name| ["word/media/", "xl/media/", "Pictures/"].iter().find_map(|at| name.strip_prefix(at)))
        .filter(|name| !name.is_empty())
}

pub fn read_compound(bytes: &[u8], layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    let mut compound = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let Some(name) = ["Workbook", "Book"].into_iter().find(|name| compound.is_stream(name)) else {
        return Err(Fault(if compound.exists("EncryptedPackage") { Issue::Encrypted } else { Issue::UnknownDocument }));
    };
    let mut records = Vec::new();
    compound.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut records)?;
    layout.expect(xls_size::shared_text(&records))?;
    excel::read_xls(Cursor::new(bytes), layout)
}
