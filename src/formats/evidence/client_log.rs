//! Events in a consumer's log: poll timeouts, failed commits, rebalances, resets and refused access.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::error::Error;
use crate::formats::shared::reader::Reader;
use crate::ingest::RawLine;
use crate::locale::{SpelledTime, find_time};
use crate::model::{Evidence, Failure, LogEvent, Name, OwnerId, Seen};

/// In order: the fixed text of a failed commit blames the poll interval whatever the cause. `None` is refused access.
const PHRASES: &[(&str, Option<LogEvent>)] = &[
    ("commit cannot be completed", Some(LogEvent::CommitFailed)),
    ("commitfailedexception: ", Some(LogEvent::CommitFailed)),
    ("offset commit failed", Some(LogEvent::CommitFailed)),
    ("offsetcommit failed", Some(LogEvent::CommitFailed)),
    ("failing offsetcommit request", Some(LogEvent::CommitFailed)),
    (FAILED_IF_SO_SAID, Some(LogEvent::CommitFailed)),
    ("poll timeout has expired", Some(LogEvent::PollTimeout)),
    ("poll() was longer than the configured max.poll.interval.ms", Some(LogEvent::PollTimeout)),
    ("application maximum poll interval (", Some(LogEvent::PollTimeout)),
    (" is out of range for partition", Some(LogEvent::OutOfRange)),
    (" is out of range, resetting offset", Some(LogEvent::OutOfRange)),
    ("offsets out of range with no configured reset policy", Some(LogEvent::OutOfRange)),
    ("broker: offset out of range", Some(LogEvent::OutOfRange)),
    ("resetting offset for partition", Some(LogEvent::PositionReset)),
    ("successfully joined group", Some(LogEvent::Rebalance)),
    ("transitioned from joining to reconciling", Some(LogEvent::Rebalance)),
    ("group is rebalancing", Some(LogEvent::Rebalance)),
    ("group is already rebalancing", Some(LogEvent::Rebalance)),
    ("authorizationexception: ", None),
    ("not authorized to access ", None),
];
/// At debug level the client also logs the automatic commits that succeed.
const FAILED_IF_SO_SAID: &str = "auto-commit of offsets";

/// One event is logged in several lines, which come within this many seconds or, without times, lines.
const SAME_EVENT_SECONDS: f64 = 2.0;
const SAME_EVENT_LINES: u32 = 3;
/// How many bytes back an exception's own log line, or the last line that names the consumer, may stand.
const REACH: usize = 8192;

pub fn read<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str) -> Result<bool, Error> {
    static FINDERS: LazyLock<Vec<Finder>> =
        LazyLock::new(|| PHRASES.iter().map(|(phrase, _)| Finder::new(phrase)).collect());
    let lower = line.to_ascii_lowercase();
    let found = FINDERS.iter().zip(PHRASES).find(|(finder, _)| finder.find(lower.as_bytes()).is_some());
    let Some((_, (_, event))) =
        found.filter(|(_, (phrase, _))| *phrase != FAILED_IF_SO_SAID || lower.contains(" failed"))
    else {
        return Ok(false);
    };

    let before = &reader.lines.source()[..raw.offset];
    let earlier = || before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..].lines().rev();
    let time = time_of(line).or_else(|| earlier().take(3).find_map(time_of).filter(|_| lower.contains("exception")));
    let named = [line].into_iter().chain(earlier().take(20)).find(|line| line.contains("groupId=")).unwrap_or_default();
    let seen = event.map_or(Seen::Failed { failure: Failure::Denied }, |event| Seen::Logged {
        event,
        offset: offset_in(&lower),
        speaker: None,
        reason: None,
    });
    let mut evidence = Evidence::new(seen, raw.number);
    evidence.time = time.and_then(|time| reader.moment(&time, raw.number));
    evidence.group = reader.name(field(named, "groupId=").or_else(|| old_style_group(line)).unwrap_or_default());
    evidence.owner =
        field(named, "clientId=").map_or(OwnerId::UNKNOWN, |client| reader.out.records.owner("", "", client));
    if let Some((topic, partition)) = partition_in(line) {
        (evidence.topic, evidence.partition) = (reader.name(topic), Some(partition));
    }
    // The second line about a timeout is written at the next poll, and says how much later that was.
    let delay = number_after(&lower, "exceeded approximately by ").map_or(0.0, |ms| ms as f64 / 1e3);
    if !reader.out.records.evidence.iter().rev().take(16).any(|earlier| is_same_event(earlier, &evidence, delay)) {
        let kept = reader.evidence(evidence.seen.clone(), raw.number);
        *kept = Evidence { next_block: kept.next_block, cluster: kept.cluster, ..evidence };
    }
    reader.accept(raw.number);
    Ok(true)
}

fn is_same_event(earlier: &Evidence, later: &Evidence, delay: f64) -> bool {
    let (Seen::Logged { event: first, .. }, Seen::Logged { event, .. }) = (&earlier.seen, &later.seen) else {
        return false;
    };
    let is_near = match earlier.time.zip(later.time) {
        Some((earlier, later)) => later.seconds_since(earlier).abs() <= SAME_EVENT_SECONDS + delay,
        None => later.line.0.abs_diff(earlier.line.0) <= SAME_EVENT_LINES,
    };
    let is_same_place = *event == LogEvent::CommitFailed
        || later.topic == Name::NONE
        || (earlier.topic, earlier.partition) == (later.topic, later.partition);
    first == event && is_near && is_same_place && (earlier.group, earlier.owner) == (later.group, later.owner)
}

fn time_of(line: &str) -> Option<SpelledTime> {
    find_time(&line[..line.floor_char_boundary(100)]).map(|(_, time)| time)
}

/// A value from `[Consumer clientId=app-1, groupId=billing]`.
fn field<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let rest = line.split_once(label)?.1;
    let value = &rest[..rest.find(if label == "groupId=" { "]" } else { ", " })?];
    (value != "null" && value.len() <= 255).then_some(value)
}

/// Clients before 1.0 have no prefix, and name the group in some messages.
fn old_style_group(line: &str) -> Option<&str> {
    let rest = ["failed for group ", "access group: "].iter().find_map(|label| line.split_once(label))?.1;
    rest.split([' ', ':']).next()
}

fn partition_in(line: &str) -> Option<(&str, u32)> {
    let rest =
        [" for partition ", " on partition ", "for partitions: {"].iter().find_map(|label| line.split_once(label))?.1;
    let (topic, partition) = rest.split([' ', ',', '=', ':']).next()?.trim_end_matches('.').rsplit_once('-')?;
    Some((topic, partition.parse().ok()?))
}

fn offset_in(lower: &str) -> Option<i64> {
    let listed = || number_after(lower.split_once("for partitions: {")?.1, "=");
    ["{offset=", "fetch offset ", " to offset ", " at offset "]
        .iter()
        .find_map(|label| number_after(lower, label))
        .or_else(listed)
}

fn number_after(text: &str, label: &str) -> Option<i64> {
    text.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
