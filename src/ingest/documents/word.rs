//! The paragraphs and tables of a Word document, with tracked changes accepted.

use std::io::Read;

use super::Layout;
use super::xml::{Node, count, walk};
use crate::ingest::budget::Fault;

/// Tab stops, text that was deleted or moved away, earlier formatting, and the second copy of a text box.
const SKIPPED: [&str; 6] = ["tabs", "del", "moveFrom", "tcPrChange", "trPrChange", "Fallback"];

pub fn read(part: &mut dyn Read, layout: &mut Layout<'_>) -> Result<(), Fault> {
    let (mut is_text, mut span) = (false, 1);
    walk(part, &SKIPPED, &mut |node| {
        match node {
            Node::Open("t", _) => is_text = true,
            Node::Close("t") => is_text = false,
            Node::Text(text) if is_text => layout.push(text)?,
            Node::Open("tab", _) => layout.push("\t")?,
            Node::Open("noBreakHyphen", _) => layout.push("-")?,
            Node::Open("br" | "cr", _) | Node::Close("p") => layout.end_line()?,
            Node::Open("tr", _) => layout.start_row()?,
            Node::Open("gridBefore", tag) => layout.end_cell(count(tag, "val"))?,
            Node::Open("gridSpan", tag) => span = count(tag, "val"),
            Node::Close("tc") => {
                layout.end_cell(1)?;
                layout.end_cell(std::mem::replace(&mut span, 1).saturating_sub(1))?;
            }
            Node::Close("tr") => layout.end_row(1)?,
            _ => {}
        }
        Ok(())
    })
}
