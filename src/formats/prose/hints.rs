//! What one pass over a line shows of the formats that might want it.

use std::sync::LazyLock;

use super::survey::{Clues, Survey};
use crate::formats::shared::number::PLACEHOLDERS;
use crate::formats::{evidence, logs, text};
use crate::ingest::RawLine;
use crate::settings::Column;

/// Prose seldom has this, so every format is asked.
pub const RARE: u16 = 1;
/// Something that repair may remove.
pub const MARK: u16 = 1 << 1;
pub const DIGIT: u16 = 1 << 2;
pub const PLACEHOLDER: u16 = 1 << 3;
pub const DELIMITER: u16 = 1 << 4;
/// Part of a heading that every header has.
pub const HEADING: u16 = 1 << 5;
pub const TIME_HEADING: u16 = 1 << 6;
pub const LEVEL: u16 = 1 << 7;
/// Part of a prompt or of a stack trace.
pub const CONSOLE: u16 = 1 << 8;
pub const COLON: u16 = 1 << 9;
/// Makes the line rare if a colon follows.
const KEY: u16 = 1 << 10;
/// Makes the line rare if it is in capitals.
const CAPITALS: u16 = 1 << 11;
/// A mark or a prompt, unless it only quotes the line.
const ANGLE: u16 = 1 << 12;

#[rustfmt::skip]
const WORDS: [(u16, &[&str]); 11] = [
    // JSON, offsets, thread dumps, `ps`, KEDA, topics and log prefixes.
    (RARE, &[
        "[[", "[\"", "[ ", "\":", "\" :", "]::", "] offset", "]  ", "thread t@", "full thread dump", " ? ", " ?? ", " pts/",
        " tty", " has a lag of ", "topic \"", "info:", "stdout f", "stderr f",
    ]),
    // A quoted cell, which may go on in the next line.
    (RARE, &[",\"", ";\""]),
    (RARE, &["０", "１", "２", "３", "４", "５", "６", "７", "８", "９"]),
    // The first bytes of these are too common to tell.
    (MARK, &["\u{3000}", "\u{feff}", "\u{fe0f}", "｜", "//", "!!", "[/", "[b", "[i", "[u", "[s", "[color"]),
    (HEADING | KEY | CAPITALS, &Column::LATIN_STEMS),
    (HEADING | KEY | CAPITALS, &Column::CHINESE_STEMS),
    (TIME_HEADING, &["ime", "时间"]),
    (LEVEL | CAPITALS, &["err", "wrn", "inf", "dbg", "debug", "trace", "warn", "fatal", "severe", "critical"]),
    (CAPITALS, &["help ", "type ", "name ", "name:", "total-lag"]),
    (CONSOLE, &["every ", "❯", "➜", "exception", "... "]),
    (COLON, &[":", "："]),
];

static CLUES: LazyLock<Clues> = LazyLock::new(|| {
    let listed = WORDS.iter().flat_map(|(hints, words)| words.iter().map(|word| (word.to_string(), *hints)));
    let rare = logs::phrases().chain(evidence::phrases()).map(str::to_owned).chain(text::phrases());
    let keys = text::keys().chain(evidence::keys()).map(|key| (key.to_owned(), KEY | CAPITALS));
    let placeholders = PLACEHOLDERS.iter().filter(|word| word.len() > 2).map(|word| (word.to_string(), PLACEHOLDER));
    let words = listed.chain(rare.map(|phrase| (phrase, RARE))).chain(keys).chain(placeholders);
    let bytes = (0..=u8::MAX).map(|byte| (vec![byte], of_byte(byte))).filter(|(_, hints)| *hints != 0);
    Clues::new(words.map(|(word, hints)| (word.into_bytes(), hints)).chain(bytes))
});

fn of_byte(byte: u8) -> u16 {
    match byte {
        0..=0x1f | b'{' | b'=' | b'|' | b'\\' => RARE,
        b'#' => MARK | CONSOLE,
        b'>' => ANGLE,
        b'*' | b'`' | b'~' | b'+' | b'_' | b'}' | b'<' | b'^' | b'&' | 0xc2 | 0xe2 | 0xf0 => MARK,
        b'-' => PLACEHOLDER,
        b'$' | b'%' => CONSOLE,
        b'0'..=b'9' => DIGIT,
        b',' | b';' => DELIMITER,
        _ => 0,
    }
}

/// `text` is the line without the marks of a quotation.
#[inline]
pub fn of(survey: &mut Survey, source: &str, raw: RawLine<'_>, text: &str) -> u16 {
    let Some(gathered) = survey.line(&CLUES, source, raw.offset..raw.offset + raw.text.len()) else { return RARE };
    let mut hints = gathered.last().copied().unwrap_or(0);
    let has = |hint: u16| hints & hint == hint;
    if (has(KEY | COLON) && has_key_before_colon(raw.text, gathered)) || (has(CAPITALS) && has_capitals(text)) {
        return RARE;
    }
    if has(ANGLE) && memchr::memchr(b'>', text.as_bytes()).is_some() {
        hints |= MARK | CONSOLE;
    }
    match text.as_bytes() {
        [b'a', b't', b' ', ..] => hints | CONSOLE,
        [b'"', ..] if hints & DELIMITER != 0 => RARE,
        [b'-' | b'!' | b'"', ..] => hints | MARK,
        _ => hints,
    }
}

fn has_key_before_colon(line: &str, gathered: &[u16]) -> bool {
    let bytes = line.as_bytes();
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    // The second is the first byte of the Chinese colon.
    let mut colons = memchr::memchr2_iter(b':', 0xef, bytes).rev().filter_map(|at| {
        let rest = line[at..].strip_prefix([':', '：'])?;
        (!is_digit(bytes[..at].last()) || !is_digit(rest.as_bytes().first())).then_some(at)
    });
    colons.next().is_some_and(|last| gathered[last] & KEY != 0)
}

/// Whether one of the words that count only in capitals is in them.
fn has_capitals(text: &str) -> bool {
    text.bytes().fold(0_u16, |capitals, byte| capitals + u16::from(byte.is_ascii_uppercase())) > 2
        && text.as_bytes().split(u8::is_ascii_lowercase).any(|run| run.len() > 2 && CLUES.of(run) & CAPITALS != 0)
}
