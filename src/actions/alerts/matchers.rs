//! Reads the user's label matchers, as PromQL writes them. Quotes and braces may be left out.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{all_consuming, eof, map_opt, value, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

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
const RESERVED_LABELS: [&str; 2] = ["consumergroup", "__name__"];
/// The escapes of the control characters 7 to 13.
const CONTROLS: &str = "abtnvfr";

enum Mistake<'a> {
    Form,
    ReservedLabel(&'a str),
    Pattern,
    Escape,
}

type Parsed<'a, T> = IResult<&'a str, T, Mistake<'a>>;

/// Fails with what was expected instead.
pub fn parse(text: &str) -> Result<Vec<Matcher>, Phrase> {
    let text = text.trim();
    let inner = text.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(text).trim();
    match all_consuming(many0(terminated(matcher, (space, alt((tag(","), eof)), space)))).parse(inner) {
        Ok((_, matchers)) => Ok(matchers),
        Err(nom::Err::Failure(mistake)) => Err(mistake.expected()),
        Err(_) => Err(Mistake::Form.expected()),
    }
}

fn space(text: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace)(text)
}

fn matcher(text: &str) -> Parsed<'_, Matcher> {
    let word = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let label = verify(word, |word: &str| !word.starts_with(|c: char| c.is_ascii_digit()));
    let operator = alt(OPERATORS.map(|operator| value(operator, tag(operator))));
    let (rest, (label, operator)) = (label, delimited(space, operator, space)).parse(text)?;
    if RESERVED_LABELS.contains(&label) {
        return Err(nom::Err::Failure(Mistake::ReservedLabel(label)));
    }
    let is_pattern = operator.ends_with('~');
    let (rest, value) = alt((quoted, |text| bare(text, is_pattern))).parse(rest)?;
    if is_pattern && !pattern::is_valid(&value) {
        return Err(nom::Err::Failure(Mistake::Pattern));
    }
    Ok((rest, Matcher { label: label.to_owned(), operator, value }))
}

fn bare(text: &str, is_pattern: bool) -> Parsed<'_, String> {
    let is_plain = |value: &str| {
        let has_stray_brace = match is_pattern {
            true => value.matches('{').count() != value.matches('}').count(),
            false => value.contains(['{', '}']),
        };
        !(value.is_empty()
            || value.contains(STRAY)
            || value.contains("!~")
            || value.starts_with('~')
            || has_stray_brace)
    };
    verify(take_till(|c| c == ',').map(str::trim_end), is_plain).map(str::to_owned).parse(text)
}

/// Between backticks a backslash is only itself.
fn quoted(text: &str) -> Parsed<'_, String> {
    let (rest, quote) = one_of("\"'`")(text)?;
    let escape = preceded(satisfy(|c| c == '\\' && quote != '`'), |text| escaped(text, quote));
    terminated(many0(alt((escape, satisfy(|c| c != quote)))), char(quote)).map(String::from_iter).parse(rest)
}

fn escaped(text: &str, quote: char) -> Parsed<'_, char> {
    let code = |digits: usize, radix: u32| {
        let digits = take_while_m_n(digits, digits, move |c: char| c.is_digit(radix));
        map_opt(digits, move |digits| char::from_u32(u32::from_str_radix(digits, radix).ok()?))
    };
    // A short escape is one byte, which is a whole character only in ASCII.
    let byte = verify(alt((preceded(char('x'), code(2, 16)), code(3, 8))), char::is_ascii);
    let control = map_opt(anychar, |letter| CONTROLS.find(letter).map(|place| char::from(7 + place as u8)));
    let unicode = alt((preceded(char('u'), code(4, 16)), preceded(char('U'), code(8, 16))));
    let parsed: Parsed<char> = alt((char(quote), char('\\'), byte, unicode, control)).parse(text);
    parsed.map_err(|_| nom::Err::Failure(Mistake::Escape))
}

impl Mistake<'_> {
    fn expected(self) -> Phrase {
        match self {
            Mistake::Form => say!(
                "label matchers with =, !=, =~ or !~ and commas between them, such as job=\"kafka\", env=~\"prod.*\"",
                "用 =、!=、=~ 或 !~ 写成的标签条件，多个条件用英文逗号分隔，如 job=\"kafka\", env=~\"prod.*\""
            ),
            Mistake::ReservedLabel(label) => say!(
                "a label other than {label}, which the rules set themselves",
                "{label}以外的标签，该标签由规则自行设置",
                label = label
            ),
            Mistake::Pattern => say!(
                "a regular expression that Prometheus accepts, such as kafka.* or kafka-(a|b)",
                "Prometheus 支持的正则表达式，如 kafka.* 或 kafka-(a|b)"
            ),
            Mistake::Escape => say!(
                "each backslash doubled between quotes, as in job=~\"kafka\\\\.prod\"",
                "引号内的反斜杠写两次，如 job=~\"kafka\\\\.prod\""
            ),
        }
    }
}

impl<'a> ParseError<&'a str> for Mistake<'a> {
    fn from_error_kind(_: &'a str, _: ErrorKind) -> Self {
        Mistake::Form
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}
