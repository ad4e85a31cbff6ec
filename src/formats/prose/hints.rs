//! What one pass over a line shows of the formats that might want it.

use std::sync::LazyLock;

use crate::formats::shared::number::PLACEHOLDERS;
use crate::formats::shared::search::WordSearch;
use crate::formats::{evidence, logs, text};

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

#[rustfmt::skip]
const WORDS: [(u16, &[&str]); 9] = [
    // JSON, offsets, thread dumps, `ps`, KEDA, topics and log prefixes.
    (RARE, &[
        "[[", "[\"", "[ ", "\":", "\" :", "]::", "] offset", "]  ", "thread t@", "full thread dump", " ? ", " ?? ", " pts/",
        " tty", " has a lag of ", "topic \"", "info:", "stdout f", "stderr f",
    ]),
    (RARE, &["０", "１", "２", "３", "４", "５", "６", "７", "８", "９"]),
    // The first bytes of these are too common to tell.
    (MARK, &["\u{3000}", "\u{feff}", "\u{fe0f}", "｜", "//", "!!", "[/", "[b", "[i", "[u", "[s", "[color"]),
    (HEADING | KEY | CAPITALS, &["grou", "topi", "part", "cons", "coor", "prod", "memb", "clie", "pid,", "分区", "消费", "主题"]),
    (TIME_HEADING, &["ime", "时间"]),
    (LEVEL | CAPITALS, &["err", "wrn", "inf", "dbg", "debug", "trace", "warn", "fatal", "severe", "critical"]),
    (CAPITALS, &["help ", "type ", "name ", "name:", "total-lag"]),
    (CONSOLE, &["every ", "❯", "➜", "exception", "... "]),
    (COLON, &[":", "："]),
];

static SEARCH: LazyLock<WordSearch<u16>> = LazyLock::new(|| {
    let listed = WORDS.iter().flat_map(|(hints, words)| words.iter().map(|word| (word.to_string(), *hints)));
    let rare = logs::phrases().chain(evidence::phrases()).map(str::to_owned).chain(text::phrases());
    let keys = text::keys().chain(evidence::keys()).map(|key| (key.to_owned(), KEY | CAPITALS));
    let placeholders = PLACEHOLDERS.iter().filter(|word| word.len() > 2).map(|word| (word.to_string(), PLACEHOLDER));
    WordSearch::new(listed.chain(rare.map(|phrase| (phrase, RARE))).chain(keys).chain(placeholders))
});

const OF_BYTES: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < table.len() {
        table[byte] = match byte as u8 {
            0..=0x1f | b'{' | b'=' | b'|' | b'\\' => RARE,
            b'#' | b'>' => MARK | CONSOLE,
            b'*' | b'`' | b'~' | b'+' | b'_' | b'}' | b'<' | b'^' | b'&' | 0xc2 | 0xe2 | 0xf0 => MARK,
            b'-' => PLACEHOLDER,
            b'$' | b'%' => CONSOLE,
            b'0'..=b'9' => DIGIT,
            b',' | b';' => DELIMITER,
            _ => 0,
        };
        byte += 1;
    }
    table
};

#[inline]
pub fn of(line: &str) -> u16 {
    let bytes = line.as_bytes();
    let mut hints = bytes.iter().fold(0, |hints, byte| hints | OF_BYTES[usize::from(*byte)]);
    if hints & RARE != 0 {
        return RARE;
    }
    match bytes {
        [b'a', b't', b' ', ..] => hints |= CONSOLE,
        [b'-' | b'!' | b'"', ..] => hints |= MARK,
        _ => {}
    }
    let (mut first_key, mut last_colon) = (usize::MAX, 0);
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    SEARCH.each_in(bytes, |found, place| {
        hints |= found;
        if found & CAPITALS != 0 && bytes[place.start + 1].is_ascii_uppercase() {
            hints |= RARE;
        }
        if found & KEY != 0 {
            first_key = first_key.min(place.start);
        }
        let is_in_clock = || [bytes[..place.start].last(), bytes.get(place.end)].iter().all(|next| is_digit(*next));
        if found & COLON != 0 && !is_in_clock() {
            last_colon = last_colon.max(place.start);
        }
    });
    if first_key < last_colon { RARE } else { hints }
}
