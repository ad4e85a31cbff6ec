//! Tells a log's lines from all others, by their shape alone.

use super::exception;

/// A level further in than this is part of some message.
const LONGEST_PREFIX: usize = 120;

pub enum LineKind {
    /// The first line of an entry, with the place at which its level ends.
    Opening {
        is_trouble: bool,
        message: usize,
    },
    /// The line of a stack trace that names a class.
    Exception,
    Frame,
    Other,
}

/// What is `from_docker` is a log's line, whatever it looks like.
pub fn of(line: &str, from_docker: bool) -> LineKind {
    let text = line.trim_ascii_start();
    if is_frame(text) {
        return LineKind::Frame;
    }
    let opening = if text.starts_with(['{', '\\']) { json(text) } else { librdkafka(text).or_else(|| levelled(line)) };
    match opening.or_else(|| go(text)) {
        Some(shape) => shape,
        None if exception::opens(text) => LineKind::Exception,
        None if from_docker => LineKind::Opening { is_trouble: false, message: 0 },
        None => LineKind::Other,
    }
}

fn is_frame(text: &str) -> bool {
    let is_call = |call: &str| call.contains('(') && call.contains('.');
    text.strip_prefix("at ").is_some_and(is_call)
        || (text.starts_with("... ") && (text.contains(" more") || text.contains(" omitted")))
        || text.starts_with("Traceback (most recent")
        || text.starts_with("File \"")
}

/// Whether it is a warning or worse.
fn level(word: &[u8]) -> Option<bool> {
    let is_in = |levels: &[&str]| levels.iter().any(|level| word.eq_ignore_ascii_case(level.as_bytes()));
    match word.len() {
        3 => is_in(&["ERR", "WRN", "INF", "DBG"]).then(|| is_in(&["ERR", "WRN"])),
        4..=8 if is_in(&["INFO", "DEBUG", "TRACE"]) => Some(false),
        4..=8 => is_in(&["WARN", "ERROR", "WARNING", "FATAL", "SEVERE", "CRITICAL"]).then_some(true),
        _ => None,
    }
}

fn has_clock(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b':', bytes).any(|at| {
        matches!(bytes[at.saturating_sub(1)..], [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'6', ..])
    })
}

/// The patterns of log4j, logback, logfmt, zap and Python: a level, with a clock or a thread's or logger's name.
fn levelled(line: &str) -> Option<LineKind> {
    let head = &line.as_bytes()[..line.len().min(LONGEST_PREFIX)];
    let mut end = 0;
    for word in head.split(|byte| !byte.is_ascii_alphabetic()) {
        let start = end;
        end += word.len() + 1;
        let Some(is_trouble) = (word.len() >= 3).then(|| level(word)).flatten() else { continue };
        let (before, after) = (&head[..start], &head[end - 1..]);
        let stands_alone = !matches!(before.last(), Some(b'_' | b'.')) && !matches!(after, [b'_' | b'.', ..]);
        let is_level = word[1].is_ascii_uppercase() || matches!(before.last(), Some(b'=' | b'[' | b'\t'));
        let is_named = match before {
            [] => matches!(after, [b':', b'a'..=b'z' | b'_', ..] | [b' ', b'[', ..]),
            _ => before[0] == b'[' && before.ends_with(b"] "),
        };
        if stands_alone && is_level && (is_named || has_clock(if start <= 1 { head } else { before })) {
            return Some(LineKind::Opening { is_trouble, message: end - 1 });
        }
    }
    None
}

/// `%4|1772442900.123|MAXPOLL|`
fn librdkafka(text: &str) -> Option<LineKind> {
    let [b'%', level @ b'0'..=b'7', b'|', ..] = text.as_bytes() else { return None };
    Some(LineKind::Opening { is_trouble: *level <= b'4', message: 0 })
}

/// Go's standard logger has no level. Its date has slashes, and a sentence follows.
fn go(text: &str) -> Option<LineKind> {
    let dated = if text.starts_with('[') { text.split_once("] ")?.1 } else { text };
    let [b'2', b'0', _, _, b'/', _, _, b'/', _, _, b' ', _, _, b':', ..] = dated.as_bytes() else { return None };
    dated.split(' ').nth(5).map(|_| LineKind::Opening { is_trouble: false, message: 0 })
}

/// One object on a line, with a message and a level.
fn json(text: &str) -> Option<LineKind> {
    const MESSAGES: [&str; 4] = ["message", "msg", "event", "short_message"];
    const LEVELS: [&str; 7] = ["level", "severity", "levelname", "log.level", "lvl", "loglevel", "log_level"];
    let (mut has_message, mut is_trouble) = (false, None);
    for colon in memchr::memchr_iter(b':', text.as_bytes()) {
        let Some(key) = text[..colon].strip_suffix('"').map(|key| key.trim_end_matches('\\')) else { continue };
        let key = &key[memchr::memrchr(b'"', key.as_bytes()).map_or(0, |quote| quote + 1)..];
        has_message |= MESSAGES.contains(&key);
        if LEVELS.contains(&key) {
            let value = text[colon + 1..].trim_start_matches([' ', '\\', '"']);
            let word = value.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
            // pino and bunyan number their levels.
            is_trouble = is_trouble.or(level(word.as_bytes()).or(word.parse().ok().map(|level: u32| level >= 40)));
        }
        if let Some(is_trouble) = is_trouble.filter(|_| has_message) {
            return Some(LineKind::Opening { is_trouble, message: text.len() });
        }
    }
    None
}

/// Whether a message may be a table's row or the start of a document: scripts log those too.
pub fn may_be_data(message: &str) -> bool {
    let bytes = message.as_bytes();
    let is_gap = |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b',') | (byte == b'|');
    // Most sentences have a word after each number. No early exit, so that many bytes are tested at once.
    let goes_on = |next: &[u8]| next[0].is_ascii_digit() & is_gap(next[1]) & !next[2].is_ascii_alphabetic();
    let mut numbers = 0;
    let is_row = bytes.windows(3).fold(false, |hits, next| hits | goes_on(next))
        && bytes.split(|byte| is_gap(*byte)).any(|cell| {
            match cell {
                [] | [b'-'] => {}
                _ if cell.iter().all(u8::is_ascii_digit) => numbers += 1,
                _ => numbers = 0,
            }
            numbers == 2
        });
    is_row || message.ends_with(['{', '['])
}
