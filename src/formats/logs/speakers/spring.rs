//! Spring Kafka's error handlers.

use crate::formats::logs::text::{Message, dashed_partition, number};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

const SEEKING: &str = "Seeking to offset ";
/// A record that fails once or twice has met a passing fault.
const LEAST_ATTEMPTS: usize = 3;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Spring,
    marks: &[],
    phrases: &[
        (" exhausted for ", Says::Event(RecordSkipped)),
        ("skipping seek of: ", Says::Event(RecordSkipped)),
        ("(maxrecoveryfailures=", Says::Event(RecordSkipped)),
        ("seek to current after exception", Says::Event(PoisonRecord)),
        ("error while processing: consumerrecord(", Says::Event(PoisonRecord)),
        ("failed to determine if this record (", Says::Event(PoisonRecord)),
        ("record in retry and not yet recovered", Says::Event(PoisonRecord)),
        ("error occurred while processing: ", Says::Event(PoisonRecord)),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    (event.partition, event.offset) = record(text).or_else(|| retried(text).filter(|_| event.is(PoisonRecord))).unzip();
    // A retry of no named record may be any passing failure, and other libraries back off too.
    let is_event = event.partition.is_some() || (event.is(RecordSkipped) && text.has("maxattempts="));
    Vec::from_iter(is_event.then_some(event))
}

/// `orders-3@120`, or before 2.7 the whole `ConsumerRecord(topic = orders, partition = 3, offset = 120, …)`.
fn record<'t>(text: &Message<'t>) -> Option<((&'t str, u32), i64)> {
    if text.has("consumerrecord(") {
        return text.partition_fields().zip(text.field("offset").and_then(number));
    }
    let named = [" exhausted for ", "seek of: ", "this record (", "while processing: ", ") for "]
        .iter()
        .find_map(|label| text.word_after(label))?;
    dashed_partition(named).zip(number(named.split_once('@')?.1))
}

/// A retry names no record, but the consumer seeks to it just before, and then to the rest of its batch.
fn retried<'t>(text: &Message<'t>) -> Option<((&'t str, u32), i64)> {
    let sought = |rest: &'t str| {
        let (offset, place) = rest.split(['\n', '\r', '\\']).next()?.split_once(" for partition ")?;
        dashed_partition(place).zip(number(offset))
    };
    let seeks = text.above.near_lines().map_while(|line| line.split_once(SEEKING));
    let record = sought(seeks.last()?.1)?;
    let attempts = text.above.after_each(SEEKING).filter(|rest| sought(rest) == Some(record));
    attempts.skip(LEAST_ATTEMPTS - 1).map(|_| record).next()
}
