//! The Java consumer, under both group protocols.

use crate::formats::logs::text::{Message, dashed_partition, number};
use crate::formats::logs::vocabulary::{Event, Says, Vocabulary};
use crate::model::LogEvent::*;
use crate::model::Speaker;

pub const VOCABULARY: Vocabulary = Vocabulary {
    speaker: Speaker::Java,
    marks: &[],
    phrases: &[
        ("error deserializing ", Says::Event(PoisonRecord)),
        ("seek past the record to continue consumption", Says::Event(PoisonRecord)),
        ("fencedinstanceidexception: ", Says::Event(InstanceFenced)),
        ("has been fenced by another instance", Says::Event(InstanceFenced)),
        ("another consumer with the same group.instance.id", Says::Event(InstanceFenced)),
        ("unreleasedinstanceidexception: ", Says::Event(InstanceFenced)),
        ("failed due to unreleased instance id", Says::Event(InstanceFenced)),
        ("failed due to fenced instance id", Says::Event(InstanceFenced)),
        ("caught fenced group.instance.id", Says::Event(InstanceFenced)),
        ("group.instance.id gets fenced", Says::Event(InstanceFenced)),
        // The fixed text of a failed commit blames the poll interval whatever the cause.
        ("commit cannot be completed", Says::Event(CommitFailed)),
        ("commitfailedexception: ", Says::Event(CommitFailed)),
        ("offset commit failed", Says::Event(CommitFailed)),
        ("offsetcommit failed", Says::Event(CommitFailed)),
        ("failing offsetcommit request", Says::Event(CommitFailed)),
        ("auto-commit of offsets", Says::Event(CommitFailed)),
        ("offset commit with offsets {", Says::Event(CommitFailed)),
        ("offset commit for group ", Says::Event(CommitFailed)),
        ("poll timeout has expired", Says::Event(PollTimeout)),
        ("poll() was longer than the configured max.poll.interval.ms", Says::Event(PollTimeout)),
        (" is out of range for partition", Says::Event(OutOfRange)),
        (" is out of range, resetting offset", Says::Event(OutOfRange)),
        ("offsets out of range with no configured reset policy", Says::Event(OutOfRange)),
        ("truncation detected for partition ", Says::Event(OutOfRange)),
        ("resetting offset for partition", Says::Event(PositionReset)),
        ("failed due to unknown_member_id", Says::Event(Evicted)),
        ("encountered unknown_member_id from", Says::Event(Evicted)),
        ("group failed: the coordinator is not aware of this member", Says::Event(Evicted)),
        (" since member id ", Says::Event(Evicted)),
        (" to fenced.", Says::Event(Evicted)),
        ("session timed out without receiving a heartbeat response", Says::Event(SessionExpired)),
        ("is unavailable or invalid", Says::Event(CoordinatorUnavailable)),
        ("successfully joined group", Says::Event(Rebalance)),
        ("transitioned from joining to reconciling", Says::Event(Rebalance)),
        ("group is rebalancing", Says::Event(Rebalance)),
        (" since it is rebalancing", Says::Event(Rebalance)),
        ("group is already rebalancing", Says::Event(Rebalance)),
        ("member id due to: consumer pro-actively leaving", Says::Event(StaticMemberClosed)),
        ("authorizationexception: ", Says::Denied),
        ("not authorized to access ", Says::Denied),
    ],
    common: &[],
    read,
};

fn read<'t>(text: &Message<'t>, mut event: Event<'t>) -> Vec<Event<'t>> {
    event.partition = [" for partition ", " on partition ", "for partitions: {", " next record from "]
        .iter()
        .find_map(|label| dashed_partition(text.after(label)?));
    event.offset = offset(text);
    // Clients before 1.0 have no prefix, and name the group in some messages.
    event.group = ["failed for group ", "commit for group ", "access group: "]
        .iter()
        .find_map(|label| text.word_after(label))
        .filter(|_| !text.has("groupid="))
        .map(Into::into);
    // The second line about a timeout is written at the next poll, and says how much later that was.
    event.delay = text.number_after("exceeded approximately by ").map_or(0.0, |ms| ms as f64 / 1e3);
    if let Some(diverged) = text.after("known to diverge ") {
        return event.moved(event.offset, diverged.split_once("offset=").and_then(|(_, offset)| number(offset)));
    }
    // A commit that meets a rebalance is part of every deploy.
    if event.is(CommitFailed) && text.has_any(&["is undergoing a rebalance", "since group is already rebalancing"]) {
        return vec![Event { partition: None, ..event.with(Rebalance, None) }];
    }
    let is_event = match event.says {
        // At debug level the client also logs the automatic commits that succeed.
        Says::Event(CommitFailed) => {
            !text.has_any(&["auto-commit of offsets", "commit for group "]) || text.has(" failed")
        }
        // The answer to a heartbeat from before the member rejoined means nothing.
        Says::Event(Evicted) => !text.has("ignoring the error"),
        Says::Event(StaticMemberClosed) => text.has("instanceid="),
        Says::Event(PoisonRecord) => event.partition.is_some() || text.has("seek past the record"),
        // A coordinator that answers has only moved or is loading, as at every first start.
        Says::Event(CoordinatorUnavailable) => text.has_any(&["isdisconnected: true", "timed out"]),
        _ => true,
    };
    Vec::from_iter(is_event.then_some(event))
}

fn offset(text: &Message) -> Option<i64> {
    let listed = || number(text.after("for partitions: {")?.split_once('=')?.1);
    ["{offset=", "fetch offset ", " to offset ", " at offset "]
        .iter()
        .find_map(|label| text.number_after(label))
        .or_else(listed)
}
