//! Removes what points at a row: a diff's sign, a bullet or an arrow before it, and an arrow with a remark after it.

use std::borrow::Cow;

use super::emphasis::{cell_at, is_cell_edge};

/// What may stand before a row, beside a symbol.
const SIGNS: [char; 7] = ['+', '-', '*', '!', '=', '<', '>'];
/// What starts a remark, beside a symbol.
const REMARK_SIGNS: [&str; 13] = ["<-", "<=", "<<", "&lt;", "->", "-->", "--->", "=>", "==>", "!!", "^^", "# ", "// "];
/// What ends a remark that stands before its row.
const ARROWS: [&str; 3] = ["-> ", "=> ", "→ "];

/// Arrows, bullets, shapes and emoji.
pub fn is_symbol(c: char) -> bool {
    matches!(c, '•' | '‼' | '\u{2190}'..='\u{21ff}' | '\u{25a0}'..='\u{27ff}' | '\u{2b00}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}')
}

/// Signs point only at figures or at a header.
pub fn may_point(line: &str) -> bool {
    let starts_sign = |(at, byte): (usize, u8)| match byte {
        b'<' | b'&' | b'-' | b'=' | b'!' | b'^' | b'#' | b'/' => {
            REMARK_SIGNS.iter().any(|sign| line[at..].starts_with(sign))
        }
        0xc0.. => line[at..].starts_with(is_symbol),
        _ => false,
    };
    let has_sign = || line.trim_start_matches(' ').starts_with(SIGNS) || line.bytes().enumerate().any(starts_sign);
    has_sign() && (line.bytes().any(|byte| byte.is_ascii_digit()) || is_header(line))
}

fn is_header(line: &str) -> bool {
    line.contains("TOPIC") || line.contains(" Topic ")
}

/// Where the first run of `length` figures ends. One of them at least is a number.
fn end_of_figures(text: &str, length: usize) -> Option<usize> {
    let (mut run, mut has_number, mut start) = (0, false, 0);
    for cell in text.split(is_cell_edge) {
        let digits = cell.strip_prefix('-').unwrap_or(cell);
        if cell == "unknown" || !cell.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            (run, has_number) = (run + 1, has_number || digits.starts_with(|c: char| c.is_ascii_digit()));
        } else if !cell.is_empty() {
            (run, has_number) = (0, false);
        }
        if run >= length && has_number {
            return Some(start + cell.len());
        }
        start += cell.len() + 1;
    }
    None
}

/// The line after the sign at its start, and whether that is a diff's for a removed line.
pub fn after_sign<'t>(line: &'t str, is_name: &dyn Fn(&str) -> bool) -> Option<(&'t str, bool)> {
    let text = line.trim_start_matches(' ');
    let run = &text[..text.find(|c| !is_symbol(c) && !SIGNS.contains(&c))?];
    let sign = match run.rfind(|c| is_symbol(c) || "!>".contains(c)) {
        // What follows an arrow may open a pair.
        Some(last) if !run.starts_with('+') => &run[..run.ceil_char_boundary(last + 1)],
        _ if run.starts_with(['+', '-']) => &run[..1],
        _ => run,
    };
    let (rest, row) = (&text[sign.len()..], text[sign.len()..].trim_start_matches(' '));
    let has_name = || end_of_figures(row, 2).is_some_and(|end| row[..end].contains(char::is_alphabetic));
    let is_mark = match sign {
        "" => false,
        _ if is_name(cell_at(text)) => false,
        "+" => row.contains(char::is_alphanumeric),
        // A dash may be a blank cell, or the sign of a number.
        "-" => !row.starts_with([',', ';', '\t']) && (has_name() || is_header(row) || end_of_figures(row, 5).is_some()),
        // A longer run of stars is a redaction.
        _ if sign.starts_with("***") || rest.starts_with([',', ';']) => false,
        _ => (sign != "<" || rest.starts_with(' ')) && end_of_figures(row, 2).is_some(),
    };
    is_mark.then_some((row, matches!(sign, "-" | "<")))
}

/// The row and its remark.
pub fn cut_remark<'t>(line: &'t str, is_name: &dyn Fn(&str) -> bool) -> (Cow<'t, str>, String) {
    let Some(figures) = end_of_figures(line, 2).or_else(|| end_of_figures(line, 1)) else {
        return (line.into(), String::new());
    };
    let arrow = ARROWS.iter().filter_map(|arrow| Some(line[..figures].find(arrow)? + arrow.len())).min();
    if let Some((remark, row)) = arrow.map(|end| line.split_at(end))
        && end_of_figures(row, 3).is_some()
        && !remark.trim_end().contains("  ")
        && !is_name(line.split("  ").next().unwrap_or(line))
    {
        return (row.trim_start_matches(' ').into(), remark.to_owned());
    }
    let Some(start) = remark_start(line, figures) else { return (line.into(), String::new()) };
    let (row, rest) = line.split_at(start);
    let (remark, more) = rest.split_at(remark_length(rest));
    // Another row or a command may follow on the same line.
    if end_of_figures(remark, 4).is_some() || remark.contains("kafka-") && remark.contains(" --") {
        return (line.into(), String::new());
    }
    let row = row.trim_end_matches(' ');
    (if more.is_empty() { row.into() } else { [row, more].concat().into() }, remark.to_owned())
}

/// A sign that also stands before the figures is part of a name.
fn remark_start(line: &str, figures: usize) -> Option<usize> {
    let sign_at = |at: usize, c: char| {
        let is_word_start = line[..at].ends_with(is_cell_edge);
        let sign = REMARK_SIGNS.iter().find(|sign| line[at..].starts_with(**sign) && (is_word_start || **sign == "<-"));
        sign.copied().or(is_symbol(c).then(|| &line[at..at + c.len_utf8()]))
    };
    let places = line[figures..].char_indices().map(|(at, c)| (figures + at, c));
    let mut signs =
        places.filter(|(_, c)| !c.is_alphanumeric() && *c != ' ').filter_map(|(at, c)| Some((at, sign_at(at, c)?)));
    signs.next().filter(|(_, sign)| !line[..figures].contains(sign)).map(|(at, _)| at)
}

/// A remark beside one cell ends with that cell, or at the padding before the owner.
fn remark_length(text: &str) -> usize {
    let is_owner = |at: &usize| {
        let rest = text[*at..].trim_start();
        rest.starts_with("- ")
            || rest.starts_with(|c: char| c.is_ascii_digit())
            || rest.contains(" /")
            || rest.contains("_/")
    };
    text.find(['|', '\t']).or_else(|| text.find("  ").filter(is_owner)).unwrap_or(text.len())
}
