//! Thread dumps of `jstack`, `jcmd Thread.print` and `kill -3`. Only the consumer threads are kept.

mod activity;
mod consumers;
mod stack;

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::ingest::{Lines, RawLine, clean, strip_log_prefix};
use crate::locale::parse_time;
use crate::model::Seen;
use crate::settings::Limit;
use stack::Stack;

const TITLE: &str = "Full thread dump";
/// What a dump holds beside headers and frames.
#[rustfmt::skip]
const OTHER_LINES: [&str; 18] = [
    "- ", "...", "Locked ownable", "Locked synchronizers", "Number of locked", "No compile task", "Compiling:",
    "Carrying virtual", "Threads class SMR", "_java_thread_list", "0x0", "JNI global", "Found one Java-level",
    "Found 1 deadlock", "=====", "waiting to lock", "waiting for ownable", "which is held by",
];

pub fn read<'a>(reader: &mut Reader<'a>, first: RawLine<'a>, line: &str) -> Result<bool, Error> {
    if !opens(line, reader.lines) {
        return Ok(false);
    }
    let (mut stacks, mut taken_ms, mut is_in_stack) = (Vec::<Stack>::new(), None, false);
    let (mut ahead, mut next) = (reader.lines, Some(first));
    while let Some(raw) = next {
        let cleaned = clean(raw.text);
        let text = bare(&cleaned);
        if let Some(stack) = Stack::open(text, raw.number, taken_ms) {
            stacks.push(stack);
            Limit::Rows.check(stacks.len())?;
            is_in_stack = true;
        } else if text.starts_with("at ") || text.starts_with("java.lang.Thread.State:") {
            stacks.last_mut().filter(|_| is_in_stack).into_iter().for_each(|stack| stack.add(text));
        } else if is_time_of_dump(text, ahead) {
            taken_ms = parse_time(text).and_then(|time| reader.settings.moment(&time)).map(|time| time.0);
        } else if text.starts_with(TITLE) || is_process_id(text) || repeats_a_thread(text) {
            is_in_stack = false;
        } else if !is_filler(text) {
            break;
        }
        if !text.is_empty() {
            reader.lines = ahead;
        }
        next = ahead.next();
    }
    reader.evidence(Seen::ThreadDump, first.number);
    for (line, thread) in consumers::among(&stacks) {
        reader.evidence(Seen::Thread(Box::new(thread)), line);
    }
    reader.accept(first.number);
    Ok(true)
}

/// Every line of a log comes here, so the cheap tests come first.
fn opens(line: &str, mut following: Lines) -> bool {
    let line = line.trim();
    if is_process_id(line) {
        return following.next().is_some_and(|next| is_time_of_dump(next.text.trim(), following));
    }
    let may_be_header = line.starts_with('"') || (line.ends_with(']') && line.contains(" nid="));
    (may_be_header && stack::is_header(bare(line)))
        || (line.ends_with("):") && bare(line).starts_with(TITLE))
        || is_time_of_dump(line, following)
}

/// Without a log collector's prefix, which a date alone on its line would pass for.
fn bare(line: &str) -> &str {
    let line = line.trim();
    // A thread's name may hold a bar, which also ends a container's prefix.
    let line = line.find('"').filter(|_| line.contains(" nid=")).map_or(line, |name| &line[name..]);
    if line.starts_with('"') || is_date(line) { line } else { strip_log_prefix(line).trim() }
}

fn is_date(text: &str) -> bool {
    text.len() == "2026-03-02 09:15:00".len() && text.starts_with("20") && text.as_bytes()[10] == b' '
}

/// It is the JVM's local time, and must not date a table that follows.
fn is_time_of_dump(text: &str, following: Lines) -> bool {
    is_date(text) && following.peek().is_some_and(|next| next.text.contains(TITLE))
}

/// `jcmd` starts with it.
fn is_process_id(text: &str) -> bool {
    text.strip_suffix(':').is_some_and(|id| id.parse::<u32>().is_ok())
}

/// A report of a deadlock lists its threads' frames again, under their names alone.
fn repeats_a_thread(text: &str) -> bool {
    (text.starts_with('"') && text.ends_with("\":")) || text.starts_with("Java stack information")
}

fn is_filler(text: &str) -> bool {
    // Stripping a prefix takes the dash from a line about a lock.
    let is_about_a_lock = text.contains("<0x") || text == "None";
    ["", "}"].contains(&text) || is_about_a_lock || OTHER_LINES.iter().any(|start| text.starts_with(start))
}
