//! What Kafka's tools say around their tables: the state of a group, and why a command failed.

use crate::error::Error;
use crate::formats::shared::reader::{Asked, Reader};
use crate::formats::shared::words::head;
use crate::formats::table;
use crate::ingest::{RawLine, clean, strip_log_prefix};
use crate::model::{Failure, GroupState, Seen};
use crate::notice::Issue;

const fn failed(failure: Failure) -> Seen {
    Seen::Failed { failure }
}

/// The words after a quoted group id, and what they say about that group.
const ABOUT_A_GROUP: [(&str, Seen); 6] = [
    (" has no active members", Seen::State { state: GroupState::Empty }),
    (" is rebalancing", Seen::State { state: GroupState::Rebalancing }),
    (" does not exist", failed(Failure::NoSuchGroup)),
    (" is inactive, but", failed(Failure::ResetOfActiveGroup)),
    (" has no members", Seen::State { state: GroupState::Empty }),
    (" has no offset information", Seen::Listed),
];
const FAILURES: [&str; 6] = [
    "Error: Executing ",
    "Error while executing ",
    "Error occurred: ",
    "Exiting due to: ",
    "Error: No reset plan",
    "unable to describe groups",
];
const CAUSES: [(&str, Failure); 10] = [
    (" is not a consumer group", Failure::OtherGroupType),
    (" is not a share group", Failure::OtherGroupType),
    (" is not a streams group", Failure::OtherGroupType),
    ("GroupIdNotFound", Failure::NoSuchGroup),
    ("Authoriz", Failure::Denied),
    ("authoriz", Failure::Denied),
    ("Authentication", Failure::Denied),
    ("Timeout", Failure::Timeout),
    ("imed out", Failure::Timeout),
    ("Failed to get offsets by times", Failure::Timeout),
];
/// One partition is missing from the answer.
const GAPS: [&str; 4] = [
    "Skip getting offsets",
    "No broker for partition",
    "Could not fetch offset for",
    "Could not fetch offset from kafka",
];
const REMARKS: [&str; 8] = [
    "Note: This will ",
    "Could not fetch offset from zookeeper",
    "No action will be performed",
    "In a future major release",
    "Falling back to latest known offset",
    "Value will be set to",
    "option is deprecated",
    "Processed a total of ",
];
const QUOTES: [char; 5] = ['\'', '`', '‘', '’', '"'];
const RESET_WARNING: &str = "Warn: Partition ";
const NOT_FOUND: &str = " not found.";
const UNCAUGHT: &str = "Exception in thread \"main\"";

/// Every message holds one of these.
pub fn phrases() -> impl Iterator<Item = String> {
    let fixed = FAILURES.into_iter().chain(GAPS).chain(REMARKS).chain([RESET_WARNING, NOT_FOUND, UNCAUGHT]);
    fixed.map(str::to_owned).chain(QUOTES.map(|quote| format!(" group {quote}")))
}

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    let (line, header) = table::split_at_header(line);
    let line = head(line, 2048);
    let said = about_a_group(line).or_else(|| failure(line)).or_else(|| rejoined(reader, line));
    if let Some((group, seen)) = said {
        let group = reader.name(&group).or(reader.context.group);
        if matches!(seen, Seen::State { .. }) {
            reader.context.group = group;
            if header.is_empty() && !table::next_text(reader.lines).is_some_and(|next| next.contains("PARTITION")) {
                table::name_rows_above(reader, raw.number, group);
            }
        }
        // The same failure is often printed again above its stack trace.
        let latest = reader.out.records.evidence.last().filter(|latest| latest.line.0 + 1 == raw.number.0);
        if !latest.is_some_and(|latest| latest.seen == seen && latest.group == group) {
            reader.evidence(seen, raw.number).group = group;
        }
    } else if GAPS.iter().any(|gap| line.contains(gap)) {
        reader.notice(raw.number, Issue::PartialExport);
    } else if line.starts_with(RESET_WARNING) && reader.context.asked == Asked::Unknown {
        reader.context.asked = Asked::Reset;
    } else {
        return Ok(header.is_empty() && REMARKS.iter().any(|remark| line.contains(remark)));
    }
    reader.accept(raw.number);
    reader.leave(raw, header);
    Ok(true)
}

fn about_a_group(line: &str) -> Option<(String, Seen)> {
    let (_, named) = line.split_once(" group ")?;
    let quoted = named.strip_prefix(QUOTES)?;
    ABOUT_A_GROUP
        .iter()
        .find_map(|(words, seen)| Some((quoted.rsplit_once(words)?.0.strip_suffix(QUOTES)?.to_owned(), seen.clone())))
}

/// A long group id makes the sentence wrap.
fn rejoined(reader: &mut Reader<'_>, line: &str) -> Option<(String, Seen)> {
    line.contains("Consumer group '").then_some(())?;
    let mut ahead = reader.lines;
    let next = clean(head(ahead.next()?.text, 2048));
    let said = [" ", ""].iter().find_map(|joint| about_a_group(&format!("{line}{joint}{next}")))?;
    next.ends_with('.').then(|| reader.lines = ahead).map(|()| said)
}

fn failure(line: &str) -> Option<(String, Seen)> {
    let text = if line.starts_with("Error") { line } else { strip_log_prefix(line) };
    let named = |(_, after): (&str, &str)| {
        [" not found", " is not a "].iter().find_map(|end| after.rsplit_once(end)).map(|(group, _)| group.to_owned())
    };
    // kaf and kafkactl say only this.
    if text.starts_with("Group ") && text.ends_with(NOT_FOUND) {
        return Some((text.split_once("Group ").and_then(named)?, failed(Failure::NoSuchGroup)));
    }
    let cause = CAUSES.iter().find(|(words, _)| text.contains(words)).map(|(_, cause)| *cause);
    let is_refusal = text.starts_with(UNCAUGHT) && cause == Some(Failure::Denied);
    if !is_refusal && !FAILURES.iter().any(|start| text.starts_with(start)) {
        return None;
    }
    let denied = text.split_once("access group: ").map(|(_, group)| group.to_owned());
    let group = text.split_once(": Group ").and_then(named).or(denied);
    Some((group.unwrap_or_default(), failed(cause.unwrap_or(Failure::Other))))
}
