//! franz-go, through its own logger or an adapter that keeps its keys.

use crate::formats::logs::text::{Message, number, partition};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::FranzGo,
    marks: &[
        "heartbeat errored",
        "join and sync loop errored",
        "group manage loop errored",
        "consumer group heartbeat error, ",
        "unable to join group session",
        "fatal group member error",
    ],
    phrases: &[
        ("received offset_out_of_range", Says::Event(OutOfRange)),
        ("unable to commit offset for topic partition", Says::Event(CommitFailed)),
        ("unable to commit offsets for topic partition", Says::Event(CommitFailed)),
        (" lost records; the client consumed to offset ", Says::Event(OutOfRange)),
        // An application logs the errors that it is handed in its own words, with the broker's code and its text.
        ("offset_out_of_range: the requested offset", Says::Event(OutOfRange)),
        ("unknown_member_id: the coordinator is not aware", Says::Event(Evicted)),
        ("fenced_instance_id: the broker rejected", Says::Event(InstanceFenced)),
        ("_authorization_failed: not authorized", Says::Denied),
        ("new group session begun", Says::Event(Rebalance)),
        ("joined, balancing group", Says::Event(Rebalance)),
    ],
    common: &[
        ("unknown_member_id", Says::Event(Evicted)),
        ("fenced_member_epoch", Says::Event(Evicted)),
        ("fenced_instance_id", Says::Event(InstanceFenced)),
        ("rebalance_in_progress", Says::Event(Rebalance)),
        ("_authorization_failed", Says::Denied),
    ],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.group = text.field("group").or_else(|| text.above.name(&["; group: "])).map(Into::into);
    if let Some(from) = text.number_after("the client consumed to offset ") {
        let place = text.before(" lost records;").and_then(|place| place.rsplit_once(" partition "));
        event.partition = place.and_then(|(topic, number)| partition(topic.rsplit(' ').next()?, number));
        return event.moved(Some(from), text.number_after("was reset to offset "));
    }
    // A commit that meets a rebalance is part of every deploy.
    if event.is(CommitFailed) && (text.has("rebalance_in_progress") || text.field("error_code") == Some("27")) {
        return vec![event.with(Rebalance, None)];
    }
    event.partition = text.partition_fields();
    event.offset = ["prior_offset", "commit_to"].iter().find_map(|key| number(text.field(key)?));
    vec![event]
}
