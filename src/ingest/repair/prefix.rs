//! Finds what a log collector put before a line.

use crate::locale::{SpelledTime, find_time};

const MOST_PREFIXES: usize = 8;

/// What follows a log prefix such as `2026-03-02 09:15:00 INFO [main]`, `[pod/kafka-0]` or `kafka-1  |`.
pub fn strip_log_prefix(line: &str) -> &str {
    const LEVELS: [&str; 9] = ["INFO", "DEBUG", "WARN", "WARNING", "ERROR", "TRACE", "info:", "stdout F", "stderr F"];
    let mut rest = line.trim_start();
    for _ in 0..MOST_PREFIXES {
        let head = &rest[..rest.floor_char_boundary(120)];
        let word_end = |length: usize| rest[length..].starts_with([' ', '\t', ':']);
        let length = if rest.starts_with('[') {
            head.find(']').map(|end| end + 1).filter(|end| !rest[*end..].starts_with("::"))
        } else if let Some(level) = LEVELS.iter().find(|level| rest.starts_with(**level) && word_end(level.len())) {
            Some(level.len())
        } else if let Some(container) = compose_prefix(head, rest) {
            Some(container.len() + 2)
        } else {
            leading_time(rest).map(|(length, _)| length)
        };
        let Some(length) = length else { return rest };
        rest = rest[length..].trim_start_matches([' ', '\t', ':']);
        rest = rest.strip_prefix("- ").filter(|after| !after.trim_start().starts_with('-')).unwrap_or(rest);
    }
    rest
}

/// The container's name in a line of `docker compose logs`. A table's row has more than one bar.
fn compose_prefix<'a>(head: &'a str, line: &str) -> Option<&'a str> {
    // Setting up a search for several characters takes longer than a short line.
    head.as_bytes().contains(&b'|').then_some(())?;
    let (container, _) = head.split_once(" | ").or_else(|| head.strip_suffix(" |").map(|container| (container, "")))?;
    (!container.trim().contains(' ') && !line[container.len() + 2..].contains('|')).then_some(container)
}

/// The time that `text` starts with, and its length.
pub fn leading_time(text: &str) -> Option<(usize, SpelledTime)> {
    let text = &text[..text.floor_char_boundary(56)];
    // Every spelling starts with the year or has a mark between hours and minutes.
    let is_mark =
        |at: usize| text.as_bytes()[at - 1].is_ascii_digit() && text[at..].starts_with([':', '：', '时', '点']);
    let may_be_time = text.starts_with("20") || (1..text.len()).any(is_mark);
    may_be_time.then(|| find_time(text))?.filter(|(span, _)| span.start == 0).map(|(span, time)| (span.end, time))
}
