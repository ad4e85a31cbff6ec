//! KafkaJS, whose lines are JSON.

use crate::formats::logs::text::{Message, number};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary, client_of};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::KafkaJs,
    marks: &["kafkajs", "[connection] response "],
    phrases: &[
        ("error when calling eachmessage", Says::Event(PoisonRecord)),
        ("error when calling eachbatch", Says::Event(PoisonRecord)),
        ("offset out of range, resetting to default offset", Says::Event(OutOfRange)),
        ("the coordinator is not aware of this member, re-joining", Says::Event(Evicted)),
        ("consumer has joined the group", Says::Event(Rebalance)),
        ("the group is rebalancing, re-joining", Says::Event(Rebalance)),
    ],
    common: &[
        ("the requested offset is not within the range", Says::Event(OutOfRange)),
        ("the coordinator is not aware of this member", Says::Event(Evicted)),
        ("the group is rebalancing", Says::Event(Rebalance)),
        ("not authorized to access ", Says::Denied),
    ],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.group = text.field("groupid").or_else(|| text.above.name(&["\"groupId\":\""])).map(Into::into);
    event.client = text.field("clientid").map(Into::into).or_else(|| client_of(text.field("memberid")?));
    event.partition = text.partition_fields();
    // A batch's line names its first offset, which need not be the record that failed.
    event.offset = text.field("offset").and_then(number).filter(|_| !text.has("eachbatch"));
    vec![event]
}
