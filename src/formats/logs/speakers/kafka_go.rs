//! Segment's kafka-go, which prints a broker's error as `[code] Title`.

use super::{Dialect, Event, Says};
use crate::formats::logs::text::{Text, number, partition, word};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const DIALECT: Dialect = Dialect {
    speaker: Speaker::KafkaGo,
    marks: &[],
    phrases: &[
        ("is reading before the first offset for partition", Says::Event(OutOfRange)),
        ("[1] offset out of range", Says::Event(OutOfRange)),
        ("[25] unknown member id", Says::Event(Evicted)),
        ("[27] rebalance in progress", Says::Event(Rebalance)),
        ("[29] topic authorization failed", Says::Denied),
        ("[30] group authorization failed", Says::Denied),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Text<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    let place = text.after("for partition ").or_else(|| text.after("from partition "));
    event.partition = place.and_then(|place| partition(word(place.split_once(" of ")?.1)?, place));
    event.group = text.word_after("join group ").map(Into::into);
    let Some((from, to)) = text.after("skipping from offset ").and_then(|rest| rest.split_once(" to ")) else {
        return vec![event];
    };
    vec![event.with(OutOfRange, number(from)), event.with(PositionReset, number(to))]
}
