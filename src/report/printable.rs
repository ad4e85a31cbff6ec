//! Makes the user's text safe to show.

use std::borrow::Cow;

use crate::locale::fields::unlinked;

/// Spells out control characters and direction overrides, which could drive a terminal or disguise a name.
pub fn printable(text: &str) -> Cow<'_, str> {
    let text = unlinked(text);
    if !text.contains(is_unprintable) {
        return text;
    }
    let spell = |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() };
    Cow::Owned(text.chars().map(spell).collect())
}

pub fn printable_lines(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}
