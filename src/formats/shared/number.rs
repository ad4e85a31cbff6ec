//! Reads a whole number as tools, consoles and spreadsheets print it.

use nom::branch::alt;
use nom::bytes::complete::{is_a, take_while, take_while1};
use nom::character::complete::{char, digit1, i64 as integer, one_of, u8 as small};
use nom::combinator::{all_consuming, eof, opt, peek, recognize, rest, verify};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

/// What a parser gives. Why it failed is of no interest, since the next reading is tried.
pub type Parsed<'t, T> = IResult<&'t str, T, ()>;

/// What consoles write after a rounded number.
#[rustfmt::skip]
pub const UNITS: [(&str, f64); 10] = [
    ("K", 1e3), ("k", 1e3), ("Mil", 1e6), ("M", 1e6), ("Bil", 1e9), ("B", 1e9), ("G", 1e9), ("Tri", 1e12), ("万", 1e4), ("亿", 1e8),
];
const LONGEST_FIGURE: usize = 40;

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
    let (mut number, mut length) = text.first_chunk().and_then(eight_digits).map_or((0, 0), |number| (number, 8));
    while let Some(digit @ b'0'..=b'9') = text.get(length).filter(|_| length < 18) {
        (number, length) = (number * 10 + i64::from(digit - b'0'), length + 1);
    }
    (length > 0).then(|| (number, &text[length..]))
}

/// Offsets are long, so their first digits are read as one word: pairs, then fours, then all eight.
#[inline(always)]
fn eight_digits(bytes: &[u8; 8]) -> Option<i64> {
    let digits = u64::from_le_bytes(*bytes) ^ 0x3030_3030_3030_3030;
    if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32)) as i64)
}

/// `None` when the cell is not a figure at all.
#[inline]
pub fn figure(cell: &str) -> Option<Figure> {
    if let Some((number, [])) = leading_count(cell.as_bytes()) {
        return Some(Figure::Exact(number));
    }
    // Most words show at their first letter: an English one, or a Chinese one by its first byte.
    let is_word = matches!(cell.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z' | 0xe4..=0xe9, ..]);
    if is_word && !matches!(cell.as_bytes(), [.., b'*' | b'`']) {
        return is_placeholder(cell).then_some(Figure::Missing);
    }
    match integer::<_, ()>(cell.as_bytes()) {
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
    let initial = |word: &str| word.bytes().next().map(|first| first.to_ascii_lowercase());
    let is =
        |word: &&str| cell.len() == word.len() && initial(cell) == initial(word) && cell.eq_ignore_ascii_case(word);
    PLACEHOLDERS.iter().any(is)
}

/// Kafka numbers partitions with a signed 32-bit integer.
pub fn partition(cell: &str) -> Option<u32> {
    i32::try_from(figure(cell)?.exact()?).ok()?.try_into().ok()
}

fn formatted_figure(cell: &str) -> Option<Figure> {
    if is_placeholder(cell) {
        return Some(Figure::Missing);
    }
    let size = verify(alt((whole, with_exponent, with_unit)), |_| cell.len() <= LONGEST_FIGURE);
    let signed = (opt(one_of("-−–")), size).map(|parts| match parts {
        (Some(_), Figure::Exact(size)) => Figure::Exact(-size),
        (_, figure) => figure,
    });
    all_consuming(alt((full_width, signed))).parse(cell).ok().map(|(_, figure)| figure)
}

/// The number that the digits of `text` make.
fn exact(text: &str) -> Option<Figure> {
    text.replace(|c: char| !c.is_ascii_digit(), "").parse().ok().map(Figure::Exact)
}

fn full_width(text: &str) -> Parsed<'_, Figure> {
    let narrow = |digit: char| char::from_digit(digit as u32 - '０' as u32, 10);
    let digits = take_while1(|c| ('０'..='９').contains(&c));
    digits.map_opt(|digits: &str| exact(&digits.chars().filter_map(narrow).collect::<String>())).parse(text)
}

/// Its fraction, if it has one, is all zeros.
fn whole(text: &str) -> Parsed<'_, Figure> {
    terminated(alt((recognize(grouped), digit1)), (opt((one_of(".,"), is_a("0"))), eof)).map_opt(exact).parse(text)
}

