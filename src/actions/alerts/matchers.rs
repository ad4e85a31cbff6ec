//! Reads the user's label matchers, as PromQL writes them. Quotes and braces may be left out.

use super::pattern;
use crate::locale::{Phrase, say};

pub struct Matcher {
    pub label: String,
    pub operator: &'static str,
    pub value: String,
}

/// The longest first, since `=` begins `=~`.
const OPERATORS: [&str; 4] = ["=~", "!~", "!=", "="];
/// In a value without quotes, these show a second matcher or a quote that PromQL does not know.
const STRAY: [char; 10] = ['=', '"', '\'', '`', '“', '”', '‘', '’', '，', '；'];

/// Fails with what was expected instead.
pub fn parse(text: &str) -> Result<Vec<Matcher>, Phrase> {
    let text = text.trim();
    let mut rest = text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text).trim();
    let mut matchers = Vec::new();
    while !rest.is_empty() {
        let (matcher, after) = first(rest)?;
        matchers.push(matcher);
        rest = match after.trim_start() {
            "" => "",
            after => after.strip_prefix(',').ok_or_else(usual_form)?.trim_start(),
        };
    }
    Ok(matchers)
}

fn first(text: &str) -> Result<(Matcher, &str), Phrase> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(text.len());
    let (label, rest) = (&text[..end], text[end..].trim_start());
    let is_name = label.starts_with(|c: char| !c.is_ascii_digit());
    let operator = OPERATORS.into_iter().find(|it| is_name && rest.starts_with(it)).ok_or_else(usual_form)?;
    if ["consumergroup", "__name__"].contains(&label) {
        return Err(say!(
            "a label other than {label}, which the rules set themselves",
            "{label}以外的标签，该标签由规则自行设置",
            label = label
        ));
    }
    let (rest, is_pattern) = (rest[operator.len()..].trim_start(), operator.ends_with('~'));
    let (value, rest) = match rest.chars().next() {
        Some(quote @ ('"' | '\'' | '`')) => quoted(&rest[1..], quote)?,
        _ => bare(rest, is_pattern).ok_or_else(usual_form)?,
    };
    if is_pattern && !pattern::is_valid(&value) {
        return Err(say!(
            "a regular expression that Prometheus accepts, such as kafka.* or kafka-(a|b)",
            "Prometheus 支持的正则表达式，如 kafka.* 或 kafka-(a|b)"
        ));
    }
    Ok((Matcher { label: label.to_owned(), operator, value }, rest))
}

fn bare(text: &str, is_pattern: bool) -> Option<(String, &str)> {
    let (value, rest) = text.split_at(text.find(',').unwrap_or(text.len()));
    let value = value.trim_end();
    let has_stray_brace = match is_pattern {
        true => value.matches('{').count() != value.matches('}').count(),
        false => value.contains(['{', '}']),
    };
    let is_plain = !(value.is_empty() || value.contains(STRAY) || value.contains("!~") || value.starts_with('~'));
    (is_plain && !has_stray_brace).then(|| (value.to_owned(), rest))
}

/// `text` starts after the opening quote. Between backticks a backslash is only itself.
fn quoted(text: &str, quote: char) -> Result<(String, &str), Phrase> {
    let (mut value, mut chars) = (String::new(), text.chars());
    loop {
        value.push(match chars.next().ok_or_else(usual_form)? {
            c if c == quote => return Ok((value, chars.as_str())),
            '\\' if quote != '`' => escaped(&mut chars, quote).ok_or_else(|| {
                say!(
                    "each backslash doubled between quotes, as in job=~\"kafka\\\\.prod\"",
                    "引号内的反斜杠写两次，如 job=~\"kafka\\\\.prod\""
                )
            })?,
            c => c,
        });
    }
}

fn escaped(chars: &mut std::str::Chars, quote: char) -> Option<char> {
    let text = chars.as_str();
    let (digits, radix) = match chars.next()? {
        c if c == quote || c == '\\' => return Some(c),
        'x' => (1..3, 16),
        'u' => (1..5, 16),
        'U' => (1..9, 16),
        '0'..='7' => (0..3, 8),
        c => return "abtnvfr".find(c).map(|place| char::from(b'\x07' + place as u8)),
    };
    *chars = text.get(digits.end..)?.chars();
    // A short escape is one byte, which is a whole character only in ASCII.
    let is_byte = digits.end == 3;
    let code = text[digits].chars().try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))?;
    char::from_u32(code).filter(|c| c.is_ascii() || !is_byte)
}

fn usual_form() -> Phrase {
    say!(
        "label matchers with =, !=, =~ or !~ and commas between them, such as job=\"kafka\", env=~\"prod.*\"",
        "用 =、!=、=~ 或 !~ 写成的标签条件，多个条件用英文逗号分隔，如 job=\"kafka\", env=~\"prod.*\""
    )
}
