//! Parses `name{label="value",…}`, as exporters, the Prometheus page and Grafana legends write a series.

use std::borrow::Cow;

pub type Label<'a> = (Cow<'a, str>, Cow<'a, str>);

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == ':'
}

/// Fills `labels`, with the name as `__name__`, and returns the text that follows the series.
pub fn parse<'a>(text: &'a str, labels: &mut Vec<Label<'a>>) -> Option<&'a str> {
    labels.clear();
    let (name, rest) = word(text);
    if !name.is_empty() {
        labels.push(("__name__".into(), name.into()));
    }
    let Some(mut rest) = rest.strip_prefix('{') else { return (!name.is_empty()).then_some(rest) };
    loop {
        rest = rest.trim_start_matches([' ', ',']);
        if let Some(after) = rest.strip_prefix('}') {
            return Some(after);
        }
        let (key, after) = quoted(rest).unwrap_or_else(|| {
            let (key, after) = word(rest);
            (key.into(), after)
        });
        let label;
        (label, rest) = match after.trim_start().strip_prefix('=') {
            Some(value) => quoted(value.trim_start()).map(|(value, after)| ((key, value), after))?,
            None if rest.starts_with('"') && labels.is_empty() => (("__name__".into(), key), after),
            None => return None,
        };
        labels.push(label);
    }
}

pub fn word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().position(|byte| !is_name_char(byte.into())).unwrap_or(text.len()))
}

fn quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let body = text.strip_prefix('"')?;
    let stop = memchr::memchr2(b'"', b'\\', body.as_bytes())?;
    if let Some(rest) = body[stop..].strip_prefix('"') {
        return Some((body[..stop].into(), rest));
    }
    let (mut value, mut chars) = (String::new(), body.chars());
    loop {
        value.push(match chars.next()? {
            '"' => return Some((value.into(), chars.as_str())),
            '\\' => chars.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped })?,
            plain => plain,
        });
    }
}
