//! Counts an application's exceptions by class. Their messages are never kept.

use super::entry;
use crate::formats::shared::reader::Reader;
use crate::ingest::RawLine;
use crate::model::{Name, Seen};

const CAUSE: &str = "Caused by: ";
const LONGEST_CLASS: usize = 200;
/// A start, a rebalance or a shutdown throws these.
const ROUTINE: [&str; 7] = [
    ".WakeupException",
    ".InterruptException",
    ".InterruptedException",
    ".RebalanceInProgressException",
    ".MemberIdRequiredException",
    ".NotCoordinatorException",
    ".CoordinatorLoadInProgressException",
];

/// Whether the line starts with an exception's class, as the head of a stack trace and its causes do.
pub fn opens(line: &str) -> bool {
    line.starts_with(CAUSE) || leading_class(line).is_some()
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '.' | '$' | '_')
}

/// `is_certain` where only a class can stand, so that its name need not say what it is.
fn class_at(text: &str, is_certain: bool) -> Option<&str> {
    let (class, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
    let own = class.rsplit('.').next()?;
    let is_named = ["Exception", "Error"].iter().any(|end| own.len() > end.len() && own.ends_with(end));
    let is_class = own.starts_with(|c: char| c.is_ascii_uppercase())
        && (is_named || ((is_certain || own == "Exception") && own.len() < class.len()));
    let is_ended = rest.is_empty() || rest.starts_with([':', '\\', '"']);
    (is_class && is_ended && class.len() <= LONGEST_CLASS).then_some(class)
}

fn leading_class(line: &str) -> Option<&str> {
    class_at(line.trim_ascii_start(), false)
}

/// In a sentence only a name with a package is sure to be a class. In JSON it may also open a string or a line.
fn class_inside(line: &str) -> Option<&str> {
    let mut ends = ["Exception", "Error"].into_iter().flat_map(|end| line.match_indices(end).take(8));
    ends.find_map(|(at, _)| {
        let before = line[..at].trim_end_matches(is_in_name);
        let start = before.len() + usize::from(before.ends_with('\\') && before.len() < at);
        let class = class_at(&line[start..], false)?;
        let opens_text = before.ends_with(['"', '\\']) && line[start + class.len()..].starts_with(": ");
        (class.contains('.') || opens_text).then_some(class)
    })
}

/// Notes the class that the line names, and says whether it names one. A cause replaces what it caused.
pub fn note(reader: &mut Reader<'_>, raw: RawLine<'_>, line: &str) -> bool {
    let cause = line.rsplit_once(CAUSE).and_then(|(_, rest)| class_at(rest, true));
    let Some(class) = cause.or_else(|| leading_class(line)).or_else(|| class_inside(line)) else { return false };
    // A log line may quote the exception whose trace follows. Any other head of a trace is a new exception.
    let opening = reader.log.entry.map(|entry| entry.opening.number);
    if cause.is_none() && reader.log.thrown.as_ref().map(|(_, line)| *line) != opening {
        count(reader);
    }
    reader.log.thrown = Some((class.to_owned(), raw.number));
    reader.accept(raw.number);
    true
}

/// Counts the exception that was noted last, now that its trace has ended.
#[inline]
pub fn count(reader: &mut Reader<'_>) {
    let (Some((class, _)), Some(open)) = (reader.log.thrown.take(), reader.log.entry) else { return };
    let is_told = class.starts_with("org.apache.kafka.") && (open.has_event || !open.is_trouble);
    let is_routine = ROUTINE.iter().any(|routine| class.ends_with(routine));
    if is_told || is_routine || open.opening.text.contains("[AdminClient ") {
        return;
    }
    let time = entry::moment(reader);
    let group = entry::consumer(open.opening.text).map_or(Name::NONE, |(group, _)| reader.name(group));
    let key = (class, group, time.map(|time| time.0.div_euclid(60_000)));
    if let Some(index) = reader.log.counts.get(&key) {
        let evidence = &mut reader.out.records.evidence[*index];
        evidence.time = evidence.time.min(time);
        if let Seen::Thrown { count, .. } = &mut evidence.seen {
            *count += 1;
        }
        return;
    }
    let evidence = reader.evidence(Seen::Thrown { class: key.0.as_str().into(), count: 1 }, open.opening.number);
    (evidence.time, evidence.group) = (time, group);
    reader.log.counts.insert(key, reader.out.records.evidence.len() - 1);
}
