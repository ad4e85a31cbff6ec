//! Tells where JSON starts in a line, without taking log prefixes, prompts or source code for it.

use crate::ingest::{Lines, clean, starts_with_tag, strip_log_prefix};
use crate::settings::Column;

/// JSON that starts later in a line than this is part of some other message.
const LONGEST_PREFIX: usize = 1024;
/// A document copied out of a string keeps its backslashes.
pub const ESCAPED_QUOTE: &str = "\\\"";
pub const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];

/// The position of the opening bracket, or of the first key in a fragment that has lost it.
pub fn find(line: &str, following: Lines) -> Option<usize> {
    let start = line.len() - line.trim_start().len();
    if line[start..].starts_with('"') && is_fragment(&line[start..]) {
        return Some(start);
    }
    let head = &line.as_bytes()[..line.len().min(start + LONGEST_PREFIX)];
    memchr::memchr2_iter(b'{', b'[', head).take(8).find(|at| opens(&line[*at..], *at == start, following))
}

/// Where the next document starts in the rest of a line. JSON in a command that follows is no answer.
pub fn after_document(rest: &str, following: Lines) -> Option<usize> {
    let head = &rest.as_bytes()[..rest.len().min(LONGEST_PREFIX)];
    let at = memchr::memchr2_iter(b'{', b'[', head).take(8).find(|at| opens(&rest[*at..], false, following))?;
    (!rest[..at].contains(" -")).then_some(at)
}

pub fn opens(text: &str, is_line_start: bool, mut following: Lines) -> bool {
    let Some(rest) = text.strip_prefix(['{', '[']).map(str::trim_start) else { return false };
    let is_object = text.starts_with('{');
    let fits = |rest: &str| match rest.strip_prefix(['{', '[']) {
        _ if is_object => starts_with_key(rest) && !starts_with_tag(text),
        Some(inner) if rest.starts_with('{') => inner.trim_start().is_empty() || starts_with_key(inner.trim_start()),
        Some(inner) => is_line_start && (inner.is_empty() || inner.starts_with(['[', '{', '"'])),
        None => is_line_start && rest.starts_with('"') && rest.trim_end().ends_with(']'),
    };
    if !rest.is_empty() {
        return fits(rest);
    }
    let next = following.by_ref().take(3).map(|raw| clean(raw.text)).find(|line| !line.trim().is_empty());
    next.is_some_and(|line| line.starts_with("...") || fits(line.trim_start()) || fits(strip_log_prefix(&line)))
}

fn starts_with_key(text: &str) -> bool {
    let after_word = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    text.starts_with(QUOTES)
        || text.starts_with(ESCAPED_QUOTE)
        || (after_word.len() < text.len() && after_word.starts_with(':') && !after_word.starts_with("::"))
}

fn is_fragment(text: &str) -> bool {
    let Some((key, rest)) = text[1..text.floor_char_boundary(64)].split_once('"') else { return false };
    rest.trim_start().starts_with(':') && (Column::from_heading(key) != Column::Unknown || key == "partition_count")
}
