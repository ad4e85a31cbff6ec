//! Repair, the stage before reading. `clean` undoes what programs did to a line, and `unmark` what people did.

mod clean;
mod emphasis;
mod pointers;
mod prefix;
mod tags;

use std::borrow::Cow;

pub use clean::{clean, is_clean};
pub use prefix::{leading_time, strip_log_prefix};
pub use tags::starts_with_tag;

/// Past this a line is a document, or a whole table that lost its line ends.
const LONGEST_MARKED_LINE: usize = 64 * 1024;
const MOST_WORDS_IN_A_NAME: usize = 12;
const MOST_LAYERS: usize = 5;

pub struct Unmarked<'t> {
    pub text: Cow<'t, str>,
    /// The words that someone wrote beside the row, with their arrow.
    pub remark: String,
    /// A diff's `-` stood before the row.
    pub is_removed: bool,
}

impl Unmarked<'_> {
    pub fn as_it_is(line: &str) -> Unmarked<'_> {
        Unmarked { text: line.into(), remark: String::new(), is_removed: false }
    }
}

/// A cleaned line without its tags, emphasis, signs, arrows and remarks. A word for which `is_name` holds stays whole.
pub fn unmark<'t>(line: &'t str, is_name: &dyn Fn(&str) -> bool) -> Unmarked<'t> {
    if line.len() > LONGEST_MARKED_LINE || !has_marks(line) {
        return Unmarked::as_it_is(line);
    }
    // A default client id repeats the group's.
    let is_name = |word: &str| is_name(word) || line.contains(&format!("consumer-{word}"));
    if holds_marked_name(line, &is_name) {
        return Unmarked::as_it_is(line);
    }
    let (mut plain, mut is_removed) = (tags::remove(line, &is_name), false);
    for _ in 0..MOST_LAYERS {
        plain = emphasis::remove(&plain, &is_name);
        let Some((row, is_minus)) = pointers::after_sign(&plain, &is_name) else { break };
        (plain, is_removed) = (row.to_owned(), is_removed || is_minus);
    }
    let (row, remark) = pointers::cut_remark(&plain, &is_name);
    Unmarked { text: if row == line { line.into() } else { row.into_owned().into() }, remark, is_removed }
}

/// Whether repair is sure to leave a trimmed line as it is.
pub fn is_untouched(line: &str) -> bool {
    clean(line) == line && !has_marks(line)
}

/// A closer look than [`may_be_marked`], for a whole line. Sentences have brackets, dashes and emoji too.
fn has_marks(line: &str) -> bool {
    may_be_marked(line) && (emphasis::may_hold_pair(line) || tags::holds_tag(line) || pointers::may_point(line))
}

/// A group id may hold anything. Tools quote it in a sentence or in CSV, and otherwise start the line with it.
fn holds_marked_name(line: &str, is_name: &dyn Fn(&str) -> bool) -> bool {
    let text = line.trim_start_matches(' ');
    let quoted = text.strip_prefix('"').filter(|cell| cell.starts_with(char::is_alphanumeric));
    let quoted = quoted.and_then(|cell| cell.replace("\"\"", "").split_once("\",").map(|(name, _)| name.to_owned()));
    let starts = text.match_indices([' ', '\t']).take(MOST_WORDS_IN_A_NAME).map(|(at, _)| &text[..at]);
    let is_marked = |name: &str| emphasis::remove(&tags::remove(name, &|_| false), &|_| false) != name;
    ["group '", "group `"].iter().any(|quote| line.contains(quote))
        || starts.filter(|start| is_name(start)).chain(quoted.as_deref()).any(is_marked)
}

/// A quick test that spares most lines [`unmark`]. Underscores and Chinese are common in names, so they are not enough.
pub fn may_be_marked(text: &str) -> bool {
    let mut bytes = text.bytes().enumerate();
    let is_suspect = |(at, byte): (usize, u8)| match byte {
        b'*' | b'`' | b'~' | b'+' | b'=' | b'{' | b'[' | b'<' | b'>' | b'!' | b'#' | b'^' | b'&' => true,
        b'_' => text[at + 1..].chars().next().is_none_or(emphasis::is_cell_edge),
        b'/' => text[at + 1..].starts_with('/'),
        0xc0.. => text[at..].starts_with(pointers::is_symbol),
        _ => false,
    };
    bytes.any(is_suspect) || text.trim_ascii_start().starts_with('-')
}
