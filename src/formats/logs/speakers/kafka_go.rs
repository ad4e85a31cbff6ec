//! Segment's kafka-go, which prints a broker's error as `[code] Title`.

use crate::formats::logs::name::word;
use crate::formats::logs::text::{Message, number, partition};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary, client_of, member_at};
use crate::model::LogEvent::*;
use crate::model::Speaker;

const SEEKING: &str = " is seeking to offset ";

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::KafkaGo,
    marks: &[],
    phrases: &[
        ("is reading before the first offset for partition", Says::Event(OutOfRange)),
        ("[1] offset out of range", Says::Event(OutOfRange)),
        ("is reading passed the last offset for partition", Says::Event(OutOfRange)),
        (SEEKING, Says::Event(PositionReset)),
        ("[25] unknown member id", Says::Event(Evicted)),
        ("[27] rebalance in progress", Says::Event(Rebalance)),
        ("[22] illegal generation", Says::Event(Rebalance)),
        (" in generation ", Says::Event(Rebalance)),
        ("[29] topic authorization failed", Says::Denied),
        ("[30] group authorization failed", Says::Denied),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    if text.has(" in generation ") && !(text.has("joined group ") && text.has(" as member ")) {
        return Vec::new();
    }
    let place = text.after(" partition ");
    event.partition = place.and_then(|place| partition(word(place.split_once(" of ")?.1)?, place));
    let named = ["join group ", "joined group ", "sync group ", "for group "].iter().find_map(|it| text.word_after(it));
    event.group = named.or_else(|| text.above.name(&["Joined group ", "heartbeat for group, "])).map(Into::into);
    event.client = text.after(" as member ").and_then(member_at).and_then(client_of);
    event.offset = text.number_after(" at offset ");
    if event.is(PositionReset) {
        return silent_skip(text, &event).unwrap_or_default();
    }
    match text.after("skipping from offset ").and_then(|rest| rest.split_once(" to ")) {
        Some((from, to)) => event.moved(number(from), number(to)),
        None => vec![event],
    }
}

/// A reader that starts before the first offset reports no error. It only seeks further than it set out to.
fn silent_skip<'t>(text: &Message<'t>, event: &Event<'t>) -> Option<Vec<Event<'t>>> {
    let (topic, partition) = event.partition?;
    // With any other line of the partition between them, the two may be of different readers.
    let previous = text.above.after(&format!("for partition {partition} of {topic} "))?;
    let (from, to) = (number(previous.strip_prefix("starting at offset ")?)?, text.number_after(SEEKING)?);
    (to > from).then(|| event.moved(Some(from), Some(to)))
}
