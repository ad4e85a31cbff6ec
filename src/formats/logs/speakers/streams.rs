//! Kafka Streams. Its consumers log as the Java client.

use crate::formats::logs::text::{Message, number, partition};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Streams,
    marks: &[],
    phrases: &[
        ("detected that the thread is being fenced", Says::Event(Evicted)),
        ("skipping record due to deserialization error", Says::Event(RecordSkipped)),
        ("exception caught during deserialization", Says::Event(PoisonRecord)),
        ("exception caught in process. taskid", Says::Event(PoisonRecord)),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    // A thread's consumer is named after it.
    event.client = text.between("stream-thread [", "]").map(|thread| format!("{thread}-consumer").into());
    let bracketed = |key| text.value(key)?.trim_start_matches('[').split([']', ',', ' ']).next();
    event.partition =
        bracketed("topic").zip(bracketed("partition")).and_then(|(topic, number)| partition(topic, number));
    event.offset = bracketed("offset").and_then(number);
    // The handler that goes on words it as the one that stops does.
    if text.has("logandcontinue") {
        event.says = Says::Event(RecordSkipped);
    }
    vec![event]
}
