//! Finds the mistakes in a regular expression for which Prometheus would refuse the whole rule file.

use std::str::Chars;

/// The letters that RE2 knows after a backslash. It has no back-references.
const ESCAPES: &str = "0aAbBdDfnpPrsStvwWxz";
const MOST_REPEATS: u32 = 1000;

pub fn is_valid(pattern: &str) -> bool {
    depth(pattern.chars()) == Some(0)
}

/// The number of groups left open, or `None` at any other mistake.
fn depth(mut chars: Chars) -> Option<u32> {
    let (mut depth, mut can_repeat) = (0u32, false);
    while let Some(c) = chars.next() {
        if matches!(c, '*' | '+' | '?') || (c == '{' && skip_counts(&mut chars)?) {
            std::mem::take(&mut can_repeat).then_some(())?;
            skip(&mut chars, "?");
            continue;
        }
        can_repeat = !matches!(c, '(' | '|');
        match c {
            '\\' if skip(&mut chars, "Q") => chars = chars.as_str().split_once("\\E")?.1.chars(),
            '\\' => _ = escape(&mut chars)?,
            '[' => class(&mut chars)?,
            '(' => depth += u32::from(opens_group(&mut chars)?),
            ')' => depth = depth.checked_sub(1)?,
            _ => {}
        }
    }
    Some(depth)
}

fn skip(chars: &mut Chars, prefix: &str) -> bool {
    chars.as_str().strip_prefix(prefix).map(|rest| *chars = rest.chars()).is_some()
}

fn escape(chars: &mut Chars) -> Option<char> {
    let c = chars.next().filter(|c| c.is_ascii() && (!c.is_ascii_alphanumeric() || ESCAPES.contains(*c)))?;
    if matches!(c, 'p' | 'P' | 'x') && skip(chars, "{") {
        chars.find(|c| *c == '}')?;
    }
    Some(c)
}

/// Whether counts such as `{2,5}` follow. Any other brace stands for itself.
fn skip_counts(chars: &mut Chars) -> Option<bool> {
    let Some((counts, rest)) = chars.as_str().split_once('}') else { return Some(false) };
    let (least, most) = counts.split_once(',').unwrap_or((counts, ""));
    let (Ok(least), Ok(most)) = (least.parse::<u32>(), if most.is_empty() { least } else { most }.parse()) else {
        return Some(false);
    };
    *chars = rest.chars();
    (least..=MOST_REPEATS).contains(&most).then_some(true)
}

/// `(?i)` only sets a flag, and there is no looking ahead or behind.
fn opens_group(chars: &mut Chars) -> Option<bool> {
    if !skip(chars, "?") {
        return Some(true);
    }
    if skip(chars, "P<") || skip(chars, "<") {
        return (chars.find(|c| !c.is_ascii_alphanumeric() && *c != '_')? == '>').then_some(true);
    }
    chars.find(|c| !"imsU-".contains(*c)).filter(|end| matches!(end, ':' | ')')).map(|end| end == ':')
}

fn class(chars: &mut Chars) -> Option<()> {
    skip(chars, "^");
    let mut last = skip(chars, "]").then_some(']');
    loop {
        last = match (chars.next()?, last) {
            (']', _) => return Some(()),
            ('\\', _) => escape(chars).map(|_| None)?,
            ('[', _) if skip(chars, ":") => chars.find(|c| *c == ']').map(|_| None)?,
            ('-', Some(low)) if !chars.as_str().starts_with([']', '\\']) => (chars.next()? >= low).then_some(None)?,
            (c, _) => Some(c),
        };
    }
}
