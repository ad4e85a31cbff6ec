//! Sarama.

use super::{Dialect, Event, Says};
use crate::formats::logs::text::{Text, partition};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const DIALECT: Dialect = Dialect {
    speaker: Speaker::Sarama,
    marks: &["[sarama]", "kafka server: "],
    phrases: &[
        ("because consuming was taking too long", Says::Event(SlowHandler)),
        ("the requested offset is outside the range of offsets", Says::Event(OutOfRange)),
        ("the provided member is not known in the current generation", Says::Event(Evicted)),
        ("kafka server: the broker rejected this static consumer", Says::Event(InstanceFenced)),
        ("a rebalance for the group is in progress", Says::Event(Rebalance)),
        ("the client is not authorized to access this", Says::Denied),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Text<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    // `orders/3`, after one of these.
    event.partition = ["subscription to ", "while consuming ", "consumer/"].iter().find_map(|label| {
        let (topic, number) = text.word_after(label)?.split_once('/')?;
        partition(topic, number).filter(|_| *label != "consumer/" || topic != "broker")
    });
    vec![event]
}
