//! Turns what a line says into evidence, once for each event.

use super::above::Above;
use super::entry;
use super::phrases::Hits;
use super::speakers::VOCABULARIES;
use super::text::{Message, unescaped};
use super::vocabulary::{Event, Says};
use crate::formats::shared::reader::Reader;
use crate::ingest::RawLine;
use crate::model::{Evidence, Failure, Line, LogEvent, Name, OwnerId, Reason, Seen, Speaker};
use crate::notice::Issue;

/// One event is logged in several lines, which come within this many seconds or, without times, lines.
const SAME_EVENT_SECONDS: f64 = 2.0;
const SAME_EVENT_LINES: u32 = 3;
/// Other members' events may stand between those lines.
const SAME_EVENT_REACH: usize = 64;

/// Says whether the line told of any event.
pub fn events<'a>(reader: &mut Reader<'a>, raw: RawLine<'a>, line: &str, hits: &Hits) -> bool {
    let Some(open) = &mut reader.log.entry else { return false };
    let (opening, line) = (open.opening, unescaped(line));
    let above = Above::new(&reader.lines.source()[..opening.offset]);
    let Some((speaker, events)) = interpret(&Message::new(&line).below(above), hits) else { return false };
    (open.has_event, open.last_line) = (true, raw.number);
    if speaker != Speaker::Broker && entry::is_another_clients(opening.text) {
        let is_refusal = events.iter().any(|event| event.says == Says::Denied);
        if is_refusal && !opening.text.contains("[AdminClient ") {
            reader.notice(raw.number, Issue::ProducerRefused);
        }
        return false;
    }
    let time = entry::moment(reader);
    let is_on_jvm = matches!(speaker, Speaker::Java | Speaker::Spring | Speaker::Streams);
    let named =
        || entry::consumer(&line).or_else(|| entry::consumer(opening.text)).or_else(|| entry::consumer_above(above));
    let (group, client) = is_on_jvm.then(named).flatten().unwrap_or_default();
    for event in events {
        let seen = match event.says {
            Says::Event(kind) => {
                Seen::Logged { event: kind, offset: event.offset, speaker: Some(speaker), reason: event.reason }
            }
            // Kafka's tools quote the Java client's words, without naming a consumer.
            Says::Denied if speaker != Speaker::Java || !client.is_empty() => {
                Seen::Logged { event: LogEvent::Denied, offset: None, speaker: Some(speaker), reason: None }
            }
            Says::Denied => Seen::Failed { failure: Failure::Denied },
        };
        let mut evidence = Evidence { time, ..Evidence::new(seen, raw.number) };
        evidence.group = reader.name(event.group.as_deref().unwrap_or(group));
        evidence.owner = match (event.member.unwrap_or_default(), event.client.as_deref().unwrap_or(client)) {
            ("", "") => OwnerId::UNKNOWN,
            (member, client) => reader.out.records.owner(member, "", client),
        };
        if let Some((topic, partition)) = event.partition {
            (evidence.topic, evidence.partition) = (reader.name(topic), Some(partition));
        }
        keep(reader, evidence, opening.number, event.delay);
    }
    reader.accept(raw.number);
    true
}

/// A line that bears a speaker's mark is that speaker's alone: a broker quotes its clients' words.
fn interpret<'t>(text: &Message<'t>, hits: &Hits) -> Option<(Speaker, Vec<Event<'t>>)> {
    let marked = VOCABULARIES.iter().position(|vocabulary| text.has_any(vocabulary.marks));
    hits.phrases.iter().find_map(|(_, phrase)| {
        let vocabulary = &VOCABULARIES[phrase.vocabulary];
        marked.map_or(!phrase.is_common, |marked| marked == phrase.vocabulary).then_some(())?;
        let events = (vocabulary.read)(text, Event::new(phrase.says));
        (!events.is_empty()).then_some((vocabulary.speaker, events))
    })
}

fn keep(reader: &mut Reader<'_>, mut later: Evidence, opening: Line, delay: f64) {
    let own = &mut reader.out.records.evidence[reader.first.evidence..];
    let from = own.len().saturating_sub(SAME_EVENT_REACH);
    let (line, time) = (later.line, later.time);
    let mut near = own[from..].iter_mut().rev().filter(|earlier| match earlier.time.zip(time) {
        Some((earlier, later)) => later.seconds_since(earlier).abs() <= SAME_EVENT_SECONDS + delay,
        None => earlier.line >= opening || line.0.abs_diff(earlier.line.0) <= SAME_EVENT_LINES,
    });
    if let Seen::Logged { event: LogEvent::Rebalance, speaker: Some(Speaker::Broker), reason, .. } = &mut later.seen {
        // The new coordinator says why a member left in the line before.
        let timed_out = |earlier: &mut Evidence| {
            matches!(earlier.seen, Seen::Logged { event: LogEvent::PollTimeout, .. }) && earlier.owner == later.owner
        };
        if *reason == Some(Reason::Left) && near.any(timed_out) {
            *reason = Some(Reason::PollTimeout);
        }
    } else if let Some(earlier) = near.find(|earlier| is_same_event(earlier, &later)) {
        return complete(earlier, &later);
    }
    let kept = reader.evidence(later.seen.clone(), later.line);
    *kept = Evidence { next_block: kept.next_block, cluster: kept.cluster, ..later };
}

/// What one of the lines leaves unsaid is no difference.
fn is_same_event(earlier: &Evidence, later: &Evidence) -> bool {
    let agree = |a: Name, b: Name| a == b || a.is_none() || b.is_none();
    let is_same_place = earlier.topic.is_none()
        || later.topic.is_none()
        || (earlier.topic, earlier.partition) == (later.topic, later.partition);
    let is_same_kind = match (&earlier.seen, &later.seen) {
        (Seen::Logged { event: a, offset: at, speaker: by, .. }, Seen::Logged { event, offset, speaker, .. }) => {
            let is_same_side = (*by == Some(Speaker::Broker)) == (*speaker == Some(Speaker::Broker));
            let is_same_record = is_same_place && at.zip(*offset).is_none_or(|(a, b)| a == b);
            a == event && is_same_side && (*event == LogEvent::CommitFailed || is_same_record)
        }
        (a, b) => a == b,
    };
    let is_same_owner = earlier.owner == later.owner || !earlier.owner.is_member() || !later.owner.is_member();
    is_same_kind && is_same_owner && agree(earlier.group, later.group)
}

fn complete(earlier: &mut Evidence, later: &Evidence) {
    earlier.group = earlier.group.or(later.group);
    if !earlier.owner.is_member() {
        earlier.owner = later.owner;
    }
    if let (Seen::Logged { event, offset, .. }, Seen::Logged { offset: stated, .. }) = (&mut earlier.seen, &later.seen)
        && *event != LogEvent::CommitFailed
    {
        *offset = offset.or(*stated);
        (earlier.topic, earlier.partition) = (earlier.topic.or(later.topic), earlier.partition.or(later.partition));
    }
}
