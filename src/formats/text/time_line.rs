//! Lines that tell the time: the output of `date`, a banner around it, or a sentence that mentions one.

use crate::error::Error;
use crate::formats::shared::clock::{Role, cell_time};
use crate::formats::shared::number::is_number;
use crate::formats::shared::reader::Reader;
use crate::formats::shared::system;
use crate::formats::shared::words::head;
use crate::ingest::RawLine;
use crate::locale::{SpelledTime, find_time};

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
    let Some((time, beside)) = time_in(head(line, 512)) else { return Ok(false) };
    // A mail header spells its date like `Date: Mon, 2 Mar 2026`.
    if line.starts_with("Date: ") && line.find(',') == Some("Date: Mon".len()) {
        return Ok(false);
    }
    let words =
        || beside.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty());
    let is_label = |word: &str| LABELS.iter().any(|label| word.eq_ignore_ascii_case(label));
    let is_banner = || ["==", "--", "**", "##"].iter().any(|mark| raw.text.trim_start().starts_with(mark));
    if (words().all(is_label) || (is_banner() && words().count() <= 8)) && !has_offsets(beside[1]) {
        reader.stamp(raw.number, time, Role::Bare);
        reader.accept(raw.number);
        if let Some(table) = &mut reader.table {
            table.start_again(None);
        }
        return Ok(true);
    }
    let is_other_event = OTHER_EVENTS.iter().any(|event| beside.iter().any(|text| text.contains(event)));
    let is_logged = reader.log.passed_on == Some(raw.number);
    if !is_other_event && !is_logged && !system::is_output(reader, raw.number, line) {
        reader.stamp(raw.number, time, Role::Mentioned);
    }
    Ok(false)
}

/// Numbers side by side are a row's, even if it is bold like a banner or its names have no letters.
fn has_offsets(text: &str) -> bool {
    let cells = text.split([' ', '\t', ',', ';', '|']).filter(|cell| !matches!(*cell, "" | "-" | "unknown"));
    cells.clone().zip(cells.skip(1)).any(|(one, next)| is_number(one) && is_number(next))
}

/// The time, with the text on either side of it.
fn time_in(line: &str) -> Option<(SpelledTime, [&str; 2])> {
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
