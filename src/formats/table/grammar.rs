//! The grammar of a row whose cells are parted by spaces. A parser takes a cell and the padding after it.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take, take_till1, take_until};
use nom::character::complete::{char, multispace0, one_of, space1};
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::multi::fold_many_m_n;
use nom::sequence::{delimited, terminated};

use super::row::Cells;
use crate::formats::shared::number::{Figure, Parsed, figure};
use crate::ingest::leading_time;
use crate::settings::Column;

const LONGEST_LIST: usize = 256;

/// Reads one cell for each of `columns`, and returns the text after them.
pub fn fill<'t>(columns: &[Column], mut text: &'t str, cells: &mut Cells<'t>) -> Option<&'t str> {
    for column in columns {
        (text, cells[*column]) = delimited(multispace0, |text| cell(*column, text), multispace0).parse(text).ok()?;
    }
    Some(text)
}

fn cell(column: Column, text: &str) -> Parsed<'_, &str> {
    use Column::*;
    match column {
        Partition => word(text),
        _ if column.is_numeric() => verify(word, |word| figure(word).is_some()).parse(text),
        Time => alt((time, word)).parse(text),
        Group | Topic | Cluster | Date | Unknown | UnusedText => list_or_word(text),
        _ => alt((blank_before_number, list_or_word)).parse(text),
    }
}

fn word(text: &str) -> Parsed<'_, &str> {
    take_till1(|c| c == ' ' || c == '\t').parse(text)
}

fn time(text: &str) -> Parsed<'_, &str> {
    let (length, _) = leading_time(text).ok_or(nom::Err::Error(()))?;
    Ok((&text[length..], &text[..length]))
}

/// rpk lists replicas as `[0 1 2]`.
fn list_or_word(text: &str) -> Parsed<'_, &str> {
    let list = verify(recognize((char('['), take_until("]"), char(']'))), |list: &str| list.len() <= LONGEST_LIST);
    alt((list, verify(word, |word: &str| !word.starts_with('[')))).parse(text)
}

/// An owner's cell that was left empty.
fn blank_before_number(text: &str) -> Parsed<'_, &str> {
    let number = verify(word, |word| matches!(figure(word), Some(Figure::Exact(_))));
    terminated(take(0_usize), peek(number)).parse(text)
}

/// Counts up to three `-` cells. The third may touch whatever was printed next.
pub fn dashes(text: &str) -> Parsed<'_, usize> {
    let dash = || one_of("-–—");
    let padded = (dash(), alt((space1, eof)), multispace0);
    let (text, count) = fold_many_m_n(0, 2, padded, || 0, |count, _| count + 1).parse(text)?;
    opt(verify((dash(), multispace0), |_| count == 2)).map(|third| count + usize::from(third.is_some())).parse(text)
}