/// 1,234,567 with any of the usual marks, or 12,34,567 as in India.
fn grouped(text: &str) -> Parsed<'_, Vec<&str>> {
    let first = verify(digit1, |first: &str| first.len() <= 3 && !first.starts_with('0'));
    let (text, mark) = preceded(first, peek(one_of(",.' _’，\u{a0}\u{202f}"))).parse(text)?;
    let digits = |count: usize| verify(digit1, move |digits: &str| digits.len() == count);
    let indian = verify(terminated(digits(2), peek(char(','))), |_: &str| mark == ',');
    let groups = many1(preceded(char(mark), alt((digits(3), indian))));
    verify(groups, |groups: &[&str]| groups.last().is_some_and(|last| last.len() == 3)).parse(text)
}

/// Exact only when every digit is written, as in 1.234567e+06.
fn with_exponent(text: &str) -> Parsed<'_, Figure> {
    let parts = (digit1, opt(preceded(one_of(".,"), digit1)), preceded((one_of("eE"), opt(char('+'))), small));
    let value = |(units, fraction, exponent): (&str, Option<&str>, u8)| {
        let Some((whole, rest)) = fraction.unwrap_or_default().split_at_checked(exponent.into()) else {
            return Some(Figure::Rounded);
        };
        exact(&[units, whole].concat()).filter(|_| rest.bytes().all(|digit| digit == b'0'))
    };
    parts.map_opt(value).parse(text)
}

fn with_unit(text: &str) -> Parsed<'_, Figure> {
    let unit = verify(rest, |word: &str| UNITS.iter().any(|(unit, _)| *unit == word.trim_start()));
    (digit1, take_while(|c: char| c.is_ascii_digit() || ".,".contains(c)), unit).map(|_| Figure::Rounded).parse(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        let exact = ["1234567", "1,234,567", "12,34,567", "1.234.567,00", "1 234 567", "1234567.0", "1.234567e+06"];
        for cell in exact.into_iter().chain(["１２３４５６７", "**1'234'567**"]) {
            assert_eq!(figure(cell), Some(Figure::Exact(1_234_567)), "{cell}");
        }
        assert_eq!(figure("−1,000"), Some(Figure::Exact(-1000)));
        for cell in ["1.2E+11", "1.2K", "3 Mil", "4万"] {
            assert_eq!(figure(cell), Some(Figure::Rounded), "{cell}");
        }
        for cell in ["1.5", "1,23", "1,23,00", "1.23.456", "01,234", "1234,567", "1.25e1", "12x", "K", "12***"] {
            assert_eq!(figure(cell), None, "{cell}");
        }
    }

    #[test]
    fn the_quick_ways_agree_with_the_grammar() {
        let pieces = ["0", "7", "123", "999999999", "-", ",", ".", "K", "e", "none", "N/A", "x", "*"];
        let (mut rng, mut figures) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let cell: String = (0..rng.usize(1..5)).map(|_| rng.choice(pieces).unwrap()).collect();
            let expected = formatted_figure(cell.trim_matches('*')).filter(|_| !cell.ends_with("***"));
            assert_eq!(figure(&cell), expected, "{cell}");
            figures += usize::from(expected.is_some());
        }
        assert!(figures > 2000, "{figures}");
    }

    #[test]
    fn eight_digits_at_once_are_read_as_nom_reads_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let byte = |rng: &mut fastrand::Rng| if rng.u8(..12) == 0 { rng.u8(b'.'..) } else { rng.u8(b'0'..=b'9') };
            let text: Vec<u8> = (0..rng.usize(..=18)).map(|_| byte(&mut rng)).collect();
            let by_nom = nom::character::complete::i64::<_, ()>(&text[..]).ok().map(|(rest, number)| (number, rest));
            assert_eq!(leading_count(&text), by_nom);
        }
    }
}
