//! Parses `name{label="value",…}`, as exporters, the Prometheus page and Grafana legends write a series.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{anychar, char};
use nom::combinator::recognize;
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

pub type SelectorLabel<'a> = (Cow<'a, str>, Cow<'a, str>);

type Parsed<'a, T> = IResult<&'a str, T, ()>;

pub const NAME_LABEL: &str = "__name__";

pub fn is_name_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == ':'
}

/// Fills `labels`, with the name as `__name__`, and returns the text that follows the series.
pub fn parse<'a>(text: &'a str, labels: &mut Vec<SelectorLabel<'a>>) -> Option<&'a str> {
    labels.clear();
    let (rest, metric) = name(text).ok()?;
    labels.extend((!metric.is_empty()).then(|| (NAME_LABEL.into(), metric.into())));
    if !rest.starts_with('{') {
        return (!metric.is_empty()).then_some(rest);
    }
    // Only the name of the metric may stand without a key, and only first.
    let add = |is_valid: bool, (key, value): (Option<Cow<'a, str>>, Cow<'a, str>)| {
        let fits = key.is_some() || labels.is_empty();
        labels.push((key.unwrap_or(NAME_LABEL.into()), value));
        is_valid && fits
    };
    let list = fold_many0(preceded(separator, label), || true, add);
    let (rest, is_valid) = delimited(char('{'), list, (separator, char('}'))).parse(rest).ok()?;
    is_valid.then_some(rest)
}

/// The name of a metric or a label at the start of `text`, which may be empty.
pub fn leading_name(text: &str) -> &str {
    name(text).map_or("", |(_, name)| name)
}

fn name(text: &str) -> Parsed<'_, &str> {
    take_while(is_name_char).parse(text)
}

fn separator(text: &str) -> Parsed<'_, &str> {
    take_while(|c| c == ' ' || c == ',').parse(text)
}

fn label(text: &str) -> Parsed<'_, (Option<Cow<'_, str>>, Cow<'_, str>)> {
    let key = alt((quoted, name.map(Cow::Borrowed)));
    let equals = (take_while(char::is_whitespace), char('='), take_while(char::is_whitespace));
    alt((separated_pair(key.map(Some), equals, quoted), quoted.map(|metric| (None, metric)))).parse(text)
}

fn quoted(text: &str) -> Parsed<'_, Cow<'_, str>> {
    let plain = || take_till(|c| c == '"' || c == '\\');
    let body = recognize((plain(), many0_count((char('\\'), anychar, plain()))));
    delimited(char('"'), body, char('"')).map(unescaped).parse(text)
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut chars = text.chars();
    let next = || match chars.next()? {
        '\\' => chars.next().map(|escaped| if escaped == 'n' { '\n' } else { escaped }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}
