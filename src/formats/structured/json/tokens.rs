//! Splits loose JSON into tokens: what JavaScript and Python print, and what people type or shorten.

use super::opener::QUOTES;

#[derive(Debug, PartialEq)]
pub enum Token<'a> {
    Open(char),
    Close(char),
    Colon,
    Comma,
    /// A string, respelled as strict JSON.
    Quoted(String),
    /// A string that the line ends in the middle of, with its closing mark.
    Unfinished(char),
    Word(&'a str),
    /// `...`
    Elision,
    /// `[Object]`, which Node.js prints instead of deep values.
    Collapsed,
    Comment,
}

/// The first token of `text`, and the rest. A word that is a value may hold colons and spaces.
pub fn next(text: &str, is_value: bool) -> Option<(Token<'_>, &str)> {
    let first = text.chars().next()?;
    let rest = &text[first.len_utf8()..];
    if let Some(rest) = text.strip_prefix("[Object]").or_else(|| text.strip_prefix("[Array]")) {
        return Some((Token::Collapsed, rest));
    }
    Some(match first {
        '{' | '[' => (Token::Open(first), rest),
        '}' | ']' => (Token::Close(first), rest),
        ':' | '：' => (Token::Colon, rest),
        ',' | '，' => (Token::Comma, rest),
        _ if QUOTES.contains(&first) => quoted(first, rest),
        _ if is_elision(text) => (Token::Elision, text.trim_start_matches(|c| !"{}[],\"'".contains(c))),
        _ if text.starts_with("/*") || is_line_comment(text) => {
            let (comment, rest) = text.split_once("*/").filter(|_| text.starts_with("/*")).unwrap_or((text, ""));
            (if comment.contains("...") || comment.contains('…') { Token::Elision } else { Token::Comment }, rest)
        }
        _ => word(text, is_value),
    })
}

fn is_elision(text: &str) -> bool {
    text.starts_with("..") || text.starts_with('…') || text.starts_with("省略")
}

pub fn is_line_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with('#') || text.starts_with("<-")
}

fn word(text: &str, is_value: bool) -> (Token<'_>, &str) {
    let ends_here = |(at, c): &(usize, char)| match c {
        '{' | '}' | '[' | ']' | ',' | '，' | '"' | '\'' => true,
        ':' | '：' => !is_value,
        _ if c.is_whitespace() => {
            let after = &text[at + c.len_utf8()..];
            !is_value || !after.starts_with(|c: char| c.is_alphanumeric())
        }
        _ => false,
    };
    let (word, rest) = text.split_at(text.char_indices().find(ends_here).map_or(text.len(), |(at, _)| at));
    (Token::Word(word), rest)
}

fn quoted(opening: char, body: &str) -> (Token<'_>, &str) {
    let closing = match opening {
        '“' => '”',
        '‘' => '’',
        same => same,
    };
    let (mut json, mut chars) = (String::from('"'), body.chars());
    while let Some(c) = chars.next() {
        match c {
            _ if c == closing => return (Token::Quoted(json + "\""), chars.as_str()),
            '\\' => match chars.next() {
                Some(escaped @ ('"' | '\\' | '/' | 'b' | 'f' | 'n' | 'r' | 't' | 'u')) => json.extend(['\\', escaped]),
                other => json.extend(other.filter(|c| !c.is_control())),
            },
            '"' => json.push_str("\\\""),
            _ if c.is_control() => json.push(' '),
            _ => json.push(c),
        }
    }
    (Token::Unfinished(closing), "")
}

/// A bare word as a JSON value, if it is a number or a literal of JSON, JavaScript or Python.
pub fn literal(word: &str) -> Option<&str> {
    let number = word.trim_end_matches(['n', 'L']);
    match word {
        "true" | "True" => Some("true"),
        "false" | "False" => Some("false"),
        "null" | "None" | "nil" | "undefined" | "NaN" | "nan" => Some("null"),
        _ => serde_json::from_str::<f64>(number).is_ok().then_some(number),
    }
}
