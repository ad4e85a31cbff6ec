//! Removes what terminals, mail programs and chat tools add to a line.

use std::borrow::Cow;

#[rustfmt::skip]
const MARKUP: [(&str, &str); 14] = [
    ("&nbsp;", " "), ("&gt;", ">"), ("<br>", " "), ("<br/>", " "), ("<br />", " "), ("^[[", "\u{1b}["),
    ("<tr>", ""), ("</tr>", ""), ("<td>", ""), ("</td>", "\t"), ("<th>", ""), ("</th>", "\t"), ("<table>", ""), ("</table>", ""),
];

/// The line without colour codes, special spaces, quote marks, comment marks and backticks.
pub fn clean(line: &str) -> Cow<'_, str> {
    if !has_oddities(line) {
        return Cow::Borrowed(strip_marks(line));
    }
    let unescaped = MARKUP.iter().fold(line.to_owned(), |line, (markup, text)| line.replace(markup, text));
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
        && line.bytes().enumerate().any(|(at, byte)| match byte {
            0x1b | 0x1a => true,
            b'&' | b'<' | b'^' => MARKUP.iter().any(|(markup, _)| line[at..].starts_with(markup)),
            // No other byte starts one of these characters.
            0xc2 | 0xe2 | 0xe3 | 0xef => {
                line[at..].starts_with(|c| is_special_space(c) || is_invisible(c) || is_bar(c))
            }
            _ => false,
        })
}

fn is_bar(c: char) -> bool {
    matches!(c, '｜' | '│' | '┃' | '║')
}

fn is_special_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}')
}

/// Keeps tabs at either end, since they may stand for empty cells.
fn strip_marks(mut line: &str) -> &str {
    let is_bare = |byte: Option<&u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric() || b"[).".contains(byte));
    if is_bare(line.as_bytes().first()) && is_bare(line.as_bytes().last()) {
        return line;
    }
    while line.trim_start().starts_with(['`', '>', '#', '/', '{', '<']) {
        let trimmed = line.trim_start();
        // `#PARTITIONS` and `#MEMBERS` are headings.
        let mark = ["```", "`", ">", "#", "//", "{code}", "{noformat}", "<pre>", "<code>"]
            .iter()
            .find(|mark| trimmed.starts_with(**mark) && !trimmed.starts_with("#PART") && !trimmed.starts_with("#MEM"));
        let opener = ["{code:", "{noformat:", "<pre ", "<code "].iter().find(|opener| trimmed.starts_with(**opener));
        let with_options =
            opener.and_then(|_| trimmed[..trimmed.floor_char_boundary(80)].find(['}', '>'])).map(|end| end + 1);
        match mark.map(|mark| mark.len()).or(with_options) {
            Some(length) => line = &trimmed[length..],
            None => break,
        }
    }
    let closers = ["{code}", "{noformat}", "</pre>", "</code>"];
    let line = closers
        .iter()
        .fold(line.trim_matches(' '), |line, closer| line.strip_suffix(closer).unwrap_or(line))
        .trim_end_matches(['`', ' ']);
    unwrapped(line).unwrap_or(line)
}

/// A whole row that was made bold, quoted as one string, or put into a single cell.
fn unwrapped(line: &str) -> Option<&str> {
    let mark = ["**", "\"", "|"].into_iter().find(|mark| line.starts_with(mark))?;
    let inside = line[mark.len()..].trim_end_matches(',').strip_suffix(mark)?;
    (!inside.contains(&mark[..1]) && inside.split_ascii_whitespace().nth(4).is_some()).then(|| inside.trim_matches(' '))
}
