//! What collectors put around a log line: kubectl, docker, compose, journald and `grep -r`.

const MOST_WRAPPINGS: usize = 4;
const LONGEST_NAME: usize = 200;

/// The line as the program wrote it. One from docker's own file keeps its escapes, and the fields after it.
pub fn unwrap(line: &str) -> &str {
    let mut rest = line;
    for _ in 0..MOST_WRAPPINGS {
        let Some(inner) = docker_file(rest).or_else(|| prefixed(rest)) else { break };
        rest = inner;
    }
    rest
}

fn docker_file(line: &str) -> Option<&str> {
    line.strip_prefix("{\"log\":\"").map(|inner| inner.trim_start_matches("\\t"))
}

fn prefixed(line: &str) -> Option<&str> {
    let end = memchr::memchr(b' ', &line.as_bytes()[..line.len().min(LONGEST_NAME)])?;
    let (word, rest) = (&line[..end], &line[end + 1..]);
    if word.starts_with("[pod/") {
        return Some(rest);
    }
    let compose = || rest.trim_ascii_start().strip_prefix("| ").filter(|_| word.contains(['-', '_']) || is_name(word));
    kubelet(word, rest).or_else(|| journal(word, rest)).or_else(|| grep(line, word)).or_else(compose)
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase())
}

fn is_iso_time(word: &str) -> bool {
    word.starts_with("20") && word.as_bytes().get(10) == Some(&b'T')
}

/// The runtime writes nanoseconds, which programs seldom do.
fn kubelet<'a>(word: &str, rest: &'a str) -> Option<&'a str> {
    let is_stamp = is_iso_time(word) && word.as_bytes().get(20..27)?.iter().all(u8::is_ascii_digit);
    let streams = ["stdout F ", "stderr F "];
    is_stamp.then(|| streams.iter().find_map(|stream| rest.strip_prefix(stream)).unwrap_or(rest))
}

/// `Feb 10 08:15:02 host unit[71]: `, or the same after an ISO time.
fn journal<'a>(word: &str, rest: &'a str) -> Option<&'a str> {
    let is_month =
        || (word.len() == 3 || word.ends_with('月')) && rest.starts_with(|c: char| c == ' ' || c.is_ascii_digit());
    let words = if is_iso_time(word) { 2 } else { is_month().then_some(4)? };
    memchr::memchr_iter(b']', rest.as_bytes()).find(|at| rest[at + 1..].starts_with(':'))?;
    let mut parts = rest.trim_ascii_start().splitn(words + 1, ' ');
    let (name, process) = parts.nth(words - 1)?.strip_suffix("]:")?.split_once('[')?;
    parts.next().filter(|_| !name.is_empty() && process.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `logs/app.log:` or `logs/app.log:17:`, and with dashes for the lines around a match.
fn grep<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let is_extension = |at: &usize| matches!(word.as_bytes()[at + 1..].first_chunk(), Some(b"log" | b"out" | b"txt"));
    let extension = memchr::memchr_iter(b'.', word.as_bytes()).find(is_extension)?;
    let is_path = word[..extension].bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/\\._-~".contains(&byte));
    let (name, after) = (&word[extension + 4..], &line[extension + 4..]);
    // A rotated file ends in a number or a date.
    let end = name.find(':').filter(|_| name.starts_with(['.', ':'])).or(name.starts_with('-').then_some(0))?;
    let is_rotated = name[..end].trim_end_matches(".gz").bytes().all(|byte| !byte.is_ascii_alphabetic());
    let (mark, rest) = after[end..].split_at(1);
    let numbered = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(mark);
    // The start of a date or a clock is no line number.
    let is_time =
        |after: &&str| matches!(after.as_bytes(), [_, _, b'-' | b':', ..]) && after.starts_with(char::is_numeric);
    (is_path && is_rotated).then(|| numbered.filter(|after| !is_time(after)).unwrap_or(rest))
}
