//! Removes the tags with which HTML, Jira and forums colour or stress text.

use super::emphasis::cell_at;

#[rustfmt::skip]
const HTML: [&str; 29] = [
    "a", "b", "big", "code", "del", "div", "em", "font", "i", "ins", "kbd", "li", "mark", "p", "s", "samp", "small", "span",
    "strike", "strong", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "tt", "u",
];
const JIRA: [&str; 5] = ["color", "*", "_", "+", "-"];
const FORUMS: [&str; 5] = ["b", "i", "u", "s", "color"];
const LONGEST_TAG: usize = 256;
const OPENERS: [char; 3] = ['<', '{', '['];

struct Tag<'t> {
    name: &'t str,
    length: usize,
}

pub fn holds_tag(line: &str) -> bool {
    memchr::memchr3_iter(b'<', b'{', b'[', line.as_bytes()).any(|at| tag(&line[at..]).is_some())
}

/// Whether `text` starts with a tag, such as Jira's `{color:red}`.
pub fn starts_with_tag(text: &str) -> bool {
    text.starts_with(OPENERS) && tag(text).is_some()
}

pub fn remove(line: &str, is_name: &dyn Fn(&str) -> bool) -> String {
    let (mut plain, mut rest) = (String::with_capacity(line.len()), line);
    while let Some(at) = rest.find(OPENERS) {
        let (before, text) = rest.split_at(at);
        let (kept, removed) = match tag(text) {
            Some(_) if plain.ends_with('{') && before.is_empty() => (1, 0),
            Some(_) if let Some(name) = Some(cell_at(text)).filter(|cell| is_name(cell)) => (name.len(), 0),
            Some(tag) if is_inside_word(if before.is_empty() { &plain } else { before }, text, &tag) => (tag.length, 0),
            Some(tag) => (0, tag.length),
            None => (1, 0),
        };
        plain.extend([before, &text[..kept]]);
        rest = &text[kept + removed..];
    }
    plain + rest
}

/// A group's name may hold anything, and a tag that opens in mid-word and never closes marks nothing.
fn is_inside_word(previous: &str, text: &str, tag: &Tag<'_>) -> bool {
    let is_of_word = |c: char| !c.is_whitespace() && !"|,;\"*_`~+-".contains(c);
    let opens = text.starts_with('<') && !text.starts_with("</");
    let after = &text[tag.length..];
    let goes_on = after.starts_with(is_of_word) && !after.contains(&format!("</{}>", tag.name));
    // An arrow before a row is no word.
    opens && goes_on && previous.chars().rev().take_while(|c| is_of_word(*c)).any(char::is_alphanumeric)
}

fn tag(text: &str) -> Option<Tag<'_>> {
    let (end, names, before_options): (_, &[&str], _) = match text.as_bytes()[0] {
        b'<' => ('>', &HTML, ' '),
        b'{' => ('}', &JIRA, ':'),
        _ => (']', &FORUMS, '='),
    };
    let (inside, _) = text[1..text.floor_char_boundary(LONGEST_TAG)].split_once(end)?;
    let name = inside.trim_start_matches('/').split(before_options).next()?;
    names.iter().any(|known| name.eq_ignore_ascii_case(known)).then_some(Tag { name, length: inside.len() + 2 })
}
