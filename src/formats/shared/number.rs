//! Reads a whole number as tools, consoles and spreadsheets print it.

use nom::Parser;
use nom::character::complete::{char, digit1, i64 as integer, one_of, u8 as small};
use nom::combinator::{all_consuming, opt};
use nom::sequence::preceded;

type NoDetail = ();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Exact(i64),
    /// A placeholder such as `-` or `unknown`.
    Missing,
    /// Digits were lost, as in 1.2E+11 or 1.2K.
    Rounded,
}

impl Figure {
    pub fn exact(self) -> Option<i64> {
        match self {
            Figure::Exact(number) => Some(number),
            _ => None,
        }
    }
}

/// The digits at the start of `text`, and the rest. It stops at 18, which cannot overflow: nom's overflow check needs a
/// 128-bit product, and WebAssembly has none.
#[inline(always)]
pub fn leading_count(text: &[u8]) -> Option<(i64, &[u8])> {
    let (mut number, mut length) = (0, 0);
    while let Some(digit @ b'0'..=b'9') = text.get(length).filter(|_| length < 18) {
        (number, length) = (number * 10 + i64::from(digit - b'0'), length + 1);
    }
    (length > 0).then(|| (number, &text[length..]))
}

/// `None` when the cell is not a figure at all.
#[inline]
pub fn figure(cell: &str) -> Option<Figure> {
    if let Some((number, [])) = leading_count(cell.as_bytes()) {
        return Some(Figure::Exact(number));
    }
    if cell.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) && !cell.ends_with(['*', '`']) {
        return is_placeholder(cell).then_some(Figure::Missing);
    }
    match integer::<_, NoDetail>(cell.as_bytes()) {
        Ok(([], number)) => Some(Figure::Exact(number)),
        _ => formatted_figure(cell.trim_matches(['*', '`'])).filter(|_| !cell.ends_with("***")),
    }
}

pub fn is_number(cell: &str) -> bool {
    figure(cell).is_some_and(|figure| figure != Figure::Missing)
}

pub const PLACEHOLDERS: [&str; 14] =
    ["", "-", "--", "–", "—", "\\-", "unknown", "none", "null", "nil", "nan", "n/a", "<none>", "未知"];

#[inline]
pub fn is_placeholder(cell: &str) -> bool {
    cell.len() <= 7 && PLACEHOLDERS.iter().any(|placeholder| cell.eq_ignore_ascii_case(placeholder))
}

/// Kafka numbers partitions with a signed 32-bit integer.
pub fn partition(cell: &str) -> Option<u32> {
    i32::try_from(figure(cell)?.exact()?).ok()?.try_into().ok()
}

fn formatted_figure(cell: &str) -> Option<Figure> {
    if is_placeholder(cell) {
        return Some(Figure::Missing);
    } else if cell.chars().all(is_full_width_digit) {
        let digits = cell.chars().filter_map(|digit| char::from_digit(digit as u32 - '０' as u32, 10));
        return digits.collect::<String>().parse().ok().map(Figure::Exact);
    }
    let (sign, size) = cell.strip_prefix(['-', '−', '–']).map_or((1, cell), |size| (-1, size));
    if !size.starts_with(|c: char| c.is_ascii_digit()) || size.len() > 40 {
        return None;
    }
    let whole = grouped(size).or_else(|| grouped(without_zero_fraction(size)?));
    match whole.map(Figure::Exact).or_else(|| with_exponent(size)).or_else(|| with_unit(size))? {
        Figure::Exact(size) => Some(Figure::Exact(sign * size)),
        other => Some(other),
    }
}

fn is_full_width_digit(c: char) -> bool {
    ('０'..='９').contains(&c)
}

/// 1,234,567 with any of the usual marks, or 12,34,567 as in India.
fn grouped(text: &str) -> Option<i64> {
    let Some(mark) = text.chars().find(|c| !c.is_ascii_digit()) else { return text.parse().ok() };
    let (first, others) = text.split_once(mark).filter(|_| ",.' _’，\u{a0}\u{202f}".contains(mark))?;
    let mut groups = others.rsplit(mark).enumerate();
    let fits = |(place, group): (usize, &str)| group.len() == 3 || (place > 0 && mark == ',' && group.len() == 2);
    (first.len() <= 3 && !first.starts_with('0') && groups.all(fits)).then(|| text.replace(mark, "").parse().ok())?
}

fn without_zero_fraction(text: &str) -> Option<&str> {
    text.trim_end_matches('0').strip_suffix(['.', ',']).filter(|_| text.ends_with('0'))
}

/// Exact only when every digit is written, as in 1.234567e+06.
fn with_exponent(text: &str) -> Option<Figure> {
    let parts = (digit1::<_, NoDetail>, opt(preceded(one_of(".,"), digit1)), one_of("eE"), opt(char('+')), small);
    let (_, (units, fraction, _, _, exponent)) = all_consuming(parts).parse(text).ok()?;
    match fraction.unwrap_or_default().split_at_checked(exponent.into()) {
        Some((whole, rest)) if rest.bytes().all(|digit| digit == b'0') => {
            format!("{units}{whole}").parse().ok().map(Figure::Exact)
        }
        Some(_) => None,
        None => Some(Figure::Rounded),
    }
}

fn with_unit(text: &str) -> Option<Figure> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',').trim_start();
    ["k", "K", "M", "B", "G", "Mil", "Bil", "万", "亿"].contains(&unit).then_some(Figure::Rounded)
}
