//! Lines that tell the time: the output of `date`, a banner around it, or a sentence that mentions one.

use crate::error::Error;
use crate::formats::shared::clock::{Role, cell_time};
use crate::formats::shared::number::is_number;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::system;
use crate::formats::shared::words::head;
use crate::ingest::RawLine;
use crate::locale::{SpelledTime, find_time};
use crate::model::Line;

/// Words that scripts print beside a time.
const LABELS: [&str; 26] = [
    "time",
    "date",
    "timestamp",
    "ts",
    "now",
    "current",
    "at",
    "as",
    "of",
    "utc",
    "snapshot",
    "sample",
    "run",
    "iteration",
    "check",
    "captured",
    "lag",
    "t",
    "时间",
    "当前时间",
    "采集时间",
    "执行时间",
    "日期",
    "快照",
    "第",
    "次",
];
/// The times of a mail, a login or a file say nothing about a table.
const OTHER_EVENTS: [&str; 8] =
    ["Last login", "Last failed", "Sent:", "wrote:", "发送时间", "写道", "上一次登录", "-rw"];

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let Some((time, beside)) = time_in(line) else { return Ok(false) };
    if !stands_alone(raw, beside) {
        mention(reader, raw.number, line, (time, beside));
        return Ok(false);
    }
    reader.stamp(raw.number, time, Role::Bare);
    reader.accept(raw.number);
    if let Some(table) = &mut reader.table {
        table.start_again(None);
    }
    Ok(true)
}

pub fn is_time_line(raw: RawLine<'_>, line: &str) -> bool {
    time_in(line).is_some_and(|(_, beside)| stands_alone(raw, beside))
}

/// Notes the time in a sentence, if it has one.
pub fn note_mention(reader: &mut Reader<'_>, number: Line, line: &str) {
    if let Some(found) = time_in(line) {
        mention(reader, number, line, found);
    }
}

/// A quick test: a time has a mark between hours and minutes, or else the many digits of a date or an epoch.
pub fn may_hold_time(line: &str) -> bool {
    let (mut digits, bytes) = (0, line.as_bytes());
    for (at, byte) in bytes.iter().enumerate() {
        if byte.is_ascii_digit() {
            digits += 1;
            let is_mark = matches!(bytes.get(at + 1), Some(b':' | 0x80..));
            if digits == 8 || (is_mark && line[at + 1..].starts_with([':', '：', '时', '点'])) {
                return true;
            }
        }
    }
    false
}

/// Whether `text` has no words but those that scripts print beside a time.
pub fn is_label(text: &str) -> bool {
    words(text).all(|word| LABELS.iter().any(|label| word.len() == label.len() && word.eq_ignore_ascii_case(label)))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn stands_alone(raw: RawLine<'_>, beside: [&str; 2]) -> bool {
    let is_banner = || ["==", "--", "**", "##"].iter().any(|mark| raw.text.trim_start().starts_with(mark));
    (beside.into_iter().all(is_label) || (is_banner() && beside.into_iter().flat_map(words).count() <= 8))
        && !has_offsets(beside[1])
}

fn mention(reader: &mut Reader<'_>, number: Line, line: &str, (time, beside): (SpelledTime, [&str; 2])) {
    let is_other_event = OTHER_EVENTS.iter().any(|event| beside.iter().any(|text| text.contains(event)));
    let is_logged = reader.log.passed_on == Some(number);
    if !is_other_event && !is_logged && !system::is_output(reader, number, line) {
        reader.stamp(number, time, Role::Mentioned);
    }
}

/// Numbers side by side are a row's, even if it is bold like a banner or its names have no letters.
fn has_offsets(text: &str) -> bool {
    let cells = text.split([' ', '\t', ',', ';', '|']).filter(|cell| !matches!(*cell, "" | "-" | "unknown"));
    cells.clone().zip(cells.skip(1)).any(|(one, next)| is_number(one) && is_number(next))
}

/// The time, with the text on either side of it.
fn time_in(line: &str) -> Option<(SpelledTime, [&str; 2])> {
    let line = head(line, 512);
    // A mail header spells its date like `Date: Mon, 2 Mar 2026`.
    if !may_hold_time(line) || (line.starts_with("Date: ") && line.find(',') == Some("Date: Mon".len())) {
        return None;
    }
    if let Some((span, time)) = find_time(line) {
        return Some((time, [&line[..span.start], &line[span.end..]]));
    }
    // The output of `date +%s`. Any ten digits would pass, so nothing but a label may stand beside them.
    let count = line.trim_matches(|c: char| !c.is_ascii_digit());
    let (before, after) =
        line.split_once(count).filter(|_| matches!(count.find('.').unwrap_or(count.len()), 10 | 13))?;
    let is_labelled = before
        .split(|c: char| !c.is_alphabetic())
        .all(|word| LABELS[..5].contains(&&*word.to_lowercase()) || word.is_empty());
    cell_time(count)
        .filter(|_| count.starts_with('1') && is_labelled && !after.contains(char::is_alphabetic))
        .map(|time| (time, ["", ""]))
}
