//! A saved mail: the messages in its body, and its attachments.

mod repeats;
mod thread;

pub use repeats::{Letter, set_aside_repeats};

use std::borrow::Cow;

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;
use mail_parser::{Encoding, Message, MessageParser, MessagePart, MimeHeaders, PartType};
use memchr::memmem;

use super::budget::Budget;
use super::documents::{LineWriter, html};
use super::{Bytes, File};
use crate::error::Error;
use crate::notice::Issue;

/// Servers accept no longer header.
const LONGEST_HEADER: usize = 256 << 10;

/// It starts with a header that a mail program wrote, not only the lines that a person would copy from one.
pub fn is_mail(bytes: &[u8]) -> bool {
    let lines = bytes[..bytes.len().min(LONGEST_HEADER)].split(|byte| *byte == b'\n');
    let (mut has_sender, mut is_from_a_program) = (false, false);
    for (index, line) in lines.enumerate() {
        match field_name(line).as_deref() {
            Some("from") => has_sender = true,
            Some("mime-version" | "message-id" | "received" | "content-type") => is_from_a_program = true,
            Some(_) => {}
            None if line.trim_ascii().is_empty() => return has_sender && is_from_a_program,
            None if index > 0 && line[0].is_ascii_whitespace() => {}
            None if index == 0 && line.starts_with(b"From ") => {}
            None => break,
        }
    }
    false
}

fn field_name(line: &[u8]) -> Option<String> {
    let length = line.iter().position(|byte| !byte.is_ascii_graphic() || *byte == b':')?;
    (length > 0 && line[length] == b':').then(|| String::from_utf8_lossy(&line[..length]).to_ascii_lowercase())
}

/// An attachment's bytes, and why they may not be whole.
type Attachment = (Vec<u8>, Option<Issue>);

pub struct Mail {
    /// Oldest first.
    pub letters: Vec<File>,
    pub attachments: Vec<(String, Attachment)>,
}

impl Mail {
    pub fn read(name: &str, bytes: &[u8], budget: &mut Budget) -> Result<Mail, Error> {
        budget.check_entries(name, fewest_parts(bytes))?;
        let Some(message) = MessageParser::default().parse(bytes) else {
            return Ok(Mail { letters: vec![File::unread(name, Issue::BrokenArchive)], attachments: Vec::new() });
        };
        let (plain, rich) =
            (body(name, &message, &message.text_body, budget)?, body(name, &message, &message.html_body, budget)?);
        // Mail programs wrap the plain copy and take its tables apart. But a sender's HTML may be a mere stub.
        let digits = |text: &str| text.bytes().filter(u8::is_ascii_digit).count();
        let text = if digits(&rich) * 2 < digits(&plain) { plain } else { rich };
        let mut letters = thread::letters(name, &text);
        let is_cut = |id: &u32| message.part(*id).is_some_and(|part| part.is_encoding_problem);
        if message.text_body.iter().chain(&message.html_body).any(is_cut) {
            letters.push(File::unread(name, Issue::BrokenArchive));
        }
        budget.count_entries(name, (letters.len() + message.attachments.len()).saturating_sub(1))?;
        let attachments = message.attachments().zip(1..).map(|(part, number)| {
            let own = part.attachment_name().map_or_else(|| format!("attachment {number}"), str::to_owned);
            (format!("{name}/{own}"), attachment(bytes, part))
        });
        Ok(Mail { letters, attachments: attachments.collect() })
    }
}

/// Counted before parsing, which takes many times the size of an empty part.
fn fewest_parts(bytes: &[u8]) -> usize {
    let header = MessageParser::default().parse_headers(bytes);
    let boundary = header.as_ref().and_then(|header| header.content_type()?.attribute("boundary"));
    let bounded = boundary.map_or(0, |boundary| memmem::find_iter(bytes, &format!("\n--{boundary}")).count());
    let is_type = |line: &&[u8]| line.get(..13).is_some_and(|start| start.eq_ignore_ascii_case(b"content-type:"));
    bounded.max(bytes.split(|byte| *byte == b'\n').filter(is_type).count()).saturating_sub(2)
}

fn body(name: &str, message: &Message<'_>, ids: &[u32], budget: &Budget) -> Result<String, Error> {
    let mut text = String::new();
    for part in ids.iter().filter_map(|id| message.part(*id)) {
        text += &match &part.body {
            PartType::Text(plain) => unflowed(plain, part),
            PartType::Html(markup) => String::from_utf8_lossy(&shown(name, markup, budget)?).into_owned().into(),
            _ => continue,
        };
        text.push('\n');
        budget.check(name, text.len())?;
    }
    Ok(text)
}

fn shown(name: &str, markup: &str, budget: &Budget) -> Result<Vec<u8>, Error> {
    let (text, _) = budget.collect(name, |sink| {
        let mut layout = LineWriter::new(sink);
        html::read(markup, &mut layout)?;
        Ok(layout.finish().map(drop)?)
    })?;
    Ok(text)
}

fn parameter<'a>(part: &'a MessagePart<'_>, name: &str) -> Option<&'a str> {
    part.content_type()?.attribute(name)
}

/// In `format=flowed`, a line that ends with a space goes on in the next.
fn unflowed<'a>(text: &'a str, part: &MessagePart<'_>) -> Cow<'a, str> {
    let is = |name, value| parameter(part, name).is_some_and(|given| given.eq_ignore_ascii_case(value));
    if !is("format", "flowed") {
        return text.into();
    }
    let (mut joined, mut open) = (String::new(), None);
    for line in text.lines() {
        let rest = line.trim_start_matches('>');
        let quotes = &line[..line.len() - rest.len()];
        if open != Some(quotes) {
            joined.extend(["\n", quotes]);
        } else if is("delsp", "yes") {
            joined.pop();
        }
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        joined += rest;
        open = (rest.ends_with(' ') && rest != "-- ").then_some(quotes);
    }
    joined.split_off(joined.len().min(1)).into()
}

/// A file is taken as it was sent, so that its own mark or the encoding option decides, unless the mail knows better.
fn attachment(mail: &[u8], part: &MessagePart<'_>) -> Attachment {
    let sent = mail.get(part.offset_body as usize..part.offset_end as usize).unwrap_or_default();
    let has_charset = parameter(part, "charset").is_some_and(|charset| !charset.eq_ignore_ascii_case("us-ascii"));
    let bytes = match (&part.body, part.encoding) {
        (PartType::Binary(bytes) | PartType::InlineBinary(bytes), _) => Some(bytes.to_vec()),
        (PartType::Text(text), _) if has_charset && !text.contains(['\0', char::REPLACEMENT_CHARACTER]) => {
            Some(Bytes::of_text(text.trim_start_matches('\u{feff}').as_bytes()).to_vec())
        }
        (_, Encoding::Base64) => base64_decode(sent),
        (_, Encoding::QuotedPrintable) => quoted_printable_decode(sent),
        (_, Encoding::None) => Some(sent.to_vec()),
    };
    let is_broken = bytes.is_none() || part.is_encoding_problem;
    (bytes.unwrap_or_default(), is_broken.then_some(Issue::BrokenArchive))
}
