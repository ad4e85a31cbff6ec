//! The page has no command line: there, our sentences name a field or a tab by its label, as a link.
//!
//! A template is reworded before its facts are filled in, so the user's text is never searched for flags. The link
//! then travels through plain strings as a mark, between two characters that Unicode keeps for a program's own use.

mod labels;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use labels::{CHOICES, COMMANDS, FIELDS, FieldLabel, SHARED_FLAGS};

use super::Lang;

const OPEN: char = '\u{fdd0}';
const CLOSE: char = '\u{fdd1}';

/// Part of a sentence.
#[derive(Debug, PartialEq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece {
    pub text: String,
    /// `#field/NAME`, or the address of a tab.
    pub href: Option<String>,
}

fn find(labels: &[FieldLabel], name: &str) -> Option<FieldLabel> {
    labels.iter().copied().find(|label| label.0 == name)
}

fn command(name: &str) -> Option<(FieldLabel, &'static str)> {
    COMMANDS.iter().copied().find(|(label, _)| label.0 == name)
}

fn mark(name: &str, lang: Lang) -> String {
    format!("“{OPEN}{}:{name}{CLOSE}”", lang.pick("en", "zh"))
}

/// The link to the field for an option, if the page has one.
pub fn field(name: &str, lang: Lang) -> Option<String> {
    find(FIELDS, name).map(|_| mark(name, lang))
}

/// A value as its menu shows it.
pub fn choice(value: &str, lang: Lang) -> &str {
    find(CHOICES, value).map_or(value, |(_, en, zh)| lang.pick(en, zh))
}

/// `template` with links in place of our flags and commands. It must be our own text.
pub fn reword(template: &str, lang: Lang) -> String {
    let (mut text, mut rest, mut is_in_other_command) = (String::new(), template, false);
    while let Some(next) = rest.chars().next() {
        let starts_word = !text.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-');
        let ours =
            (starts_word && !is_in_other_command).then(|| take_command(rest, lang).or_else(|| take_flag(rest, lang)));
        if let Some((link, after)) = ours.flatten() {
            // Chinese sets no space around quotation marks.
            text.truncate(lang.pick(text.len(), text.trim_end().len()));
            text += &link;
            rest = if lang == Lang::Zh && link.ends_with(['”', '）']) { after.trim_start() } else { after };
            continue;
        }
        // One of Kafka's tools, or a flag that is not ours, starts another program's command. Its flags stay.
        let ends_command = !next.is_ascii() || [". ", ", ", "; "].iter().any(|stop| rest.starts_with(stop));
        is_in_other_command =
            (is_in_other_command || rest.starts_with("--") || rest.starts_with(".sh --")) && !ends_command;
        text.push(next);
        rest = &rest[next.len_utf8()..];
    }
    text
}

/// The first word without the punctuation after it, and the rest.
fn take_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_ascii_graphic()).unwrap_or(text.len());
    text.split_at(text[..end].trim_end_matches(['.', ',', ';', ':', ')']).len())
}

fn take_command(text: &str, lang: Lang) -> Option<(String, &str)> {
    let (name, rest) = take_word(text.strip_prefix("laglens ")?);
    let link = command(name).map(|_| mark(name, lang))?;
    Some(match rest.strip_prefix(' ').and_then(|rest| take_flag(rest, lang)) {
        Some((flag, rest)) => (lang.pick(format!("{link} ({flag})"), format!("{link}（{flag}）")), rest),
        None => (link, rest),
    })
}

fn take_flag(text: &str, lang: Lang) -> Option<(String, &str)> {
    let (name, rest) = take_word(text.strip_prefix("--")?);
    let link = field(name, lang).filter(|_| !SHARED_FLAGS.contains(&name))?;
    let (value, after) = take_word(rest.strip_prefix(' ').unwrap_or_default());
    Some(match value {
        // The field's menu lists them.
        _ if value.contains('|') => (link, after),
        _ if is_value(value) => (format!("{link} = {}", choice(value, lang)), after),
        _ => (link, rest),
    })
}

/// Tells an example of a value from the next word of the sentence.
fn is_value(word: &str) -> bool {
    word.contains(|c: char| !c.is_ascii_lowercase())
        || find(CHOICES, word).is_some()
        || ["latest", "gbk"].contains(&word)
}

/// Splits worded text at its links.
pub fn pieces(text: &str) -> Vec<Piece> {
    let link = |mark: &str| {
        let (lang, name) = mark.split_once(':')?;
        let field = || find(FIELDS, name).map(|label| (label, format!("#field/{name}")));
        let ((_, en, zh), href) = command(name).map(|(label, tab)| (label, format!("#{tab}"))).or_else(field)?;
        Some(Piece { text: if lang == "zh" { zh } else { en }.to_owned(), href: Some(href) })
    };
    let plain = |text: &str| Piece { text: text.to_owned(), href: None };
    let mut parts = text.split(OPEN);
    let mut pieces = vec![plain(parts.next().unwrap_or_default())];
    for part in parts {
        match part.split_once(CLOSE).and_then(|(mark, after)| Some([link(mark)?, plain(after)])) {
            Some(both) => pieces.extend(both),
            None => pieces.push(plain(&format!("{OPEN}{part}"))),
        }
    }
    pieces.retain(|piece| !piece.text.is_empty());
    pieces
}

/// Worded text with bare labels, for a place that cannot hold a link.
pub fn unlinked(text: &str) -> Cow<'_, str> {
    match text.contains(OPEN) {
        true => Cow::Owned(pieces(text).into_iter().map(|piece| piece.text).collect()),
        false => Cow::Borrowed(text),
    }
}
