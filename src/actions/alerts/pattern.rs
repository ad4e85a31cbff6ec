//! Finds the mistakes in a regular expression for which Prometheus would refuse the whole rule file.
//!
//! The grammar is RE2's. Rust's regex crates refuse some of it, such as `\Q…\E` and a lone brace.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy};
use nom::combinator::{all_consuming, cut, not, opt, recognize, value, verify};
use nom::multi::{many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

/// The letters that RE2 knows after a backslash. It has no back-references.
const ESCAPES: &str = "0aAbBdDfnpPrsStvwWxz";
const MOST_REPEATS: u32 = 1000;

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Atom,
    Repeat,
    Open,
    Close,
    /// A `|`, or flags such as `(?i)`.
    Divider,
}

type Parsed<'a, T> = IResult<&'a str, T>;

pub fn is_valid(pattern: &str) -> bool {
    let Ok((_, tokens)) = all_consuming(many0(token)).parse(pattern) else { return false };
    let repeats_nothing = |(before, token)| token == &Token::Repeat && !matches!(before, &Token::Atom | &Token::Close);
    // Groups are counted and not parsed by recursion, so that no depth can overflow the stack.
    let depth = tokens.iter().try_fold(0_u32, |depth, token| match token {
        Token::Open => Some(depth + 1),
        Token::Close => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0) && ![Token::Open].iter().chain(&tokens).zip(&tokens).any(repeats_nothing)
}

fn token(text: &str) -> Parsed<'_, Token> {
    let literal = recognize((tag("\\Q"), take_until("\\E"), tag("\\E")));
    alt((
        value(Token::Repeat, (alt((recognize(one_of("*+?")), counts)), opt(char('?')))),
        preceded(char('('), after_parenthesis),
        value(Token::Close, char(')')),
        value(Token::Divider, char('|')),
        value(Token::Atom, alt((literal, escape, class, recognize(none_of("\\[("))))),
    ))
    .parse(text)
}

/// As in `{2,5}`. Any other brace stands for itself.
fn counts(text: &str) -> Parsed<'_, &str> {
    let count = || digit1.map(|digits: &str| digits.parse().unwrap_or(u32::MAX));
    let bounds = || delimited(char('{'), (count(), opt(preceded(char(','), opt(count())))), char('}'));
    let (_, (least, most)) = bounds().parse(text)?;
    let is_possible = (least..=MOST_REPEATS).contains(&most.flatten().unwrap_or(least));
    cut(recognize(verify(bounds(), |_| is_possible))).parse(text)
}

/// There is no looking ahead or behind.
fn after_parenthesis(text: &str) -> Parsed<'_, Token> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let flags = || (char('?'), take_while(|c| "imsU-".contains(c)));
    alt((
        value(Token::Open, not(char('?'))),
        value(Token::Open, (alt((tag("?P<"), tag("?<"))), name, char('>'))),
        value(Token::Open, (flags(), char(':'))),
        value(Token::Divider, (flags(), char(')'))),
    ))
    .parse(text)
}

fn escape(text: &str) -> Parsed<'_, &str> {
    let braced = recognize((one_of("pPx"), char('{'), cut((take_until("}"), char('}')))));
    let single = recognize(satisfy(|c| c.is_ascii() && (!c.is_ascii_alphanumeric() || ESCAPES.contains(c))));
    preceded(char('\\'), alt((braced, single))).parse(text)
}

/// A `]` that comes first stands for itself.
fn class(text: &str) -> Parsed<'_, &str> {
    let named = recognize((tag("[:"), take_until("]"), char(']')));
    let items = many0_count(alt((escape, named, range(none_of("]\\")))));
    recognize((char('['), opt(char('^')), opt(range(char(']'))), items, char(']'))).parse(text)
}

/// One character of a class, or a range that starts with it.
fn range<'a>(
    low: impl Parser<&'a str, Output = char, Error = nom::error::Error<&'a str>>,
) -> impl Parser<&'a str, Output = &'a str, Error = nom::error::Error<&'a str>> {
    let dash = || (char('-'), not(one_of("]\\")));
    recognize(low.flat_map(move |low| opt(preceded(dash(), cut(verify(anychar, move |high| *high >= low))))))
}
