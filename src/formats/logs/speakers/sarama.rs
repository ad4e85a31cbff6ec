//! Sarama.

use crate::formats::logs::text::{Message, partition};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Sarama,
    marks: &["[sarama]", "kafka server: "],
    phrases: &[
        ("because consuming was taking too long", Says::Event(SlowHandler)),
        ("the requested offset is outside the range of offsets", Says::Event(OutOfRange)),
        ("the provided member is not known in the current generation", Says::Event(Evicted)),
        ("kafka server: the broker rejected this static consumer", Says::Event(InstanceFenced)),
        ("joingroup failed: group instance id ", Says::Event(InstanceFenced)),
        ("kafka server: the member epoch is fenced", Says::Event(Evicted)),
        ("the provided generation id is not the current generation", Says::Event(Rebalance)),
        ("consumergroup/session/", Says::Event(Rebalance)),
        ("a rebalance for the group is in progress", Says::Event(Rebalance)),
        ("the client is not authorized to access this", Says::Denied),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    // The end of a session is all that Sarama's own logger says of a rebalance, a shutdown or an eviction.
    if text.has("consumergroup/session/") && !text.has(" released") {
        return Vec::new();
    }
    // Older versions put the word `consumergroup` before the name.
    let above = || match text.above.name(&["coordinator coordinator for "])? {
        "consumergroup" => text.above.name(&["coordinator for consumergroup "]),
        name => Some(name),
    };
    event.group =
        text.word_after("consumergroup/").filter(|name| !name.starts_with("session/")).or_else(above).map(Into::into);
    // `orders/3`, after one of these.
    event.partition = ["subscription to ", "while consuming ", "consumer/", "/claim "].iter().find_map(|label| {
        let (topic, number) = text.word_after(label)?.split_once('/')?;
        partition(topic, number).filter(|_| *label != "consumer/" || topic != "broker")
    });
    vec![event]
}
