//! OpenDocument sheets and texts. calamine would spell out repeated cells first, which takes a tiny file to gigabytes.

use jiff::SignedDuration;
use quick_xml::events::BytesStart;

use super::Parts;
use super::layout::{LineWriter, clock, number};
use super::xml::{XmlEvent, attribute, count, walk};
use crate::ingest::budget::Fault;
use crate::notice::Issue;

/// More than pads any column of a tool's output.
const MOST_SPACES: usize = 256;

pub fn read(parts: &mut Parts<'_>, layout: &mut LineWriter<'_>) -> Result<(), Fault> {
    walk(&mut parts.by_name("META-INF/manifest.xml")?, &[], &mut |event| match event {
        XmlEvent::Open("encryption-data", _) => Err(Fault(Issue::Encrypted)),
        _ => Ok(()),
    })?;
    let (mut is_workbook, mut rows, mut columns, mut paragraphs) = (false, 1, 1, 0usize);
    // What a cell shows of its value is rounded, and spelled for one country.
    let mut has_value = false;
    walk(&mut parts.by_name("content.xml")?, &["annotation", "tracked-changes", "shapes"], &mut |event| {
        match event {
            XmlEvent::Open("spreadsheet", _) => is_workbook = true,
            XmlEvent::Open("table", tag) if is_workbook => {
                layout.start_sheet(&attribute(tag, "name").unwrap_or_default())?
            }
            XmlEvent::Open("table-row", tag) => {
                rows = count(tag, "number-rows-repeated");
                layout.start_row()?;
            }
            XmlEvent::Open("table-cell" | "covered-table-cell", tag) => {
                columns = count(tag, "number-columns-repeated");
                has_value = value(tag).map(|value| layout.push(&value)).transpose()?.is_some();
            }
            XmlEvent::Close("table-cell" | "covered-table-cell") => {
                has_value = false;
                layout.end_cell(columns)?;
            }
            XmlEvent::Close("table-row") => layout.end_row(rows)?,
            _ if has_value => {}
            XmlEvent::Open("p" | "h", _) => paragraphs += 1,
            XmlEvent::Close("p" | "h") => {
                paragraphs = paragraphs.saturating_sub(1);
                layout.end_line()?;
            }
            XmlEvent::Open("line-break", _) => layout.end_line()?,
            XmlEvent::Open("tab", _) => layout.push("\t")?,
            XmlEvent::Open("s", tag) => layout.push(&" ".repeat(count(tag, "c").min(MOST_SPACES)))?,
            XmlEvent::Text(text) if paragraphs > 0 => layout.push(text)?,
            _ => {}
        }
        Ok(())
    })
}

fn value(cell: &BytesStart<'_>) -> Option<String> {
    match attribute(cell, "value-type")?.as_str() {
        "date" => attribute(cell, "date-value"),
        "time" => {
            let since_midnight: SignedDuration = attribute(cell, "time-value")?.parse().ok()?;
            Some(clock(since_midnight.as_secs_f64().round() as i64))
        }
        "string" => attribute(cell, "string-value").filter(|text| !text.is_empty()),
        _ => attribute(cell, "value")?.parse().ok().map(number),
    }
}
