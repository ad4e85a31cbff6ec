//! Spring Kafka's error handlers.

use super::{Dialect, Event, Says};
use crate::formats::logs::text::{Text, dashed_partition, number};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const DIALECT: Dialect = Dialect {
    speaker: Speaker::Spring,
    marks: &[],
    phrases: &[
        (" exhausted for ", Says::Event(RecordSkipped)),
        ("skipping seek of: ", Says::Event(RecordSkipped)),
        ("seek to current after exception", Says::Event(PoisonRecord)),
        ("error while processing: consumerrecord(", Says::Event(PoisonRecord)),
        ("failed to determine if this record (", Says::Event(PoisonRecord)),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Text<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    (event.partition, event.offset) = record(text).unzip();
    // A retry of no named record may be any passing failure, and other libraries back off too.
    let is_event = event.partition.is_some() || (event.is(RecordSkipped) && text.has("maxattempts="));
    Vec::from_iter(is_event.then_some(event))
}

/// `orders-3@120`, or before 2.7 the whole `ConsumerRecord(topic = orders, partition = 3, offset = 120, …)`.
fn record<'t>(text: &Text<'t>) -> Option<((&'t str, u32), i64)> {
    if text.has("consumerrecord(") {
        return text.partition_fields().zip(text.field("offset").and_then(number));
    }
    let named = [" exhausted for ", "seek of: ", "this record ("].iter().find_map(|label| text.word_after(label))?;
    dashed_partition(named).zip(number(named.split_once('@')?.1))
}
