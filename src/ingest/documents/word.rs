//! The paragraphs and tables of a Word document, with tracked changes accepted.

use std::io::Read;

use super::LineWriter;
use super::xml::{XmlEvent, count, walk};
use crate::ingest::budget::Fault;

/// Tab stops, text that was deleted or moved away, earlier formatting, and the second copy of a text box.
const SKIPPED: [&str; 6] = ["tabs", "del", "moveFrom", "tcPrChange", "trPrChange", "Fallback"];

pub fn read(part: &mut dyn Read, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    let (mut is_text, mut span) = (false, 1);
    walk(part, &SKIPPED, &mut |event| {
        match event {
            XmlEvent::Open("t", _) => is_text = true,
            XmlEvent::Close("t") => is_text = false,
            XmlEvent::Text(text) if is_text => layout.push(text)?,
            XmlEvent::Open("tab", _) => layout.push("\t")?,
            XmlEvent::Open("noBreakHyphen", _) => layout.push("-")?,
            XmlEvent::Open("br" | "cr", _) | XmlEvent::Close("p") => layout.end_line()?,
            XmlEvent::Open("tr", _) => layout.start_row()?,
            XmlEvent::Open("gridBefore", tag) => layout.end_cell(count(tag, "val"))?,
            XmlEvent::Open("gridSpan", tag) => span = count(tag, "val"),
            XmlEvent::Close("tc") => {
                layout.end_cell(1)?;
                layout.end_cell(std::mem::replace(&mut span, 1).saturating_sub(1))?;
            }
            XmlEvent::Close("tr") => layout.end_row(1)?,
            _ => {}
        }
        Ok(())
    })
}
