//! Removes what terminals, chat tools and log collectors add to a line.

use std::borrow::Cow;

use crate::locale::find_time;

const MOST_PREFIXES: usize = 8;

/// The line without colour codes, special spaces, quote marks, comment marks and backticks.
pub fn clean(line: &str) -> Cow<'_, str> {
    if !has_oddities(line) {
        return Cow::Borrowed(strip_marks(line));
    }
    let unescaped = [("&nbsp;", " "), ("&gt;", ">"), ("<br>", ""), ("<br/>", ""), ("<br />", ""), ("^[[", "\u{1b}[")]
        .iter()
        .fold(line.to_owned(), |line, (markup, text)| line.replace(markup, text));
    let plain: String = anstream::adapter::strip_str(&unescaped)
        .flat_map(str::chars)
        .filter(|c| !is_invisible(*c))
        .map(|c| match c {
            c if is_bar(c) => '|',
            c if is_special_space(c) => ' ',
            c => c,
        })
        .collect();
    Cow::Owned(strip_marks(&plain).to_owned())
}

/// Whether `text` starts like a cell and has nothing that [`clean`] would remove.
#[inline]
pub fn is_clean(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphanumeric() || c == '_' || c == '"')
        && !has_oddities(text)
        && !text.trim_ascii_end().ends_with(['`', '}', '>'])
}

#[inline]
fn has_oddities(line: &str) -> bool {
    // No early exit, so that the compiler can test many bytes at once.
    let is_suspect = |byte: u8| !byte.is_ascii() | (byte == 0x1b) | (byte == b'&') | (byte == b'<') | (byte == b'^');
    line.bytes().fold(false, |found, byte| found | is_suspect(byte))
        && (["&nbsp;", "&gt;", "<br", "^[["].iter().any(|markup| line.contains(markup))
            || line.chars().any(|c| is_special_space(c) || is_invisible(c) || is_bar(c) || c == '\u{1b}'))
}

fn is_bar(c: char) -> bool {
    matches!(c, '｜' | '│' | '┃' | '║')
}

fn is_special_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}')
}

/// Keeps tabs at either end, since they may stand for empty cells.
fn strip_marks(mut line: &str) -> &str {
    loop {
        let trimmed = line.trim_start();
        // `#PARTITIONS` and `#MEMBERS` are headings.
        let mark = ["```", "`", ">", "#", "//", "{code}", "{noformat}", "<pre>", "<code>"]
            .iter()
            .find(|mark| trimmed.starts_with(**mark) && !trimmed.starts_with("#PART") && !trimmed.starts_with("#MEM"));
        match mark {
            Some(mark) => line = &trimmed[mark.len()..],
            None => break,
        }
    }
    let closers = ["{code}", "{noformat}", "</pre>", "</code>"];
    closers
        .iter()
        .fold(line.trim_matches(' '), |line, closer| line.trim_end_matches(closer))
        .trim_end_matches(['`', ' '])
}

/// What follows a log prefix such as `2026-03-02 09:15:00 INFO [main]`, `[pod/kafka-0]` or `kafka-1  |`.
pub fn strip_log_prefix(line: &str) -> &str {
    const LEVELS: [&str; 9] = ["INFO", "DEBUG", "WARN", "WARNING", "ERROR", "TRACE", "info:", "stdout F", "stderr F"];
    let mut rest = line.trim_start();
    for _ in 0..MOST_PREFIXES {
        let word_end = |length: usize| rest[length..].starts_with([' ', '\t', ':']);
        let length = if rest.starts_with('[') {
            rest.find(']').map(|end| end + 1).filter(|end| *end < 120 && !rest[*end..].starts_with("::"))
        } else if let Some(level) = LEVELS.iter().find(|level| rest.starts_with(**level) && word_end(level.len())) {
            Some(level.len())
        } else if let Some((container, _)) = rest.split_once(" | ").filter(|(_, after)| !after.contains('|')) {
            (!container.trim().contains(' ')).then_some(container.len() + 2)
        } else {
            let head = &rest[..rest.floor_char_boundary(48)];
            find_time(head).filter(|(span, _)| span.start == 0).map(|(span, _)| span.end)
        };
        let Some(length) = length else { return rest };
        rest = rest[length..].trim_start_matches([' ', '\t', ':']);
        rest = rest.strip_prefix("- ").filter(|after| !after.trim_start().starts_with('-')).unwrap_or(rest);
    }
    rest
}
