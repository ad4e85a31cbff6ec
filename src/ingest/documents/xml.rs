//! The tags and text of an XML part, as they stream by.

use std::io::{BufReader, Read};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::ingest::budget::Fault;
use crate::notice::Issue;

/// Names come without their namespace.
pub enum XmlEvent<'a> {
    Open(&'a str, &'a BytesStart<'a>),
    Close(&'a str),
    Text(&'a str),
}

/// Elements named in `skipped` are left out with all that they hold.
pub fn walk(
    part: &mut dyn Read,
    skipped: &[&str],
    visit: &mut dyn FnMut(XmlEvent<'_>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0usize);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) if skipped.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end_into(tag.name(), &mut Vec::new())?;
            }
            Event::Start(tag) => {
                depth += 1;
                visit(XmlEvent::Open(tag.local_name().as_ref(), &tag))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(XmlEvent::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(XmlEvent::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => visit(XmlEvent::Text(&unescape(&format!("&{};", &*name))?))?,
            Event::Eof if depth > 0 => return Err(Fault(Issue::BrokenArchive)),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

pub fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = tag.attributes().with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
    Some(unescape(&found.value).ok()?.into_owned())
}

/// An attribute that counts something, and is 1 when absent.
pub fn count(tag: &BytesStart<'_>, name: &str) -> usize {
    // Parsed at one width, so that the command and the page agree.
    let stated = attribute(tag, name).and_then(|count| count.parse::<u64>().ok());
    stated.map_or(1, |count| count.min(u32::MAX.into()) as usize)
}
